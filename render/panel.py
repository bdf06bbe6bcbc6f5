"""A player's private panel: their window, with whatever the turn asks of them lit."""

from render.canvas import Canvas
from render.diagrams import paint_diagram
from render.dice import ghost
from render.lettering import Face
from render.picture import Picture
from render.pieces import Box, paint_glowing_die, paint_pool, paint_track, paint_wheel, titled_plate
from render.secrets import hint_cells, secrets_text
from render.text import cells_text, counted, dice_text, die_text, signed, track_text, window_text
from render.theme import GOLD, INK, MUTED
from render.window import GREAT, Arch, arch_size
from rules.cells import Cells
from rules.events import Moved, Placed
from rules.modes import ROUNDS
from rules.options import Kind, Option
from rules.patterns import BLANK
from rules.views import SeatView

_WIDTH, _GAP, _STRIP = 820, 10, 88


def draw_panel(view: SeatView) -> Picture:
    table, (width, height) = view.table, arch_size(GREAT)
    on_track = [option.die for option in _options(view, Kind.TRACK_DIE)]
    with_track = table.setup.solo or bool(on_track)
    canvas = Canvas(_WIDTH, height + 2 * _GAP + (table.setup.wheels + with_track) * (_STRIP + _GAP))
    _paint_window(Arch(canvas, _GAP, _GAP, GREAT), view)

    left, room = width + 2 * _GAP + 2, _WIDTH - width - 3 * _GAP - 2
    _paint_hand(canvas, Box(left, _GAP, room, 124), view)
    _paint_private(canvas, Box(left, 124 + 2 * _GAP, room, 150), view)
    rest = Box(left, 274 + 3 * _GAP, room, height - 274 - 2 * _GAP)
    y = height + 2 * _GAP
    if table.setup.wheels:
        marked = view.turn.action.marked if view.turn and view.turn.action else ()
        paint_wheel(canvas, *rest.middle, min(rest.width, rest.height), view.wheel, marked)
        canvas.plate(_GAP, y, _WIDTH - 2 * _GAP, _STRIP)
        canvas.text("Pool", 76, y + _STRIP / 2, 30, GOLD, Face.TITLE)
        paint_pool(canvas, Box(140, y, _WIDTH - 170, _STRIP), table.pool, table.setup.pool_size, 72)
        y += _STRIP + _GAP
    else:
        if table.setup.solo:
            _paint_race(canvas, Box(left, rest.y + rest.height - 124, room, 124), view)
            rest = rest._replace(height=rest.height - 124 - _GAP)
        paint_pool(canvas, titled_plate(canvas, rest, "Pool"), table.pool, table.setup.pool_size, 72)
    if with_track:
        paint_track(
            canvas, Box(_GAP, y, _WIDTH - 2 * _GAP, _STRIP), table.track, table.round, offered=on_track
        )
    return canvas.picture("panel", _alt(view, with_track), quick=True)


def _paint_window(arch: Arch, view: SeatView) -> None:
    window, liftable = view.window, _cells(view, Kind.PLACED_DIE)
    if liftable:
        dimmed = [cell for cell in window.placed if cell not in liftable]
        arch.paint(window, view.seat, marked=liftable, dimmed=dimmed)
    else:
        arch.paint(window, view.seat, marked=_placed_this_turn(view), lit=_cells(view, Kind.CELL))
    if view.origin and view.held:
        arch.canvas.center(ghost(view.held, arch.cell), *arch.center(view.origin))
    hint_cells(arch, view.private)
    arch.label(
        "No pattern yet" if window.pattern == BLANK else window.pattern.name,
        None if view.table.setup.solo else view.tokens,
    )
    arch.badge(str(view.table.seats[view.seat].points))


def _paint_hand(canvas: Canvas, box: Box, view: SeatView) -> None:
    x, y = box.middle
    if view.held:
        canvas.plate(*box, edge=GOLD)
        paint_glowing_die(canvas, view.held, box.x + 68, y, 80)
        x += 58
        canvas.text("In hand", x, y - 20, 28, GOLD, Face.TITLE)
        canvas.text(f"from {view.origin}" if view.origin else die_text(view.held), x, y + 22, 30)
    else:
        canvas.plate(*box)
        title, status = _status(view)
        canvas.text(title, x, y - 20, 30, GOLD, Face.TITLE, width=box.width - 24)
        canvas.text(status, x, y + 24, 28, INK if view.decision else MUTED, width=box.width - 24)


def _status(view: SeatView) -> tuple[str, str]:
    if not view.table.round:
        return "Patterns", "Choose yours" if view.decision else "Others are choosing"
    status = "Your turn" if view.decision else "Game over" if view.table.mover is None else "Not your turn"
    return f"Round {view.table.round} of {ROUNDS}", status


def _paint_private(canvas: Canvas, box: Box, view: SeatView) -> None:
    several = len(view.private) > 1
    room = titled_plate(canvas, box, "Best of two" if several else view.private[0].name)
    step, y = room.width / len(view.private), room.middle[1]
    for n, objective in enumerate(view.private):
        x = room.x + (n + 0.5) * step
        paint_diagram(canvas, objective, x - step * 0.22, y, 22)
        canvas.text(
            f"+{objective.points(view.window)}",
            x + step * 0.25,
            y,
            34 if several else 46,
            width=round(step / 2),
        )


def _paint_race(canvas: Canvas, box: Box, view: SeatView) -> None:
    canvas.plate(*box)
    x, y = box.middle
    for title, number, side in (("Score", view.score.total, -1), ("Target", view.table.target, 1)):
        canvas.text(title, x + side * box.width * 0.23, y - 30, 26, GOLD, Face.TITLE)
        canvas.text(signed(number), x + side * box.width * 0.23, y + 20, 48)


def _options(view: SeatView, kind: Kind) -> tuple[Option, ...]:
    return view.decision.of(kind) if view.decision else ()


def _cells(view: SeatView, kind: Kind) -> Cells:
    return tuple(option.cell for option in _options(view, kind))


def _placed_this_turn(view: SeatView) -> Cells:
    moves = view.turn.moves if view.turn else ()
    cells = dict.fromkeys(move.cell for move in moves if isinstance(move, Placed | Moved))
    return tuple(cell for cell in cells if view.window[cell])


def _alt(view: SeatView, with_track: bool) -> str:
    table, parts = view.table, []
    if view.held:
        parts.append(
            f"In hand: {die_text(view.held)}{f', lifted from {view.origin}' if view.origin else ''}."
        )
    for lead, cells in (
        ("It fits", _cells(view, Kind.CELL)),
        ("You can lift", _cells(view, Kind.PLACED_DIE)),
        ("Placed this turn", _placed_this_turn(view)),
    ):
        if cells:
            parts.append(f"{lead}: {cells_text(cells)}.")
    parts += [
        f"Your window: {window_text(view.window)}",
        f"Pool: {dice_text(table.pool)}.",
        secrets_text(view),
    ]
    if table.setup.solo:
        parts.append(f"Score {view.score.total}, target {table.target}.")
    else:
        parts.append(f"{counted(view.tokens, 'token')}.")
    return " ".join([*parts, track_text(table.track)] if with_track else parts)
