"""Runs computer players in another process, so that their thinking never delays a tap."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from rules.views import SeatView

if TYPE_CHECKING:
    from bot.computer.coach.advice import Hint, Mistake

TURN_SECONDS = 10  # far beyond any sound turn, with the worker's start on a busy machine
LONG_SECONDS = 90  # for work on a whole game


def worker_process() -> Executor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _begin_work)


class Thinker:
    def __init__(self, make_executor: Callable[[], Executor] = worker_process) -> None:
        self._make_executor = make_executor
        self._executor: Executor | None = None
        self._one_at_a_time = asyncio.Lock()  # so that waiting in line doesn't count as running over

    async def plan(self, level: str, view: SeatView, seed: int) -> tuple[str, ...]:
        return cast(tuple[str, ...], await self.call("players.plan", TURN_SECONDS, level, view, seed))

    async def hint(self, view: SeatView) -> "Hint":
        return cast("Hint", await self.call("coach.analysis.hint", TURN_SECONDS, view))

    async def review(self, turns: Sequence[tuple[SeatView, tuple[str, ...]]]) -> list["Mistake"]:
        return cast(list["Mistake"], await self.call("coach.analysis.review", LONG_SECONDS, turns))

    async def call(self, function: str, seconds: float, *arguments: object) -> Any:
        """Call `module.function` of `bot.computer` in the worker, which is replaced if it hangs or dies."""
        async with self._one_at_a_time:
            self._executor = self._executor or self._make_executor()
            try:
                work = self._executor.submit(_call, function, *arguments)
                return await asyncio.wait_for(asyncio.wrap_future(work), seconds)
            except (TimeoutError, BrokenProcessPool):
                self.close()
                raise

    def close(self) -> None:
        executor, self._executor = self._executor, None
        if isinstance(executor, ProcessPoolExecutor):
            for process in list(executor._processes.values()):  # no public way before Python 3.14
                process.kill()
        if executor:
            executor.shutdown(wait=False, cancel_futures=True)


def _call(function: str, *arguments: object) -> object:
    module, name = function.rsplit(".", 1)
    return getattr(import_module(f"bot.computer.{module}"), name)(*arguments)


def _begin_work() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which then ends us
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_die_with_the_bot, daemon=True).start()


def _die_with_the_bot() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)
