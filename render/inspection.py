"""A window from a real table, with its mistakes marked and its score card."""

from render.brushes.canvas import Canvas
from render.brushes.dice import bead, outline
from render.brushes.lettering import Face, wrap
from render.brushes.nameplates import paint_sill_plate
from render.brushes.theme import GOLD, INK, LEAD, LOSS, MUTED, PLATE, RGB, WHITE, mix, points_color
from render.brushes.window import Arch, arch_size
from render.names import pattern_name
from render.picture import Picture
from render.words.formats import sentence, series, signed
from render.words.score_rows import score_rows
from render.words.text import cells_text, figure_text, points_text, window_text
from rules.language import _, ngettext
from rules.mistakes import Inspection

_MARGIN, _CELL, _CARD, _NOTE = 14, 68, 460, 66


def draw_inspection(found: Inspection) -> Picture:
    width, height = arch_size(_CELL)
    notes = _notes(found)
    bottom = _MARGIN + max(height + 40, 84 + 72 * len(score_rows(found)))
    canvas = Canvas(width + _CARD + 3 * _MARGIN, bottom + _NOTE * len(notes) + _MARGIN)
    arch = Arch(canvas, _MARGIN, (bottom - height - 20) // 2, _CELL)
    arch.cast_light(found.mended, 50)
    arch.paint(found.window, dimmed=found.removed)
    pattern = found.window.pattern
    paint_sill_plate(
        arch, [pattern_name(pattern) if any(pattern.printed) else points_text(found.mended_score.total)]
    )
    arch.jewel()
    _paint_mistakes(arch, found)

    _paint_card(canvas, width + 2 * _MARGIN, bottom - _MARGIN, found)
    for n, (sign, color, words) in enumerate(notes):
        top, inner = bottom + _NOTE * n + 8, canvas.width - 2 * _MARGIN
        canvas.plate(_MARGIN, top, inner, _NOTE - 8, mix(color, PLATE, 0.5))
        _paint_sign(canvas, sign, color, _MARGIN + 34, top + 29)
        canvas.text(words, _MARGIN + 66, top + 29, 34, INK, Face.PLAIN, "left", inner - 80)
    told = [
        sentence(series(_row_text(*row) for row in score_rows(found))),
        *(sentence(words) for _sign, _color, words in notes),
        _("Window: {cells}").format(cells=window_text(found.window)),
    ]
    return canvas.picture("score", " ".join(told))


def _row_text(label: str, values: list[int]) -> str:
    if len(values) == 1:
        return figure_text(label, values[0])
    # Translators: A line of a score card, with its points as typed and with the mistakes removed.
    return _("{label} {typed} then {legal}").format(label=label, typed=values[0], legal=values[1])


def _paint_mistakes(arch: Arch, found: Inspection) -> None:
    canvas = arch.canvas
    for cell in {cell for pair in found.conflicts for cell in pair}:
        canvas.center(outline(_CELL, LOSS), *arch.center(cell))
    for cell in found.removed:
        canvas.text("×", *arch.center(cell), 90, WHITE, Face.PLAIN)
    for first, second in found.conflicts:
        (x1, y1), (x2, y2) = arch.center(first), arch.center(second)
        _paint_sign(canvas, "!", LOSS, (x1 + x2) / 2, (y1 + y2) / 2, 30)
    for cell in found.off_pattern:
        x, y = arch.center(cell)
        _paint_sign(canvas, "?", WHITE, x, y - _CELL * 0.4, 28)  # No die has a pip there.


def _paint_sign(canvas: Canvas, sign: str, color: RGB, x: float, y: float, size: int = 40) -> None:
    canvas.center(bead(size, color), x, y)
    canvas.text(sign, x, y, round(size * 0.75), LEAD, Face.HEAVY)


def _notes(found: Inspection) -> list[tuple[str, RGB, str]]:
    notes = []
    pairs, astray = len(found.conflicts), len(found.off_pattern)
    if pairs:
        words = ngettext("{count} pair of equal neighbors", "{count} pairs of equal neighbors", pairs)
        notes.append(("!", LOSS, words.format(count=pairs)))
    if found.removed:
        notes.append(("×", LOSS, _("Remove {cells}").format(cells=cells_text(found.removed))))
    if astray:
        # Translators: So many dice break the pattern, which a tool may have allowed.
        words = ngettext(
            "{count} die is off the pattern: a tool?", "{count} dice are off the pattern: a tool?", astray
        )
        notes.append(("?", WHITE, words.format(count=astray)))
    return notes


def _paint_card(canvas: Canvas, left: int, height: int, found: Inspection) -> None:
    rows = score_rows(found)
    right = left + _CARD - 56
    canvas.plate(left, _MARGIN, _CARD, height)
    if found.removed:
        # Translators: The heads of two narrow columns: points as typed, and with the mistakes removed.
        for words, x in ((_("typed"), right - 92), (_("legal"), right)):
            canvas.text(words, x, _MARGIN + 38, 28, MUTED)
        canvas.text(_("Points"), left + 20, _MARGIN + 38, 36, GOLD, Face.TITLE, "left")
    else:
        canvas.heading(_("Points"), left + _CARD / 2, _MARGIN + 40, 38, _CARD - 40)
    step = (height - 84) // len(rows)
    for n, (label, values) in enumerate(rows):
        top = _MARGIN + 74 + n * step
        y = top + step / 2
        if n == len(rows) - 1:
            y, size, color = y + 4, 52, GOLD
            canvas.fill(left + 18, top, _CARD - 36, 2, mix(GOLD, PLATE, 0.5))
            canvas.text(label, left + 20, y, 40, GOLD, Face.TITLE, "left")
        else:
            size, color = 38, points_color(values[-1])
            if n % 2 == 0:
                canvas.fill(left + 2, top, _CARD - 4, step, mix(PLATE, WHITE, 0.045))
            room = _CARD - 30 - 88 * len(values)
            canvas.lines(wrap(label, 30, room), left + 20, y, 31, 30, INK, Face.PLAIN, room, "left")
        for back, value in enumerate(reversed(values)):
            canvas.text(signed(value), right - 92 * back, y, size, MUTED if back else color, width=88)
