"""The stored reviews, and each person's accuracy in the games that have one."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from bot.store.database import Connection, fetch_column, fetch_one


class Grade(NamedTuple):
    played_at: float
    accuracy: float
    losses: Mapping[str, float]  # These are the points that each habit lost.


async def review(db: Connection, game_id: int) -> bytes | None:
    row = await fetch_one(db, "SELECT CAST(body AS BLOB) FROM reviews WHERE game_id = ?", game_id)
    return row[0] if row else None


async def draft(db: Connection, game_id: int) -> bytes | None:
    row = await fetch_one(db, "SELECT body FROM review_drafts WHERE game_id = ?", game_id)
    return row[0] if row else None


async def keep_draft(db: Connection, game_id: int, body: bytes) -> None:
    await db.execute_fetchall("INSERT OR REPLACE INTO review_drafts VALUES (?, ?)", (game_id, body))


async def keep_review(db: Connection, game_id: int, body: bytes, by_user: Mapping[int, Grade]) -> None:
    await db.execute_fetchall("DELETE FROM review_drafts WHERE game_id = ?", (game_id,))
    await db.execute_fetchall("INSERT OR REPLACE INTO reviews VALUES (?, ?)", (game_id, body))
    for user_id, (played_at, accuracy, losses) in by_user.items():
        row = (user_id, game_id, played_at, accuracy, json.dumps(losses))
        await db.execute_fetchall("INSERT OR REPLACE INTO accuracies VALUES (?, ?, ?, ?, ?)", row)


async def grades(db: Connection, user_id: int, most: int) -> list[Grade]:
    """Return the user's latest grades, the oldest first."""
    sql = """SELECT played_at, accuracy, losses FROM accuracies WHERE user_id = ?
             ORDER BY played_at DESC, game_id DESC LIMIT ?"""
    rows = await db.execute_fetchall(sql, (user_id, most))
    return [Grade(played_at, accuracy, json.loads(losses)) for played_at, accuracy, losses in rows][::-1]


async def unreviewed(db: Connection, user_id: int, among: int) -> list[int]:
    """Return those of the user's latest closed games that have no review, the newest first."""
    sql = """SELECT id FROM (
                 SELECT id FROM players JOIN games ON id = game_id
                 WHERE user_id = ? AND seated AND NOT open ORDER BY game_id DESC LIMIT ?)
             WHERE id NOT IN (SELECT game_id FROM reviews) ORDER BY id DESC"""
    return await fetch_column(db, sql, user_id, among)
