"""A member's skill after each rated game, and where a server's skills are out of date."""

import json
from collections.abc import Collection, Iterable
from typing import NamedTuple

from bot.store.database import Connection, fetch_column


class Skill(NamedTuple):
    user_id: int
    result_id: int
    mu: float
    sigma: float
    rating: float
    played_at: float


async def before(db: Connection, guild_id: int, user_ids: Iterable[int], result_id: int) -> dict[int, Skill]:
    """Return each of these members' latest skill before that result, if they have one."""
    sql = """SELECT user_id, result_id, mu, sigma, rating, played_at FROM json_each(:users) CROSS JOIN skills
             WHERE guild_id = :guild AND user_id = value AND result_id = (
                 SELECT max(result_id) FROM skills
                 WHERE guild_id = :guild AND user_id = value AND result_id < :result)"""
    values = {"users": json.dumps(sorted(user_ids)), "guild": guild_id, "result": result_id}
    return {row[0]: Skill(*row) for row in await db.execute_fetchall(sql, values)}


async def save(db: Connection, guild_id: int, skills: Collection[Skill]) -> None:
    # A result's date changes only by its being struck out first, so the index of dates is left alone.
    sql = """INSERT INTO skills VALUES (?, ?, ?, ?, ?, ?, ?)
             ON CONFLICT DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma, rating = excluded.rating"""
    await db.executemany(sql, [(guild_id, *skill) for skill in skills])
    # Whoever has a later skill is brought up to date when that one is saved in its turn.
    sql = """SELECT value FROM json_each(?) WHERE NOT EXISTS (
                 SELECT 1 FROM skills WHERE guild_id = ? AND user_id = value AND result_id > ?)"""
    members, last = {skill.user_id for skill in skills}, max((skill.result_id for skill in skills), default=0)
    done = await fetch_column(db, sql, json.dumps(list(members)), guild_id, last)
    await _update_standings(db, guild_id, done)


async def delete(db: Connection, guild_id: int, skills: Collection[tuple[int, int]]) -> None:
    """Delete skills, each given as a member and a result."""
    sql = "DELETE FROM skills WHERE guild_id = ? AND user_id = ? AND result_id = ?"
    await db.executemany(sql, [(guild_id, *each) for each in skills])
    await _update_standings(db, guild_id, {user_id for user_id, _result in skills})


async def curve(db: Connection, guild_id: int, user_id: int, most: int) -> list[tuple[float, float]]:
    """Return the member's times and ratings. A long history is sampled evenly, from first to last."""
    own = "FROM skills WHERE guild_id = :guild AND user_id = :user"
    values: dict[str, object] = {"guild": guild_id, "user": user_id, "most": most + 1}
    rows = await db.execute_fetchall(f"SELECT result_id {own} ORDER BY result_id LIMIT :most", values)
    marks = [row[0] for row in rows]
    if len(marks) > most:
        ((last,),) = await db.execute_fetchall(f"SELECT max(result_id) {own}", values)
        marks = [marks[0] + (last - marks[0]) * n // (most - 1) for n in range(most)]
    sql = f"""SELECT played_at, rating {own} AND result_id IN (
                  SELECT (SELECT max(result_id) {own} AND result_id <= value) FROM json_each(:marks))
              ORDER BY result_id"""
    return await db.execute_fetchall(sql, values | {"marks": json.dumps(marks)})


async def mark_stale(db: Connection, guild_id: int, result_id: int) -> None:
    sql = """INSERT INTO stale_skills VALUES (?, ?)
             ON CONFLICT DO UPDATE SET result_id = min(result_id, excluded.result_id)"""
    await db.keyed(sql, guild_id, result_id)


async def mark_fresh(db: Connection, guild_id: int) -> None:
    await db.keyed("DELETE FROM stale_skills WHERE guild_id = ?", guild_id)


async def stale_from(db: Connection, guild_id: int) -> int | None:
    rows = await db.keyed("SELECT result_id FROM stale_skills WHERE guild_id = ?", guild_id)
    return rows[0][0] if rows else None


async def stale_servers(db: Connection) -> list[int]:
    return [guild_id for (guild_id,) in await db.keyed("SELECT guild_id FROM stale_skills")]


async def _update_standings(db: Connection, guild_id: int, user_ids: Iterable[int]) -> None:
    own = "FROM skills WHERE guild_id = standings.guild_id AND user_id = standings.user_id"
    sql = f"""UPDATE standings SET
                 rating = (SELECT rating {own} ORDER BY result_id DESC LIMIT 1),
                 rated_at = (SELECT max(played_at) {own})
             WHERE guild_id = ? AND user_id IN (SELECT value FROM json_each(?))"""
    await db.execute_fetchall(sql, (guild_id, json.dumps(list(user_ids))))
