"""Words on a window's sill, large enough for a phone however small the window is."""

from collections.abc import Sequence

from render.brushes.canvas import Canvas
from render.brushes.lettering import Face, PersonName, shortened, two_lines
from render.brushes.stonework import measures
from render.brushes.theme import INK, PLATE, RGB, RULE, mix
from render.brushes.window import Arch

LINE = 34
_SIZE, _SMALLEST, _PADDING = 30, 28, 4


def glass_height(cell: int) -> int:
    """Return the height of an arch without its sill, which a nameplate covers."""
    return measures(cell).height - measures(cell).sill


def nameplate_height(lines: int) -> int:
    return lines * LINE + 22


def name_lines(name: PersonName, width: int) -> list[str]:
    """Return the name on one line or two, for a plate of this width."""
    room = width - 2 * _PADDING
    others = [two_lines(other, _SMALLEST, room, Face.BOLD) for other in name.others]
    first, *second = two_lines(name, _SMALLEST, room, Face.BOLD)
    # A name is told from another by its second line, and by its first only where the second lines are alike.
    lines = [PersonName(first, name.number, [other[0] for other in others if other[1:] == second])]
    for line in second:
        beside = [each for other in others for each in other[1:] if each != line]
        lines.append(PersonName(line, name.number, beside))
    return [shortened(line, _SMALLEST, room) for line in lines]


def paint_nameplate(
    canvas: Canvas,
    middle: float,
    top: int,
    size: tuple[int, int],
    lines: Sequence[str],
    color: RGB = INK,
    edge: RGB = RULE,
) -> None:
    width, height = size
    canvas.plate(round(middle - width / 2), top, width, height, edge, mix(PLATE, edge, 0.14))
    canvas.lines(lines, middle, top + height / 2, LINE, _SIZE, color, Face.BOLD, width - 2 * _PADDING)


def paint_sill_plate(arch: Arch, lines: Sequence[str], color: RGB = INK) -> None:
    """Paint a nameplate as wide as the arch, in place of its sill."""
    m = measures(arch.cell)
    size = (m.width, max(m.sill, nameplate_height(len(lines))))
    paint_nameplate(arch.canvas, arch.x + m.width / 2, arch.y + glass_height(arch.cell), size, lines, color)
