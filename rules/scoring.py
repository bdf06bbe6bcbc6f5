"""A window's score, and who wins."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.objectives import Objective
from rules.window import Window

GAP_COST = 1
SOLO_GAP_COST = 3


@dataclass(frozen=True, slots=True)
class Score:
    tokens: int
    private: int
    public: tuple[int, ...]  # These are in the order of the table's cards.
    empty: int  # This is zero or less.
    private_objective: Objective | None = None  # This is the one that counted.

    @property
    def earned(self) -> int:
        """The points before empty cells are paid for."""
        return self.tokens + self.private + sum(self.public)

    @property
    def total(self) -> int:
        return self.earned + self.empty


class TieBreak(StrEnum):
    PRIVATE = "private"
    TOKENS = "tokens"
    SEAT = "seat"


@dataclass(frozen=True, slots=True)
class Result:
    scores: tuple[Score, ...]  # These are in seat order.
    ranking: tuple[int, ...]  # These are the seats, best first.
    tie_break: TieBreak | None = None  # This decided first place, if the totals did not.
    target: int | None = None  # In solo, this is the sum of the round track.

    @property
    def winner(self) -> int | None:
        """The winning seat, or None when a solo player fails to beat the target."""
        if self.target is not None and self.scores[0].total <= self.target:
            return None
        return self.ranking[0]

    @property
    def passed_over(self) -> int | None:
        """The best-scoring seat that a caller has ranked below a winner who didn't beat it, if any."""
        first, *others = self.ranking
        best = max(reversed(others), key=lambda seat: self.scores[seat].total, default=None)
        if best is None or self.tie_break or self.scores[best].total < self.scores[first].total:
            return None
        return best


def score(
    window: Window,
    public: Sequence[Objective],
    private: Sequence[Objective] = (),
    tokens: int = 0,
    gap_cost: int = GAP_COST,
) -> Score:
    """Score a window. Of several private objectives, as in solo, the best one counts."""
    best = max(private, key=lambda objective: objective.points(window), default=None)
    return Score(
        tokens=tokens,
        private=best.points(window) if best else 0,
        public=tuple(objective.points(window) for objective in public),
        empty=-gap_cost * len(window.gaps),
        private_objective=best,
    )


def rank(scores: Sequence[Score], last_starter: int) -> Result:
    """Rank the seats. The last tie goes to whoever sits latest after `last_starter`, who began round 10."""

    def standing(seat: int) -> tuple[int, int, int, int]:
        own = scores[seat]
        return own.total, own.private, own.tokens, (seat - last_starter) % len(scores)

    ranking = tuple(sorted(range(len(scores)), key=standing, reverse=True))
    first, second = standing(ranking[0]), standing(ranking[1])
    reasons = zip((None, *TieBreak), first, second, strict=True)
    return Result(tuple(scores), ranking, next(reason for reason, a, b in reasons if a != b))
