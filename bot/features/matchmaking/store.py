"""Queues and who waits in them, what is kept of each user's quick matches, and each server's role."""

from typing import NamedTuple

from bot.store import forgotten
from bot.store.database import Connection


class Wish(NamedTuple):
    """The kind of quick match that a player is looking for."""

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
    seekers: list[Seeker]  # Whoever has waited longest comes first.
    on_card: list[Seeker]  # These avoid nobody, and so can be shown to everyone.

    def seeker(self, user_id: int) -> Seeker:
        return next(each for each in self.seekers if each.user_id == user_id)


class Avoided(NamedTuple):
    id: int
    other_id: int | None  # This is None once they are forgotten.
    trace: bytes
    name: str
    username: str


_ON_CARD = "NOT EXISTS (SELECT 1 FROM avoided WHERE user_id = seekers.user_id)"


async def wish_of(db: Connection, user_id: int) -> Wish:
    rows = await db.keyed("SELECT pace, mode, seats FROM wishes WHERE user_id = ?", user_id)
    return Wish(*rows[0]) if rows else Wish()


async def keep_wish(db: Connection, user_id: int, wish: Wish) -> None:
    await db.keyed("INSERT OR REPLACE INTO wishes VALUES (?, ?, ?, ?)", user_id, *wish)


async def open_queue(db: Connection, guild_id: int, channel_id: int, wish: Wish, now: float) -> int:
    """Return the id of the channel's queue for the wish, and make that queue if there is none.

    One with nobody on its card is opened anew, so that its next card is a new message.
    """
    sql = f"""INSERT INTO queues VALUES (NULL, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET opened_at = iif(
                  EXISTS (SELECT 1 FROM seekers WHERE queue_id = queues.id AND {_ON_CARD}),
                  opened_at, excluded.opened_at) RETURNING id"""
    return int((await db.keyed(sql, guild_id, channel_id, *wish, now))[0][0])


async def load(db: Connection, queue_id: int) -> Queue | None:
    sql = f"""SELECT {_ON_CARD}, {", ".join(Seeker._fields)} FROM seekers
              WHERE queue_id = ? ORDER BY since, rowid"""
    seekers = {Seeker(*row): shown for shown, *row in await db.keyed(sql, queue_id)}
    on_card = [each for each, shown in seekers.items() if shown]
    sql = "SELECT guild_id, channel_id, opened_at, pace, mode, seats FROM queues WHERE id = ?"
    for guild_id, channel_id, opened_at, *wish in await db.keyed(sql, queue_id):
        return Queue(queue_id, guild_id, channel_id, opened_at, Wish(*wish), list(seekers), on_card)
    return None


async def queue_of(db: Connection, user_id: int) -> Queue | None:
    rows = await db.keyed("SELECT queue_id FROM seekers WHERE user_id = ?", user_id)
    return await load(db, rows[0][0]) if rows else None


async def busy_queues(db: Connection, guild_id: int) -> list[Queue]:
    """Return the server's queues in which someone waits."""
    sql = """SELECT id FROM queues
             WHERE guild_id = ? AND EXISTS (SELECT 1 FROM seekers WHERE queue_id = queues.id)"""
    loaded = [await load(db, queue_id) for (queue_id,) in await db.keyed(sql, guild_id)]
    return [queue for queue in loaded if queue]


async def add(db: Connection, queue_id: int, seeker: Seeker) -> None:
    sql = f"INSERT OR REPLACE INTO seekers (queue_id, {', '.join(Seeker._fields)}) VALUES (?, ?, ?, ?, ?, ?)"
    await db.keyed(sql, queue_id, *seeker)


async def remove(db: Connection, user_id: int) -> None:
    await db.keyed("DELETE FROM seekers WHERE user_id = ?", user_id)


async def avoided_by(db: Connection, user_id: int) -> list[Avoided]:
    sql = f"SELECT {', '.join(Avoided._fields)} FROM avoided WHERE user_id = ? ORDER BY name, id"
    return [Avoided(*row) for row in await db.keyed(sql, user_id)]


async def avoid(db: Connection, user_id: int, other: Avoided) -> None:
    sql = f"INSERT INTO avoided (user_id, {', '.join(Avoided._fields)}) VALUES (?, ?, ?, ?, ?, ?)"
    await db.keyed(sql, user_id, *other)


async def stop_avoiding(db: Connection, user_id: int, avoided_id: int) -> None:
    await db.keyed("DELETE FROM avoided WHERE user_id = ? AND id = ?", user_id, avoided_id)


async def disguise_avoided(db: Connection, other_id: int, name: str) -> None:
    sql = "UPDATE avoided SET other_id = NULL, name = ?, username = '' WHERE other_id = ?"
    await db.execute_fetchall(sql, (name, other_id))


async def add_walkout(db: Connection, user_id: int, at: float) -> None:
    await db.keyed("INSERT INTO walkouts VALUES (?, ?, ?)", user_id, forgotten.trace_of(user_id), at)


async def walkouts_since(db: Connection, user_id: int, since: float) -> list[float]:
    """Return the times of the user's walkouts, even if they were forgotten since."""
    sql = "SELECT trace, at FROM walkouts WHERE (user_id = ? OR user_id IS NULL) AND at > ?"
    return [at for trace, at in await db.keyed(sql, user_id, since) if forgotten.is_trace_of(trace, user_id)]


async def disguise_walkouts(db: Connection, user_id: int) -> None:
    await db.keyed("UPDATE walkouts SET user_id = NULL WHERE user_id = ?", user_id)


async def delete_walkouts_before(db: Connection, moment: float) -> None:
    await db.execute_fetchall("DELETE FROM walkouts WHERE at <= ?", (moment,))


async def role_of(db: Connection, guild_id: int) -> int | None:
    rows = await db.keyed("SELECT role_id FROM table_roles WHERE guild_id = ?", guild_id)
    return rows[0][0] if rows else None


async def keep_role(db: Connection, guild_id: int, role_id: int | None) -> None:
    if role_id:
        await db.keyed("INSERT OR REPLACE INTO table_roles VALUES (?, ?, 0)", guild_id, role_id)
    else:
        await db.keyed("DELETE FROM table_roles WHERE guild_id = ?", guild_id)


async def claim_ping(db: Connection, guild_id: int, now: float, cooldown: float) -> bool:
    """Note a ping of the server's role. Return False if it has none, or that was pinged too recently."""
    sql = "UPDATE table_roles SET pinged_at = ? WHERE guild_id = ? AND pinged_at <= ? RETURNING role_id"
    return bool(await db.keyed(sql, now, guild_id, now - cooldown))
