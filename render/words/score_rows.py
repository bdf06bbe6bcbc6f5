"""What a window from a real table scores, row by row."""

from collections.abc import Callable

from rules.language import _
from rules.mistakes import Inspection
from rules.scoring import Score


def score_rows(found: Inspection) -> list[tuple[str, list[int]]]:
    """Return each label with its points as typed and, if dice must go, its points after that."""
    scores = [found.score, found.mended_score] if found.removed else [found.score]
    private = found.score.private_objective

    def row(label: str, points: Callable[[Score], int]) -> tuple[str, list[int]]:
        return label, [points(score) for score in scores]

    return [
        row(_("Favor tokens"), lambda score: score.tokens),
        *([row(_(private.name), lambda score: score.private)] if private else []),
        *((_(card.name), [score.public[n] for score in scores]) for n, card in enumerate(found.public)),
        row(_("Empty cells"), lambda score: score.empty),
        row(_("Total"), lambda score: score.total),
    ]
