"""Choosing which of those who wait should play together."""

import math
from collections.abc import Sequence
from typing import NamedTuple

CLOSE, FAR = 150, 600  # The spread of ratings that is accepted grows from one to the other as players wait.


class Candidate(NamedTuple):
    user_id: int
    rating: float
    waited: float  # The share of their patience that is used up. From 1 on, they take anyone.
    avoids: frozenset[int] = frozenset()

    def may_meet(self, other: "Candidate") -> bool:
        return other.user_id not in self.avoids and self.user_id not in other.avoids


def best_table(candidates: Sequence[Candidate], seats: int) -> list[Candidate] | None:
    """Return the next table. Whoever avoids someone here gives way, as being passed over would tell them."""
    return _closest([each for each in candidates if not each.avoids], seats) or _closest(candidates, seats)


def _closest(candidates: Sequence[Candidate], seats: int) -> list[Candidate] | None:
    """Return those closest in rating, if they are close enough yet. Anyone out of patience is first."""
    by_rating = sorted(candidates, key=lambda each: each.rating)
    tables = (_table_of_first(by_rating[start:], seats) for start in range(len(by_rating)))
    return min(
        (table for table in tables if table and _spread(table) <= _tolerance(table)),
        key=lambda table: (_tolerance(table) < math.inf, _spread(table), -sum(each.waited for each in table)),
        default=None,
    )


def _table_of_first(candidates: Sequence[Candidate], seats: int) -> list[Candidate] | None:
    """Seat the first candidate with the earliest of the others, such that nobody meets someone they avoid."""
    first, *others = candidates
    if seats == 1:
        return [first]
    others = [each for each in others if first.may_meet(each)]
    for start in range(len(others) - seats + 2):
        rest = _table_of_first(others[start:], seats - 1)
        if rest:
            return [first, *rest]
    return None


def _spread(table: Sequence[Candidate]) -> float:
    return table[-1].rating - table[0].rating


def _tolerance(table: Sequence[Candidate]) -> float:
    waited = max(each.waited for each in table)
    return math.inf if waited >= 1 else CLOSE + (FAR - CLOSE) * waited
