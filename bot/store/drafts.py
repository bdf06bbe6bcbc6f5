"""Work in progress: games being recorded, and windows being scored."""

from enum import StrEnum

from bot.store.database import Connection, fetch_column, fetch_one

Found = list[tuple[int, str]]  # ids and records, newest first


class Kind(StrEnum):
    GAME = "game"
    WINDOW = "window"


async def insert(
    db: Connection, kind: Kind, guild_id: int | None, owner: int, now: float, record: str
) -> int:
    sql = "INSERT INTO drafts VALUES (NULL, ?, ?, ?, ?, ?) RETURNING id"
    return int((await fetch_one(db, sql, kind, guild_id, owner, now, record))[0])


async def update(db: Connection, draft_id: int, record: str, now: float | None = None) -> None:
    sql = "UPDATE drafts SET record = ?, touched_at = coalesce(?, touched_at) WHERE id = ?"
    await db.execute_fetchall(sql, (record, now, draft_id))


async def load(db: Connection, kind: Kind, guild_id: int | None, draft_id: int) -> str | None:
    sql = "SELECT record FROM drafts WHERE id = ? AND kind = ? AND guild_id IS ?"
    return next(iter(await fetch_column(db, sql, draft_id, kind, guild_id)), None)


async def games_naming(db: Connection, user_id: int, guild_id: int | None = None) -> Found:
    """Those that the user owns or plays in: in one server, or everywhere."""
    sql = f"""SELECT id, record FROM drafts WHERE kind = :kind {"AND guild_id = :guild" if guild_id else ""}
              AND (owner = :user OR EXISTS (
                  SELECT 1 FROM json_each(record, '$.players')
                  WHERE json_extract(value, '$.user_id') = :user))
              ORDER BY touched_at DESC, id DESC"""
    rows = await db.execute_fetchall(sql, {"kind": Kind.GAME, "guild": guild_id, "user": user_id})
    return [(draft_id, record) for draft_id, record in rows]


async def delete(db: Connection, draft_id: int) -> None:
    await db.execute_fetchall("DELETE FROM drafts WHERE id = ?", (draft_id,))


async def keep_latest(db: Connection, kind: Kind, owner: int, count: int) -> None:
    sql = """DELETE FROM drafts WHERE id IN (
                 SELECT id FROM drafts WHERE owner = ? AND kind = ?
                 ORDER BY touched_at DESC, id DESC LIMIT -1 OFFSET ?)"""
    await db.execute_fetchall(sql, (owner, kind, count))


async def prune(db: Connection, before: float) -> None:
    await db.execute_fetchall("DELETE FROM drafts WHERE touched_at < ?", (before,))
