"""How each user likes to play."""

from typing import NamedTuple

from bot.store.database import Connection, fetch_one


class Preferences(NamedTuple):
    text_only: bool = False
    quick: bool = False
    turn_dms: bool = False


async def load(db: Connection, user_id: int) -> Preferences:
    row = await fetch_one(db, "SELECT text_only, quick, turn_dms FROM preferences WHERE user_id = ?", user_id)
    return Preferences(*map(bool, row or ()))


async def save(db: Connection, user_id: int, preferences: Preferences) -> None:
    await db.execute_fetchall(
        "INSERT OR REPLACE INTO preferences VALUES (?, ?, ?, ?)", (user_id, *preferences)
    )
