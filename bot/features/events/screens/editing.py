"""The screens on which an organizer confirms an event's plan, and edits it later."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from enum import StrEnum
from typing import TypeVar
from zoneinfo import ZoneInfo

from discord import ButtonStyle
from msgspec.structs import asdict, replace

from bot.features.box.screens.choice import opener
from bot.features.events.screens import labels, managing
from bot.features.events.screens.verbs import EventVerb
from bot.features.events.service import timing
from bot.features.events.service.event import LONGEST_NAME, Event, Format, Plan
from bot.service.table import Pace
from bot.ui import fit, words
from bot.ui.components import Button, Choice, Field, Form, Screen, lines
from bot.ui.ids import ButtonId, Key, index_in
from bot.ui.screens import buttons, time_zone
from render.words.formats import moment_text
from rules.language import _
from rules.modes import Mode

E = TypeVar("E", bound=StrEnum)

_PLAN_ENUMS: dict[str, type[StrEnum]] = {"format": Format, "mode": Mode, "pace": Pace}
MODES, PACES = (Mode.CLASSIC, Mode.EXPANSION, Mode.WHEELS), (Pace.LIVE, Pace.ASYNC)


class Switch(StrEnum):
    """The fields of a plan that are on or off."""

    RATED = "rated"
    FINAL = "final"
    SAME_DEAL = "same_deal"
    REPEATS = "repeats"


class PlanKey(Key, frozen=True):
    """A plan that fits a button's id, where each enum is given by its member's position."""

    format: int
    rounds: int
    table_size: int
    mode: int
    pace: int
    limit: int
    cap: int
    rated: bool
    final: bool
    same_deal: bool
    repeats: bool
    name: str

    @classmethod
    def of(cls, plan: Plan) -> "PlanKey":
        values = asdict(plan)
        for field, kind in _PLAN_ENUMS.items():
            values[field] = list(kind).index(values[field])
        return cls(**values)

    def plan(self) -> Plan:
        values = asdict(self)
        for field, kind in _PLAN_ENUMS.items():
            values[field] = list(kind)[index_in(values[field], len(kind))]
        return Plan(**values)


def proposal(plan: Plan, moments: Sequence[int], zone: ZoneInfo | None, event_id: int = 0) -> Screen:
    """Show a plan with each start that may be meant. Nothing is stored yet, so the buttons carry the plan."""
    target = ButtonId(EventVerb.CREATE, event_id, key=str(PlanKey.of(plan)))
    choices = []
    for at in moments or [0]:
        label = _("Save") if event_id else _("Post it")
        if len(moments) > 1:
            label = moment_text(datetime.fromtimestamp(at, zone))
        choices.append(Button(label, target._replace(number=at), ButtonStyle.success))
    warning = None
    if timing.cuts_games_short(plan):
        warning = _(
            "⚠️ Players who keep their clocks can need {full} for a game. One that is still going after "
            "{limit} ends early, with equal turns, and isn't rated."
        ).format(
            full=words.duration(timing.full_round(plan, plan.table_size)),
            limit=words.duration(timing.chosen_limit(plan)),
        )
    if warning and len(moments) <= 1:
        unlimited = target._replace(number=sum(moments), key=str(PlanKey.of(replace(plan, limit=0))))
        choices.append(Button(_("Drop the limit"), unlimited))
    length = None if warning else labels.length(plan)
    text = lines(_which_start(plan, moments), words.small(lines(labels.described(plan), length)), warning)
    if zone:
        note = _("-# It is shown in your own time. This server's time zone is {zone}.")
        text = lines(text, note.format(zone=time_zone.name(zone.key)))
    way_out = Button(_("Cancel"), ButtonId(EventVerb.EDIT, event_id)) if event_id else buttons.cancel()
    return Screen(text, [*fit.rows(choices), [way_out]])


def _which_start(plan: Plan, moments: Sequence[int]) -> str:
    name = words.plain(plan.name, 60)
    if not moments:
        return f"**{name}**"
    if len(moments) == 1:
        return lines(_("Is this the start of **{event}**?").format(event=name), labels.moment(moments[0]))
    asked = _("Which start do you mean for **{event}**?").format(event=name)
    return lines(asked, *(f"- {labels.moment(at)}" for at in moments))


def panel(event: Event) -> Screen:
    plan = event.plan
    named = {Switch.FINAL: _("Final table"), Switch.SAME_DEAL: _("Same deal"), Switch.RATED: _("Rated")}
    named[Switch.REPEATS] = _("Seasons") if plan.format is Format.LEAGUE else _("Weekly")
    if event.has_begun:
        del named[Switch.RATED]
    if not plan.online:
        del named[Switch.SAME_DEAL]
    switches = []
    for switch, label in named.items():
        is_on = getattr(plan, switch)
        target = ButtonId(EventVerb.SWITCH, event.id, int(not is_on), switch)
        switches.append(Button(label, target, emoji="✅" if is_on else "⬜"))
    forms = [
        Button(
            _("Name") if event.has_begun else _("Name and start"), ButtonId(EventVerb.EDIT_NAME, event.id)
        ),
        Button(_("Format"), ButtonId(EventVerb.EDIT_ROUNDS, event.id)),
    ]
    if plan.online:
        forms.append(opener(ButtonId(EventVerb.CHOICE, event.id)))
    text = lines(
        labels.heading(event),
        labels.moment(event.starts_at) if event.starts_at and not event.has_begun else None,
        words.small(lines(labels.described(plan), labels.choice(event))),
        words.small(labels.length(plan)),
        _("**Final table:** the best play one more game, which decides their order."),
        _("**Same deal:** every table gets the same cards and dice.") if plan.online else None,
        _("A change holds for the rounds still to be seated.") if event.has_begun else None,
    )
    return Screen(text, [*fit.rows(forms, 2), *fit.rows(switches, 2), [managing.back_button(event)]])


def name_form(event: Event) -> Form:
    plan = event.plan
    fields = [Field("name", _("Name"), plan.name, LONGEST_NAME, required=True)]
    if not event.has_begun:
        fields += [
            Field("start", _("A new start, if it is to move"), _("Friday 19:30"), 80),
            _menu("format", _("Format"), list(Format), labels.FORMATS, plan.format),
            _menu("pace", _("Pace"), PACES, words.PACES, plan.pace),
        ]
    return Form(_("Edit the event"), ButtonId(EventVerb.EDIT_NAME, event.id), fields, {"name": plan.name})


def rounds_form(event: Event) -> Form:
    plan = event.plan
    limit = _("A round's limit in minutes") if plan.live else _("A round's limit in days")
    fields = [
        Field("rounds", _("Rounds"), "3", 2, required=True),
        Field("table_size", _("Seats at a table"), "4", 1, required=True),
        Field("cap", _("The most players"), "128", 3, required=True),
        Field("limit", limit, _("Empty: as long as the games take"), 3),
        _menu("mode", _("Mode"), MODES, words.MODES, plan.mode),
    ]
    filled = {field.key: str(getattr(plan, field.key) or "") for field in fields}
    return Form(_("Edit the event"), ButtonId(EventVerb.EDIT_ROUNDS, event.id), fields, filled)


def _menu(key: str, label: str, members: Sequence[E], names: Mapping[E, str], chosen: E) -> Field:
    choices = [Choice(_(names[each]), each, chosen=each is chosen) for each in members]
    return Field(key, label, label, choices=choices)
