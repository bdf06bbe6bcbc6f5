"""Runs the computers in another process, so that their thinking never delays a tap."""

import asyncio
import multiprocessing
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from pebble import ProcessPool

from bot.computer.coach.advice import Hint, Mistake, PlayedTurn
from bot.computer.levels import Level
from rules.chance import Chance
from rules.state import State
from rules.views import SeatView

TURN_SECONDS = 10  # far beyond any sound turn, even with numpy still to load on a busy machine
START_SECONDS = 20
GAME_SECONDS = 90  # for work on a whole game

T = TypeVar("T")


class ComputerWorker:
    """One process, started by the first call. A call that hangs or crashes raises, and the next one works."""

    def __init__(self) -> None:
        self._pool: ProcessPool | None = None
        self._latest: Future[Any] | None = None
        self._closed = False
        # Calls wait here and not in the pool, which forgets its queue if it breaks.
        self._one_at_a_time = asyncio.Lock()

    async def plan(self, level: Level, view: SeatView, seed: int) -> tuple[str, ...]:
        return await self.run(partial(_plan, level, view, seed), TURN_SECONDS)

    async def hint(self, view: SeatView) -> Hint:
        return await self.run(partial(_hint, view), TURN_SECONDS)

    async def review(self, turns: Sequence[PlayedTurn]) -> list[Mistake]:
        return await self.run(partial(_review, turns), GAME_SECONDS)

    async def play_out(self, state: State, levels: Sequence[Level], chance: Chance) -> State:
        return await self.run(partial(_play_out, state, levels, chance), GAME_SECONDS)

    async def run(self, job: Callable[[], T], seconds: float) -> T:
        """Every call comes through here. `seconds` count from when the job begins."""
        async with self._one_at_a_time:
            if self._closed:
                raise RuntimeError("The computer worker is closed.")
            # pebble replaces a process that dies at work, but gives up the pool if it dies while idle.
            if self._pool is None or not self._pool.active:
                self._stop_pool()
                spawn = multiprocessing.get_context("spawn")
                self._pool = ProcessPool(1, initializer=_prepare_process, context=spawn)
            self._latest = future = self._pool.schedule(job, timeout=seconds)
            # pebble's limit runs only once the process has taken the job, which a frozen one never does.
            limit = asyncio.timeout(seconds + START_SECONDS)
            try:
                async with limit:
                    return await asyncio.wrap_future(future)
            finally:
                if limit.expired():
                    await asyncio.to_thread(self._stop_pool)  # a frozen process takes seconds to end

    def close(self) -> None:
        """Ends the process for good. The call under way is cancelled, and later ones raise."""
        self._closed = True
        if self._latest:
            self._latest.cancel()  # first, or the stopping pool may fail it as broken
        self._stop_pool()

    def _stop_pool(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()


# The rest runs in the worker. Each job does its own importing, which keeps the search, numpy and the
# weights out of the bot's process.


def _plan(level: Level, view: SeatView, seed: int) -> tuple[str, ...]:
    from bot.computer.players import plan

    return plan(level, view, seed)


def _hint(view: SeatView) -> Hint:
    from bot.computer.coach.analysis import hint

    return hint(view)


def _review(turns: Sequence[PlayedTurn]) -> list[Mistake]:
    from bot.computer.coach.analysis import review

    return review(turns)


def _play_out(state: State, levels: Sequence[Level], chance: Chance) -> State:
    from bot.computer.arena import play_out

    return play_out(state, levels, chance)


def _prepare_process() -> None:
    """pebble has already made the process ignore Ctrl-C, which is for the bot to handle."""
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A bot that is killed outright has no chance to call `close`."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)
