"""Hints during a game, and a review after it. Both are `hard`'s judgment of one seat's view."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.computer.levels import Level
from bot.computer.players import plan, whims
from bot.computer.reasons import why, why_pattern
from bot.computer.search import Search
from bot.computer.words import rehearse
from rules.options import Kind
from rules.views import SeatView
from rules.window import Window

LESSONS = 3
SMALLEST_LOSS = 0.5  # points; below this the net can't tell two moves apart


@dataclass(frozen=True, slots=True)
class Hint:
    keys: tuple[str, ...]
    move: str
    reason: str  # has the move as its subject, where it has none of its own: "keeps row B alive for 6"


@dataclass(frozen=True, slots=True)
class Lesson:
    """A turn that ends in a roll is told, and drawn, as far as the roll."""

    round: int
    played: str
    better: str
    reason: str
    loss: float  # expected points, of the lead over the average rival or over the solo target
    before: Window
    played_window: Window
    better_window: Window


def hint(view: SeatView) -> Hint:
    """For a view that has a decision to make."""
    assert view.decision, "this seat has nothing to decide"
    keys = plan(Level.HARD, view)
    for option in view.decision.of(Kind.PATTERN):
        if option.key == keys[0]:
            return Hint(keys, f"Take {option.pattern.name}", why_pattern(view, option.pattern))
    move = rehearse(view, keys)
    return Hint(keys, move.words, why(view, move))


def review(turns: Sequence[tuple[SeatView, tuple[str, ...]]]) -> list[Lesson]:
    """The costliest turns, worst first, from each turn's opening view and the keys taken in it."""
    lessons = []
    for loss, view, keys, better_keys in sorted(_slips(turns), key=lambda slip: -slip[0])[:LESSONS]:
        played, better = rehearse(view, keys), rehearse(view, better_keys)
        reason = why(view, better, instead_of=played)
        windows = played.before, played.after, better.after
        lessons.append(Lesson(view.table.round, played.words, better.words, reason, loss, *windows))
    return lessons


def _slips(
    turns: Sequence[tuple[SeatView, tuple[str, ...]]],
) -> Iterator[tuple[float, SeatView, tuple[str, ...], tuple[str, ...]]]:
    for view, keys in turns:
        if view.turn:
            search = Search(view, whims(view))
            best = search.best()
            if (loss := best.worth - search.weigh(keys).worth) >= SMALLEST_LOSS:
                yield loss, view, keys, best.keys
