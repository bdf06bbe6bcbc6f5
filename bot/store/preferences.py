"""How each user likes to play."""

import re
from contextlib import suppress
from typing import NamedTuple

from bot.locales import SOURCE, language_for
from bot.store.database import Connection
from bot.store.trouble import Corrupt
from rules.language import Language


class Preferences(NamedTuple):
    text_only: bool = False
    quick: bool = False
    turn_dms: bool = False
    digest: bool = False
    cell_list: bool = False  # A picture and a list of cells stand in place of the window of buttons.
    quick_offered: bool = False  # They were offered quick mode, or have found it by themselves.
    language: str = ""  # It is empty until the user chooses one.
    locale: str = ""  # This is their Discord's locale as last seen, or empty if that would get English.

    @property
    def spoken(self) -> Language:
        return language_for(self.language or self.locale or SOURCE)


_COLUMNS = ", ".join(Preferences._fields)
_AS_BYTES = ", ".join(f"CAST({column} AS BLOB)" for column in Preferences._fields)
_LOCALE = re.compile(rb"[a-z]{2}([-_]\w{2,3})?")


async def load(db: Connection, user_id: int) -> Preferences:
    """Read each preference by itself, as the next change would store the defaults over all that were lost."""
    rows = []
    with suppress(Corrupt):  # Every tap reads them, and a damaged page should cost nobody a turn.
        rows = await db.keyed(f"SELECT {_AS_BYTES} FROM preferences WHERE user_id = ?", user_id)
    if not rows:
        return Preferences()
    stored = zip(rows[0], Preferences(), strict=True)
    return Preferences._make(_readable(value or b"", default) for value, default in stored)


def _readable(value: bytes, default: object) -> object:
    if isinstance(default, bool):
        return value == b"1"
    return value.decode() if _LOCALE.fullmatch(value) else default


async def save(db: Connection, user_id: int, preferences: Preferences) -> None:
    sql = f"INSERT OR REPLACE INTO preferences (user_id, {_COLUMNS}) VALUES (?{', ?' * len(preferences)})"
    await db.execute_fetchall(sql, (user_id, *preferences))
