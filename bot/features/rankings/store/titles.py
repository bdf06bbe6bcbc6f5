"""The events that each member has won."""

from collections.abc import Iterable

from bot.store.database import Connection, fetch_column


async def award(db: Connection, guild_id: int, event_id: int, name: str, winners: Iterable[int]) -> None:
    """To them alone, as a correction can take a title away."""
    await db.keyed("DELETE FROM titles WHERE guild_id = ? AND event_id = ?", guild_id, event_id)
    for user_id in winners:
        await db.keyed("INSERT INTO titles VALUES (?, ?, ?, ?)", guild_id, user_id, event_id, name)


async def of(db: Connection, guild_id: int, user_id: int) -> list[str]:
    """Newest first."""
    sql = "SELECT name FROM titles WHERE guild_id = ? AND user_id = ? ORDER BY event_id DESC"
    return await fetch_column(db, sql, guild_id, user_id)


async def forget_user(db: Connection, user_id: int) -> None:
    await db.execute_fetchall("DELETE FROM titles WHERE user_id = ?", (user_id,))
