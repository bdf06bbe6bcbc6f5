"""A player's private panel: their window, with the cells or dice that they can choose lit."""

from collections.abc import Sequence

from render.brushes.canvas import Canvas
from render.brushes.diagrams import paint_diagram
from render.brushes.dice import ghost
from render.brushes.lettering import Face
from render.brushes.pieces import Box, paint_glowing_die, paint_pool, paint_track, paint_wheel, titled_plate
from render.brushes.theme import GOLD, INK, MUTED
from render.brushes.window import GREAT, Arch, arch_size
from render.picture import Picture
from render.words.formats import sentence, signed
from render.words.text import (
    cells_text,
    die_text,
    pool_text,
    round_text,
    secrets_text,
    tokens_text,
    track_text,
    window_text,
)
from rules.cells import Cell, Cells
from rules.dice import Die
from rules.events import Moved, Placed
from rules.language import _
from rules.options import Kind, Option
from rules.patterns import BLANK
from rules.views import SeatView

_WIDTH, _GAP, _STRIP = 820, 10, 88


def draw_panel(
    view: SeatView,
    *,
    trying: Die | None = None,
    queued: Sequence[tuple[Die, Cell]] = (),
    hinted: Cell | None = None,
) -> Picture:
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
        canvas.text(_("Pool"), 76, y + _STRIP / 2, 30, GOLD, Face.TITLE)
        paint_pool(canvas, Box(140, y, _WIDTH - 170, _STRIP), table.pool, table.setup.pool_size, 72)
        y += _STRIP + _GAP
    else:
        if table.setup.solo:
            _paint_target(canvas, Box(left, rest.y + rest.height - 124, room, 124), view)
            rest = rest._replace(height=rest.height - 124 - _GAP)
        paint_pool(canvas, titled_plate(canvas, rest, _("Pool")), table.pool, table.setup.pool_size, 72)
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
    arch.gild(view.private)
    arch.label(
        _("No pattern yet") if window.pattern == BLANK else _(window.pattern.name),
        None if view.table.setup.solo else view.tokens,
    )
    arch.badge(str(view.table.seats[view.seat].points))


def _paint_hand(canvas: Canvas, box: Box, view: SeatView) -> None:
    x, y = box.middle
    if view.held:
        canvas.plate(*box, edge=GOLD)
        paint_glowing_die(canvas, view.held, box.x + 68, y, 80)
        x += 58
        canvas.text(_("In hand"), x, y - 20, 28, GOLD, Face.TITLE)
        # Translators: Under "In hand": the cell that the die was lifted from.
        caption = _("from {cell}").format(cell=view.origin) if view.origin else die_text(view.held)
        canvas.text(caption, x, y + 22, 30)
    else:
        canvas.plate(*box)
        title, status = _status(view)
        canvas.text(title, x, y - 20, 30, GOLD, Face.TITLE, width=box.width - 24)
        canvas.text(status, x, y + 24, 28, INK if view.decision else MUTED, width=box.width - 24)


def _status(view: SeatView) -> tuple[str, str]:
    if not view.table.round:
        # Translators: A title, and what stands under it while patterns are being chosen.
        return _("Patterns"), _("Choose yours") if view.decision else _("Others are choosing")
    status = (
        _("Your turn")
        if view.decision
        else _("Game over")
        if view.table.mover is None
        else _("Not your turn")
    )
    return round_text(view.table.round), status


def _paint_private(canvas: Canvas, box: Box, view: SeatView) -> None:
    several = len(view.private) > 1
    # Translators: Above two private objectives, of which the better one counts.
    room = titled_plate(canvas, box, _("Best of two") if several else _(view.private[0].name))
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


def _paint_target(canvas: Canvas, box: Box, view: SeatView) -> None:
    canvas.plate(*box)
    x, y = box.middle
    for title, number, side in ((_("Score"), view.score.total, -1), (_("Target"), view.table.target, 1)):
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
    table, told = view.table, []
    if view.held and view.origin:
        told.append(
            _("In hand: {die}, lifted from {cell}.").format(die=die_text(view.held), cell=view.origin)
        )
    elif view.held:
        told.append(_("In hand: {die}.").format(die=die_text(view.held)))
    for message, cells in (
        # Translators: The cells where the die in hand may be placed.
        (_("It fits: {cells}."), _cells(view, Kind.CELL)),
        (_("You can lift: {cells}."), _cells(view, Kind.PLACED_DIE)),
        (_("Placed this turn: {cells}."), _placed_this_turn(view)),
    ):
        if cells:
            told.append(message.format(cells=cells_text(cells)))
    told += [
        _("Your window: {cells}").format(cells=window_text(view.window)),
        pool_text(table.pool),
        secrets_text(view),
    ]
    if table.setup.solo:
        told.append(_("Score {score}, target {target}.").format(score=view.score.total, target=table.target))
    else:
        told.append(sentence(tokens_text(view.tokens)))
    if with_track:
        told.append(track_text(table.track))
    return " ".join(told)
