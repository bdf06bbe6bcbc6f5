"""The SQLite file: one process owns it, and one task at a time uses its connection."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from bot.errors import Refusal
from bot.store.connection import Connection as Connection
from bot.store.schema import migrate
from rules.language import N_, _

log = logging.getLogger(__name__)

_LOCKED = N_("I couldn't save that, because another program has locked the bot's database.")
_TROUBLE = {
    sqlite3.SQLITE_FULL: N_("I couldn't save that, because the bot's disk is full."),
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_IOERR: N_("I couldn't save that, because the bot's disk is full or failing."),
    sqlite3.SQLITE_READONLY: N_("I couldn't save that, because the bot may not write to its database."),
    sqlite3.SQLITE_CANTOPEN: N_("I couldn't save that, because the bot can't open its database."),
}


class StorageTrouble(Refusal):
    """The disk or the file refused. Nothing was changed."""


class Database:
    def __init__(self, connection: Connection, cleanup: AsyncExitStack) -> None:
        self._connection = connection
        self._cleanup = cleanup
        self._lock = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> "Database":
        async with AsyncExitStack() as cleanup:
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                # The operating system drops this lock when the process dies, however it dies.
                cleanup.enter_context(FileLock(f"{path}.lock", timeout=0, thread_local=False))
                await asyncio.to_thread(migrate, path)
                await cleanup.enter_async_context(connection := Connection(path))
                for pragma in (
                    "journal_mode = WAL",
                    "synchronous = FULL",
                    "foreign_keys = ON",
                    "secure_delete = ON",
                ):
                    await connection.execute_fetchall(f"PRAGMA {pragma}")
            except Timeout:
                raise Refusal(f"Another bot is already running on {path}. Stop that one first.") from None
            except (OSError, sqlite3.Error) as error:
                raise Refusal(
                    f"Can't open the database {path}: {error}. Check SAGRADA_DB, or restore a backup."
                ) from None
            return cls(connection, cleanup.pop_all())

    async def close(self) -> None:
        async with self._lock:
            await self._cleanup.aclose()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Connection]:
        """Reads wait their turn too, or they would see another task's half-done write."""
        async with self._lock:
            try:
                yield self._connection
            except sqlite3.OperationalError as error:
                cause = _TROUBLE.get(error.sqlite_errorcode & 0xFF)
                if cause is None:
                    raise
                log.warning("The database refused: %s", error)
                advice = _(
                    "Nothing was changed or lost. "
                    "Try again in a moment, and tell the bot's host if it goes on."
                )
                raise StorageTrouble(f"{_(cause)} {advice}") from error

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        """All or nothing. Everyone else waits, so call neither Discord nor a computer player inside."""
        async with self.reading() as db:
            try:
                await db.begin()
                yield db
                await db.commit()
            except BaseException:
                await db.rollback()
                raise


async def fetch_one(db: Connection, sql: str, *values: object) -> Any:
    """The first row, or None."""
    return next(iter(await db.execute_fetchall(sql, values)), None)


async def fetch_column(db: Connection, sql: str, *values: object) -> list[Any]:
    return [row[0] for row in await db.execute_fetchall(sql, values)]
