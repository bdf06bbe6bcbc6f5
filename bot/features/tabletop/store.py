"""Work in progress, as JSON. Score sheets and typed windows share the table `drafts`."""

from enum import StrEnum
from typing import NamedTuple

from bot.store.database import Connection, fetch_one

_SELECT = "SELECT id, kind, guild_id, touched_at, record FROM drafts"
_NEWEST_FIRST = "ORDER BY touched_at DESC, id DESC"


class Content(StrEnum):
    SCORE_SHEET = "game"
    WINDOW = "window"


class StoredDraft(NamedTuple):
    id: int
    content: str
    guild_id: int | None
    touched_at: float
    record: str


async def insert(
    db: Connection, content: Content, guild_id: int | None, owner: int, now: float, record: str
) -> int:
    sql = "INSERT INTO drafts VALUES (NULL, ?, ?, ?, ?, ?) RETURNING id"
    return int((await fetch_one(db, sql, content, guild_id, owner, now, record))[0])


async def update(db: Connection, row_id: int, record: str, now: float | None = None) -> None:
    sql = "UPDATE drafts SET record = ?, touched_at = coalesce(?, touched_at) WHERE id = ?"
    await db.execute_fetchall(sql, (record, now, row_id))


async def set_owner(db: Connection, row_id: int, owner: int) -> None:
    await db.execute_fetchall("UPDATE drafts SET owner = ? WHERE id = ?", (owner, row_id))


async def load(db: Connection, guild_id: int | None, row_id: int) -> StoredDraft | None:
    row = await fetch_one(db, f"{_SELECT} WHERE id = ? AND guild_id IS ?", row_id, guild_id)
    return StoredDraft(*row) if row else None


async def sheets_naming(db: Connection, user_id: int, guild_id: int | None = None) -> list[StoredDraft]:
    """Those that the user owns or plays in: in one server, or everywhere."""
    sql = f"""{_SELECT} WHERE kind = :kind {"AND guild_id = :guild" if guild_id else ""}
              AND (owner = :user OR EXISTS (
                  SELECT 1 FROM json_each(record, '$.players')
                  WHERE json_extract(value, '$.user_id') = :user))
              {_NEWEST_FIRST}"""
    values = {"kind": Content.SCORE_SHEET, "guild": guild_id, "user": user_id}
    return [StoredDraft(*row) for row in await db.execute_fetchall(sql, values)]


async def owned_by(db: Connection, content: Content, owner: int, skip: int = 0) -> list[StoredDraft]:
    sql = f"{_SELECT} WHERE owner = ? AND kind = ? {_NEWEST_FIRST} LIMIT -1 OFFSET ?"
    return [StoredDraft(*row) for row in await db.execute_fetchall(sql, (owner, content, skip))]


async def delete(db: Connection, row_id: int) -> None:
    await db.execute_fetchall("DELETE FROM drafts WHERE id = ?", (row_id,))


async def forget_server(db: Connection, guild_id: int) -> None:
    await db.execute_fetchall("DELETE FROM drafts WHERE guild_id = ?", (guild_id,))
