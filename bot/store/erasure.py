"""Deleting what is stored of a user or a server. A game takes its frames, players and messages with it."""

from collections.abc import Iterable

from bot.store.database import Connection, fetch_column


async def games_naming(db: Connection, user_id: int) -> list[int]:
    """Damaged ones too."""
    return await fetch_column(db, "SELECT game_id FROM players WHERE user_id = ?", user_id)


async def drop_player(db: Connection, game_id: int, user_id: int) -> list[int]:
    """Returns who else the game names."""
    unsent = "DELETE FROM due_messages WHERE game_id = ? AND slot GLOB ?"
    await db.execute_fetchall(unsent, (game_id, f"*:{user_id}"))  # an invitation's slot ends in its guest
    await db.execute_fetchall("DELETE FROM players WHERE game_id = ? AND user_id = ?", (game_id, user_id))
    return await fetch_column(db, "SELECT user_id FROM players WHERE game_id = ?", game_id)


async def drop_messages(db: Connection, game_id: int, slots: Iterable[str]) -> None:
    rows = [(game_id, slot) for slot in slots]
    for table in ("messages", "due_messages"):
        await db.executemany(f"DELETE FROM {table} WHERE game_id = ? AND slot = ?", rows)


async def overwrite_record(db: Connection, game_id: int, record: str) -> None:
    await db.execute_fetchall("UPDATE games SET record = ? WHERE id = ?", (record, game_id))


async def delete_game(db: Connection, game_id: int) -> None:
    await db.execute_fetchall("DELETE FROM games WHERE id = ?", (game_id,))


async def delete_games_in(db: Connection, guild_id: int, most: int) -> int:
    """Returns how many."""
    sql = "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE guild_id = ? LIMIT ?) RETURNING id"
    return len(await fetch_column(db, sql, guild_id, most))


async def delete_preferences(db: Connection, user_id: int) -> None:
    await db.execute_fetchall("DELETE FROM preferences WHERE user_id = ?", (user_id,))


async def leave_no_trace(db: Connection) -> None:
    """Empty the -wal file, which holds earlier versions of pages. Call it outside a transaction."""
    await db.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
