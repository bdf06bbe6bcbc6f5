"""Runs the computers in another process, so that their thinking never delays a tap."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from bot.computer.coach.advice import Hint, Mistake, PlayedTurn
from bot.computer.levels import Level
from bot.worker import Worker
from rules.chance import Chance
from rules.state import State
from rules.views import SeatView

TURN_SECONDS = 10  # far beyond any sound turn, even with numpy still to load on a busy machine
GAME_SECONDS = 90  # for work on a whole game

T = TypeVar("T")


class ComputerWorker:
    """Turns and hints have one process, and work on a whole game another, so they never wait for it."""

    def __init__(self) -> None:
        self._turns = Worker(niceness=5, idle_seconds=600)
        self._games = Worker(niceness=15, idle_seconds=30)

    async def plan(self, level: Level, view: SeatView, seed: int) -> tuple[str, ...]:
        return await self.run(partial(_plan, level, view, seed), TURN_SECONDS)

    async def hint(self, view: SeatView) -> Hint:
        return await self.run(partial(_hint, view), TURN_SECONDS)

    async def review(self, turns: Sequence[PlayedTurn]) -> list[Mistake]:
        return await self.run(partial(_review, turns), GAME_SECONDS, whole_game=True)

    async def play_out(self, state: State, levels: Sequence[Level], chance: Chance) -> State:
        return await self.run(partial(_play_out, state, levels, chance), GAME_SECONDS, whole_game=True)

    async def run(self, job: Callable[[], T], seconds: float, whole_game: bool = False) -> T:
        """Every call comes through here."""
        return await (self._games if whole_game else self._turns).run(job, seconds)

    def close(self) -> None:
        self._turns.close()
        self._games.close()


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
