"""Which messages are due, and where the sent ones are."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.store.database import Connection, fetch_column, fetch_one


class Due(NamedTuple):
    slot: str
    stamp: int
    attempts: int
    not_before: float


class Placement(NamedTuple):
    channel_id: int
    message_id: int
    tag: str = ""  # which turn a turn message is for


async def mark_due(db: Connection, game_id: int, slots: Iterable[str]) -> None:
    sql = "INSERT INTO due_messages (game_id, slot) VALUES (?, ?) ON CONFLICT DO UPDATE SET stamp = stamp + 1"
    for slot in slots:
        db.at_once(sql, game_id, slot)


async def due(db: Connection, game_id: int) -> list[Due]:
    sql = "SELECT slot, stamp, attempts, not_before FROM due_messages WHERE game_id = ?"
    return [Due(*row) for row in db.at_once(sql, game_id)]


async def games_with_due(db: Connection, now: float) -> list[int]:
    return await fetch_column(db, "SELECT DISTINCT game_id FROM due_messages WHERE not_before <= ?", now)


async def clear_due(db: Connection, game_id: int, sent: Due) -> None:
    """It stays due if the game changed again while it was being sent."""
    sql = "DELETE FROM due_messages WHERE game_id = ? AND slot = ? AND stamp = ?"
    db.at_once(sql, game_id, sent.slot, sent.stamp)


async def postpone(db: Connection, game_id: int, slot: str, until: float) -> None:
    sql = "UPDATE due_messages SET attempts = attempts + 1, not_before = ? WHERE game_id = ? AND slot = ?"
    db.at_once(sql, until, game_id, slot)


async def placements(db: Connection, game_id: int) -> dict[str, Placement]:
    sql = "SELECT slot, channel_id, message_id, tag FROM messages WHERE game_id = ?"
    return {slot: Placement(*rest) for slot, *rest in db.at_once(sql, game_id)}


async def place(db: Connection, game_id: int, slot: str, placement: Placement | None) -> None:
    if placement is None:
        db.at_once("DELETE FROM messages WHERE game_id = ? AND slot = ?", game_id, slot)
    else:
        sql = "INSERT OR REPLACE INTO messages SELECT id, ?, ?, ?, ? FROM games WHERE id = ?"
        db.at_once(sql, slot, *placement, game_id)


async def find(db: Connection, message_id: int) -> tuple[int, str] | None:
    """The game and slot of a message, if it is one of ours."""
    row = await fetch_one(db, "SELECT game_id, slot FROM messages WHERE message_id = ?", message_id)
    return (row[0], row[1]) if row else None
