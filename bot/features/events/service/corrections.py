"""What follows from a corrected result: the latest round's seating, and the next season's divisions.

A round that nobody has begun is seated again at once. If it is under way, the organizer may have it seated
again, and once one of its tables has a result, it stands. The event announces each of these.
"""

import asyncio
import random
from copy import deepcopy

from bot.features.events.service import lineups, records, seasons, tables
from bot.features.events.service.event import GRACE, Entry, Event, Format, Round, Stage, What
from bot.features.rankings.service import results
from bot.features.tabletop.service import score_sheets
from bot.service.core import Service
from bot.service.game import Game
from bot.service.table import Status
from bot.store.database import Connection
from rules.language import N_

ON_RECORD = N_("{moderator} corrected a table's places in an event.")


def note(event: Event, round_number: int) -> None:
    """Note that a round's results have changed. Whoever was dropped for a forfeit that is lifted is back."""
    played = event.rounds[round_number - 1]
    if not played.over or event.stage is Stage.CANCELLED:
        return
    event.corrected_round = min(event.corrected_round or round_number, round_number)
    for table in played.tables:
        for n in set(table.players) - set(table.forfeits):
            entrant = event.entrants[n]
            if entrant.entry is Entry.OUT and entrant.dropped_in == round_number:
                entrant.entry, entrant.dropped_in = Entry.IN, None
                if event.is_open:
                    event.tell(What.BACK_IN, [n])


async def follow_voids(service: Service, db: Connection, event: Event) -> None:
    """Take a voided game's places from its players, and give them back if it is restored."""
    voided = await results.voided_games(db, event.guild_id, event.id)
    for round_number, played in enumerate(event.rounds, 1):
        for table in played.tables:
            if table.voided == (table.game_id in voided):
                continue
            table.voided, table.corrected = not table.voided, False
            table.places, table.scores = table.shared_places, []
            game = None if table.voided else await tables.game_of(service, db, table)
            if game:
                tables.note_outcome(event, table, game)
            note(event, round_number)


async def follow(service: Service, seen: Event) -> None:
    """Redo what followed from the noted corrections. If there are more meanwhile, the next pass does it."""
    misseated = await asyncio.to_thread(_is_misseated, seen)
    async with service.transaction() as db, records.changing_in(db, seen.id, service) as event:
        if [each.tables for each in event.rounds] != [each.tables for each in seen.rounds]:
            return
        event.corrected_round = 0
        if misseated:
            await _reseat_or_say_why_not(service, db, event)
        elif event.current and event.plan.format is not Format.LEAGUE:
            event.current.misseated = False
        if event.next_id and event.plan.has_seasons:
            async with records.changing_in(db, event.next_id, service) as season:
                await _divide_again(service, db, event, season)


def _is_misseated(event: Event) -> bool:
    """Say whether the standings, as they are now, would have given the latest round other tables."""
    latest = event.rounds[-1]
    by_standing = latest.final or (event.current and event.plan.format is not Format.LEAGUE)
    if not by_standing or event.corrected_round == len(event.rounds):
        return False
    before = deepcopy(event)
    before.rounds.pop()
    seated = {n for group in latest.groups for n in group}
    for n, entrant in enumerate(before.entrants):
        if n in seated:
            entrant.entry = Entry.IN
        elif entrant.here_in == len(event.rounds):  # They signed up after it was seated.
            entrant.entry = Entry.OUT
    due = lineups.coming_rounds(before, random.Random())[0]
    return set(map(frozenset, due)) != set(map(frozenset, latest.groups))


async def _divide_again(service: Service, db: Connection, event: Event, season: Event) -> None:
    before = seasons.divisions(season)
    seasons.carry_order(event, season)
    moved = [n for n, division in seasons.divisions(season).items() if division != before[n]]
    if not moved or not season.is_open:
        return
    if len(season.rounds) > 1:
        season.tell(What.SEATING_STANDS, at=(1, 0))
    elif season.rounds:
        await _reseat_or_say_why_not(service, db, season)
    else:
        season.tell_each(What.DIVIDED_AGAIN, moved)


async def _reseat_or_say_why_not(service: Service, db: Connection, event: Event) -> None:
    latest = event.rounds[-1]
    if not can_be_seated_again(latest):
        event.tell(What.SEATING_STANDS)
    elif not await _has_begun(service, db, event, latest):
        await unseat(service, db, event, None)
    elif not latest.misseated:
        latest.misseated = True
        event.tell(What.SEATING_IN_DOUBT)


def can_be_seated_again(played: Round) -> bool:
    return not played.over and not any(table.places or table.reopened for table in played.tables)


async def _has_begun(service: Service, db: Connection, event: Event, played: Round) -> bool:
    if not event.plan.online:
        return service.now() >= played.seated_at + GRACE or any(table.sheet_id for table in played.tables)
    return any(game.play.played for game in await games_of(service, db, played))


async def games_of(service: Service, db: Connection, played: Round) -> list[Game]:
    return list(filter(None, [await tables.game_of(service, db, table) for table in played.tables]))


async def unseat(service: Service, db: Connection, event: Event, by: int | None) -> None:
    """Take back the round that is being played, with its games and sheets. The next pass seats it."""
    played = event.rounds[-1]
    for game in await games_of(service, db, played):
        if game.is_open:
            async with service.changing_in(db, game.id) as change:
                change.game.acted_by = None
                change.close(Status.ENDED, announced=True)
    for table in played.tables:
        await score_sheets.drop(db, event.guild_id, table.sheet_id)
    seated = [n for group in played.groups for n in group]
    event.tell_each(What.SEATED_AGAIN, seated, by)
    event.rounds.pop()
    event.schedule = []
