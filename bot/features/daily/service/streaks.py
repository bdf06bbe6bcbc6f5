"""Streaks. Windows change at midnight UTC, but a player's own days may begin at any hour."""

from collections.abc import Sequence
from datetime import UTC, date, datetime
from typing import NamedTuple

from bot.features.daily import store
from bot.features.daily.store import Visit
from bot.service.clocks import DAY
from bot.service.core import Service
from bot.store import installation

Outages = Sequence[tuple[float, float]]


class Streak(NamedTuple):
    """In finished attempts, won or lost."""

    current: int
    longest: int


async def of(service: Service, user_id: int, until: date | None = None) -> Streak:
    """As it stands now, or as it stood with the attempt of that day."""
    async with service.reading() as db:
        finished, outages = await store.days_finished(db, user_id), await installation.outages(db)
    if until and (finished := [each for each in finished if each.day <= until]):
        return streak_at(finished[-1].begun_at, finished, outages)
    return streak_at(service.now(), finished, outages)


def streak_at(now: float, finished: Sequence[Visit], outages: Outages = ()) -> Streak:
    """`finished` is in order."""
    run = longest = 0
    for before, visit in zip([None, *finished], finished, strict=False):
        run = 1 + (run if before and _follows(before, visit.day, visit.begun_at, outages) else 0)
        longest = max(longest, run)
    alive = finished and _follows(finished[-1], datetime.fromtimestamp(now, UTC).date(), now, outages)
    return Streak(run if alive else 0, longest)


def _follows(before: Visit, day: date, at: float, outages: Outages) -> bool:
    """Visits on two days in a row are under 48 hours apart in any time zone. An outage excuses its days."""
    excused = {
        number
        for since, until in outages
        if until > before.seen_at and since < at
        for number in range(int(max(since, before.seen_at) // DAY), int(min(until, at) // DAY) + 1)
    }
    return (day - before.day).days <= 1 + len(excused) or at - before.seen_at < (2 + len(excused)) * DAY
