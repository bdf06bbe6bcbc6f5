"""A game's frames: rows while it is open, one compressed list once it is closed."""

import json
import zlib
from typing import Any

from bot.store.database import Connection, fetch_one

Changes = dict[str, Any]


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


async def append(db: Connection, game_id: int, first_number: int, frames: list[Changes]) -> None:
    for number, frame in enumerate(frames, first_number):
        db.at_once("INSERT INTO frames VALUES (?, ?, ?)", game_id, number, compact(frame))


async def load(db: Connection, game_id: int, last: int | None = None) -> list[Changes]:
    """In order; all of them, or only the `last` few."""
    sql = "SELECT changes FROM frames WHERE game_id = ? ORDER BY number DESC LIMIT ?"
    frames: list[Changes]
    if rows := [changes for (changes,) in db.at_once(sql, game_id, last or -1)]:
        frames = json.loads(f"[{','.join(reversed(rows))}]")
    else:
        packed = await fetch_one(db, "SELECT frames FROM packed_frames WHERE game_id = ?", game_id)
        frames = json.loads(zlib.decompress(packed[0])) if packed else []
    return frames[-last:] if last else frames


async def pack(db: Connection, game_id: int) -> None:
    if frames := await load(db, game_id):
        packed = zlib.compress(compact(frames).encode())
        await db.execute_fetchall("INSERT OR REPLACE INTO packed_frames VALUES (?, ?)", (game_id, packed))
        await db.execute_fetchall("DELETE FROM frames WHERE game_id = ?", (game_id,))
