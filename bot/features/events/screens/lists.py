"""Where a player stands in an event, and a server's events as lists."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle

from bot.features.events.screens import card, labels, news
from bot.features.events.screens.verbs import EventVerb
from bot.features.events.service import standings
from bot.features.events.service.event import LONGEST_NAME, Entry, Event, EventTable, Stage
from bot.features.rankings.screens import boards
from bot.features.rankings.service.boards import Paging
from bot.ui import fit, words
from bot.ui.components import Button, Screen, lines
from bot.ui.ids import ButtonId, CoreVerb
from bot.ui.screens import buttons
from render.words.formats import listed
from rules.language import _

PAGE = 5


def past_button() -> Button:
    return Button(_("Past events"), ButtonId(EventVerb.PAST))


def own_place(event: Event, user_id: int) -> Screen:
    """Tell the user what is next for them."""
    n = event.number_of(user_id)
    table = event.playing_at(n)
    if not table or n not in event.those(Entry.IN):
        return Screen(status(event, user_id), [[card.standings_button(event.id)] if event.rounds else []])
    names = labels.names(event)
    rivals = listed(words.whole_name(names[other]) for other in table.players if other != n)
    number, table_number = event.locate(table)
    told = _("You're at **table {table}**, with {rivals}.").format(table=table_number, rivals=rivals)
    if not event.plan.online:
        about_absence = news.present_button if n in table.absent else news.absent_button
        return Screen(told, [[news.sheet_button(event, number)], [about_absence(event, number)]])
    play = Button(_("Play"), ButtonId(CoreVerb.NEXT_GAME, table.game_id), ButtonStyle.success)
    return Screen(told, [[play]])


def who_is_absent(event: Event, table: EventTable, user_id: int) -> Screen:
    names, target = labels.names(event), ButtonId(EventVerb.ABSENT, event.id, len(event.rounds))
    rivals = [
        Button(words.shortened(names, n, 110), target._replace(key=str(n)), ButtonStyle.danger)
        for n in table.players
        if n not in table.absent and n != event.number_of(user_id)
    ]
    told = _("Who didn't come? I'll say so in the channel. Unless they object, they forfeit this game.")
    return Screen(told, [*fit.rows(rivals), [buttons.cancel()]])


def status(event: Event, user_id: int) -> str:
    n = event.number_of(user_id)
    if not event.is_open:
        return _("That event is over.")
    if n is None or n not in event.signed_up:
        return _("You aren't signed up for this event.")
    if event.entrants[n].entry is Entry.WAITING:
        told = _(
            "It is full, so you're number {place} on the waiting list. I'll ping you if a place comes free."
        )
        return told.format(place=event.those(Entry.WAITING).index(n) + 1)
    if not event.has_begun:
        return _("✅ You're checked in.") if event.entrants[n].checked_in else _("✅ You're signed up.")
    if event.takes_entries or not event.current:
        return _("✅ You're in the next round. I'll ping you when it is seated.")
    return _("You have no more games in this round. I'll post the result when all tables are done.")


class Listing(NamedTuple):
    """One event's line and button on the home screen."""

    line: str
    button: Button


def listing(event: Event, user_id: int) -> Listing | None:
    """Return the event's entry on the home screen, or None unless the user is in it or could be."""
    n = event.number_of(user_id)
    entry = Entry.OUT if n is None else event.entrants[n].entry
    if entry is Entry.REMOVED or (entry is Entry.OUT and not event.takes_entries):
        return None
    table = event.playing_at(n)
    facts = [f"🏆 {words.plain(event.plan.name, LONGEST_NAME)}"]
    if table and entry is Entry.IN:
        facts.append(_("you're at table {table}").format(table=event.locate(table)[1]))
        return Listing(" · ".join(facts), card.my_table_button(event))
    if event.starts_at and not event.has_begun:
        facts.append(words.timestamp(event.starts_at))
    else:
        facts.append(labels.stage(event))
    if entry is Entry.IN:
        facts.append(_("you're in"))
    return Listing(" · ".join(facts), _view_button(event))


def open_events(events: Sequence[Event]) -> Screen:
    told = (f"🏆 {labels.heading(each)}" for each in events)
    return Screen(
        lines(*told) or _("No event is open here. An organizer opens one with `/sagrada-event new`."),
        [*fit.rows(map(_view_button, events)), [past_button()]],
    )


def past_events(events: Sequence[Event], paging: Paging) -> Screen:
    target = ButtonId(EventVerb.PAST, key="page")
    page_buttons = boards.page_buttons(target, paging, _("Newer"), _("Older"))
    return Screen(
        _("**Past events**") if events else _("No event has finished here yet."),
        [*fit.rows(map(_view_button, events)), [each for each in page_buttons if not each.disabled]],
        embed="\n\n".join(map(_past, events)),
    )


def _past(event: Event) -> str:
    names, when = labels.names(event), f"<t:{int(event.closed_at)}:D>"
    winners = listed(
        words.whole_name(names[e.entrant]) for e in standings.champions(event)[:3] if e.rank == 1
    )
    outcome = labels.stage(event) if event.stage is Stage.CANCELLED else winners and f"🥇 {winners}"
    return lines(f"**{labels.title(event)}** · {when}", outcome)


def _view_button(event: Event) -> Button:
    return Button(labels.name(event), ButtonId(EventVerb.VIEW, event.id))
