"""A window from a real table, with its mistakes marked and its score card."""

from render.canvas import Canvas
from render.dice import bead, outline
from render.findings import score_rows
from render.lettering import Face
from render.picture import Picture
from render.text import cells_text, counted, signed, window_text
from render.theme import GOLD, INK, LEAD, LOSS, MUTED, PLATE, RGB, WHITE, mix
from render.window import GREAT, Arch, arch_size
from rules.mistakes import Inspection

_MARGIN, _FLOOR, _CARD = 16, 96, 470


def draw_inspection(found: Inspection) -> Picture:
    width, height = arch_size(GREAT)
    canvas = Canvas(width + _CARD + 3 * _MARGIN + 20, height + _FLOOR + _MARGIN)
    arch = Arch(canvas, _MARGIN + 20, _MARGIN, GREAT)
    arch.cast_light(found.mended, _FLOOR)
    arch.paint(found.window, dimmed=found.removed)
    pattern = found.window.pattern
    arch.label(pattern.name if any(pattern.printed) else counted(found.mended_score.total, "point"))
    arch.badge(signed(found.mended_score.total))
    _paint_mistakes(arch, found)

    left, notes = canvas.width - _CARD - _MARGIN, _notes(found)
    bottom = canvas.height - _MARGIN - 66 * len(notes)
    _paint_card(canvas, left, bottom - _MARGIN, found)
    for n, (sign, color, words) in enumerate(notes):
        canvas.plate(left, bottom + 66 * n + 8, _CARD, 58, mix(color, PLATE, 0.5))
        _paint_sign(canvas, sign, color, left + 34, bottom + 66 * n + 37)
        canvas.text(words, left + 66, bottom + 66 * n + 37, 30, INK, Face.PLAIN, "left", _CARD - 80)
    points = ", ".join(f"{label} {' then '.join(map(str, values))}" for label, values in score_rows(found))
    faults = "".join(f" {words}." for _, _, words in notes)
    return canvas.picture("score", f"{points}.{faults} Window: {window_text(found.window)}")


def _paint_mistakes(arch: Arch, found: Inspection) -> None:
    canvas = arch.canvas
    for cell in {cell for pair in found.conflicts for cell in pair}:
        canvas.center(outline(GREAT, LOSS), *arch.center(cell))
    for cell in found.removed:
        canvas.text("×", *arch.center(cell), 110, WHITE, Face.PLAIN)
    for first, second in found.conflicts:
        (x1, y1), (x2, y2) = arch.center(first), arch.center(second)
        _paint_sign(canvas, "!", LOSS, (x1 + x2) / 2, (y1 + y2) / 2, 30)
    for cell in found.off_pattern:
        x, y = arch.center(cell)
        _paint_sign(canvas, "?", WHITE, x, y - GREAT * 0.4, 28)  # where no die has a pip


def _paint_sign(canvas: Canvas, sign: str, color: RGB, x: float, y: float, size: int = 40) -> None:
    canvas.center(bead(size, color), x, y)
    canvas.text(sign, x, y, round(size * 0.75), LEAD, Face.HEAVY)


def _notes(found: Inspection) -> list[tuple[str, RGB, str]]:
    notes = [
        (found.conflicts, "!", LOSS, f"{counted(len(found.conflicts), 'pair')} of equal neighbors"),
        (found.removed, "×", LOSS, f"Remove {cells_text(found.removed)}"),
        (found.off_pattern, "?", WHITE, f"{len(found.off_pattern)} off the pattern: a tool?"),
    ]
    return [(sign, color, words) for cells, sign, color, words in notes if cells]


def _paint_card(canvas: Canvas, left: int, height: int, found: Inspection) -> None:
    rows, right = score_rows(found), left + _CARD - 56
    canvas.plate(left, _MARGIN, _CARD, height)
    if found.removed:
        for words, x in (("typed", right - 92), ("legal", right)):
            canvas.text(words, x, _MARGIN + 38, 27, MUTED)
        canvas.text("Score", left + 20, _MARGIN + 38, 36, GOLD, Face.TITLE, "left")
    else:
        canvas.heading("Score", left + _CARD / 2, _MARGIN + 40, 38, _CARD - 40)
    step = (height - 84) // len(rows)
    for n, (label, values) in enumerate(rows):
        top, total = _MARGIN + 74 + n * step, n == len(rows) - 1
        y, room = top + step / 2, _CARD - 30 - 88 * len(values)
        if total:
            canvas.fill(left + 18, top, _CARD - 36, 2, mix(GOLD, PLATE, 0.5))
            canvas.text(label, left + 20, y + 4, 40, GOLD, Face.TITLE, "left")
        else:
            if n % 2 == 0:
                canvas.fill(left + 2, top, _CARD - 4, step, mix(PLATE, WHITE, 0.045))
            canvas.text(label, left + 20, y, 32, INK, Face.PLAIN, "left", room)
        for back, value in enumerate(reversed(values)):
            color = MUTED if back else GOLD if total else LOSS if value < 0 else INK
            canvas.text(signed(value), right - 92 * back, y + 4 * total, 52 if total else 38, color, width=88)
