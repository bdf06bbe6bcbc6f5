"""The organizer's private panels."""

import re
from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.events.screens import labels
from bot.features.events.screens.verbs import EventVerb
from bot.features.events.service import organizing, real_tables
from bot.features.events.service.event import Entry, Event, EventTable, Stage
from bot.ui import fit, words
from bot.ui.components import Button, Field, Form, MemberMenu, Screen, lines, sentences
from bot.ui.ids import ButtonId
from bot.ui.screens.confirm import confirmation
from rules.language import _


def panel(event: Event) -> Screen:
    actions = []
    if event.stranded_at and event.is_open:
        actions.append(Button(_("Move it here"), ButtonId(EventVerb.MOVE, event.id), ButtonStyle.success))
    if event.is_open:
        actions.append(Button(_("Edit"), ButtonId(EventVerb.EDIT, event.id)))
    if event.current and event.current.calls_time:
        label = _("Extend by {time}").format(time=words.duration(organizing.extension(event)))
        actions.append(Button(label, ButtonId(EventVerb.EXTEND, event.id, len(event.rounds))))
    if organizing.may_seat_again(event):
        actions.append(seat_again_button(event))
    how = _("Pick a player to correct a result of theirs.")
    if event.is_open:
        how = _("Pick someone to add them, remove them, or correct a result of theirs.")
        if not event.rounds:
            how = _("Pick someone to add or remove them.")
        actions.append(Button(_("Cancel event"), ButtonId(EventVerb.CANCEL, event.id), ButtonStyle.danger))
    return Screen(
        lines(labels.heading(event), how),
        [MemberMenu(_("Pick a player"), ButtonId(EventVerb.PLAYER, event.id)), *fit.rows(actions)],
    )


def back_button(event: Event) -> Button:
    return Button(_("Back"), ButtonId(EventVerb.MANAGE, event.id))


def seat_again_button(event: Event) -> Button:
    target = ButtonId(EventVerb.SEAT_AGAIN, event.id, len(event.rounds))
    return Button(_("Seat it again"), target, ButtonStyle.danger)


def player(event: Event, user_id: int) -> Screen:
    n = event.number_of(user_id)
    is_in = n in event.those(Entry.IN)
    told = _("{player} has a place in this event.") if is_in else _("{player} has no place in this event.")
    actions = []
    for number, played in enumerate(event.rounds, 1):
        table = played.table_of(n)
        if table and (table.places or not event.plan.online):
            told = _("Which result of {player} is to be corrected?")
            target = ButtonId(EventVerb.CORRECT, event.id, number, str(played.tables.index(table) + 1))
            label = _("Final table") if played.final else _("Round {round}").format(round=number)
            actions.append(Button(label, target))
    last = [back_button(event)]
    if event.takes_entries and not is_in:
        last.append(
            Button(_("Add them"), ButtonId(EventVerb.ADD, event.id, key=str(user_id)), ButtonStyle.success)
        )
    if n is not None and event.is_open and event.entrants[n].entry is not Entry.REMOVED:
        last.append(
            Button(_("Remove them"), ButtonId(EventVerb.REMOVE, event.id, key=str(n)), ButtonStyle.danger)
        )
    if real_tables.open_table(event, n):
        absent = ButtonId(EventVerb.ABSENT, event.id, len(event.rounds), str(n))
        last.append(Button(_("They didn't come"), absent))
    return Screen(told.format(player=words.user(user_id)), [*fit.rows(actions, 3), *fit.rows(last, 2)])


def places_form(event: Event, table: EventTable, at: tuple[int, int]) -> Form:
    names = labels.names(event)
    places = table.places or table.shared_places
    filled = "\n".join(
        f"{' '.join(names[n].display.split())}: {place}"
        for n, place in zip(table.players, places, strict=True)
    )
    field = Field(
        "places", _("Change the numbers. Equal ones are a tie"), _("Ana: 2\nBen: 1"), 400, required=True
    )
    title = _("Places at table {table}, round {round}").format(round=at[0], table=at[1])
    return Form(title, ButtonId(EventVerb.CORRECT, event.id, at[0], str(at[1])), [field], {field.key: filled})


def places_in(typed: str, event: Event, players: Sequence[int]) -> list[int] | None:
    """Read the places by seat from a line for each name, in any order. Return None if that fails."""
    names = labels.names(event)
    found = (
        re.fullmatch(r"(.*?)[\s:=]*(\d)\.?", line.strip()) for line in typed.splitlines() if line.strip()
    )
    given = {" ".join(each[1].casefold().split()): int(each[2]) for each in found if each}
    places = [given.get(" ".join(names[n].display.casefold().split()), 0) for n in players]
    return places if all(0 < place <= len(players) for place in places) else None


def sure_to_start_early(event: Event) -> Screen:
    asked = _("Start **{event}** now? Its players expect it at this time: {when}.")
    asked = asked.format(event=labels.title(event), when=labels.moment(event.starts_at or 0))
    rest = _("Whoever hasn't checked in is left out.") if event.stage is Stage.CHECK_IN else None
    return confirmation(sentences(asked, rest), _("Start now"), ButtonId(EventVerb.START, event.id, 1))


def sure_to_remove(event: Event, n: int) -> Screen:
    asked = _("Remove {player}? They forfeit a game under way, and can't sign up again.")
    target = ButtonId(EventVerb.REMOVE, event.id, 1, str(n))
    return _sure(event, asked.format(player=labels.mention(event, n)), _("Remove them"), target)


def sure_to_seat_again(event: Event, tap: ButtonId) -> Screen:
    asked = _("Seat this round again? Its games end with no result.")
    return _sure(event, asked, _("Seat it again"), tap._replace(key="yes"))


def sure_to_cancel(event: Event) -> Screen:
    asked = _("Cancel **{event}**? Games under way end with no result, and nobody wins.")
    if not event.has_begun:
        asked = _("Cancel **{event}**? I'll tell everyone who has signed up.")
    if event.plan.repeats:
        asked = sentences(asked, _("It won't repeat."))
    target = ButtonId(EventVerb.CANCEL, event.id, 1)
    return _sure(event, asked.format(event=labels.title(event)), _("Yes, cancel it"), target)


def sure_to_withdraw(event: Event) -> Screen:
    asked = _("Withdraw from **{event}**? You forfeit a game under way, and keep the points that you have.")
    target = ButtonId(EventVerb.WITHDRAW, event.id, 1)
    return confirmation(asked.format(event=labels.title(event)), _("Withdraw"), target)


def _sure(event: Event, question: str, label: str, target: ButtonId) -> Screen:
    """Ask the organizer before a step that can't be undone. The way out leads back to their panel."""
    return Screen(question, [[Button(label, target, ButtonStyle.danger)], [back_button(event)]])
