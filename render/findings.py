"""What a window from a real table scores, and what is wrong with it, in words. Needs no Pillow."""

from collections.abc import Callable

from render.text import cells_text, counted
from rules.dice import Color
from rules.mistakes import Inspection
from rules.scoring import Score


def score_rows(found: Inspection) -> list[tuple[str, list[int]]]:
    """Each label with its points as typed and, if dice must go, its points after that."""
    scores = [found.score, found.mended_score] if found.removed else [found.score]
    private = found.score.private_objective

    def row(label: str, points: Callable[[Score], int]) -> tuple[str, list[int]]:
        return label, [points(score) for score in scores]

    return [
        row("Favor tokens", lambda score: score.tokens),
        *([row(private.name, lambda score: score.private)] if private else []),
        *((card.name, [score.public[n] for score in scores]) for n, card in enumerate(found.public)),
        row("Empty cells", lambda score: score.empty),
        row("Total", lambda score: score.total),
    ]


def findings(found: Inspection) -> list[str]:
    """A sentence or two for each kind of fault; nothing for a sound window."""
    dice, lines = found.window.placed, []
    if found.conflicts:
        pairs = ", ".join(
            f"{a} and {b} (both {dice[a].color.word if dice[a].color is dice[b].color else dice[a].value})"
            for a, b in found.conflicts
        )
        count = "1 die" if len(found.removed) == 1 else f"{len(found.removed)} dice"
        advice = f"Removing {count} makes it legal."
        if found.public or found.score.private_objective:
            advice += f" The best choice is {cells_text(found.removed)}, which leaves"
            advice += f" {counted(found.mended_score.total, 'point')}."
        else:
            advice += f" One choice is {cells_text(found.removed)}; name the objectives to get the best."
        lines += [f"Equal side neighbors: {pairs}.", advice]
    if found.off_pattern:
        printed = [mark.word if isinstance(mark, Color) else mark for mark in found.window.pattern.printed]
        cells = ", ".join(f"{dice[cell]} on {cell} (printed {printed[cell]})" for cell in found.off_pattern)
        lines.append(f"Off the pattern: {cells}. A tool can do that, so no points are taken.")
    return lines
