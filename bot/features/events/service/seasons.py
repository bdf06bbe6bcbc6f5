"""Events that repeat: a weekly one, and a league with its seasons and divisions."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from itertools import groupby, pairwise

from bot.features.box.service.choice import up_to_date
from bot.features.events.service import records, standings
from bot.features.events.service.event import Entrant, Entry, Event, What
from bot.features.events.service.records import EventCard
from bot.features.rankings.service import ratings
from bot.service import conduct, outbox, zones
from bot.service.clocks import DAY
from bot.service.core import Service
from bot.store.database import Connection

SMALLEST_DIVISION = 8
MOVING = 2  # This many go up, and this many down, between two divisions.
BREAK = 3 * DAY


async def divide(db: Connection, event: Event) -> None:
    """Form the divisions: by rating in the first season, and later in the order that the entrants earned."""
    if not event.plan.has_seasons:
        return
    ratings_of = {}
    if event.season == 1:
        for n in event.those(Entry.IN):
            ratings_of[n] = await ratings.of(db, event.guild_id, event.entrants[n].user_id or 0)
    found = divisions(event, ratings_of)
    for n, entrant in enumerate(event.entrants):
        entrant.division = found.get(n, max(found.values(), default=0))


def divisions(event: Event, ratings_of: Mapping[int, float] | None = None) -> dict[int, int]:
    """Return the division that each player would have if the season began now."""
    rated = ratings_of or {}
    ladder = sorted(event.those(Entry.IN), key=lambda n: (-rated.get(n, 0), _rung(event, n)))
    count = max(1, len(ladder) // max(SMALLEST_DIVISION, 2 * event.plan.table_size))
    return {n: min(count - 1, position // (len(ladder) // count)) for position, n in enumerate(ladder)}


def _rung(event: Event, n: int) -> int:
    """Return the entrant's place on the ladder. It is their number, unless a correction has moved them."""
    rung = event.entrants[n].rung
    return n if rung is None else rung


def carry_order(event: Event, season: Event) -> None:
    """Put the next season's entrants in the order that they have earned in this one."""
    numbers = (season.number_of(user_id) for user_id in event.users(next_ladder(event)))
    ladder = [n for n in numbers if n is not None]
    for n, rung in zip(ladder, sorted(_rung(season, n) for n in ladder), strict=True):
        season.entrants[n].rung = rung


def next_ladder(event: Event) -> list[int]:
    """Return those who are still in, in their order after promotion and relegation."""
    order = (each.entrant for each in standings.of(event) if event.entrants[each.entrant].entry is Entry.IN)
    divisions = [list(each) for _, each in groupby(order, lambda n: event.entrants[n].division)]
    for upper, lower in pairwise(divisions):
        moving = min(MOVING, len(upper) // 2, len(lower) // 2)
        if moving:
            upper[-moving:], lower[:moving] = lower[:moving], upper[-moving:]
    return [n for division in divisions for n in division]


async def next_start(db: Connection, event: Event, after: float) -> float:
    """Return a weekly event's first start after that time. Its hour is the same on the server's clock."""
    assert event.planned_at
    zone = await zones.of(db, event.guild_id)
    start = datetime.fromtimestamp(event.planned_at, zone)
    while start.timestamp() <= after:
        start += timedelta(weeks=1)
    return start.timestamp()


async def open_next(service: Service, db: Connection, event: Event) -> None:
    """Open next week's event for sign-up, or the next season for all who are still in. A removal holds."""
    following = Event(
        guild_id=event.guild_id,
        channel_id=event.channel_id,
        organizer=event.organizer,
        plan=event.plan,
        choice=await up_to_date(db, event.guild_id, event.choice),
        season=event.season + 1,
        planned_at=event.planned_at,
    )
    if event.plan.weekly:
        began = event.rounds[0].seated_at if event.rounds else service.now()
        # One that was started by hand stands for the nearest of its weekly starts.
        following.starts_at = await next_start(db, event, max(service.now(), began + 3.5 * DAY))
    elif event.plan.has_seasons and any(table.scores for each in event.rounds for table in each.tables):
        following.starts_at = service.now() + BREAK
        barred = await conduct.barred(service, db, event.guild_id, event.users(event.signed_up))
        staying = (event.entrants[n] for n in [*next_ladder(event), *event.those(Entry.WAITING)])
        for old in staying:
            if old.user_id not in barred:
                _carry_over(
                    old, following, Entry.IN if len(following.entrants) < event.plan.cap else Entry.WAITING
                )
    else:
        return
    for old in (event.entrants[n] for n in event.those(Entry.REMOVED)):
        if old.user_id:
            _carry_over(old, following, Entry.REMOVED)
    following.removed_traces = event.removed_traces
    await records.add(service, db, following)
    event.next_id = following.id
    async with records.changing_in(db, following.id) as following:
        following.tell_each(What.NEW_SEASON, following.those(Entry.IN))
    await outbox.mark_due(db, following.subject, EventCard())


def _carry_over(old: Entrant, following: Event, entry: Entry) -> None:
    following.entrants.append(Entrant(old.user_id, old.name, old.username, len(following.entrants), entry))
