"""A server's data is deleted 30 days after the bot is removed from it, unless the bot is back by then."""

import logging
from collections.abc import Callable, Iterable

from bot.service import daily, results
from bot.service.clocks import DAY, HOUR
from bot.service.core import Service
from bot.store import erasure, servers

log = logging.getLogger(__name__)

KEPT_DAYS = 30
GAMES_AT_ONCE = 100  # so that no tap waits long for the database


class Retention:
    """It goes by the servers that the bot is in, not by events, as those are missed while it is down."""

    def __init__(self, service: Service, present: Callable[[], Iterable[int]]) -> None:
        self._service = service
        self._present = present
        self._due_at = 0.0

    def look_soon(self) -> None:
        self._due_at = 0.0

    async def serve(self) -> None:
        """Call it often, but only while every server is known. It costs nothing between hourly looks."""
        now = self._service.now()
        if now < self._due_at:
            return
        self._due_at = now + HOUR
        async with self._service.transaction() as db:
            for guild_id in await servers.call_roll(db, self._present(), now):
                log.info("Server %d has removed the bot; its data is kept %d days", guild_id, KEPT_DAYS)
            overdue = await servers.removed_by(db, now - KEPT_DAYS * DAY)
        if overdue is not None:
            await self._delete_some(overdue)
            self.look_soon()

    async def _delete_some(self, guild_id: int) -> None:
        async with self._service.transaction() as db:
            if await erasure.delete_games_in(db, guild_id, GAMES_AT_ONCE) == GAMES_AT_ONCE:
                return
            await results.forget_server(db, guild_id)
            await daily.forget_server(db, guild_id)
            await servers.delete(db, guild_id)
        async with self._service.reading() as db:
            await erasure.leave_no_trace(db)
        log.info("Server %d: its data is deleted", guild_id)
