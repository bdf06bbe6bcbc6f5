"""The words that an event's screens share."""

import math
from collections.abc import Callable

from bot.features.box.screens import choice as choices
from bot.features.events.service import timing
from bot.features.events.service.event import Event, Format, Plan, Stage
from bot.service.clocks import DAY
from bot.ui import words
from bot.ui.components import dotted, sentences
from render.names import Name
from rules.language import N_, _, ngettext, pgettext

WEEK = 7 * DAY
FORMATS = {
    Format.NIGHT: N_("game night"),
    Format.LEAGUE: N_("league"),
    Format.REAL_TABLE: N_("at real tables"),
}
_STAGES = {
    Stage.SIGN_UP: N_("open for sign-up"),
    Stage.CHECK_IN: N_("checking in"),
    Stage.FINISHED: N_("final standings"),
    Stage.CANCELLED: N_("cancelled"),
}


def name(event: Event) -> str:
    """Return the event's name without markup, for a picture or a button."""
    if not event.plan.repeats:
        return event.plan.name
    told = _("{name}, week {season}") if event.plan.weekly else _("{name}, season {season}")
    return told.format(name=event.plan.name, season=event.season)


def title(event: Event) -> str:
    return words.plain(name(event), 60)


def stage(event: Event) -> str:
    return _(_STAGES[event.stage]) if event.stage in _STAGES else round_name(event, max(1, len(event.rounds)))


def heading(event: Event) -> str:
    return f"**{title(event)}** · {stage(event)}"


def round_name(event: Event, number: int) -> str:
    if number > event.plan.rounds:
        return _("final table")
    return pgettext("of an event", "round {round} of {rounds}").format(round=number, rounds=event.plan.rounds)


def division(number: int) -> str:
    return _("division {number}").format(number=number + 1)


def described(plan: Plan) -> str:
    limit = timing.round_seconds(plan, plan.table_size)
    facts = [
        _(FORMATS[plan.format]),
        ngettext("{count} round", "{count} rounds", plan.rounds).format(count=plan.rounds),
        _("a final table") if plan.final else None,
        _("tables of {seats}").format(seats=plan.table_size),
        _(words.MODES[plan.mode]),
        _("{time} a turn").format(time=words.duration(timing.turn_seconds(plan))) if plan.online else None,
        _("{time} a round").format(time=words.duration(limit)) if plan.limit or not plan.online else None,
        _("every week") if plan.weekly else None,
        _("in seasons") if plan.has_seasons else None,
        _("same deal") if plan.same_deal else None,
        pgettext("an event", "rated") if plan.rated else pgettext("an event", "unrated"),
    ]
    return dotted(*facts)


def choice(event: Event) -> str:
    return choices.described(event.choice, event.plan.mode) if event.plan.online else ""


def length(plan: Plan) -> str:
    told = _("It is likely to take {likely}, and {most} at most.")
    told = told.format(likely=_span(timing.likely(plan), round), most=_span(timing.at_most(plan), math.ceil))
    cut = _("A game that reaches the limit ends early, unrated.") if timing.cuts_games_short(plan) else None
    return sentences(told, cut)


def _span(seconds: int, rounded: Callable[[float], int]) -> str:
    if seconds < 2 * WEEK:
        return words.duration(seconds)
    weeks = rounded(seconds / WEEK)
    return ngettext("{count} week", "{count} weeks", weeks).format(count=weeks)


def names(event: Event) -> list[Name]:
    """Return each entrant's name, told apart from the others."""
    return words.told_apart([words.stored_name(each.name, each.username) for each in event.entrants])


def mention(event: Event, n: int) -> str:
    entrant = event.entrants[n]
    return words.user(entrant.user_id) if entrant.user_id else words.stored_name(entrant.name, "").display


def moment(at: float) -> str:
    return f"<t:{round(at)}:F> ({words.timestamp(at)})"
