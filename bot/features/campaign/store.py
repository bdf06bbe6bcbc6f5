"""Each player's best at each level of the campaign."""

from typing import NamedTuple

from bot.store.database import Connection


class Record(NamedTuple):
    stars: int
    dice: str  # of the window that earned them
    played_at: float  # the latest try, which may have earned fewer


async def records(db: Connection, user_id: int) -> dict[str, Record]:
    sql = "SELECT level, stars, dice, played_at FROM campaign_records WHERE user_id = ?"
    return {level: Record(*rest) for level, *rest in await db.execute_fetchall(sql, (user_id,))}


async def keep(db: Connection, user_id: int, level: str, record: Record) -> None:
    sql = """INSERT INTO campaign_records VALUES (?, ?, ?, ?, ?) ON CONFLICT (user_id, level) DO UPDATE
             SET stars = max(stars, excluded.stars), played_at = excluded.played_at,
                 dice = CASE WHEN excluded.stars >= stars THEN excluded.dice ELSE dice END"""
    await db.execute_fetchall(sql, (user_id, level, *record))


async def shared_at(db: Connection, user_id: int) -> float:
    rows = await db.keyed("SELECT shared_at FROM campaign_shares WHERE user_id = ?", user_id)
    return rows[0][0] if rows else 0


async def keep_shared_at(db: Connection, user_id: int, now: float) -> None:
    await db.keyed("INSERT OR REPLACE INTO campaign_shares VALUES (?, ?)", user_id, now)


async def forget_user(db: Connection, user_id: int) -> None:
    await db.keyed("DELETE FROM campaign_records WHERE user_id = ?", user_id)
    await db.keyed("DELETE FROM campaign_shares WHERE user_id = ?", user_id)
