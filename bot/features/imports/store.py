"""What a server's imports leave behind: who its names are, its answers, and what they corrected."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import msgspec

from bot.features.rankings.model import GameResult
from bot.service.table import Person
from bot.store.database import Connection


class Correction(NamedTuple):
    result_id: int
    former: GameResult | None  # This is None once someone in it is forgotten.
    corrected: str  # This is a digest of the result as the import left it.


async def links(db: Connection, guild_id: int) -> dict[str, Person]:
    sql = "SELECT in_files, user_id, name, username FROM import_links WHERE guild_id = ?"
    return {in_files: Person(*member) for in_files, *member in await db.execute_fetchall(sql, (guild_id,))}


async def set_link(db: Connection, guild_id: int, in_files: str, member: Person | None) -> None:
    await db.keyed("DELETE FROM import_links WHERE guild_id = ? AND in_files = ?", guild_id, in_files)
    if member:
        sql = "INSERT INTO import_links VALUES (?, ?, ?, ?, ?)"
        await db.keyed(sql, guild_id, in_files, member.id, member.name, member.username)


async def rename(db: Connection, guild_id: int, member: Person) -> None:
    sql = """UPDATE import_links SET name = ?1, username = ?2
             WHERE user_id = ?3 AND guild_id = ?4 AND (name, username) != (?1, ?2)"""
    await db.keyed(sql, member.name, member.username, member.id, guild_id)


async def forget_user(db: Connection, user_id: int) -> None:
    await db.keyed("DELETE FROM import_links WHERE user_id = ?", user_id)
    # A former version may have them as a guest, if they were linked to that name later.
    sql = """UPDATE import_corrections SET former = NULL
             WHERE instr(former, ?) OR result_id IN (SELECT result_id FROM finishers WHERE user_id = ?)"""
    await db.execute_fetchall(sql, (f'"user_id":{user_id},', user_id))


async def answers(db: Connection, guild_id: int) -> dict[str, str]:
    return dict(
        await db.execute_fetchall("SELECT key, answer FROM import_answers WHERE guild_id = ?", (guild_id,))
    )


async def set_answers(
    db: Connection, guild_id: int, given: Mapping[str, str], dropped: Iterable[str]
) -> None:
    sql = "DELETE FROM import_answers WHERE guild_id = ? AND key IN (SELECT value FROM json_each(?))"
    await db.execute_fetchall(sql, (guild_id, json.dumps(list(dropped))))
    rows = [(guild_id, key, answer) for key, answer in given.items()]
    await db.executemany("INSERT OR REPLACE INTO import_answers VALUES (?, ?, ?)", rows)


async def add_correction(db: Connection, guild_id: int, import_id: int, correction: Correction) -> None:
    """If the import has corrected that result before, the earlier former version is kept."""
    sql = """INSERT INTO import_corrections VALUES (?, ?, ?, ?, ?)
             ON CONFLICT DO UPDATE SET corrected = excluded.corrected"""
    result_id, former, corrected = correction
    await db.keyed(sql, guild_id, import_id, result_id, msgspec.json.encode(former).decode(), corrected)


async def count_corrections(db: Connection, guild_id: int) -> dict[int, int]:
    sql = "SELECT import_id, count(*) FROM import_corrections WHERE guild_id = ? GROUP BY 1"
    return dict(await db.execute_fetchall(sql, (guild_id,)))


async def take_correction(db: Connection, guild_id: int, import_id: int) -> Correction | None:
    """Delete one of an import's corrections, and return it."""
    sql = """DELETE FROM import_corrections WHERE guild_id = ?1 AND import_id = ?2 AND result_id =
             (SELECT min(result_id) FROM import_corrections WHERE guild_id = ?1 AND import_id = ?2)
             RETURNING result_id, former, corrected"""
    for result_id, former, corrected in await db.keyed(sql, guild_id, import_id):
        return Correction(result_id, former and msgspec.json.decode(former, type=GameResult), corrected)
    return None


async def drop_corrections_if_deleted(db: Connection, result: GameResult) -> None:
    """A foreign key can't do this, as every change of a result deletes its row and enters it again."""
    sql = """DELETE FROM import_corrections
             WHERE result_id = ?1 AND NOT EXISTS (SELECT 1 FROM results WHERE id = ?1)"""
    await db.keyed(sql, result.id)
