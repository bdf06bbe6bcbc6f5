"""A seat's view in, the next keys out."""

import random
from collections.abc import Callable
from functools import partial

from bot.computer import baseline, beginner, search
from bot.computer.levels import Level
from rules.views import SeatView

Player = Callable[[SeatView, random.Random], tuple[str, ...]]

PLAYERS: dict[str, Player] = {
    Level.EASY: beginner.plan,
    Level.NORMAL: partial(search.plan, style=search.NORMAL),
    Level.HARD: search.plan,
    "baseline": baseline.plan,
}


def plan(name: str, view: SeatView, seed: int = 0) -> tuple[str, ...]:
    """The next option keys, up to and including "end", a "roll" or the pattern's key.

    After a roll, ask again with the new view. The same view and seed give the same keys.
    """
    return PLAYERS[name](view, whims(view, seed))


def whims(view: SeatView, seed: int = 0) -> random.Random:
    return random.Random(f"{seed}/{view.seat}/{view.table.turn_number}/{view.table.pool}/{view.offers[:4]}")
