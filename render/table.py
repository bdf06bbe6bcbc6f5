"""The table as everyone sees it: the mover's great window, with the rivals' in a row above."""

from collections.abc import Sequence

from render.canvas import Canvas
from render.dice import marker
from render.lettering import Face
from render.names import Names, all_readable, initial
from render.picture import Picture
from render.pieces import Box, paint_pool, paint_track, titled_plate
from render.text import cells_text, counted, dice_text, track_text, window_text
from render.theme import GOLD, INK, MARKERS, MUTED
from render.window import GREAT, Arch, arch_size
from rules.modes import ROUNDS
from rules.views import PublicView

MARGIN = 16
FLOOR = 56  # below the great window, where its light falls


def draw_table(view: PublicView, names: Names) -> Picture:
    called = all_readable(names, len(view.seats))
    if view.mover is None:
        canvas = _at_rest(view, called)
    elif len(view.seats) <= 2:
        canvas = _side_by_side(view, view.mover, called)
    else:
        canvas = _with_arcade(view, view.mover, called)
    return canvas.picture("table", _table_alt(view, called), quick=True)


def draw_window(view: PublicView, seat: int, names: Names) -> Picture:
    name, window = all_readable(names, len(view.seats))[seat], view.seats[seat].window
    width, height = arch_size(GREAT)
    canvas = Canvas(width + 150, height + 170)
    arch = Arch(canvas, 75, 24, GREAT)
    arch.cast_light(window, 96)
    paint_seat(arch, view, seat, name)
    canvas.heading(
        window.pattern.name if view.round else "No pattern yet",
        canvas.width / 2,
        canvas.height - 36,
        30,
        width,
    )
    return canvas.picture("window", f"{_standing(view, seat, name)}. {_window_alt(view, seat)}")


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


def _side_by_side(view: PublicView, mover: int, names: Sequence[str]) -> Canvas:
    width, height = arch_size(GREAT)
    canvas = Canvas(880, height + FLOOR + 2 * MARGIN + 90)
    _great_window(Arch(canvas, MARGIN, MARGIN, GREAT), view, mover, names)
    left, top = width + 2 * MARGIN, MARGIN
    for seat in _rivals(view, mover):
        paint_seat(arcade(canvas, 1, top, 52, left - MARGIN)[0], view, seat, names[seat])
        top += arch_size(52)[1] + MARGIN
    pool = Box(left, top, canvas.width - left - MARGIN, height + FLOOR + MARGIN - top - 8)
    _paint_pool(canvas, pool, view, names)
    paint_track(
        canvas, Box(MARGIN, canvas.height - 100, canvas.width - 2 * MARGIN, 88), view.track, view.round
    )
    return canvas


def _with_arcade(view: PublicView, mover: int, names: Sequence[str]) -> Canvas:
    rivals = _rivals(view, mover)
    cell, across = {2: (48, 900), 3: (48, 900), 4: (40, 960)}.get(len(rivals), (32, 960))
    width, height = arch_size(GREAT)
    top = arch_size(cell)[1] + 2 * MARGIN
    canvas = Canvas(across, top + height + FLOOR)
    for seat, arch in zip(rivals, arcade(canvas, len(rivals), MARGIN - 4, cell), strict=True):
        paint_seat(arch, view, seat, names[seat])
    _great_window(Arch(canvas, MARGIN, top, GREAT), view, mover, names)
    left = width + 2 * MARGIN
    room = canvas.width - left - MARGIN
    tall = 2 * (room - 20) // 5 + 62
    track = Box(left, canvas.height - MARGIN - tall, room, tall)
    _paint_pool(canvas, Box(left, top, room, track.y - top - 12), view, names)
    inner = titled_plate(canvas, track, f"Round {view.round} of {ROUNDS}")
    paint_track(canvas, inner, view.track, view.round, rows=2)
    return canvas


def _at_rest(view: PublicView, names: Sequence[str]) -> Canvas:
    arches = gallery(len(view.seats), 80, 92 if view.round else 0)
    canvas = arches[0].canvas
    title = "The windows" if view.round else "Choosing patterns"
    canvas.heading(title, canvas.width / 2, 42, 40, canvas.width - 60)
    for seat, arch in enumerate(arches):
        arch.cast_light(view.seats[seat].window, FLOOR)
        paint_seat(arch, view, seat, names[seat])
    if view.round:
        paint_track(canvas, Box(MARGIN, canvas.height - 96, canvas.width - 2 * MARGIN, 84), view.track, 0)
    return canvas


def _great_window(arch: Arch, view: PublicView, seat: int, names: Sequence[str]) -> None:
    arch.cast_light(view.seats[seat].window, FLOOR)
    paint_seat(arch, view, seat, names[seat])


def _paint_pool(canvas: Canvas, box: Box, view: PublicView, names: Sequence[str]) -> None:
    """Below the dice, the markers of those who still pick from them, in order."""
    room = titled_plate(canvas, box, "Pool")
    paint_pool(canvas, room._replace(height=room.height - 38), view.pool, view.setup.pool_size)
    x, y = room.middle[0], room.y + room.height - 17
    if not view.upcoming:
        canvas.text("last pick of the round", x, y, 24, MUTED, Face.PLAIN)
        return
    step = min(34, (room.width - 62) // len(view.upcoming))
    x -= (len(view.upcoming) * step + 58) / 2
    canvas.text("then", x, y + 2, 24, MUTED, Face.PLAIN, "left")
    for number, seat in enumerate(view.upcoming):
        canvas.center(marker(32, MARKERS[seat].rgb, initial(names[seat])), x + 74 + number * step, y)


def _rivals(view: PublicView, mover: int) -> list[int]:
    return [(mover + step) % len(view.seats) for step in range(1, len(view.seats))]


def _table_alt(view: PublicView, names: Sequence[str]) -> str:
    if not view.round:
        waiting = ", ".join(name for name, seat in zip(names, view.seats, strict=True) if not seat.ready)
        return f"Empty windows. Still choosing a pattern: {waiting}."
    if view.mover is None:
        standings = "; ".join(_standing(view, seat, name) for seat, name in enumerate(names))
        return f"The windows after round {view.round}. {standings}."
    rivals = "".join(f" {_standing(view, seat, names[seat])}." for seat in _rivals(view, view.mover))
    return (
        f"Round {view.round} of {ROUNDS}. To move: {_standing(view, view.mover, names[view.mover])}. "
        f"Pool: {dice_text(view.pool)}. {_window_alt(view, view.mover)} {track_text(view.track)}{rivals}"
    )


def _standing(view: PublicView, seat: int, name: str) -> str:
    own = view.seats[seat]
    tokens = "" if view.setup.solo else f", {counted(own.tokens, 'token')}"
    return f"{name}, {counted(own.points, 'point')}{tokens}"


def _window_alt(view: PublicView, seat: int) -> str:
    own = view.seats[seat]
    latest = f" Latest: {cells_text(own.latest)}." if own.latest else ""
    return f"Window {own.window.pattern.name}: {window_text(own.window)}{latest}"
