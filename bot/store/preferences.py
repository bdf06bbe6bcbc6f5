"""How each user likes to play."""

from contextlib import suppress
from typing import NamedTuple

from bot.store.database import Connection
from bot.store.trouble import Corrupt


class Preferences(NamedTuple):
    text_only: bool = False
    quick: bool = False
    turn_dms: bool = False
    digest: bool = False
    language: str = ""  # as chosen
    locale: str = ""  # of their Discord, as last seen, unless that gets English


_COLUMNS = ", ".join(Preferences._fields)


async def load(db: Connection, user_id: int) -> Preferences:
    rows = []
    with suppress(Corrupt):  # every tap reads them, and nobody should lose a turn for it
        rows = await db.keyed(f"SELECT {_COLUMNS} FROM preferences WHERE user_id = ?", user_id)
    if not rows:
        return Preferences()
    text_only, quick, turn_dms, digest, *languages = rows[0]
    return Preferences(bool(text_only), bool(quick), bool(turn_dms), bool(digest), *languages)


async def save(db: Connection, user_id: int, preferences: Preferences) -> None:
    sql = f"INSERT OR REPLACE INTO preferences (user_id, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)"
    await db.execute_fetchall(sql, (user_id, *preferences))
