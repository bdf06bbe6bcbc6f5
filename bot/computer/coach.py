"""Hints during a game, and a review after it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.computer.players import plan
from rules.views import SeatView
from rules.window import Window


@dataclass(frozen=True, slots=True)
class Hint:
    keys: tuple[str, ...]
    move: str
    reason: str


@dataclass(frozen=True, slots=True)
class Lesson:
    round: int
    played: str
    better: str
    reason: str
    loss: float
    before: Window
    played_window: Window
    better_window: Window


def hint(view: SeatView) -> Hint:
    keys = plan("hard", view)
    return Hint(keys, " ".join(keys), "is legal")


def review(turns: Sequence[tuple[SeatView, tuple[str, ...]]]) -> list[Lesson]:
    return []
