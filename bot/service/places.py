"""Who came where. The rules rank the windows, and this ranks the people."""

from collections.abc import Sequence
from dataclasses import replace

from bot.service.table import Occupant, Table
from rules.scoring import Result


def earned(seats: Sequence[Occupant], result: Result) -> list[int]:
    """By seat. A computer's turns earn a person nothing: whoever had fewer of them ranks higher.

    Those who left come after, and those who resigned last. Each of those two groups shares its place.
    """
    return _places(
        [
            (True, seat.resigned, 0)
            if seat.left
            else (False, len(seat.autopilot_turns), result.ranking.index(at))
            for at, seat in enumerate(seats)
        ]
    )


def of(game: Table, result: Result) -> list[int]:
    """A game that was finished before places were stored has them as its result was entered."""
    return game.places or _places(
        [(seat.left, 0 if seat.left else result.ranking.index(at)) for at, seat in enumerate(game.seats)]
    )


def in_order(game: Table, result: Result) -> Result:
    """Ranked by place, so that every screen and picture names the same winner."""
    ranking = tuple(sorted(result.ranking, key=of(game, result).__getitem__))
    return replace(
        result, ranking=ranking, tie_break=result.tie_break if ranking[:2] == result.ranking[:2] else None
    )


def _places(merits: Sequence[tuple[int, ...]]) -> list[int]:
    return [1 + sum(other < own for other in merits) for own in merits]
