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
from render.theme import INK
from render.window import Arch, arch_size
from rules.objectives import CellSum, Objective
from rules.patterns import BLANK, Pattern
from rules.views import SeatView

_TALL = 400  # a plate in the DM


def draw_secrets(view: SeatView) -> Picture:
    pattern, solo = view.window.pattern, view.table.setup.solo
    chosen = pattern != BLANK
    plates = len(view.private) + view.table.setup.wheels
    cell = 48 if plates > 1 else 56
    across = arch_size(cell)[0] + MARGIN if chosen else 0
    canvas = Canvas(across + plates * (340 if plates > 1 else 480) + MARGIN, _TALL + 2 * MARGIN)
    _paint_secrets(canvas, Box(MARGIN + across, MARGIN, canvas.width - across - 2 * MARGIN, _TALL), view)
    if chosen:
        arch = Arch(canvas, MARGIN, MARGIN + (_TALL - arch_size(cell)[1]) // 2, cell)
        paint_pattern(arch, pattern, view.seat, not solo)
        hint_cells(arch, view.private)
    alt = secrets_text(view) + (f" Your pattern is {pattern_text(pattern, not solo)}" if chosen else "")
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
            paint_pattern(arch, pattern, view.seat, not solo)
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
        room = titled_plate(canvas, plate, "Your secret")
        x, foot = room.middle[0], room.y + room.height
        unit = min(room.width // 6, (room.height - 120) // 4)
        paint_diagram(canvas, objective, x, room.y + (room.height - 110) / 2, unit)
        canvas.text(objective.name, x, foot - 88, 30, INK, Face.TITLE, width=room.width)
        where = "on the gold cells" if isinstance(objective.rule, CellSum) else "of this color"
        canvas.paragraph(f"Add up your dice {where}", x, foot - 50, 24, min(room.width, 220))
    if view.table.setup.wheels:
        room = titled_plate(canvas, boxes[-1], "Your wheel")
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
