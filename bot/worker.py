"""Runs jobs in another process, so that they don't delay a tap."""

import asyncio
import atexit
import multiprocessing
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from loky import BrokenProcessPool, ProcessPoolExecutor

from bot.settling import settle_in

START_SECONDS = 20  # The first job of a new pool gets so much more time.
FEEDER_SECONDS = 2  # At exit, a thread that fed a pool its jobs gets so long to end.

T = TypeVar("T")


class WorkerLost(Exception):
    """Raised when the process dies during a job."""


class Worker:
    """One process, which the first job starts. A job that hangs or crashes raises, and the next one works."""

    def __init__(self, niceness: int, at_once: int = 1, idle_seconds: float | None = None) -> None:
        """The process holds up to `at_once` jobs, and ends after `idle_seconds` without any."""
        self._niceness, self._idle_seconds = niceness, idle_seconds
        self._pool: ProcessPoolExecutor | None = None
        self._starting_seconds = START_SECONDS
        self._answered_at = 0.0
        self._closed = False
        self._handed_over, self._in_order = asyncio.Semaphore(at_once), asyncio.Lock()

    @property
    def is_busy(self) -> bool:
        """Tell whether another job would have to wait in line."""
        return self._handed_over.locked()

    async def run(self, job: Callable[[], T], seconds: float) -> T:
        """Raise `TimeoutError` if the job takes more than `seconds`. Its wait in line doesn't count."""
        async with self._handed_over:
            while True:
                submitted, pool = self.submit(job), self._pool
                async with self._in_order:
                    if pool is not self._pool:  # An earlier job has ended the process.
                        continue
                    was_new = bool(self._starting_seconds)
                    try:
                        return await self._result(submitted, seconds)
                    except WorkerLost:
                        if was_new:  # An older process may have died just before the job came.
                            raise

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """Hand a job over without waiting for it. This needs no event loop."""
        if self._closed:
            raise RuntimeError("The worker is closed.")
        if self._pool is None:
            self._starting_seconds = START_SECONDS
            self._pool = ProcessPoolExecutor(
                max_workers=1,
                timeout=self._idle_seconds,
                context=multiprocessing.get_context("spawn"),  # With loky's own, `parent_process` is no help.
                initializer=settle_in,
                initargs=(self._niceness,),
            )
        elif self._idle_seconds and time.monotonic() - self._answered_at > self._idle_seconds:
            self._starting_seconds = START_SECONDS  # loky has ended the idle process, and starts another.
        try:
            submitted: Future[T] = self._pool.submit(job)
        except BrokenProcessPool:  # The process has died since its last job.
            self._end_process()
            return self.submit(job)
        return submitted

    def close(self) -> None:
        """End the process for good. The job under way is cancelled, and later ones raise."""
        self._closed = True
        self._end_process(wait=True)

    async def _result(self, submitted: Future[T], seconds: float) -> T:
        # It is never cancelled, as loky can't shut down a pool that holds a cancelled job.
        answer = asyncio.wrap_future(submitted)
        answer.add_done_callback(asyncio.Future.exception)  # This keeps an abandoned job out of the log.
        try:
            async with asyncio.timeout(seconds + self._starting_seconds):
                await asyncio.wait([answer])
        except BaseException:
            self._end_process()  # Otherwise the job would hold up the next one.
            raise
        if self._closed:
            raise asyncio.CancelledError
        if isinstance(answer.exception(), BrokenProcessPool):
            self._end_process()
            raise WorkerLost from answer.exception()
        self._starting_seconds = 0
        self._answered_at = time.monotonic()
        return answer.result()

    def _end_process(self, wait: bool = False) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(wait, kill_workers=True)


@atexit.register
def _let_feeders_finish() -> None:
    """Wait for the threads that free a pool's semaphores. If one is cut off, Python warns of a leak."""
    for thread in threading.enumerate():
        if thread.name == "QueueFeederThread":
            thread.join(FEEDER_SECONDS)
