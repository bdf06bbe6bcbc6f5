"""A process for work that would otherwise delay a tap."""

import asyncio
import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from pebble import ProcessPool

START_SECONDS = 20

T = TypeVar("T")


class Worker:
    """One process, started by the first job. A job that hangs or crashes raises, and the next one works."""

    def __init__(self, niceness: int, at_once: int = 1, idle_seconds: float | None = None) -> None:
        """`at_once` jobs are handed over together. After `idle_seconds` with none, the process ends."""
        self._niceness, self._idle_seconds = niceness, idle_seconds
        self._pool: ProcessPool | None = None
        self._running: set[Future[Any]] = set()
        self._idling: asyncio.TimerHandle | None = None
        self._closed = False
        # The other jobs wait here and not in the pool, which forgets its queue if it breaks.
        self._handed_over = asyncio.Semaphore(at_once)

    async def run(self, job: Callable[[], T], seconds: float) -> T:
        """`seconds` count from when the job begins."""
        async with self._handed_over:
            pool = self._live_pool()
            self._running.add(future := pool.schedule(job, timeout=seconds))
            # pebble's limit runs only once the process has taken the job, which a frozen one never does.
            limit = asyncio.timeout(seconds + START_SECONDS)
            try:
                async with limit:
                    return await asyncio.wrap_future(future)
            finally:
                self._running.discard(future)
                if limit.expired() and pool is self._pool:
                    await self._retire()
                if self._idle_seconds is not None and not self._running and not self._closed:
                    self._idling = asyncio.get_running_loop().call_later(self._idle_seconds, self._retire)

    def close(self) -> None:
        """Ends the process for good. The jobs under way are cancelled, and later ones raise."""
        self._closed = True
        if self._idling:
            self._idling.cancel()
        for future in self._running:
            future.cancel()  # first, or the stopping pool may fail it as broken
        pool, self._pool = self._pool, None
        _stop(pool)

    def _live_pool(self) -> ProcessPool:
        if self._closed:
            raise RuntimeError("The worker is closed.")
        if self._idling:
            self._idling.cancel()
        # pebble replaces a process that dies at work, but gives up the pool if it dies while idle.
        if self._pool is None or not self._pool.active:
            _stop(self._pool)
            spawn = multiprocessing.get_context("spawn")
            self._pool = ProcessPool(1, initializer=_prepare, initargs=[self._niceness], context=spawn)
        return self._pool

    def _retire(self) -> asyncio.Future[None]:
        """In a thread, as a frozen process takes seconds to end."""
        pool, self._pool = self._pool, None
        return asyncio.get_running_loop().run_in_executor(None, _stop, pool)


def _stop(pool: ProcessPool | None) -> None:
    if pool:
        pool.stop()  # type: ignore[no-untyped-call]
        pool.join()


def _prepare(niceness: int) -> None:
    """In the new process. pebble has already made it ignore Ctrl-C, which is for the bot to handle."""
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A bot that is killed outright has no chance to call `close`."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)
