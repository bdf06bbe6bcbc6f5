"""The other ways of showing a game, for where the self-test has found that the usual way fails."""

from contextlib import suppress
from enum import StrEnum

from bot.store import fallbacks
from bot.store.database import Database
from bot.store.trouble import Corrupt

EVERYWHERE = 0  # This stands in place of a server's id.


class Fallback(StrEnum):
    """The values are stored, so a released one keeps its spelling."""

    UPLOAD_AGAIN = "upload-again"  # An edit uploads its picture even if the message has it already.
    JPEG = "jpeg"  # No picture is sent as WebP.
    SQUARES = "squares"  # A die is a colored square and a digit, in place of its emoji.
    SHORT_ROWS = "short-rows"  # A row of five buttons is split in two.
    INERT_MENTIONS = "inert-mentions"  # A mention that should ping nobody is not allowed to ping.


class Fallbacks:
    """Holds in memory which fallbacks are in use, so that no tap has to read them."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._switches: dict[int, dict[str, bool]] = {}

    async def load(self) -> None:
        with suppress(Corrupt):  # Games can still be served in the usual ways.
            async with self._database.reading() as db:
                for guild_id, name, in_use in await fallbacks.load(db):
                    self._switches.setdefault(guild_id, {})[name] = in_use

    def in_use(self, guild_id: int | None) -> frozenset[Fallback]:
        """Return the fallbacks for a server. Its own switches come before the installation's."""
        switches = self._switches.get(EVERYWHERE, {}) | self._switches.get(guild_id or EVERYWHERE, {})
        return frozenset(fallback for fallback in Fallback if switches.get(fallback))

    async def switch(self, guild_id: int, fallback: Fallback, in_use: bool) -> None:
        async with self._database.transaction() as db:
            await fallbacks.save(db, guild_id, fallback, in_use)
        self._switches.setdefault(guild_id, {})[fallback] = in_use

    def forget(self, guild_id: int) -> None:
        """Drop from memory a server whose rows have been deleted."""
        self._switches.pop(guild_id, None)
