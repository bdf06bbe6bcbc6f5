"""An event runs itself. Each pass compares it with its games and the time, and does whatever is next.

A pass is one transaction, so a kill leaves a round seated whole or not at all.
"""

import asyncio
import random
import secrets
from itertools import chain

from bot.features.events import store
from bot.features.events.service import (
    corrections,
    entries,
    lineups,
    real_tables,
    records,
    seasons,
    standings,
    tables,
    timing,
)
from bot.features.events.service.event import (
    PINGS_A_NOTICE,
    TABLES_A_NOTICE,
    Entry,
    Event,
    EventTable,
    Round,
    Stage,
    What,
)
from bot.features.events.service.seating import Groups
from bot.service.clocks import DAY, MINUTE
from bot.service.core import SEES_PRIVATE_THREADS, Service
from bot.store import schedule
from bot.store.database import Connection
from bot.store.subjects import Subject

CHECK_IN_SECONDS, SHORTEST_CHECK_IN = 15 * MINUTE, 5 * MINUTE
IDLE_LIFE = 30 * DAY
GAMES_A_PASS = 4  # A pass changes no more than this, so that no tap waits long for the database.


async def serve(service: Service, subject: Subject) -> None:
    async with service.transaction() as db:
        now = service.now()
        async with records.changing_in(db, subject.id, service) as event:
            more = await _advance(service, db, event, now)
        await records.ensure_card(db, event)
        await schedule.put(db, subject, 0 if more else _next_look(event, now))
    if more:
        return
    if event.corrected_round:
        await corrections.follow(service, event)
    elif _awaits_seating(event):
        lot = random.Random(service.chance.stream("seating", len(event.rounds)).random())
        await _seat(service, event, await asyncio.to_thread(lineups.coming_rounds, event, lot))


async def _advance(service: Service, db: Connection, event: Event, now: float) -> bool:
    """Do whatever is next, and return whether there is more to do at once."""
    if event.is_open:
        await entries.take_out_barred(service, db, event)
    if event.is_open and (event.stranded_at or not (event.has_begun or event.starts_at)):
        if now >= (event.stranded_at or event.touched_at) + IDLE_LIFE:
            cancel(event, None, now)
        return not event.is_open
    if not event.has_begun:
        await _keep_to_start_time(db, event, now)
    if event.stage is Stage.RUNNING and not event.rounds:
        await seasons.divide(db, event)
    if not event.plan.online:
        await real_tables.follow_results(db, event)
        real_tables.follow_absences(event, now)
    elif await _follow_games(service, db, event):
        return True
    else:
        await corrections.follow_voids(service, db, event)
    if event.current and _follow_round(event, event.current, now):
        return True
    has_next_round = len(event.rounds) < event.plan.last_round and len(event.those(Entry.IN)) > 1
    if event.stage is Stage.RUNNING and not event.current and not has_next_round:
        event.stage, event.closed_at = Stage.FINISHED, now
        await seasons.open_next(service, db, event)
    if event.stage is Stage.FINISHED:
        winners = [each.entrant for each in standings.champions(event) if each.rank == 1]
        await store.award(db, event.guild_id, event.id, event.numbered_name, event.users(winners))
    return False


def cancel(event: Event, by: int | None, now: float) -> None:
    """Cancel the event. `by` is None if it was idle for too long."""
    event.stage, event.closed_at = Stage.CANCELLED, now
    event.cancelled_by = event.number_of(by) if by else None
    if event.current:
        event.current.over = True
    what = What.CANCELLED if by else What.EXPIRED
    if event.signed_up:
        event.tell_each(what, event.signed_up, by)
    else:
        event.tell(what, by=by)


async def _keep_to_start_time(db: Connection, event: Event, now: float) -> None:
    assert event.starts_at
    if event.stage is Stage.SIGN_UP and event.plan.live and now >= event.starts_at - CHECK_IN_SECONDS:
        event.stage = Stage.CHECK_IN
        if event.signed_up:
            event.starts_at = max(event.starts_at, now + SHORTEST_CHECK_IN)  # The bot may have been down.
            event.tell_each(What.CHECK_IN, event.signed_up)
    if now < event.starts_at or entries.begin(event):
        return
    if not event.plan.weekly:
        event.stage, event.starts_at, event.touched_at = Stage.SIGN_UP, None, now
        event.tell(What.TOO_FEW)
    elif now >= event.touched_at + IDLE_LIFE:
        cancel(event, None, now)
    else:
        entries.put_off(event, await seasons.next_start(db, event, now))
        event.tell(What.NEXT_WEEK, event.signed_up[:PINGS_A_NOTICE])


async def _follow_games(service: Service, db: Connection, event: Event) -> bool:
    """Steer the games and note their outcomes. Return whether any was changed, which takes another pass."""
    steered = 0
    unsettled = [(each, table) for each in event.rounds for table in each.tables if not table.settled]
    for played, table in unsettled:
        game = await tables.game_of(service, db, table)
        if game and game.running and not (played.calls_time or played.over):
            played.ends_at = max(played.ends_at, timing.latest_end(game))
        if game and tables.needs_steering(event, played, table, game, service.now()):
            async with service.changing_in(db, game.id) as change:
                await tables.steer(change, event, played, table)
            steered += 1
            if steered == GAMES_A_PASS:
                break
        elif game is None or not game.is_open:
            if not table.places and event.stage is not Stage.CANCELLED:
                tables.note_outcome(event, table, game)
            table.settled = not (game and game.sealed)
    return steered > 0


def _follow_round(event: Event, current: Round, now: float) -> bool:
    """Warn of the round's limit or end the round, and return whether it has ended."""
    playing = [n for table in current.tables if not table.places for n in table.players]
    if playing and (event.plan.online or now < current.ends_at):  # A game in Discord ends by itself.
        if current.calls_time and not current.warned and now >= _warning_at(event, current):
            current.warned = True
            event.tell_each(What.WARNING, playing)
        return False
    current.over = True
    for number, table in enumerate(current.tables, 1):
        if not table.places:
            tables.note_outcome(event, table, None)
            if not table.is_struck:  # That was announced, and earns no share.
                event.tell(What.NO_RESULT, table.players, at=(len(event.rounds), number))
    entries.drop(event, [n for table in current.tables for n in table.forfeits])
    return True


def _warning_at(event: Event, current: Round) -> float:
    return current.ends_at - min(_notice(event), (current.ends_at - current.seated_at) / 4)


def _notice(event: Event) -> int:
    return 5 * MINUTE if event.plan.live else DAY


def _awaits_seating(event: Event) -> bool:
    return event.stage is Stage.RUNNING and not (event.current or event.stranded_at)


def _next_look(event: Event, now: float) -> float | None:
    if event.corrected_round:
        return 0
    if not event.is_open:
        return None
    if event.stranded_at:
        return event.stranded_at + IDLE_LIFE
    if event.current:
        current = event.current
        moments = [_warning_at(event, current), current.ends_at]
        moments += [table.objections_until for table in current.tables]
        return min((each for each in moments if each > now), default=now + _notice(event))
    if event.has_begun:
        return 0
    if event.starts_at is None:
        return event.touched_at + IDLE_LIFE
    check_in_is_next = event.stage is Stage.SIGN_UP and event.plan.live
    return event.starts_at - CHECK_IN_SECONDS if check_in_is_next else event.starts_at


async def _seat(service: Service, seen: Event, rounds: list[Groups]) -> None:
    """Seat the round, unless someone or something has changed since. The next pass tries again."""
    onlookers = await _onlookers(service, seen, rounds[0])
    async with service.transaction() as db, records.changing_in(db, seen.id, service) as event:
        unchanged = event.rounds == seen.rounds and event.those(Entry.IN) == seen.those(Entry.IN)
        if unchanged and event.plan == seen.plan and _awaits_seating(event):
            played = _new_round(event, rounds[0], onlookers, service.now())
            event.rounds.append(played)
            event.schedule, event.deletions = rounds[1:], 0
            if event.plan.online:
                await tables.deal(service, db, event, secrets.token_hex() if played.same_deal else None)
            announce_seating(event)


async def _onlookers(service: Service, event: Event, groups: Groups) -> set[int]:
    """Return the entrants who could look into another table's private thread, if that matters."""
    found = set[int]()
    if not event.plan.same_deal or len(groups) < 2:
        return found
    for n in chain(*groups):
        user_id = event.entrants[n].user_id or 0
        if any(await service.hooks.tell(SEES_PRIVATE_THREADS, event.guild_id, event.channel_id, user_id)):
            found.add(n)
    return found


def _new_round(event: Event, groups: Groups, onlookers: set[int], now: float) -> Round:
    plan = event.plan
    seated = [EventTable(group) for group in groups if len(group) > 1]
    byes = [group[0] for group in groups if len(group) == 1]
    opening = tables.SECONDS_APART * len(seated) if plan.online else 0
    seats = max(plan.table_size, *map(len, groups))
    played = Round(seated, byes, now + opening + timing.round_seconds(plan, seats), event.final_is_next)
    played.seated_at, played.calls_time = now, timing.cuts_games_short(plan) or not plan.online
    apart = [table for table in seated if onlookers.intersection(table.players)]
    played.same_deal = plan.same_deal and len(seated) - len(apart) > 1
    for table in apart:
        table.own_deal = played.same_deal
    return played


def announce_seating(event: Event) -> None:
    played = event.rounds[-1]
    for first in range(0, len(played.tables) if lists_tables(event, played) else 1, TABLES_A_NOTICE):
        event.tell(What.SEATED, at=(len(event.rounds), first + 1))


def lists_tables(event: Event, played: Round) -> bool:
    """Say whether the announcement lists the tables. If not, each posts a line and opens its thread on it."""
    return played.same_deal or not event.plan.online
