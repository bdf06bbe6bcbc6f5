"""The next round's seating, from all that an event knows."""

import random

from bot.features.events.service import seating, standings
from bot.features.events.service.event import Entry, Event, Format
from bot.features.events.service.seating import Field, Groups


def is_final_next(event: Event) -> bool:
    return event.plan.final and len(event.rounds) == event.plan.rounds


def has_next_round(event: Event) -> bool:
    return len(event.rounds) < event.plan.rounds + event.plan.final and len(event.those(Entry.IN)) > 1


def coming_rounds(event: Event, rng: random.Random) -> list[Groups]:
    """The next, with its starters first, and any later ones that go with it. It can take half a second."""
    history = [
        [*(table.players for table in each.tables), *([n] for n in each.byes)] for each in event.rounds
    ]
    fields = [Field(points, history, event.plan.table_size) for points in _divisions(event)]
    if is_final_next(event):
        rounds = [[list(fields[0].points)[: event.plan.table_size]]]
    elif event.plan.format is not Format.LEAGUE:
        rounds = [[group for field in fields for group in seating.swiss(field, rng)]]
    elif event.schedule and sorted(n for group in event.schedule[0] for n in group) == sorted(
        event.those(Entry.IN)
    ):
        rounds = event.schedule
    else:
        left = event.plan.rounds - len(event.rounds)
        share = seating.LEAGUE_SWAPS // len(fields)
        planned = [seating.league(field, left, rng, share) for field in fields]
        rounds = [[group for groups in each for group in groups] for each in zip(*planned, strict=False)]
    return [seating.with_starters_first(rounds[0], history, rng), *rounds[1:]]


def _divisions(event: Event) -> list[dict[int, float]]:
    """Each one's players and their points. Someone who is alone in theirs plays in the next."""
    found: dict[int, dict[int, float]] = {}
    for each in standings.of(event):
        if (entrant := event.entrants[each.entrant]).entry is Entry.IN:
            found.setdefault(entrant.division, {})[each.entrant] = each.points
    joined: list[dict[int, float]] = []
    for division in found.values():
        if joined and min(len(joined[-1]), len(division)) < 2:
            joined[-1] |= division
        else:
            joined.append(division)
    return joined
