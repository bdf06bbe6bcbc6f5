"""Each server's settings, and whether the bot is still in it."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from bot.store.database import Connection, fetch_column, fetch_one


class Server(NamedTuple):
    channels: tuple[int, ...] = ()  # where tables may be opened; none means anywhere
    in_thread: bool = True
    mode: str = "classic"
    pace: str = "live"
    daily_channel_id: int | None = None


async def load(db: Connection, guild_id: int | None) -> Server:
    row = await fetch_one(db, f"SELECT {', '.join(Server._fields)} FROM servers WHERE guild_id = ?", guild_id)
    return Server(tuple(json.loads(row[0])), bool(row[1]), *row[2:]) if row else Server()


async def save(db: Connection, guild_id: int, server: Server) -> None:
    changes = ", ".join(f"{name} = excluded.{name}" for name in Server._fields)
    sql = f"""INSERT INTO servers (guild_id, {", ".join(Server._fields)}) VALUES (?, ?, ?, ?, ?, ?)
              ON CONFLICT DO UPDATE SET {changes}"""
    await db.execute_fetchall(sql, (guild_id, json.dumps(server.channels), *server[1:]))


async def call_roll(db: Connection, present: Iterable[int], now: float) -> list[int]:
    """Note that the bot is in these servers and no others. Returns those that it is newly gone from."""
    ids = json.dumps(list(present))
    sql = """INSERT INTO servers (guild_id) SELECT value FROM json_each(?) WHERE true
             ON CONFLICT DO UPDATE SET removed_at = NULL WHERE removed_at IS NOT NULL"""
    await db.execute_fetchall(sql, (ids,))
    sql = """UPDATE servers SET removed_at = ?
             WHERE removed_at IS NULL AND guild_id NOT IN (SELECT value FROM json_each(?))
             RETURNING guild_id"""
    return await fetch_column(db, sql, now, ids)


async def removed_by(db: Connection, moment: float) -> int | None:
    """The server that has been gone longest, if that is since this moment or before."""
    sql = "SELECT guild_id FROM servers WHERE removed_at <= ? ORDER BY removed_at LIMIT 1"
    return next(iter(await fetch_column(db, sql, moment)), None)


async def delete(db: Connection, guild_id: int) -> None:
    await db.execute_fetchall("DELETE FROM servers WHERE guild_id = ?", (guild_id,))
