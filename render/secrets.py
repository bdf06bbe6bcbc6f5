"""What only one player may see: the private objective, the wheel and the patterns on offer."""

from collections.abc import Sequence

from render.canvas import Canvas
from render.cards import paint_pattern, pattern_text
from render.diagrams import paint_diagram
from render.dice import gilt_corner, lead_width
from render.lettering import Face
from render.picture import Picture
from render.pieces import Box, paint_wheel, titled_plate
from render.table import MARGIN, arcade
from render.text import counted, dice_text, objective_text
from render.theme import INK, MUTED
from render.window import Arch, arch_size
from rules.objectives import CellSum, Objective
from rules.patterns import BLANK, Pattern
from rules.views import SeatView

_TALL = 400  # a plate in the DM


def draw_secrets(view: SeatView) -> Picture:
    pattern, setup = view.window.pattern, view.table.setup
    chosen = pattern != BLANK
    if setup.wheels:  # the wheel is what its owner comes back to, so it gets the room
        canvas = Canvas(900, 690)
        _paint_secret(canvas, Box(MARGIN, MARGIN, 290, 330 if chosen else 658), view.private[0])
        _paint_wheel(canvas, Box(290 + 2 * MARGIN, MARGIN, 562, 658), view)
        arch = Arch(canvas, 28, 358, 48)
    else:
        across = arch_size(56)[0] + MARGIN if chosen else 0
        canvas = Canvas(across + (660 if setup.solo else 480), _TALL + 2 * MARGIN)
        _paint_secrets(canvas, Box(MARGIN + across, MARGIN, canvas.width - across - 2 * MARGIN, _TALL), view)
        arch = Arch(canvas, MARGIN, MARGIN, 56)
    alt = secrets_text(view)
    if chosen:
        tokens = None if setup.solo else view.tokens
        paint_pattern(arch, pattern, view.seat, tokens)
        hint_cells(arch, view.private)
        alt += f" Your pattern is {pattern_text(pattern, tokens)}"
    return canvas.picture("secrets", alt)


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
    canvas.heading("Choose your window", canvas.width / 2, 40, 40, canvas.width - 60)
    for number, row in enumerate(rows):
        arches = arcade(canvas, len(row), 76 + number * (height + MARGIN), cell, left)
        for arch, pattern in zip(arches, row, strict=True):
            paint_pattern(arch, pattern, view.seat, None if solo else pattern.tokens)
            hint_cells(arch, view.private)
    listed = " ".join(_brief(pattern, solo) for pattern in patterns)
    return canvas.picture("patterns", f"Patterns, with what each cell needs. {listed} {secrets_text(view)}")


def hint_cells(arch: Arch, private: Sequence[Objective]) -> None:
    """Gilds a corner of each cell that a position objective counts."""
    inset = arch.cell / 2 - lead_width(arch.cell)
    for objective in private:
        for cell in objective.rule.cells if isinstance(objective.rule, CellSum) else ():
            x, y = arch.center(cell)
            arch.canvas.paste(gilt_corner(arch.cell), x - inset, y - inset)


def secrets_text(view: SeatView) -> str:
    wheel = f" Your wheel: {dice_text(view.wheel)}." if view.table.setup.wheels else ""
    lead = "Private objectives, the better counts" if len(view.private) > 1 else "Private objective"
    return f"{lead}. {'; '.join(map(objective_text, view.private))}.{wheel}"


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
    room = titled_plate(canvas, box, "Your secret")
    x, y = room.middle
    unit = min(room.width // 6, (room.height - 120) // 4)
    paint_diagram(canvas, objective, x, y - 55, unit)
    below = y - 55 + 2 * unit
    canvas.text(objective.name, x, below + 28, 30, INK, Face.TITLE, width=room.width - 12)
    where = "on the gold cells" if isinstance(objective.rule, CellSum) else "of this color"
    for line, text in enumerate(("Add up your dice", where)):
        canvas.text(text, x, below + 66 + 30 * line, 24, MUTED, Face.PLAIN)


def _paint_wheel(canvas: Canvas, box: Box, view: SeatView) -> None:
    room = titled_plate(canvas, box, "Your wheel")
    paint_wheel(canvas, *room.middle, min(room.width, room.height), view.wheel)


def _brief(pattern: Pattern, solo: bool) -> str:
    """Six patterns must fit one alt text, so this is shorter than `pattern_text`."""
    rows = (" ".join(row).replace(".", "-") for row in pattern.rows.split())
    worth = "" if solo else f", {counted(pattern.tokens, 'token')}"
    return (
        f"{pattern.name}{worth}: "
        + ", ".join(f"row {n} {row}" for n, row in zip("ABCD", rows, strict=True))
        + "."
    )
