"""The table as everyone sees it: the mover's great window, with the rivals' in a row above."""

from collections.abc import Sequence

from render.brushes.canvas import Canvas
from render.brushes.dice import marker
from render.brushes.lettering import Face
from render.brushes.pieces import Box, paint_pool, paint_track, titled_plate
from render.brushes.seats import FLOOR, MARGIN, arcade, gallery, paint_seat
from render.brushes.theme import MARKERS, MUTED
from render.brushes.window import GREAT, Arch, arch_size
from render.names import Names, all_readable, initial
from render.picture import Picture
from render.words.formats import (
    clauses,
    sentence,
    series,
)
from render.words.text import (
    cells_text,
    points_text,
    pool_text,
    round_text,
    tokens_text,
    track_text,
    window_text,
)
from rules.language import _
from rules.views import PublicView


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
        _(window.pattern.name) if view.round else _("No pattern yet"),
        canvas.width / 2,
        canvas.height - 36,
        30,
        width,
    )
    return canvas.picture(
        "window", " ".join([sentence(_standing(view, seat, name)), _window_alt(view, seat)])
    )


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
    inner = titled_plate(canvas, track, round_text(view.round))
    paint_track(canvas, inner, view.track, view.round, rows=2)
    return canvas


def _at_rest(view: PublicView, names: Sequence[str]) -> Canvas:
    arches = gallery(len(view.seats), 80, 92 if view.round else 0)
    canvas = arches[0].canvas
    title = _("The windows") if view.round else _("Choosing patterns")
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
    room = titled_plate(canvas, box, _("Pool"))
    paint_pool(canvas, room._replace(height=room.height - 38), view.pool, view.setup.pool_size)
    x, y = room.middle[0], room.y + room.height - 17
    if not view.upcoming:
        canvas.text(_("last pick of the round"), x, y, 24, MUTED, Face.PLAIN)
        return
    step = min(34, (room.width - 62) // len(view.upcoming))
    x -= (len(view.upcoming) * step + 58) / 2
    # Translators: Stands before the markers of the players who pick next.
    canvas.text(_("then"), x, y + 2, 24, MUTED, Face.PLAIN, "left")
    for number, seat in enumerate(view.upcoming):
        canvas.center(marker(32, MARKERS[seat].rgb, initial(names[seat])), x + 74 + number * step, y)


def _rivals(view: PublicView, mover: int) -> list[int]:
    return [(mover + step) % len(view.seats) for step in range(1, len(view.seats))]


def _table_alt(view: PublicView, names: Sequence[str]) -> str:
    if not view.round:
        waiting = series(name for name, seat in zip(names, view.seats, strict=True) if not seat.ready)
        return _("Empty windows. Still choosing a pattern: {players}.").format(players=waiting)
    standings = [_standing(view, seat, name) for seat, name in enumerate(names)]
    if view.mover is None:
        return _("The windows after round {round}. {standings}.").format(
            round=view.round, standings=clauses(standings)
        )
    return " ".join(
        [
            sentence(round_text(view.round)),
            # Translators: {standing} is a player's name, points and tokens.
            _("To move: {standing}.").format(standing=standings[view.mover]),
            pool_text(view.pool),
            _window_alt(view, view.mover),
            track_text(view.track),
            *(sentence(standings[seat]) for seat in _rivals(view, view.mover)),
        ]
    )


def _standing(view: PublicView, seat: int, name: str) -> str:
    own = view.seats[seat]
    tokens = [] if view.setup.solo else [tokens_text(own.tokens)]
    return series([name, points_text(own.points), *tokens])


def _window_alt(view: PublicView, seat: int) -> str:
    own = view.seats[seat]
    pattern, cells = _(own.window.pattern.name), window_text(own.window)
    told = [_("Window {pattern}: {cells}").format(pattern=pattern, cells=cells)]
    if own.latest:
        # Translators: The cells of the dice that were placed last.
        told.append(_("Latest: {cells}.").format(cells=cells_text(own.latest)))
    return " ".join(told)
