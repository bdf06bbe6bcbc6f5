"""How much one user or one server may ask of the bot."""

from cachetools import LRUCache

from bot.errors import Command, Refusal
from bot.service.core import Service
from bot.store import games
from bot.store.database import Connection
from rules.language import _, ngettext

BURST_SECONDS = 3
SERVER_FACTOR = 20  # a server may tap as fast as this many users
REMEMBERED = 10_000


class TapLimits:
    """Token buckets, each kept as the time at which it will be full again."""

    def __init__(self, per_second: int) -> None:
        self._per_second = per_second
        self._full_at: LRUCache[tuple[str, int], float] = LRUCache(REMEMBERED)

    def admit(self, user_id: int, guild_id: int | None, now: float) -> None:
        if not self._take(("user", user_id), self._per_second, now):
            raise Refusal(_("Easy there! That's faster than I can follow. Wait a second and tap again."))
        if guild_id and not self._take(("server", guild_id), self._per_second * SERVER_FACTOR, now):
            raise Refusal(_("This server is keeping me very busy. Wait a second and tap again."))

    def _take(self, key: tuple[str, int], rate: int, now: float) -> bool:
        full_at = max(self._full_at.get(key, now), now) + 1 / rate
        if full_at - now > BURST_SECONDS:
            return False
        self._full_at[key] = full_at
        return True


async def require_room_for_user(service: Service, db: Connection, user_id: int) -> None:
    most = service.settings.games_per_user
    if len(await games.open_for(db, user_id, seated_only=True)) >= most:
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
    counted = [kind.key for kind in service.hooks.kinds.values() if kind.takes_room_in_server]
    if guild_id and await games.count_open_in(db, guild_id, counted) >= most:
        message = ngettext(
            "This server has {count} open game, which is the most allowed. Try again when it has finished.",
            "This server has {count} open games, which is the most allowed. Try again when one has finished.",
            most,
        )
        raise Refusal(message, count=most)
