"""A game's review, and what follows from it."""

import math
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_
from statistics import fmean

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.computer.coach.advice import NOISE, Fortune, Keys, Reason, Verdict
from bot.computer.coach.rehearsal import lifts

PATTERN = 0  # the choice of pattern's place among the turns, which count from 1
HALF_RIGHT = 2.5  # points: a move that loses so many is 50% accurate


def move_accuracy(loss: float) -> float:
    return math.exp2(-loss / HALF_RIGHT) if loss >= NOISE else 1


class Judged(Struct, frozen=True):
    seat: int
    turn: int
    verdict: Verdict
    hinted: bool = False
    repeated: bool = False  # a tool's move was missed again, and the verdict leaves it out


class Review(Struct, frozen=True):
    turns: tuple[Judged, ...]  # in order; those that a clock or the autopilot played are left out
    fortune: Fortune
    rounds: tuple[int, ...]  # of every turn
    movers: tuple[int, ...]

    def turns_of(self, seat: int) -> list[Judged]:
        return [one for one in self.turns if one.seat == seat]

    def choices_of(self, seat: int) -> list[Verdict]:
        """On the turns that left the seat a choice, which it made unaided."""
        turns = (one for one in self.turns_of(seat) if one.turn != PATTERN and not one.hinted)
        return [one.verdict for one in turns if not one.verdict.forced]

    def mistakes_of(self, seat: int) -> list[Judged]:
        """The costliest first."""
        return sorted(
            (one for one in self.turns_of(seat) if one.verdict.is_mistake), key=lambda one: -one.verdict.loss
        )

    def accuracy(self, seat: int) -> float | None:
        choices = self.choices_of(seat)
        return fmean(move_accuracy(verdict.loss) for verdict in choices) if choices else None

    def losses(self, seat: int) -> dict[str, float]:
        """Points, by habit."""
        lost: dict[str, float] = defaultdict(float)
        for one in self.turns_of(seat):
            if one.verdict.habit:
                lost[one.verdict.habit] += one.verdict.loss
        return lost

    def swing(self, seat: int, turn: int) -> tuple[float, float]:
        """The seat's chance to win, before and after the turn."""
        before, after = self.fortune.chances[turn - 1 : turn + 1]
        return before[seat], after[seat]

    def turning_point(self, seat: int) -> int:
        """The turn that did most for the seat's win, or its loss."""
        way, turns = 1 if self.fortune.chances[-1][seat] > 0.5 else -1, range(1, len(self.fortune.chances))
        return max(turns, key=lambda turn: way * (self.swing(seat, turn)[1] - self.swing(seat, turn)[0]))


def counted_once(turns: Iterable[Judged]) -> Iterator[Judged]:
    """A move of placed dice stays on offer until it is made. Only the first turn pays for missing it."""
    missed: set[tuple[int, Keys]] = set()
    for one in turns:
        plain, chance = one.verdict.without_tool, (one.seat, lifts(one.verdict.best))
        if plain and chance in missed:
            yield replace(one, verdict=plain, repeated=True)
        else:
            yield replace(one, verdict=replace(one.verdict, without_tool=None))
        missed |= {chance} if plain else set()


class _Stored(Struct):
    """A verdict's reason is one of many kinds, which are told apart by their tags."""

    review: Review  # without its reasons
    reasons: list[msgspec.Raw]


_REASON = msgspec.json.Decoder(reduce(or_, Reason.__subclasses__(), type(None)))


def encode(review: Review) -> bytes:
    bare, reasons = (
        _with_reasons(review, [None] * len(review.turns)),
        [one.verdict.reason for one in review.turns],
    )
    return zlib.compress(msgspec.json.encode({"review": bare, "reasons": reasons}))


def decode(body: bytes) -> Review | None:
    """None if it can't be read. It is then worked out again, so it need not stay readable across releases."""
    try:
        stored = msgspec.json.decode(zlib.decompress(body), type=_Stored)
        return _with_reasons(stored.review, [_REASON.decode(reason) for reason in stored.reasons])
    except (zlib.error, msgspec.DecodeError):
        return None


def _with_reasons(review: Review, reasons: Sequence[Reason | None]) -> Review:
    turns = zip(review.turns, reasons, strict=True)
    return replace(
        review, turns=tuple(replace(one, verdict=replace(one.verdict, reason=why)) for one, why in turns)
    )
