"""The players' windows, laid out in rows."""

from render.brushes.canvas import Canvas
from render.brushes.theme import GOLD, INK
from render.brushes.window import GREAT, Arch, arch_size
from rules.views import PublicView

MARGIN = 16
FLOOR = 56  # below the great window, where its light falls


def paint_seat(arch: Arch, view: PublicView, seat: int, name: str) -> None:
    """A seat's window with its latest dice marked, its name, tokens and public points."""
    own = view.seats[seat]
    arch.paint(own.window, seat, marked=own.latest)
    playing = view.round and not view.setup.solo
    arch.label(name, own.tokens if playing else None, GOLD if seat == view.mover else INK)
    if view.round:
        arch.badge(str(own.points))
    elif own.ready:
        arch.jewel()
    else:
        arch.badge("?")


def gallery(players: int, top: int, bottom: int) -> list[Arch]:
    """Equal places for every window, on a new canvas with this much room above and below."""
    cell, across = {1: (GREAT, 1), 2: (68, 2), 3: (48, 3), 4: (56, 2)}.get(players, (48, 3))
    width, height = arch_size(cell)
    rows = -(-players // across)
    canvas = Canvas(max(720, across * (width + 24) + 24), top + rows * (height + FLOOR) + bottom)
    return [
        arch
        for row in range(rows)
        for arch in arcade(canvas, min(across, players - row * across), top + row * (height + FLOOR), cell)
    ]


def arcade(canvas: Canvas, count: int, y: int, cell: int, left: int = 0) -> list[Arch]:
    """A row of places, centered between `left` and the right edge."""
    width, room = arch_size(cell)[0], canvas.width - left
    step = min(width + 40, (room - MARGIN) // count)
    start = left + (room - step * (count - 1) - width) // 2
    return [Arch(canvas, start + n * step, y, cell) for n in range(count)]
