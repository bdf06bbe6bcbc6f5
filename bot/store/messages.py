"""Which messages are due, and where the posted ones are. A slot is a plain string here."""

import time
from collections.abc import Iterable
from typing import NamedTuple

from bot.store.database import Connection, fetch_one
from bot.store.subjects import Subject

_OF_SUBJECT = "kind = ? AND id = ?"


class Due(NamedTuple):
    slot: str
    stamp: int  # It goes up each time that the slot is marked due again.
    attempts: int
    not_before: float
    since: float | None  # It fell due then, by the machine's own clock.

    @property
    def waited(self) -> float:
        """Return the seconds since it fell due. Time for which it was held back on purpose doesn't count."""
        now = time.time()
        return max(0.0, now - max(self.since or now, 0 if self.attempts else self.not_before))


class PostedMessage(NamedTuple):
    channel_id: int
    message_id: int
    tag: str = ""  # A message with another tag is replaced instead of edited.


async def mark_due(db: Connection, subject: Subject, slots: Iterable[str]) -> None:
    sql = """INSERT INTO outbox (kind, id, guild_id, slot, since) VALUES (?, ?, ?, ?, ?)
             ON CONFLICT DO UPDATE SET stamp = stamp + 1"""
    for slot in slots:
        await db.keyed(sql, *subject, slot, time.time())
        db.fallen_due.messages.add(subject)


async def due(db: Connection, subject: Subject) -> list[Due]:
    sql = f"SELECT slot, stamp, attempts, not_before, since FROM outbox WHERE {_OF_SUBJECT}"
    return [Due(*row) for row in await db.keyed(sql, subject.kind, subject.id)]


async def all_due(db: Connection) -> list[tuple[Subject, Due]]:
    sql = "SELECT kind, id, guild_id, slot, stamp, attempts, not_before, since FROM outbox"
    return [(Subject(*row[:3]), Due(*row[3:])) for row in await db.execute_fetchall(sql)]


async def subjects_due(db: Connection, now: float) -> list[Subject]:
    sql = "SELECT DISTINCT kind, id, guild_id FROM outbox WHERE not_before <= ?"
    return [Subject(*row) for row in await db.execute_fetchall(sql, (now,))]


async def clear_due(db: Connection, subject: Subject, sent: Due) -> bool:
    """Mark a message as sent, unless its subject changed while it was being sent.

    Return False if the message was withdrawn meanwhile.
    """
    key = (subject.kind, subject.id, sent.slot)
    sql = f"DELETE FROM outbox WHERE {_OF_SUBJECT} AND slot = ? AND stamp = ? RETURNING 1"
    if await db.keyed(sql, *key, sent.stamp):
        return True
    sql = f"UPDATE outbox SET since = ? WHERE {_OF_SUBJECT} AND slot = ? RETURNING 1"
    return bool(await db.keyed(sql, time.time(), *key))


async def postpone(db: Connection, subject: Subject, slot: str, until: float) -> None:
    sql = f"UPDATE outbox SET attempts = attempts + 1, not_before = ? WHERE {_OF_SUBJECT} AND slot = ?"
    await db.keyed(sql, until, subject.kind, subject.id, slot)


async def hold(db: Connection, subject: Subject, until: float) -> None:
    """Hold back all of the subject's messages that are due now."""
    await db.keyed(f"UPDATE outbox SET not_before = ? WHERE {_OF_SUBJECT}", until, subject.kind, subject.id)


async def withdraw(db: Connection, subject: Subject, slots: Iterable[str]) -> None:
    """Cancel the sending of these messages, and forget where they were posted."""
    for slot in slots:
        for table in ("outbox", "posted_messages"):
            sql = f"DELETE FROM {table} WHERE {_OF_SUBJECT} AND slot = ?"
            await db.keyed(sql, subject.kind, subject.id, slot)


async def posted(db: Connection, subject: Subject) -> dict[str, PostedMessage]:
    sql = f"SELECT slot, channel_id, message_id, tag FROM posted_messages WHERE {_OF_SUBJECT}"
    return {slot: PostedMessage(*rest) for slot, *rest in await db.keyed(sql, subject.kind, subject.id)}


async def set_posted(db: Connection, subject: Subject, slot: str, message: PostedMessage | None) -> None:
    if message is None:
        sql = f"DELETE FROM posted_messages WHERE {_OF_SUBJECT} AND slot = ?"
        await db.keyed(sql, subject.kind, subject.id, slot)
    else:
        sql = "INSERT OR REPLACE INTO posted_messages VALUES (?, ?, ?, ?, ?, ?, ?)"
        await db.keyed(sql, *subject, slot, *message)


async def find(db: Connection, message_id: int) -> tuple[Subject, str] | None:
    """Return the subject and slot of a message, if it is one of ours."""
    sql = "SELECT kind, id, guild_id, slot FROM posted_messages WHERE message_id = ?"
    row = await fetch_one(db, sql, message_id)
    return (Subject(*row[:3]), row[3]) if row else None


async def subjects_posted_of(db: Connection, kind: str) -> list[Subject]:
    sql = "SELECT DISTINCT kind, id, guild_id FROM posted_messages WHERE kind = ?"
    return [Subject(*row) for row in await db.execute_fetchall(sql, (kind,))]
