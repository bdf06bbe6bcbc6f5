"""Each member's rated games and wins in each month, so that a period's leaderboard reads no results."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store.database import Connection


class Record(NamedTuple):
    user_id: int
    wins: int
    games: int


async def add(db: Connection, guild_id: int, games: Sequence[tuple[str, int, bool]], sign: int) -> None:
    """Each is a month, a member and whether they won. With a sign of -1 it takes them away again."""
    sql = """INSERT INTO monthly_records VALUES (?, ?, ?, ?, ?)
             ON CONFLICT DO UPDATE SET games = games + excluded.games, wins = wins + excluded.wins"""
    await db.executemany(sql, [(guild_id, month, user, sign, sign * win) for month, user, win in games])
    if sign < 0:
        sql = "DELETE FROM monthly_records WHERE guild_id = ? AND month = ? AND user_id = ? AND games = 0"
        await db.executemany(sql, [(guild_id, month, user) for month, user, _won in games])


async def records(db: Connection, guild_id: int, period: str) -> list[Record]:
    """Of the months that begin with `period`: by wins, then by fewer games."""
    sql = """SELECT user_id, sum(wins), sum(games) FROM monthly_records
             WHERE guild_id = ?1 AND month BETWEEN ?2 AND ?2 || '~' AND user_id > 0
             GROUP BY user_id ORDER BY 2 DESC, iif(sum(wins), 1, -1) * sum(games), user_id"""
    return [Record(*row) for row in await db.execute_fetchall(sql, (guild_id, period))]
