"""Events as JSON, the users whom each names, their winners' titles, and the role that may open them."""

import json
from collections.abc import Iterable

from bot.store.database import Connection, fetch_column


async def insert(db: Connection, guild_id: int, channel_id: int) -> int:
    sql = "INSERT INTO events VALUES (NULL, ?, ?, 1, '') RETURNING id"
    return int((await db.keyed(sql, guild_id, channel_id))[0][0])


async def update(db: Connection, event_id: int, channel_id: int, is_open: bool, record: bytes) -> None:
    sql = "UPDATE events SET channel_id = ?, open = ?, record = ? WHERE id = ?"
    await db.keyed(sql, channel_id, is_open, record.decode(), event_id)


async def load(db: Connection, event_id: int) -> str | None:
    rows = await db.keyed("SELECT record FROM events WHERE id = ?", event_id)
    return rows[0][0] if rows else None


async def in_server(db: Connection, guild_id: int, is_open: bool) -> list[tuple[int, int]]:
    """Return each event's id and channel, newest first."""
    sql = "SELECT id, channel_id FROM events WHERE guild_id = ? AND open = ? ORDER BY id DESC"
    return await db.execute_fetchall(sql, (guild_id, is_open))


async def naming(db: Connection, user_id: int, guild_id: int | None = None) -> list[int]:
    """Return the events that name the user, in one server or in all."""
    sql = """SELECT id FROM event_people CROSS JOIN events ON id = event_id
             WHERE user_id = ? AND guild_id = coalesce(?, guild_id)"""
    return await fetch_column(db, sql, user_id, guild_id)


async def open_naming(db: Connection, user_id: int) -> list[int]:
    sql = "SELECT id FROM event_people CROSS JOIN events ON id = event_id WHERE user_id = ? AND open"
    return await fetch_column(db, sql, user_id)


async def set_people(db: Connection, event_id: int, user_ids: Iterable[int]) -> None:
    await db.keyed("DELETE FROM event_people WHERE event_id = ?", event_id)
    await db.executemany("INSERT INTO event_people VALUES (?, ?)", [(each, event_id) for each in user_ids])


async def organizers_role(db: Connection, guild_id: int) -> int | None:
    rows = await db.keyed("SELECT role_id FROM event_settings WHERE guild_id = ?", guild_id)
    return rows[0][0] if rows else None


async def set_organizers_role(db: Connection, guild_id: int, role_id: int | None) -> None:
    await db.keyed("INSERT OR REPLACE INTO event_settings VALUES (?, ?)", guild_id, role_id)


async def award(db: Connection, guild_id: int, event_id: int, name: str, winners: Iterable[int]) -> None:
    """Give an event's title to these winners alone, as a correction can take a title away."""
    await db.keyed("DELETE FROM titles WHERE guild_id = ? AND event_id = ?", guild_id, event_id)
    for user_id in winners:
        await db.keyed("INSERT INTO titles VALUES (?, ?, ?, ?)", guild_id, user_id, event_id, name)


async def titles(db: Connection, guild_id: int, user_id: int) -> list[str]:
    sql = "SELECT name FROM titles WHERE guild_id = ? AND user_id = ? ORDER BY event_id DESC"
    return await fetch_column(db, sql, guild_id, user_id)


async def forget_titles(db: Connection, user_id: int) -> None:
    await db.execute_fetchall("DELETE FROM titles WHERE user_id = ?", (user_id,))


async def with_pattern(db: Connection, guild_id: int, numbers: Iterable[int]) -> list[int]:
    """Return the server's events whose tables all play one of these home-made patterns."""
    sql = """SELECT id FROM events WHERE guild_id = ? AND CASE WHEN json_valid(record)
             THEN json_extract(record, '$.choice.pattern.number') IN (SELECT value FROM json_each(?)) END"""
    return await fetch_column(db, sql, guild_id, json.dumps(list(numbers)))
