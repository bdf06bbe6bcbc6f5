"""A game's frames: rows while it is open, one compressed list once it is closed."""

import zlib
from typing import Any

import msgspec

from bot.store.database import Connection, fetch_one
from rules.errors import Malformed

Changes = dict[str, Any]


def compact(value: object) -> str:
    return msgspec.json.encode(value).decode()


async def append(db: Connection, game_id: int, first_number: int, frames: list[Changes]) -> None:
    for number, frame in enumerate(frames, first_number):
        await db.keyed("INSERT INTO frames VALUES (?, ?, ?)", game_id, number, compact(frame))


async def load(db: Connection, game_id: int, last: int | None = None) -> list[Changes]:
    """In order; all of them, or only the `last` few. Raises `Malformed` if they are damaged."""
    sql = "SELECT CAST(changes AS BLOB) FROM frames WHERE game_id = ? ORDER BY number DESC LIMIT ?"
    rows = [changes for (changes,) in await db.keyed(sql, game_id, last or -1)]
    sql = "SELECT CAST(frames AS BLOB) FROM packed_frames WHERE game_id = ?"
    packed = None if rows else await fetch_one(db, sql, game_id)
    try:
        text = zlib.decompress(packed[0]) if packed else b"[%b]" % b",".join(reversed(rows))
        frames = msgspec.json.decode(text, type=list[Changes])
    except (zlib.error, msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Malformed(f"Its frames are damaged ({type(error).__name__}).") from None
    return frames[-last:] if last else frames


async def pack(db: Connection, game_id: int) -> None:
    if frames := await load(db, game_id):
        packed = zlib.compress(compact(frames).encode())
        await db.execute_fetchall("INSERT OR REPLACE INTO packed_frames VALUES (?, ?)", (game_id, packed))
        await db.execute_fetchall("DELETE FROM frames WHERE game_id = ?", (game_id,))
