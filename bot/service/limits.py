"""How much one user or one server may ask of the bot."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext

from cachetools import LRUCache

from bot.errors import Command, Refusal
from bot.service.core import Service
from bot.store import games
from bot.store.database import Connection
from rules.language import _, ngettext

BURST_SECONDS = 3
SERVER_FACTOR = 20  # A server may tap as fast as this many users.
REMEMBERED = 10_000
COSTLY_SHARE = 25  # A costly request counts as this many taps.
COSTLY_BURST = 6
COSTLY_AT_ONCE, COSTLY_WAITING = 2, 8

Progress = Callable[[int, int], Awaitable[None]]  # It is told how much work is done, and of how much.


class Buckets:
    """Token buckets, each kept as the time at which it will be full again, by a clock that never jumps."""

    def __init__(self, per_second: float, burst_seconds: float) -> None:
        self._seconds_each, self._burst_seconds = 1 / per_second, burst_seconds
        self._full_at: LRUCache[int, float] = LRUCache(REMEMBERED)

    def take(self, key: int) -> bool:
        now = asyncio.get_running_loop().time()
        full_at = max(self._full_at.get(key, now), now) + self._seconds_each
        if full_at - now > self._burst_seconds + 1e-6:
            return False
        self._full_at[key] = full_at
        return True


class TapLimits:
    def __init__(self, per_second: int) -> None:
        self._users = Buckets(per_second, BURST_SECONDS)
        self._servers = Buckets(per_second * SERVER_FACTOR, BURST_SECONDS)
        self._costly = Buckets(
            per_second / COSTLY_SHARE, max(BURST_SECONDS, COSTLY_BURST * COSTLY_SHARE / per_second)
        )
        self._working_for: dict[int, bool] = {}  # This says, by user, whether the work is in a worker.
        self._costly_at_once = asyncio.Semaphore(COSTLY_AT_ONCE)

    def admit(self, user_id: int, guild_id: int | None) -> None:
        if not self._users.take(user_id):
            raise Refusal(_("Easy there! That's faster than I can follow. Wait a second and tap again."))
        if guild_id and not self._servers.take(guild_id):
            raise Refusal(_("This server is keeping me very busy. Wait a second and tap again."))

    @asynccontextmanager
    async def costly(
        self, user_id: int, before_waiting: Callable[[], Awaitable[None]], in_worker: bool = False
    ) -> AsyncIterator[None]:
        """Admit work that takes far longer than a turn: one job for each user, and a short queue for all.

        Work that is done `in_worker` has a queue of its own, and holds up none of the rest.
        """
        if user_id in self._working_for:
            raise Refusal(_("I'm still working on what you asked before. Try again when it has arrived."))
        if [*self._working_for.values()].count(in_worker) >= COSTLY_AT_ONCE + COSTLY_WAITING:
            raise Refusal(_("Many people have just asked for something like that. Try again in a minute."))
        if not self._costly.take(user_id):
            raise Refusal(
                _("That takes a lot of work, and you have asked often. Try again in a few seconds.")
            )
        self._working_for[user_id] = in_worker
        try:
            await before_waiting()
            async with nullcontext() if in_worker else self._costly_at_once:
                yield
        finally:
            del self._working_for[user_id]


async def has_room_for_user(service: Service, db: Connection, user_id: int) -> bool:
    return len(await games.open_for(db, user_id, seated_only=True)) < service.settings.games_per_user


async def require_room_for_user(service: Service, db: Connection, user_id: int) -> None:
    most = service.settings.games_per_user
    if not await has_room_for_user(service, db, user_id):
        message = ngettext(
            "You are in {count} open game, which is the most allowed. "
            "Finish or leave it first: {games} lists it.",
            "You are in {count} open games, which is the most allowed. "
            "Finish or leave one first: {games} lists them.",
            most,
        )
        raise Refusal(message, count=most, games=Command("games"))


async def require_room_in_server(service: Service, db: Connection, guild_id: int | None) -> None:
    most = service.settings.games_per_server
    counted = [kind.key for kind in service.kinds.values() if kind.takes_room_in_server]
    if guild_id and await games.count_open_in(db, guild_id, counted) >= most:
        message = ngettext(
            "This server has {count} open game, which is the most allowed. Try again when it has finished.",
            "This server has {count} open games, which is the most allowed. Try again when one has finished.",
            most,
        )
        raise Refusal(message, count=most)
