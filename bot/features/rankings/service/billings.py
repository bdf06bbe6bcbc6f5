"""What an event has of results: which are its own, and the title of its winner."""

from bot.features.rankings.store import results
from bot.features.rankings.store.results import GameResult, bill
from bot.features.rankings.store.titles import award
from bot.store.database import Connection

__all__ = ["award", "bill", "results_of"]


async def results_of(db: Connection, guild_id: int, event_id: int) -> list[GameResult]:
    """Oldest first."""
    return await results.load(db, guild_id, await results.of_event(db, event_id))
