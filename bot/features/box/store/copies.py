"""The copies of patterns that games keep, and erasing their names. What is too damaged to read is left."""

import json
from collections.abc import Collection
from contextlib import suppress

import msgspec

from bot.store import frames
from bot.store.database import Connection, fetch_column, fetch_one
from rules import codec
from rules.errors import Malformed

_NUMBERS = "(SELECT value FROM json_each(?))"


async def lobbies_with_a_choice(db: Connection, guild_id: int) -> list[int]:
    sql = """SELECT id FROM games WHERE guild_id = ? AND open = 1 AND NOT damaged AND snapshot IS NULL
             AND instr(record, '"box"')"""
    return await fetch_column(db, sql, guild_id)


async def unname_choices(db: Connection, guild_id: int, numbers: Collection[int]) -> list[int]:
    """Erase the name where a table chose one of these patterns for everyone. Return the open lobbies."""
    sql = f"""UPDATE games SET record = json_set(record, '$.extras.box.pattern.name', '')
              WHERE guild_id = ? AND CASE WHEN instr(record, '"box"') AND json_valid(record)
              THEN json_extract(record, '$.extras.box.pattern.number') IN {_NUMBERS} END
              RETURNING id, open AND NOT damaged AND snapshot IS NULL"""
    changed = await db.execute_fetchall(sql, (guild_id, json.dumps(list(numbers))))
    return [game_id for game_id, is_lobby in changed if is_lobby]


async def unname_deals(db: Connection, guild_id: int, numbers: Collection[int]) -> None:
    """Erase the names from the state and the frames of each game that was dealt from these patterns."""
    sql = f"""SELECT id FROM games WHERE guild_id = ? AND CASE WHEN json_valid(snapshot) THEN
              json_extract(snapshot, '$.setup.pattern[3]') IN {_NUMBERS} OR EXISTS (
                  SELECT 1 FROM json_each(snapshot, '$.setup.home_made')
                  WHERE json_extract(value, '$[3]') IN {_NUMBERS}) END"""
    listed = json.dumps(list(numbers))
    for game_id in await fetch_column(db, sql, guild_id, listed, listed):
        with suppress(Malformed, msgspec.DecodeError, UnicodeDecodeError):
            await _unname_deal(db, game_id, numbers)


async def _unname_deal(db: Connection, game_id: int, numbers: Collection[int]) -> None:
    (stored,) = await fetch_one(db, "SELECT CAST(snapshot AS BLOB) FROM games WHERE id = ?", game_id)
    snapshot = codec.without_names(msgspec.json.decode(stored), numbers)
    await db.keyed("UPDATE games SET snapshot = ? WHERE id = ?", frames.compact(snapshot), game_id)
    await frames.rewrite(db, game_id, lambda frame: codec.without_names(frame, numbers))
