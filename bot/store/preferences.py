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


async def load(db: Connection, user_id: int) -> Preferences:
    rows = []
    with suppress(Corrupt):  # every tap reads them, and nobody should lose a turn for it
        rows = await db.keyed(
            "SELECT text_only, quick, turn_dms, digest FROM preferences WHERE user_id = ?", user_id
        )
    return Preferences(*map(bool, rows[0] if rows else ()))


async def save(db: Connection, user_id: int, preferences: Preferences) -> None:
    await db.execute_fetchall(
        "INSERT OR REPLACE INTO preferences VALUES (?, ?, ?, ?, ?)", (user_id, *preferences)
    )
