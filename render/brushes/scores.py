"""The score card's grid, with a column for each player, and the score track."""

from collections.abc import Sequence

from render.brushes.canvas import Canvas
from render.brushes.dice import marker
from render.brushes.lettering import Face
from render.brushes.pieces import Box
from render.brushes.theme import GOLD, INK, LOSS, MARKERS, MUTED, PLATE, RULE, WHITE, mix
from render.names import initial
from render.score_grid import Row
from render.words.formats import (
    signed,
)
from rules.language import _

ROW, HEAD = 46, 84
TRACK = 118
_LABELS = 330


def grid_height(rows: int) -> int:
    return HEAD + rows * ROW + 22


def paint_score_grid(
    canvas: Canvas,
    x: int,
    y: int,
    width: int,
    names: Sequence[str],
    rows: Sequence[Row],
    winner: int | None = None,
    times: Sequence[str] = (),
) -> None:
    """Column `n` has seat `n`'s marker. The last row is the total, and thinking times go under it."""
    height = grid_height(len(rows) + bool(times))
    canvas.plate(x, y, width, height)
    step = min(240, (width - _LABELS - 10) // len(names))
    left = x + width - 10 - step * len(names)
    for n in range(0, len(rows) - 1, 2):
        canvas.fill(x + 2, y + HEAD + n * ROW, width - 4, ROW, mix(PLATE, WHITE, 0.045))
    if winner is not None:
        canvas.plate(
            left + winner * step, y + 6, step, height - 12, mix(GOLD, PLATE, 0.3), mix(PLATE, GOLD, 0.14)
        )
    canvas.fill(x + 18, y + HEAD + (len(rows) - 1) * ROW + 2, width - 36, 2, mix(GOLD, PLATE, 0.5))
    for seat, name in enumerate(names):
        middle = left + (seat + 0.5) * step
        canvas.center(marker(32, MARKERS[seat].rgb, initial(name)), middle, y + 27)
        canvas.text(name, middle, y + 62, 28, width=step - 10)
    for n, row in enumerate(rows):
        total = n == len(rows) - 1
        line = y + HEAD + (n + 0.5) * ROW + 9 * total
        color, face = (GOLD, Face.TITLE) if total else (INK, Face.PLAIN)
        canvas.text(row.label, x + 22, line, 34 if total else 28, color, face, "left", left - x - 28)
        for seat, value in enumerate(row.values):
            color = GOLD if total else MUTED if not value else LOSS if value < 0 else INK
            canvas.text(
                "–" if value is None else signed(value),
                left + (seat + 0.5) * step,
                line,
                42 if total else 32,
                color,
                width=step - 8,
            )
    if times:
        line = y + HEAD + (len(rows) + 0.5) * ROW + 14
        canvas.text(_("Thinking time"), x + 22, line, 28, MUTED, Face.PLAIN, "left", left - x - 28)
        for seat, time in enumerate(times):
            canvas.text(time, left + (seat + 0.5) * step, line, 28, MUTED, Face.PLAIN, width=step - 8)


def paint_score_track(
    canvas: Canvas, box: Box, names: Sequence[str], totals: Sequence[int], target: int | None = None
) -> None:
    """Each seat's marker at its total. Markers that would cover each other stack."""
    marks = [*totals, *([] if target is None else [target])]
    low, high = min(0, min(marks) // 10 * 10), max(50, max(marks) // 10 * 10 + 10)
    line = box.y + box.height - 40

    def at(points: int) -> int:
        return box.x + 30 + round((points - low) / (high - low) * (box.width - 60))

    canvas.fill(at(low), line, at(high) - at(low), 3, mix(GOLD, PLATE, 0.4))
    for points in range(low, high + 1):
        tall = 12 if points % 10 == 0 else 8 if points % 5 == 0 else 5
        canvas.fill(at(points) - 1, line + 3, 2, tall, mix(GOLD, PLATE, 0.4) if tall > 5 else RULE)
        if points % (10 if high - low <= 140 else 20) == 0:
            canvas.text(signed(points), at(points), line + 28, 22, MUTED)
    if target is not None:
        canvas.fill(at(target) - 2, line - 44, 4, 47, LOSS)
        # Translators: Marks the score to beat, on a scale of points.
        canvas.text(_("target"), at(target), line - 58, 22, LOSS)
    order = sorted(range(len(totals)), key=totals.__getitem__)
    levels: dict[int, int] = {}
    for seat in order:
        near = {level for other, level in levels.items() if at(totals[seat]) - at(totals[other]) < 32}
        levels[seat] = min(set(range(len(totals))) - near)
    rise = min(38, (box.height - 80) // max(1, *levels.values()))
    for seat, level in levels.items():
        canvas.fill(at(totals[seat]) - 1, line - 18 - level * rise, 2, 18 + level * rise, MARKERS[seat].rgb)
    for seat, level in sorted(levels.items(), key=lambda placed: -placed[1]):
        canvas.center(
            marker(40, MARKERS[seat].rgb, initial(names[seat])), at(totals[seat]), line - 20 - level * rise
        )
