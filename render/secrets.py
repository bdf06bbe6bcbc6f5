"""What only one player may see: the private objective, the wheel and the patterns on offer."""

from collections.abc import Sequence

from render.brushes.canvas import Canvas
from render.brushes.cards import paint_pattern
from render.brushes.diagrams import paint_diagram
from render.brushes.lettering import Face
from render.brushes.pieces import Box, paint_wheel, titled_plate
from render.brushes.seats import MARGIN, arcade
from render.brushes.theme import INK, MUTED
from render.brushes.window import Arch, arch_size
from render.picture import Picture
from render.words.formats import (
    sentence,
    series,
)
from render.words.text import (
    pattern_text,
    pattern_title,
    secrets_text,
    titled,
)
from rules.language import _
from rules.objectives import CellSum, Objective
from rules.patterns import BLANK, Pattern
from rules.views import SeatView

_TALL = 400  # the height of a secret's plate


def draw_secrets(view: SeatView) -> Picture:
    pattern, setup = view.window.pattern, view.table.setup
    chosen = pattern != BLANK
    if setup.wheels:  # the wheel is consulted every turn, so it gets the most room
        canvas = Canvas(900, 690)
        _paint_secret(canvas, Box(MARGIN, MARGIN, 290, 330 if chosen else 658), view.private[0])
        _paint_wheel(canvas, Box(290 + 2 * MARGIN, MARGIN, 562, 658), view)
        arch = Arch(canvas, 28, 358, 48)
    else:
        across = arch_size(56)[0] + MARGIN if chosen else 0
        canvas = Canvas(across + (660 if setup.solo else 480), _TALL + 2 * MARGIN)
        _paint_secrets(canvas, Box(MARGIN + across, MARGIN, canvas.width - across - 2 * MARGIN, _TALL), view)
        arch = Arch(canvas, MARGIN, MARGIN, 56)
    told = [secrets_text(view)]
    if chosen:
        tokens = None if setup.solo else view.tokens
        paint_pattern(arch, pattern, view.seat, tokens)
        arch.gild(view.private)
        # Translators: {pattern} is its name, its tokens, and then sentences that list its cells.
        told.append(_("Your pattern is {pattern}").format(pattern=pattern_text(pattern, tokens)))
    return canvas.picture("secrets", " ".join(told))


def draw_patterns(view: SeatView, patterns: Sequence[Pattern]) -> Picture:
    across = 3 if len(patterns) > 4 else 2
    cell, tall = (52, 330) if across == 3 else (56, 0)
    width, height = arch_size(cell)
    rows = [patterns[start : start + across] for start in range(0, len(patterns), across)]
    solo, windows = view.table.setup.solo, len(rows) * (height + MARGIN)
    if across == 3:
        canvas = Canvas(3 * (width + MARGIN) + MARGIN, 76 + windows + tall + MARGIN)
        left = 0
        _paint_secrets(canvas, Box(MARGIN, 76 + windows, canvas.width - 2 * MARGIN, tall), view)
    else:
        left = 310
        canvas = Canvas(left + 2 * (width + MARGIN) + MARGIN, 76 + 2 * (height + MARGIN))
        _paint_secrets(canvas, Box(MARGIN, 76, left - MARGIN, 2 * height + MARGIN), view)
    canvas.heading(_("Choose your window"), canvas.width / 2, 40, 40, canvas.width - 60)
    for number, row in enumerate(rows):
        arches = arcade(canvas, len(row), 76 + number * (height + MARGIN), cell, left)
        for arch, pattern in zip(arches, row, strict=True):
            paint_pattern(arch, pattern, view.seat, None if solo else pattern.tokens)
            arch.gild(view.private)
    told = [_("Patterns, with what each cell needs."), *(_brief(pattern, solo) for pattern in patterns)]
    return canvas.picture("patterns", " ".join([*told, secrets_text(view)]))


def _paint_secrets(canvas: Canvas, box: Box, view: SeatView) -> None:
    """A plate for each secret, in a row or in a column as the box's shape asks."""
    count = len(view.private) + view.table.setup.wheels
    if box.width > box.height:
        step = (box.width + MARGIN) // count
        boxes = [Box(box.x + n * step, box.y, step - MARGIN, box.height) for n in range(count)]
    else:
        step = min(_TALL + 40, (box.height + MARGIN) // count)
        top = box.y + (box.height + MARGIN - count * step) // 2
        boxes = [Box(box.x, top + n * step, box.width, step - MARGIN) for n in range(count)]
    for objective, plate in zip(view.private, boxes, strict=False):
        _paint_secret(canvas, plate, objective)
    if view.table.setup.wheels:
        _paint_wheel(canvas, boxes[-1], view)


def _paint_secret(canvas: Canvas, box: Box, objective: Objective) -> None:
    room = titled_plate(canvas, box, _("Your secret"))
    x, y = room.middle
    unit = min(room.width // 6, (room.height - 120) // 4)
    paint_diagram(canvas, objective, x, y - 55, unit)
    below = y - 55 + 2 * unit
    canvas.text(_(objective.name), x, below + 28, 30, INK, Face.TITLE, width=room.width - 12)
    if isinstance(objective.rule, CellSum):
        # Translators: Two short lines under a private objective's diagram.
        advice = _("Add up your dice\non the gold cells")
    else:
        # Translators: Two short lines under a private objective's diagram.
        advice = _("Add up your dice\nof this color")
    for line, text in enumerate(advice.splitlines()):
        canvas.text(text, x, below + 66 + 30 * line, 24, MUTED, Face.PLAIN)


def _paint_wheel(canvas: Canvas, box: Box, view: SeatView) -> None:
    room = titled_plate(canvas, box, _("Your wheel"))
    paint_wheel(canvas, *room.middle, min(room.width, room.height), view.wheel)


def _brief(pattern: Pattern, solo: bool) -> str:
    """Six patterns must fit one alt text, so this is shorter than `pattern_text`."""
    rows = series(
        # Translators: A row of a pattern, such as "row A R - 3 - B".
        _("row {row} {cells}").format(row=letter, cells=" ".join(row).replace(".", "-"))
        for letter, row in zip("ABCD", pattern.rows.split(), strict=True)
    )
    return sentence(titled(pattern_title(pattern, None if solo else pattern.tokens), rows))
