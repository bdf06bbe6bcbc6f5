"""Results that come or go by the thousand, a few to a transaction, so that taps go in between."""

import asyncio
from collections.abc import Sequence

from bot.features.rankings.service import ledger
from bot.features.rankings.store import results, searches
from bot.features.rankings.store.results import GameResult
from bot.service.clocks import DAY
from bot.service.core import Service
from bot.store.database import Connection

AT_ONCE = 50
REST_SECONDS = 0.02


async def imports_of(service: Service, guild_id: int) -> list[tuple[int, int]]:
    """Each one's id and how many results it has, newest first."""
    async with service.reading() as db:
        return await searches.imports(db, guild_id)


async def not_yet_stored(
    db: Connection, guild_id: int, plays: Sequence[tuple[GameResult, int]]
) -> list[GameResult]:
    """Names change, so a play is known by its UTC day, its totals, and how many such precede it."""
    days = {result.played_at // DAY for result, _before in plays}
    stored = {day: await searches.totals_between(db, guild_id, day * DAY, (day + 1) * DAY) for day in days}
    return [
        result for result, before in plays if stored[result.played_at // DAY][totals_of(result)] <= before
    ]


def totals_of(result: GameResult) -> tuple[int, ...]:
    return tuple(sorted(one.total for one in result.finishers))


async def undo_import(service: Service, guild_id: int, import_id: int) -> int:
    """Returns how many results went. If it is cut short, asking again finishes it."""
    gone = 0
    while True:
        async with service.transaction() as db:
            found = await results.load(
                db, guild_id, await searches.imported(db, guild_id, import_id, AT_ONCE)
            )
            await ledger.strike_all(db, guild_id, found)
        if not found:
            return gone
        gone += len(found)
        await asyncio.sleep(REST_SECONDS)
