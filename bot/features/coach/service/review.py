"""A game's review, and what follows from it."""

import math
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from statistics import fmean

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.computer.coach.advice import NOISE, Fortune, Verdict
from bot.computer.coach.rehearsal import lifts

PATTERN = 0  # The choice of pattern comes before the turns, which count from 1.
HALF_RIGHT = 2.5  # A move that loses this many points is 50% accurate.
LEAST_SWING = 0.05  # A turning point changes the chance to win by this much.


def move_accuracy(loss: float) -> float:
    return math.exp2(-loss / HALF_RIGHT) if loss >= NOISE else 1


class Judged(Struct, frozen=True):
    seat: int
    turn: int
    verdict: Verdict
    hinted: bool = False
    repeated: bool = False  # A tool's move was missed again.

    @property
    def charged(self) -> Verdict:
        """The verdict as accuracy and habits count it. Its best move is still the best."""
        if self.repeated and self.verdict.without_tool:
            loss, habit = self.verdict.without_tool
            return replace(self.verdict, loss=loss, habit=habit)
        return self.verdict


class Review(Struct, frozen=True):
    turns: tuple[Judged, ...]  # These are in order, without those that a clock or the autopilot played.
    fortune: Fortune | None  # This comes after the first asker's turns, and never in a game with goals.
    rounds: tuple[int, ...]  # The rounds and the movers are those of every turn.
    movers: tuple[int, ...]
    unfinished: frozenset[int] = frozenset()  # These seats have turns that are still to be judged.

    def turns_of(self, seat: int) -> list[Judged]:
        """Return the seat's turns, or none until all of them are judged."""
        return [] if seat in self.unfinished else [one for one in self.turns if one.seat == seat]

    def choices_of(self, seat: int) -> list[Verdict]:
        """Return the verdicts on the turns that left the seat a choice, which it made unaided."""
        turns = (one for one in self.turns_of(seat) if one.turn != PATTERN and not one.hinted)
        return [one.charged for one in turns if not one.verdict.forced]

    def mistakes_of(self, seat: int) -> list[Judged]:
        """Return the seat's mistakes, the costliest first."""
        mistakes = [one for one in self.turns_of(seat) if one.charged.is_mistake]
        return sorted(mistakes, key=lambda one: -one.charged.loss)

    def accuracy(self, seat: int) -> float | None:
        choices = self.choices_of(seat)
        return fmean(move_accuracy(verdict.loss) for verdict in choices) if choices else None

    def losses(self, seat: int) -> dict[str, float]:
        """Return the points that each habit lost."""
        lost: dict[str, float] = defaultdict(float)
        for one in self.turns_of(seat):
            if one.charged.habit:
                lost[one.charged.habit] += one.charged.loss
        return lost

    def swing(self, seat: int, turn: int) -> tuple[float, float]:
        """Return the seat's chance to win, before and after the turn."""
        assert self.fortune
        before, after = self.fortune.chances[turn - 1 : turn + 1]
        return before[seat], after[seat]

    def turning_point(self, seat: int) -> int | None:
        """Return the turn that did most for the seat's win, or its loss, unless none did much."""
        assert self.fortune
        gains = [after[seat] - before[seat] for before, after in pairwise(self.fortune.chances)]
        won = self.fortune.chances[-1][seat] > 0.5
        swing = max(gains) if won else min(gains)
        return 1 + gains.index(swing) if abs(swing) >= LEAST_SWING else None


def counted_once(turns: Iterable[Judged]) -> Iterator[Judged]:
    """Charge only the first turn for missing a move of placed dice, which stays on offer until it is made."""
    missed: set[tuple[int, str]] = set()
    for one in turns:
        # A tool that moves two dice may pair the same one with another in each turn.
        dice = {(one.seat, key) for key in lifts(one.verdict.best) if one.verdict.without_tool}
        yield replace(one, repeated=bool(dice & missed))
        missed |= dice


def encode(review: Review) -> bytes:
    return zlib.compress(msgspec.json.encode(review))


def decode(body: bytes | None) -> Review | None:
    """Return None if the review can't be read. It is then worked out again, so its format may change."""
    try:
        return msgspec.json.decode(zlib.decompress(body), type=Review) if body else None
    except (zlib.error, msgspec.DecodeError):
        return None
