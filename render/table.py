"""The table as everyone sees it: the mover's great window, the rivals' beside it, and the cards below."""

from collections.abc import Sequence
from math import ceil

from render.brushes.canvas import Canvas
from render.brushes.lettering import Face, lettering
from render.brushes.phone import GAP, INNER, SMALL, WIDTH, across
from render.brushes.pieces import Box
from render.brushes.plaques import paint_plaque, paint_seat, paint_sill
from render.brushes.small_cards import CARDS, TOOL, paint_cards, paint_objectives, paint_tools
from render.brushes.theme import GOLD, MARKERS, MUTED, WHITE, mix
from render.brushes.trays import paint_rounds, paint_tray
from render.brushes.window import GREAT, Arch, arch_size
from render.names import Names, all_readable, pattern_name
from render.picture import ALT_LIMIT, Picture
from render.words.alt import dice_part, fitted, objectives_part, tools_part, track_part
from render.words.formats import clauses, sentence, series
from render.words.text import cells_text, points_text, round_text, tokens_text, window_text
from rules.dice import on_track
from rules.language import _
from rules.views import PublicView

_COARSENESS = 28
_NEXT_NAME = 110  # This is the most width for a name in the list of who is next.
_TRACK, _NEXT = 56, 34  # These are the heights of the round track and of the list of who is next.
_SHORT_TRACK = 16  # A track with this many different dice still leaves room to say who is next.
_NEXT_NAMED = 3  # The alt text names this many of the players who pick next.


def draw_table(view: PublicView, names: Names) -> Picture:
    called = all_readable(names, len(view.seats))
    if view.mover is None:
        canvas = _at_rest(view, called)
    elif len(view.seats) <= 4:
        canvas = _small_table(view, view.mover, called)
    else:
        canvas = _large_table(view, view.mover, called)
    return canvas.light_picture("table", _table_alt(view, called), _COARSENESS)


def draw_window(view: PublicView, seat: int, names: Names) -> Picture:
    name, window = all_readable(names, len(view.seats))[seat], view.seats[seat].window
    width, height = arch_size(GREAT)
    canvas = Canvas(WIDTH, height + 150)
    arch = Arch(canvas, (WIDTH - width) // 2, 16, GREAT)
    arch.cast_light(window, 84)
    _paint_seat(arch, view, seat, name)
    title = pattern_name(window.pattern) if view.round else _("No pattern yet")
    canvas.heading(title, WIDTH / 2, canvas.height - 30, 30, width)
    alt = " ".join([sentence(_standing(view, seat, name)), _window_alt(view, seat), _latest_alt(view, seat)])
    return canvas.picture("window", alt.strip())


def _small_table(view: PublicView, mover: int, names: Sequence[str]) -> Canvas:
    """Paint a table of up to four. The pool takes the room that the rivals leave."""
    width, height = arch_size(68)
    canvas = Canvas(WIDTH, height + CARDS + _TRACK + 4 * GAP)
    _paint_seat(Arch(canvas, GAP, GAP, 68), view, mover, names[mover])
    paint_cards(canvas, height + 2 * GAP, view, view.seats[mover].window)
    paint_rounds(canvas, Box(GAP, height + CARDS + 3 * GAP, INNER, _TRACK), view.track, view.round)
    side = Box(width + 2 * GAP, GAP, INNER - width - GAP, height)
    rivals = _rivals(view, mover)
    rest = _paint_rivals(canvas, side, view, rivals, names, 44 if len(rivals) == 1 else 30)
    if rivals:
        rest = rest._replace(height=rest.height - _NEXT - GAP)
        _paint_next(canvas, Box(side.x, side.y + side.height - _NEXT, side.width, _NEXT), view, names)
    else:
        rest = rest._replace(y=rest.y + rest.height - 200, height=200)
    if view.pool:
        paint_tray(canvas, rest, _("Pool"), view.pool)
    return canvas


def _large_table(view: PublicView, mover: int, names: Sequence[str]) -> Canvas:
    """Paint a table of five or six. The rivals stand in low arches, so that their dice can be read."""
    canvas = Canvas(WIDTH, 700)
    width, height = (length + GAP for length in arch_size(32, low=True))
    side = Box(WIDTH - 2 * width, GAP, 2 * width - GAP, 3 * height - GAP)
    foot = side.y + side.height
    cards = Box(GAP, foot - CARDS, side.x - 2 * GAP, CARDS)
    _paint_seat(Arch(canvas, (side.x - arch_size(56)[0]) // 2, 3, 56), view, mover, names[mover])
    paint_objectives(canvas, cards, view.objectives, view.seats[mover].window)
    paint_tools(canvas, Box(GAP, foot + GAP, INNER, TOOL), view.tools, solo=False)
    top = foot + TOOL + 2 * GAP
    track = Box(GAP, top, INNER, canvas.height - top - GAP)
    if len(set(on_track(view.track))) <= _SHORT_TRACK:
        _paint_next(canvas, track._replace(x=WIDTH - GAP - 250, width=250), view, names)
        track = track._replace(width=INNER - GAP - 250)
    paint_rounds(canvas, track, view.track, view.round)
    rest = _paint_rivals(canvas, side, view, _rivals(view, mover), names, 32, low=True)
    if view.pool:
        paint_tray(canvas, rest, _("Pool"), view.pool)
    return canvas


def _paint_rivals(
    canvas: Canvas,
    side: Box,
    view: PublicView,
    rivals: Sequence[int],
    names: Sequence[str],
    cell: int,
    low: bool = False,
) -> Box:
    """Paint the rivals in rows, in seat order, and return the room after the last of them."""
    width, height = arch_size(cell, low)
    columns = across(side, (side.width + GAP) // (width + GAP))
    for number, seat in enumerate(rivals):
        row, column = divmod(number, len(columns))
        x, y = round(columns[column].middle[0] - width / 2), side.y + row * (height + GAP)
        _paint_seat(Arch(canvas, x, y, cell, bold=True, low=low), view, seat, names[seat])
    row, column = divmod(len(rivals), len(columns))
    left, top = columns[column].x, side.y + row * (height + GAP)
    return Box(left, top, side.x + side.width - left, side.y + side.height - top)


def _at_rest(view: PublicView, names: Sequence[str]) -> Canvas:
    players, top = len(view.seats), 56
    cell = 60 if players <= 2 else 40
    columns = 2 if players == 4 else min(players, 3)
    width, height = arch_size(cell)
    rows = ceil(players / columns)
    foot = top + rows * (height + GAP)
    canvas = Canvas(WIDTH, foot + (_TRACK + GAP if view.round else 0))
    canvas.heading(_("The windows") if view.round else _("Choosing patterns"), WIDTH / 2, 28, 34, WIDTH - 60)
    for seat, name in enumerate(names):
        row, column = divmod(seat, columns)
        x = WIDTH / 2 + (column - (min(columns, players - row * columns) - 1) / 2) * (width + 20) - width / 2
        _paint_seat(Arch(canvas, round(x), top + row * (height + GAP), cell, bold=True), view, seat, name)
    if view.round:
        paint_rounds(canvas, Box(GAP, foot, INNER, _TRACK), view.track, 0)
    return canvas


def _paint_seat(arch: Arch, view: PublicView, seat: int, name: str) -> None:
    own = view.seats[seat]
    if view.round:
        paint_seat(arch, seat, own, name, seat == view.mover, view.setup.solo)
    else:
        arch.paint(own.window, seat)
        paint_sill(arch, name)
        # Translators: Whether a player has chosen a pattern.
        paint_plaque(arch, seat, _("Ready") if own.ready else _("Choosing"))


def _paint_next(canvas: Canvas, box: Box, view: PublicView, names: Sequence[str]) -> None:
    """Name those who still pick in this round, as far as there is room. Initials would be ambiguous."""
    canvas.plate(*box)
    left, right, y = box.x + 10, box.x + box.width - 8, box.middle[1]
    if not view.upcoming:
        canvas.text(_("Last pick of the round"), *box.middle, SMALL, MUTED, Face.NARROW, width=right - left)
        return
    # Translators: Stands before the names of the players who pick next.
    x = left + canvas.text(_("Next:"), left, y, SMALL, GOLD, Face.NARROW, "left", 100) + 4
    for number, seat in enumerate(view.upcoming):
        if number:
            x += canvas.text("›", x, y, SMALL, MUTED, Face.NARROW, "left") + 2
        if x + lettering(names[seat], SMALL, Face.NARROW, _NEXT_NAME).width + 10 > right:
            return
        color = mix(MARKERS[seat].rgb, WHITE, 0.45)
        x += canvas.text(names[seat], x, y, SMALL, color, Face.NARROW, "left", _NEXT_NAME) + 2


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
    upcoming = series(names[seat] for seat in view.upcoming[:_NEXT_NAMED])
    return fitted(
        [
            sentence(round_text(view.round)),
            # Translators: {standing} is a player's name, points and tokens.
            _("To move: {standing}.").format(standing=standings[view.mover]),
            dice_part(_("Pool: {dice}."), view.pool),
            _window_alt(view, view.mover),
            objectives_part(view.objectives, view.seats[view.mover].window),
            tools_part(view),
            track_part(view.track),
            ("", _("Next: {players}.").format(players=upcoming)) if upcoming and not view.setup.solo else "",
            *(("", sentence(standings[seat])) for seat in _rivals(view, view.mover)),
        ],
        ALT_LIMIT,
    )


def _standing(view: PublicView, seat: int, name: str) -> str:
    own = view.seats[seat]
    tokens = [] if view.setup.solo else [tokens_text(own.tokens)]
    return series([name, points_text(own.points), *tokens])


def _window_alt(view: PublicView, seat: int) -> str:
    window = view.seats[seat].window
    return _("Window {pattern}: {cells}").format(pattern=window.pattern.title, cells=window_text(window))


def _latest_alt(view: PublicView, seat: int) -> str:
    latest = view.seats[seat].latest
    # Translators: The cells of the dice that were placed last.
    return _("Latest: {cells}.").format(cells=cells_text(latest)) if latest else ""
