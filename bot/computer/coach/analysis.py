"""Hints during a game, and a review after it. Both are `hard`'s judgment of one seat's view."""

from collections.abc import Iterator, Sequence

from bot.computer.coach.advice import ChoosePattern, Hint, Mistake, PlayedTurn
from bot.computer.coach.reasons import why, why_pattern
from bot.computer.coach.rehearsal import rehearse
from bot.computer.levels import Level
from bot.computer.players import plan, seeded_rng
from bot.computer.players.search import Search
from rules.options import Kind
from rules.views import SeatView

MISTAKES_SHOWN = 3
SMALLEST_LOSS = 0.5  # points; below this the net can't tell two moves apart


def hint(view: SeatView) -> Hint:
    """For a view that has a decision to make."""
    assert view.decision, "this seat has nothing to decide"
    keys = plan(Level.HARD, view)
    for option in view.decision.of(Kind.PATTERN):
        if option.key == keys[0]:
            return Hint(keys, (ChoosePattern(option.pattern.name),), why_pattern(view, option.pattern))
    move = rehearse(view, keys)
    return Hint(keys, move.instructions, why(view, move))


def review(turns: Sequence[PlayedTurn]) -> list[Mistake]:
    """The costliest turns, worst first."""
    mistakes = []
    for loss, view, keys, better_keys in sorted(_losses(turns), key=lambda one: -one[0])[:MISTAKES_SHOWN]:
        played, better = rehearse(view, keys), rehearse(view, better_keys)
        reason = why(view, better, instead_of=played)
        moves, windows = (
            (played.instructions, better.instructions),
            (played.before, played.after, better.after),
        )
        mistakes.append(Mistake(view.table.round, *moves, reason, loss, *windows))
    return mistakes


def _losses(
    turns: Sequence[PlayedTurn],
) -> Iterator[tuple[float, SeatView, tuple[str, ...], tuple[str, ...]]]:
    """Each turn that lost points: how many, its view, the keys played and the better keys."""
    for view, keys in turns:
        if view.turn:
            search = Search(view, seeded_rng(view))
            best = search.best()
            if (loss := best.worth - search.weigh(keys).worth) >= SMALLEST_LOSS:
                yield loss, view, keys, best.keys
