"""How much one user or one server may ask of the bot."""

from collections import OrderedDict

from bot.errors import Refusal
from bot.settings import Settings
from bot.store import games
from bot.store.database import Connection

BURST_SECONDS = 3
SERVER_FACTOR = 20  # a server may tap as fast as this many users
REMEMBERED = 10_000


class TapLimits:
    """Token buckets, each kept as the time at which it will be full again."""

    def __init__(self, per_second: int) -> None:
        self._per_second = per_second
        self._full_at: OrderedDict[tuple[str, int], float] = OrderedDict()

    def admit(self, user_id: int, guild_id: int | None, now: float) -> None:
        if not self._take(("user", user_id), self._per_second, now):
            raise Refusal("Easy there! That's faster than I can follow. Wait a second and tap again.")
        if guild_id and not self._take(("server", guild_id), self._per_second * SERVER_FACTOR, now):
            raise Refusal("This server is keeping me very busy. Wait a second and tap again.")

    def _take(self, key: tuple[str, int], rate: int, now: float) -> bool:
        full_at = max(self._full_at.get(key, now), now) + 1 / rate
        if full_at - now > BURST_SECONDS:
            return False
        self._full_at[key] = full_at
        self._full_at.move_to_end(key)
        if len(self._full_at) > REMEMBERED:
            self._full_at.popitem(last=False)
        return True


async def require_room_for_user(db: Connection, settings: Settings, user_id: int) -> None:
    if len(await games.open_for(db, user_id, seated_only=True)) >= settings.games_per_user:
        raise Refusal(
            f"You are in {settings.games_per_user} open games, which is the most allowed. "
            "Finish or leave one first: `/sagrada games` lists them."
        )


async def require_room_in_server(db: Connection, settings: Settings, guild_id: int | None) -> None:
    if guild_id and await games.count_open_in(db, guild_id) >= settings.games_per_server:
        raise Refusal(
            f"This server has {settings.games_per_server} open games, which is the most allowed. "
            "Try again when one has finished."
        )
