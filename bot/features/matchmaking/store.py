"""Queues and who waits in them, what each user last looked for, and each server's role."""

from typing import NamedTuple

from bot.store.database import Connection


class Wish(NamedTuple):
    pace: str = "live"
    mode: str = "classic"
    seats: int = 2


class Seeker(NamedTuple):
    user_id: int
    name: str
    username: str
    since: float
    takes_anyone: bool


class Queue(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    opened_at: float
    wish: Wish
    seekers: list[Seeker]  # the longest waiting first


class TableRole(NamedTuple):
    role_id: int
    pinged_at: float


async def wish_of(db: Connection, user_id: int) -> Wish:
    rows = await db.keyed("SELECT pace, mode, seats FROM wishes WHERE user_id = ?", user_id)
    return Wish(*rows[0]) if rows else Wish()


async def keep_wish(db: Connection, user_id: int, wish: Wish) -> None:
    await db.keyed("INSERT OR REPLACE INTO wishes VALUES (?, ?, ?, ?)", user_id, *wish)


async def open_queue(db: Connection, guild_id: int, channel_id: int, wish: Wish, now: float) -> int:
    """Returns the id of that channel's queue for the wish, which it makes if there is none."""
    sql = """INSERT INTO queues VALUES (NULL, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET opened_at =
             iif(EXISTS (SELECT 1 FROM seekers WHERE queue_id = queues.id), opened_at, excluded.opened_at)
             RETURNING id"""
    return int((await db.keyed(sql, guild_id, channel_id, *wish, now))[0][0])


async def load(db: Connection, queue_id: int) -> Queue | None:
    sql = f"SELECT {', '.join(Seeker._fields)} FROM seekers WHERE queue_id = ? ORDER BY since, rowid"
    seekers = [Seeker(*row) for row in await db.keyed(sql, queue_id)]
    sql = "SELECT guild_id, channel_id, opened_at, pace, mode, seats FROM queues WHERE id = ?"
    for guild_id, channel_id, opened_at, *wish in await db.keyed(sql, queue_id):
        return Queue(queue_id, guild_id, channel_id, opened_at, Wish(*wish), seekers)
    return None


async def queue_of(db: Connection, user_id: int) -> Queue | None:
    rows = await db.keyed("SELECT queue_id FROM seekers WHERE user_id = ?", user_id)
    return await load(db, rows[0][0]) if rows else None


async def add(db: Connection, queue_id: int, seeker: Seeker) -> None:
    sql = f"INSERT OR REPLACE INTO seekers (queue_id, {', '.join(Seeker._fields)}) VALUES (?, ?, ?, ?, ?, ?)"
    await db.keyed(sql, queue_id, *seeker)


async def remove(db: Connection, user_id: int) -> None:
    await db.keyed("DELETE FROM seekers WHERE user_id = ?", user_id)


async def forget_wish(db: Connection, user_id: int) -> None:
    await db.keyed("DELETE FROM wishes WHERE user_id = ?", user_id)


async def role_of(db: Connection, guild_id: int) -> TableRole | None:
    rows = await db.keyed("SELECT role_id, pinged_at FROM table_roles WHERE guild_id = ?", guild_id)
    return TableRole(*rows[0]) if rows else None


async def keep_role(db: Connection, guild_id: int, role: TableRole | None) -> None:
    if role:
        await db.keyed("INSERT OR REPLACE INTO table_roles VALUES (?, ?, ?)", guild_id, *role)
    else:
        await db.keyed("DELETE FROM table_roles WHERE guild_id = ?", guild_id)


async def forget_server(db: Connection, guild_id: int) -> None:
    await db.execute_fetchall("DELETE FROM queues WHERE guild_id = ?", (guild_id,))
    await keep_role(db, guild_id, None)
