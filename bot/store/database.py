"""The SQLite file: one process owns it, and one task at a time uses its connection."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from bot.errors import Refusal
from bot.store import numbering, trouble
from bot.store.connection import Connection as Connection
from bot.store.connection import FallenDue, connect
from bot.store.files import identity
from bot.store.numbering import Numbers, Span
from bot.store.schema import migrate
from bot.store.trouble import Corrupt
from bot.store.trouble import StorageTrouble as StorageTrouble

log = logging.getLogger(__name__)

LONG_QUEUE = 5  # With so many tasks wanting the database, commits are hurried.
QUIET_SECONDS = 60  # A full disk refuses every second, and the log may be on it too.


class Database:
    def __init__(
        self,
        path: Path,
        connection: Connection,
        numbers: Numbers,
        undone: list[Span],
        cleanup: AsyncExitStack,
    ) -> None:
        self._path = path
        self._connection = connection
        self._files = identity(path)
        self._numbers = numbers
        self._counters: list[Any] = []
        self._cleanup = cleanup
        self._lock = asyncio.Lock()
        self._wanting = 0
        self._quiet_until = 0.0
        self.wal_has_erased_rows = False
        self.undone = undone  # Restores have undone what happened in these spans of time.
        self.after_commit: Callable[[FallenDue], None] = lambda due: None

    @classmethod
    async def open(cls, path: Path) -> "Database":
        path = await asyncio.to_thread(path.resolve)  # A symbolic link would have a lock of its own.
        async with AsyncExitStack() as cleanup:
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                # The operating system drops this lock when the process dies, however it dies.
                cleanup.enter_context(FileLock(f"{path}.lock", timeout=0, mode=0o600, thread_local=False))
                numbers, undone = await asyncio.to_thread(_prepare, path)
                connection = await cleanup.enter_async_context(connect(path))
                await connection.keyed("PRAGMA user_version")  # The first read makes the -wal file.
            except Timeout:
                raise Refusal(f"Another bot is already running on {path}. Stop that one first.") from None
            except (OSError, sqlite3.Error) as error:
                cure = "Check SAGRADA_DB, or restore a backup with `sagrada restore`."
                if trouble.may_be_a_full_disk(error):
                    cure = trouble.MAKE_ROOM
                raise Refusal(f"Can't open the database {path}: {error}. {cure}") from None
            return cls(path, connection, numbers, undone, cleanup.pop_all())

    async def close(self) -> None:
        async with self._lock:
            await self._cleanup.aclose()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Connection]:
        """Reads wait their turn too, or they would see another task's half-done write."""
        self._wanting += 1
        try:
            async with self._lock:
                yield self._connection
        except sqlite3.OperationalError as error:
            refusal = trouble.passing(error)
            if refusal is None:
                raise
            if time.monotonic() >= self._quiet_until:
                self._quiet_until = time.monotonic() + QUIET_SECONDS
                log.warning("The database refused: %s", error)
            raise refusal from error
        finally:
            self._wanting -= 1

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        """Commit all of the block or none. Everyone else waits, so call neither Discord nor a computer."""
        async with self.reading() as db:
            try:
                await db.begin()
                yield db
                await db.commit(hurried=self._wanting >= LONG_QUEUE)
            except BaseException:
                await db.rollback()
                raise
            if db.fallen_due.messages or db.fallen_due.timers:
                self.after_commit(db.fallen_due)
            with suppress(Corrupt):  # If the counters are damaged, no number was given out either.
                await self._note_new_numbers()

    @property
    def is_displaced(self) -> bool:
        """Tell whether its files were deleted, moved or replaced. SQLite would write on to the old ones."""
        return identity(self._path) != self._files

    async def rescue(self, target: Path) -> None:
        """Copy what the connection still holds, and accept no change that the copy would lack."""
        async with self._lock:
            await self._connection.keyed("PRAGMA query_only = ON")
            await self._connection.copy_to(target)

    async def empty_wal(self) -> None:
        """Empty the -wal file, which holds earlier versions of pages. A backup under way prevents it."""
        self.wal_has_erased_rows = True
        with suppress(StorageTrouble):
            async with self.reading() as db:
                self.wal_has_erased_rows = not await db.checkpoint()

    async def _note_new_numbers(self) -> None:
        """Write them down under the lock, so no player sees a number that a restore could give out again."""
        counters = await self._connection.keyed(numbering.COUNTERS)
        if counters == self._counters:
            return
        self._counters = counters
        numbers = self._numbers.beyond(counters)
        if numbers != self._numbers:
            try:
                await asyncio.to_thread(numbering.note, self._path, numbers)
            except OSError as error:
                log.warning("Can't write %s: %s", numbering.file_of(self._path), error.strerror)
                with suppress(OSError):  # A restore would trust the outdated file.
                    numbering.file_of(self._path).unlink()
            self._numbers = numbers


def _prepare(path: Path) -> tuple[Numbers, list[Span]]:
    """Migrate, and skip the numbers already used, as a host may have copied a backup into place by hand."""
    noted = numbering.noted(path)
    if numbering.is_gone(path):
        log.warning(
            "The database %s is gone, so this is a new one. `sagrada restore` brings back a backup", path
        )
    migrate(path)
    with closing(sqlite3.connect(path)) as db, db:
        numbers = numbering.go_on_after(db, [noted])
        undone = numbering.undone(db)
    if numbers != noted:
        numbering.note(path, numbers)
    return numbers, undone


async def fetch_one(db: Connection, sql: str, *values: object) -> Any:
    """Return the first row, or None."""
    return next(iter(await db.execute_fetchall(sql, values)), None)


async def fetch_column(db: Connection, sql: str, *values: object) -> list[Any]:
    return [row[0] for row in await db.execute_fetchall(sql, values)]
