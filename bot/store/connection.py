"""The connection to SQLite. Slow work runs in aiosqlite's thread, and quick queries on the event loop.

With every query sent to the thread, 400 live games got 12% fewer turns a second.
"""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from bot.alarms import Alarm
from bot.store import schema, trouble
from bot.store.subjects import Subject

T = TypeVar("T")

BUSY_SECONDS = 1  # Discord wants an answer within 3 s.
QUICK_COMMIT_SECONDS = 0.002  # A disk that syncs so quickly is not worth the trip to the thread.
HURRIED_COMMIT_SECONDS = 0.02  # A slower disk, such as an SD card, would hold up every tap's answer.
ROWS_AT_ONCE = 1000
PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")


@dataclass
class FallenDue:
    """The subjects for which one transaction has marked a message due, or set a timer."""

    messages: set[Subject] = field(default_factory=set)
    timers: dict[Subject, float] = field(default_factory=dict)


class Connection:
    """Any query that meets a damaged page raises `Corrupt`."""

    def __init__(self, path: Path, direct: sqlite3.Connection, threaded: aiosqlite.Connection) -> None:
        self._path = path
        self._direct = direct
        self._threaded = threaded
        self._found_damage = False
        self._only_keyed = True  # The transaction has needed no thread, so it is small.
        self._commit_seconds = 0.0  # The latest commit took so long.
        self.fallen_due = FallenDue()

    @property
    def in_transaction(self) -> bool:
        return self._direct.in_transaction

    async def keyed(self, sql: str, *values: object) -> list[Any]:
        """Run a query on the event loop. It must find its few rows by a key, which takes microseconds.

        A trip to the thread and back takes a whole turn of a busy loop, with every other game waiting.
        """
        try:
            return self._direct.execute(sql, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise self._explained(error) from None

    async def execute_fetchall(self, sql: str, values: Iterable[Any] = ()) -> list[Any]:
        return list(await self._in_thread(self._threaded.execute_fetchall(sql, values)))

    async def rows(self, sql: str) -> AsyncIterator[Any]:
        """Yield the rows of a query that has too many to hold at once."""
        cursor = await self._in_thread(self._threaded.execute(sql))
        while batch := await self._in_thread(cursor.fetchmany(ROWS_AT_ONCE)):
            for row in batch:
                yield row

    async def checkpoint(self) -> bool:
        """Move the -wal file into the database and empty it. Return False, at once, if a reader needs it."""
        await self.keyed("PRAGMA busy_timeout = 0")
        try:
            ((busy, *_),) = await self.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            await self.keyed(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")
        return not busy

    async def copy_to(self, target: Path) -> None:
        await self._in_thread(asyncio.to_thread(schema.copy, self._direct, target))

    async def executemany(self, sql: str, rows: Iterable[Iterable[Any]]) -> None:
        await self._in_thread(self._threaded.executemany(sql, rows))

    async def begin(self) -> None:
        """Take the write lock. This goes to the thread to wait only if another program holds it."""
        self.fallen_due, self._only_keyed = FallenDue(), True
        await self.keyed("PRAGMA busy_timeout = 0")
        try:
            await self.keyed("BEGIN IMMEDIATE")
            return
        except sqlite3.OperationalError:
            pass
        finally:
            await self.keyed(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")
        await self.execute_fetchall("BEGIN IMMEDIATE")

    async def commit(self, hurried: bool = False) -> None:
        """Wait until the changes are on the disk. A small commit runs on the event loop, if that is quicker.

        It is quicker while the disk is quick. When it is `hurried`, as others are queueing, less is asked.
        """
        began = time.perf_counter()
        bearable = HURRIED_COMMIT_SECONDS if hurried else QUICK_COMMIT_SECONDS
        if self._only_keyed and self._commit_seconds < bearable:
            await self.keyed("COMMIT")
        else:
            await self._in_thread(self._threaded.commit())
        self._commit_seconds = time.perf_counter() - began
        await asyncio.sleep(0)  # Otherwise a long run of transactions would keep the loop to itself.

    async def rollback(self) -> None:
        await self._in_thread(self._threaded.rollback())

    async def _in_thread(self, call: Awaitable[T]) -> T:
        self._only_keyed = False
        try:
            return await call
        except sqlite3.DatabaseError as error:
            raise self._explained(error) from None

    def _explained(self, error: sqlite3.DatabaseError) -> Exception:
        if not trouble.is_corruption(error):
            return error
        if not self._found_damage:
            self._found_damage = True
            Alarm.DAMAGE.sound(
                f"The database {self._path} is damaged; what it spares goes on. {trouble.RESTORE}"
            )
        return trouble.Corrupt()


@asynccontextmanager
async def connect(path: Path) -> AsyncIterator[Connection]:
    """Connect with the bot's settings. This neither migrates the file nor keeps another bot from it."""
    direct = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    async with aiosqlite.Connection(lambda: direct, iter_chunk_size=64) as threaded:
        connection = Connection(path, direct, threaded)
        for pragma in PRAGMAS:
            await connection.execute_fetchall(f"PRAGMA {pragma}")
        yield connection
