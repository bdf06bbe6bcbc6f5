"""The results of finished games, and their finishers."""

import json
from collections.abc import Iterable, Sequence

import msgspec
from msgspec import Struct

from bot.features.rankings.model import (
    Finisher,
    GameResult,
    Pairing,
    Reader,
)
from bot.service.table import Person
from bot.store.database import Connection, fetch_column, fetch_one

RENAMED_AT_ONCE = 2000

_COLUMNS = [field for field in GameResult.__struct_fields__ if field != "finishers"]
_COUNTS = "(SELECT voided IS NULL FROM results WHERE id = result_id)"
_IN_SIGHT = """(coalesce(channel_id, 0) NOT IN (SELECT value FROM json_each(:hidden))
                OR EXISTS (SELECT 1 FROM finishers WHERE result_id = id AND user_id = :reader))"""


class Placings(Struct):
    id: int
    played_at: float
    places: dict[int, int]  # The key is a member's id.
    leavers: set[int]  # These members left, resigned or were removed.


async def insert(db: Connection, result: GameResult) -> int:
    """Store a result and return its id. One that has an id keeps it, and so its place in the history."""
    if not (result.id or result.game_id):
        result.id = await _take_number(db)
    row = msgspec.structs.asdict(result) | {"id": result.id or None, "pairing": _json(result.pairing)}
    marks = ", ".join("?" * len(_COLUMNS))
    sql = f"INSERT INTO results ({', '.join(_COLUMNS)}) VALUES ({marks}) RETURNING id"
    ((result_id,),) = await db.keyed(sql, *(row[column] for column in _COLUMNS))
    sql = "INSERT INTO finishers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    for seat, one in enumerate(result.finishers):
        *plain, parts, window = msgspec.structs.astuple(one)
        await db.keyed(sql, result_id, seat, result.guild_id, *plain, _json(parts), _json(window))
    return int(result_id)


async def _take_number(db: Connection) -> int:
    """Take a number that no game has or will have, as the history lists games and results together."""
    sql = "SELECT 1 + coalesce(max(seq), 0) FROM sqlite_sequence WHERE name IN ('games', 'results')"
    ((number,),) = await db.keyed(sql)
    await db.keyed("DELETE FROM sqlite_sequence WHERE name = 'games'")
    await db.keyed("INSERT INTO sqlite_sequence VALUES ('games', ?)", number)
    return int(number)


async def delete(db: Connection, result_id: int) -> None:
    await db.keyed("DELETE FROM results WHERE id = ?", result_id)


async def load(db: Connection, guild_id: int, result_ids: Sequence[int]) -> list[GameResult]:
    """Return the results in the order asked for, leaving out those of another server."""
    sql = f"""SELECT {", ".join(_COLUMNS)}
              FROM (SELECT value FROM json_each(?)) CROSS JOIN results ON id = value WHERE guild_id = ?"""
    found = {}
    for values in await db.execute_fetchall(sql, (json.dumps(list(result_ids)), guild_id)):
        row = dict(zip(_COLUMNS, values, strict=True))
        row.update(pairing=_parsed(row["pairing"]), finishers=[])
        found[row["id"]] = row
    sql = """SELECT result_id, user_id, name, username, place, walked_out, total, parts, glass FROM finishers
             WHERE result_id IN (SELECT value FROM json_each(?)) ORDER BY result_id, seat"""
    for result_id, *plain, parts, window in await db.execute_fetchall(sql, (json.dumps(list(found)),)):
        fields = zip(Finisher.__struct_fields__, [*plain, _parsed(parts), _parsed(window)], strict=True)
        found[result_id]["finishers"].append(dict(fields))
    rows = [found[each] for each in result_ids if each in found]
    return msgspec.convert(rows, list[GameResult], strict=False)


async def _select(db: Connection, guild_id: int, sql: str, *values: object) -> list[GameResult]:
    """Load the results whose ids a query finds."""
    return await load(db, guild_id, await fetch_column(db, sql, *values))


async def of_game(db: Connection, guild_id: int, game_id: int) -> GameResult | None:
    return next(iter(await _select(db, guild_id, "SELECT id FROM results WHERE game_id = ?", game_id)), None)


async def numbered(db: Connection, guild_id: int, number: int) -> GameResult | None:
    """Return the result that players know by this number."""
    sql = "SELECT id FROM results WHERE guild_id = ? AND coalesce(game_id, renumbered, id) = ?"
    return next(iter(await _select(db, guild_id, sql, guild_id, number)), None)


async def of_member(db: Connection, guild_id: int, user_id: int, since: float, until: float) -> list[int]:
    sql = """SELECT id FROM finishers CROSS JOIN results ON id = result_id
             WHERE user_id = ? AND finishers.guild_id = ? AND played_at BETWEEN ? AND ? ORDER BY id"""
    return await fetch_column(db, sql, user_id, guild_id, since, until)


async def voided(db: Connection, guild_id: int) -> list[int]:
    """Return the ids of the server's voided results, newest first."""
    sql = "SELECT id FROM results WHERE guild_id = ? AND voided IS NOT NULL ORDER BY id DESC"
    return await fetch_column(db, sql, guild_id)


async def meetings(
    db: Connection, guild_id: int, user_ids: Iterable[int], since: float
) -> list[tuple[int, int]]:
    """Return a pair of these members, the lower id first, for each result of theirs rated since then.

    The first of a pair may also be a stand-in.
    """
    sql = """SELECT one.user_id, other.user_id FROM results INDEXED BY results_by_rating_time
             CROSS JOIN finishers AS one ON one.result_id = id
             CROSS JOIN finishers AS other ON other.result_id = id AND other.user_id > one.user_id
             WHERE results.guild_id = ?1 AND rated_at >= ?2 AND rated
             AND (one.user_id < 0 OR one.user_id IN (SELECT value FROM json_each(?3)))
             AND other.user_id IN (SELECT value FROM json_each(?3))"""
    return await db.execute_fetchall(sql, (guild_id, since, json.dumps(list(user_ids))))


async def count_rated(db: Connection, guild_id: int, recorder: int | None, user_id: int, since: float) -> int:
    """Count the member's results from this recorder that have been rated since then."""
    sql = """SELECT count(*) FROM results INDEXED BY results_by_rating_time
             CROSS JOIN finishers ON result_id = id
             WHERE results.guild_id = ? AND rated_at >= ? AND rated AND recorder = ? AND user_id = ?"""
    return int((await fetch_one(db, sql, guild_id, since, recorder, user_id))[0])


async def of_event(db: Connection, guild_id: int, event_id: int) -> list[GameResult]:
    sql = "SELECT id FROM results WHERE pairing IS NOT NULL AND json_extract(pairing, '$.event_id') = ?"
    return await load(db, guild_id, sorted(await fetch_column(db, sql, event_id)))


async def of_import(db: Connection, guild_id: int, import_id: int, limit: int) -> list[GameResult]:
    sql = "SELECT id FROM results WHERE guild_id = ? AND import_id = ? ORDER BY id DESC LIMIT ?"
    return await _select(db, guild_id, sql, guild_id, import_id, limit)


async def rates_in_import(db: Connection, guild_id: int, import_id: int, user_id: int) -> bool:
    """Tell whether the import has a rated result of that member's."""
    sql = """SELECT 1 FROM results CROSS JOIN finishers ON result_id = id
             WHERE results.guild_id = ? AND import_id = ? AND rated AND user_id = ? LIMIT 1"""
    return bool(await fetch_one(db, sql, guild_id, import_id, user_id))


async def set_pairing(db: Connection, game_id: int, pairing: Pairing) -> None:
    await db.execute_fetchall("UPDATE results SET pairing = ? WHERE game_id = ?", (_json(pairing), game_id))


async def placings(db: Connection, guild_id: int, start: int, limit: int) -> list[Placings]:
    """Return the rated results that count, from this id on, with only what their ratings depend on."""
    sql = """SELECT id, played_at, user_id, place, walked_out FROM (
                 SELECT id, played_at FROM results
                 WHERE guild_id = ? AND id >= ? AND rated AND voided IS NULL ORDER BY id LIMIT ?)
             CROSS JOIN finishers ON result_id = id ORDER BY id, seat"""
    found: dict[int, Placings] = {}
    rows = await db.execute_fetchall(sql, (guild_id, start, limit))
    for result_id, played_at, user_id, place, walked_out in rows:
        if result_id not in found:
            found[result_id] = Placings(result_id, played_at, {}, set())
        if user_id is not None:
            found[result_id].places[user_id] = place
            if walked_out:
                found[result_id].leavers.add(user_id)
    return list(found.values())


async def after(
    db: Connection, guild_id: int, result_id: int, limit: int, user_id: int | None = None
) -> list[GameResult]:
    """Return the results that count and were entered after this one: the server's, or one member's."""
    if user_id:
        sql = f"""SELECT result_id FROM finishers
                  WHERE user_id = ? AND guild_id = ? AND result_id > ? AND {_COUNTS} ORDER BY 1 LIMIT ?"""
        return await _select(db, guild_id, sql, user_id, guild_id, result_id, limit)
    sql = "SELECT id FROM results WHERE guild_id = ? AND id > ? AND voided IS NULL ORDER BY id LIMIT ?"
    return await _select(db, guild_id, sql, guild_id, result_id, limit)


async def latest(
    db: Connection, guild_id: int, user_id: int | None, reader: Reader, skip: int, limit: int
) -> list[GameResult]:
    source, values = _history(guild_id, user_id, reader)
    sql = f"SELECT id {source} ORDER BY played_at DESC, id DESC LIMIT :limit OFFSET :skip"
    rows = await db.execute_fetchall(sql, values | {"limit": limit, "skip": skip})
    return await load(db, guild_id, [row[0] for row in rows])


async def count(db: Connection, guild_id: int, user_id: int | None, reader: Reader) -> int:
    source, values = _history(guild_id, user_id, reader)
    ((found,),) = await db.execute_fetchall(f"SELECT count(*) {source}", values)
    return int(found)


def _history(guild_id: int, user_id: int | None, reader: Reader) -> tuple[str, dict[str, object]]:
    """Return the FROM and WHERE of the server's history, or of one member's, and their values."""
    source = "FROM results WHERE guild_id = :guild"
    if user_id:
        own = "SELECT result_id FROM finishers WHERE user_id = :user AND guild_id = :guild"
        source = f"FROM ({own}) CROSS JOIN results ON id = result_id WHERE true"
    if reader.hidden_channels:
        source += f" AND {_IN_SIGHT}"
    hidden = json.dumps(list(reader.hidden_channels))
    return source, {"guild": guild_id, "user": user_id, "reader": reader.user_id, "hidden": hidden}


async def imports(db: Connection, guild_id: int) -> list[tuple[int, int]]:
    sql = """SELECT import_id, count(*) FROM results WHERE guild_id = ? AND import_id IS NOT NULL
             GROUP BY 1 ORDER BY 1 DESC"""
    return await db.execute_fetchall(sql, (guild_id,))


async def imported_as(db: Connection, guild_id: int, digests: Iterable[str]) -> list[tuple[str, int, int]]:
    """Return the digest, the id and the import of each result that has one of these digests."""
    sql = """SELECT imported_as, min(results.id), import_id FROM json_each(?) CROSS JOIN results
             ON guild_id = ? AND imported_as = value GROUP BY 1"""
    return await db.execute_fetchall(sql, (json.dumps(list(digests)), guild_id))


async def from_source(db: Connection, guild_id: int, source_ids: Iterable[str]) -> list[int]:
    sql = "SELECT results.id FROM json_each(?) CROSS JOIN results ON guild_id = ? AND source_id = value"
    return await fetch_column(db, sql, json.dumps(list(source_ids)), guild_id)


async def between(db: Connection, guild_id: int, since: float, until: float) -> list[int]:
    sql = """SELECT id FROM results WHERE guild_id = ? AND played_at >= ? AND played_at < ?
             ORDER BY played_at, id"""
    return await fetch_column(db, sql, guild_id, since, until)


async def ids_of_import(db: Connection, guild_id: int, import_id: int) -> list[int]:
    return await fetch_column(
        db, "SELECT id FROM results WHERE guild_id = ? AND import_id = ?", guild_id, import_id
    )


async def set_source(db: Connection, result_id: int, digest: str | None, source_id: str | None) -> None:
    sql = "UPDATE results SET imported_as = ?, source_id = coalesce(?, source_id) WHERE id = ?"
    await db.keyed(sql, digest, source_id, result_id)


async def guests(db: Connection, guild_id: int, recorder: int | None) -> list[tuple[int, str]]:
    """Return each guest's result and name, in all games that weren't played here, or in some of a recorder's.

    Those are the ones that count for no rating and no event.
    """
    sql = """SELECT id, name FROM results CROSS JOIN finishers ON result_id = id
             WHERE results.guild_id = ?1 AND (NOT online OR import_id) AND user_id IS NULL
             AND (?2 IS NULL OR recorder = ?2 AND NOT (rated OR rated_once_linked) AND pairing IS NULL)
             ORDER BY id"""
    return await db.execute_fetchall(sql, (guild_id, recorder))


async def fingerprint(db: Connection, guild_id: int) -> tuple[object, ...]:
    """Return a value that changes whenever a result is entered, corrected, confirmed or deleted."""
    sql = "SELECT count(*), max(id), total(revision), total(rated * id) FROM results WHERE guild_id = ?"
    return tuple(await fetch_one(db, sql, guild_id))


async def best(db: Connection, guild_id: int, user_id: int, with_window: bool) -> list[GameResult]:
    """Return the result with the member's highest total, among those with a window or those without."""
    sql = f"""SELECT result_id FROM finishers
              WHERE user_id = ? AND guild_id = ? AND (glass IS NOT NULL) = ? AND NOT walked_out
              AND json_extract(parts, '$.cut_short') IS NULL AND {_COUNTS} ORDER BY total DESC LIMIT 1"""
    return await _select(db, guild_id, sql, user_id, guild_id, with_window)


async def person(db: Connection, guild_id: int, user_id: int) -> Person:
    """Return the member under the name that their latest result has."""
    sql = """SELECT name, username FROM finishers WHERE user_id = ? AND guild_id = ?
             ORDER BY result_id DESC LIMIT 1"""
    return Person(user_id, *await fetch_one(db, sql, user_id, guild_id))


async def rename(db: Connection, guild_id: int, member: Person) -> bool:
    """Rename the member in their newest results that need it, and return whether there may be more."""
    sql = """UPDATE finishers SET name = ?1, username = ?2 WHERE (result_id, seat) IN (
                 SELECT result_id, seat FROM finishers
                 WHERE user_id = ?3 AND guild_id = ?4 AND (name, username) != (?1, ?2)
                 ORDER BY result_id DESC LIMIT ?5) RETURNING 1"""
    renamed = await fetch_column(db, sql, member.name, member.username, member.id, guild_id, RENAMED_AT_ONCE)
    return len(renamed) == RENAMED_AT_ONCE


async def servers_of(db: Connection, user_id: int) -> list[int]:
    return await fetch_column(db, "SELECT DISTINCT guild_id FROM finishers WHERE user_id = ?", user_id)


async def disguise(db: Connection, guild_id: int, user_id: int, stand_in: int, name: str) -> list[int]:
    """Put the stand-in in the user's place, and return the ids of the results that this changed."""
    sql = """UPDATE results SET voided = '' WHERE voided != '' AND id IN
             (SELECT result_id FROM finishers WHERE user_id = ? AND guild_id = ?)"""
    await db.execute_fetchall(sql, (user_id, guild_id))  # A moderator's reason may name them.
    sql = """UPDATE finishers SET user_id = ?, name = ?, username = '' WHERE user_id = ? AND guild_id = ?
             RETURNING result_id"""
    return await fetch_column(db, sql, stand_in, name, user_id, guild_id)


async def drop_recorder(db: Connection, user_id: int) -> list[tuple[int, int]]:
    """Forget who recorded these results, and return the server and the id of each."""
    sql = "UPDATE results SET recorder = NULL WHERE recorder = ? RETURNING guild_id, id"
    return await db.execute_fetchall(sql, (user_id,))


def _parsed(stored: str | None) -> object:
    return stored and msgspec.json.decode(stored)


def _json(value: Struct | None) -> str | None:
    return None if value is None else msgspec.json.encode(value).decode()
