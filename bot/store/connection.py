"""The connection: aiosqlite's thread for whatever can take long, and a short cut for what can't.

This is the one place that reaches under aiosqlite. docs/measurements.md has what the short cut is worth.
"""

import sqlite3
from pathlib import Path
from typing import Any

import aiosqlite

BUSY_SECONDS = 1  # well inside the 3 s in which Discord wants an answer


class Connection(aiosqlite.Connection):
    def __init__(self, path: Path) -> None:
        def connect() -> sqlite3.Connection:
            self._direct = sqlite3.connect(path, BUSY_SECONDS, isolation_level=None, check_same_thread=False)
            return self._direct

        super().__init__(connect, iter_chunk_size=64)

    async def keyed(self, sql: str, *values: object) -> list[Any]:
        """For a few rows found by a key, which take microseconds: it runs on the event loop.

        A trip to the thread and back takes a whole turn of a busy loop, with every other game waiting.
        """
        return self._direct.execute(sql, values).fetchall()

    async def begin(self) -> None:
        """Only if another program holds the write lock is there anything to wait for."""
        await self.keyed("PRAGMA busy_timeout = 0")
        try:
            await self.keyed("BEGIN IMMEDIATE")
            return
        except sqlite3.OperationalError:
            pass
        finally:
            await self.keyed(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")
        await self.execute_fetchall("BEGIN IMMEDIATE")
