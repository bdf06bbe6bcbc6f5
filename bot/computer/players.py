"""A seat's view in, the next keys out."""

import random

from bot.computer import baseline
from rules.views import SeatView


def plan(name: str, view: SeatView, seed: int = 0) -> tuple[str, ...]:
    """The next option keys, up to and including "end", a "roll" or the pattern's key."""
    return baseline.plan(view, random.Random(f"{seed}/{view.seat}/{view.table.turn_number}"))
