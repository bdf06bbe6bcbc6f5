"""Runs the computers in another process, so that their thinking never delays a tap."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from loky import cpu_count

from bot.computer import jobs
from bot.computer.coach.advice import Fortune, Hint, Keys, Verdict
from bot.computer.levels import Level
from bot.errors import Refusal
from bot.worker import Worker
from rules.chance import Chance
from rules.language import _
from rules.patterns import Pattern
from rules.state import State
from rules.views import SeatView

TURN_SECONDS = 10  # No sound turn takes this long, even with numpy still to load on a busy machine.
GAME_SECONDS = 90  # Work on a whole game may take this long.
CROWDED = 2  # With this many turns and hints already in line, `expert` thinks less.
GIVE_WAY_SECONDS = 1  # A rating or a piece of a review waits at most this long for turns and hints.
MOST_RATINGS = 5  # This many users' patterns are rated at once, which leaves reviews room among costly work.

T = TypeVar("T")


class ComputerWorker:
    """Turns and hints have a process of their own, so they never wait for work on a whole game."""

    def __init__(self) -> None:
        self._turns = Worker(niceness=5, idle_seconds=600)
        self._games = Worker(niceness=15, idle_seconds=30)
        self._spare = Worker(niceness=15, idle_seconds=5)  # It takes work on games while the other is busy.
        self._has_spare_core = cpu_count() > 1
        self._files = Worker(niceness=15, idle_seconds=30)
        self._in_line, self._line_empty = 0, asyncio.Event()
        self._line_empty.set()
        self._ratings, self._one_rating = 0, asyncio.Lock()

    async def plan(self, level: Level, view: SeatView, seed: int) -> Keys:
        return await self._in_turn(partial(jobs.plan, level, view, seed))

    async def hint(self, view: SeatView) -> Hint:
        return await self._in_turn(partial(jobs.hint, view))

    async def verdicts(self, turns: Sequence[tuple[SeatView, Keys]]) -> list[Verdict]:
        """Judges each turn, which is given as the mover's view and the keys that they played."""
        halves = (partial(jobs.verdicts, turns[first::2]) for first in (0, 1) if turns[first:])
        judged = await asyncio.gather(*map(self._behind_turns, halves))
        return [judged[at % 2][at // 2] for at in range(len(turns))]

    async def second_try(self, view: SeatView, keys: Keys) -> Verdict:
        (judged,) = await self.run(partial(jobs.verdicts, [(view, keys)]), GAME_SECONDS, whole_game=True)
        return judged

    async def fortune(self, frames: Sequence[State]) -> Fortune:
        return await self._behind_turns(partial(jobs.fortune, frames))

    async def suggested_tokens(self, pattern: Pattern) -> int:
        """Ratings join the line one at a time, so a piece of a review waits behind one at most."""
        if self._ratings >= MOST_RATINGS:
            raise Refusal(_("Many people have just asked for something like that. Try again in a minute."))
        self._ratings += 1
        try:
            await self._give_way()
            async with self._one_rating:
                return await self.run(partial(jobs.suggested_tokens, pattern), GAME_SECONDS, whole_game=True)
        finally:
            self._ratings -= 1

    async def play_out(self, state: State, levels: Sequence[Level], chance: Chance) -> State:
        return await self.run(partial(jobs.play_out, state, levels, chance), GAME_SECONDS, whole_game=True)

    async def run(self, job: Callable[[], T], seconds: float, whole_game: bool = False) -> T:
        if not whole_game:
            return await self._turns.run(job, seconds)
        if self._has_spare_core and self._games.is_busy and not self._spare.is_busy:
            return await self._spare.run(job, seconds)
        return await self._games.run(job, seconds)

    async def read_file(self, job: Callable[[], T], seconds: float) -> T:
        """Runs a job that reads someone's file. That can take long, so nothing else shares its process."""
        return await self._files.run(job, seconds)

    def close(self) -> None:
        self._turns.close()
        self._games.close()
        self._spare.close()
        self._files.close()

    async def _in_turn(self, job: Callable[[bool], T]) -> T:
        """Runs a turn or a hint. The job's one argument says whether to hurry."""
        hurried = self._in_line >= CROWDED
        self._in_line += 1
        self._line_empty.clear()
        try:
            return await self.run(partial(job, hurried), TURN_SECONDS)
        finally:
            self._in_line -= 1
            if not self._in_line:
                self._line_empty.set()

    async def _behind_turns(self, job: Callable[[], T]) -> T:
        await self._give_way()
        return await self.run(job, GAME_SECONDS, whole_game=True)

    async def _give_way(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(GIVE_WAY_SECONDS):
                await self._line_empty.wait()
