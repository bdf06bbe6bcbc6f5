"""A player's private panel: their window, with the cells or dice that they can choose lit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from render.brushes import suggestions
from render.brushes.canvas import Canvas
from render.brushes.dice import ghost, outline, planned, star
from render.brushes.lettering import Face
from render.brushes.phone import GAP, INNER, WIDTH, across, down
from render.brushes.pieces import Box
from render.brushes.plaques import paint_plaque, paint_sill
from render.brushes.small_cards import CARDS, paint_cards, paint_secret
from render.brushes.suggestions import HINT, Suggested
from render.brushes.theme import GOLD, INK, WHITE
from render.brushes.trays import paint_loose, paint_tray
from render.brushes.window import Arch, arch_size
from render.names import pattern_name
from render.picture import ALT_LIMIT, Picture
from render.words.alt import Wordings, dice_part, fitted, objectives_part, secret_part, tools_part, track_part
from render.words.formats import sentence, series
from render.words.text import cells_text, die_text, gaps_text, round_text, tokens_text, window_text
from rules.cells import Cell, Cells
from rules.dice import Die, in_order, on_track
from rules.events import Moved, Placed
from rules.language import _
from rules.options import Kind, Option
from rules.patterns import BLANK
from rules.views import SeatView

_CELL, _COARSENESS = 64, 34


def draw_panel(
    view: SeatView,
    *,
    trying: Die | None = None,
    queued: Sequence[tuple[Die, Cell]] = (),
    hinted: Cell | None = None,
    suggested: Sequence[Suggested] = (),
    with_track: bool = False,
    framed: Cells = (),
) -> Picture:
    """Draw the panel. `trying` is a die looked at out of turn, and `queued` holds the planned moves.

    `suggested` holds a hint's moves, best first, and `hinted` is the cell of its next step.
    `framed` holds the cells that its reasons speak of.
    `with_track` shows the round track's dice even where they would be left out.
    """
    plans = {cell: die for die, cell in queued if not view.window[cell]}
    panel = _Panel(view, None if view.held else trying, plans, hinted, suggested, with_track)
    width, height = arch_size(_CELL)
    canvas = Canvas(WIDTH, height + CARDS + 3 * GAP)
    arch = Arch(canvas, GAP, GAP, _CELL)
    _paint_window(arch, panel)
    suggestions.paint_frames(arch, framed, WHITE)
    _paint_side(canvas, Box(width + 2 * GAP, GAP, INNER - width - GAP, height), panel)
    paint_cards(canvas, height + 2 * GAP, view.table, view.window)
    return canvas.light_picture("panel", _alt(panel), _COARSENESS)


@dataclass(frozen=True)
class _Panel:
    """What both the picture and its alt text tell."""

    view: SeatView
    trying: Die | None
    plans: dict[Cell, Die]
    hinted: Cell | None
    suggested: Sequence[Suggested]
    with_track: bool

    @property
    def tells_track(self) -> bool:
        return self.with_track or self.view.table.setup.solo or bool(self.options(Kind.TRACK_DIE))

    @cached_property
    def fits(self) -> Cells:
        if not self.trying:
            return tuple(option.cell for option in self.options(Kind.CELL))
        window = self.view.window
        for cell, die in self.plans.items():
            window = window.put(cell, die)
        return window.cells_for(self.trying)

    @property
    def liftable(self) -> Cells:
        return tuple(option.cell for option in self.options(Kind.PLACED_DIE))

    @property
    def placed_this_turn(self) -> Cells:
        moves = self.view.turn.moves if self.view.turn else ()
        cells = dict.fromkeys(move.cell for move in moves if isinstance(move, Placed | Moved))
        return tuple(cell for cell in cells if self.view.window[cell])

    def options(self, kind: Kind) -> tuple[Option, ...]:
        return self.view.decision.of(kind) if self.view.decision else ()


def _paint_window(arch: Arch, panel: _Panel) -> None:
    canvas, view, window = arch.canvas, panel.view, panel.view.window
    dimmed = [cell for cell in window.placed if cell not in panel.liftable] if panel.liftable else []
    marked = panel.liftable or panel.placed_this_turn
    arch.paint(window, view.seat, marked=marked, dimmed=dimmed, lit=panel.fits)
    if view.origin and view.held:
        canvas.center(ghost(view.held, arch.cell), *arch.center(view.origin))
    for cell, die in panel.plans.items():
        if cell not in panel.fits:  # A cell that can be chosen now must show its name.
            canvas.center(planned(die, arch.cell), *arch.center(cell))
    arch.gild(view.private)
    name = _("No pattern yet") if window.pattern == BLANK else pattern_name(window.pattern)
    paint_sill(arch, name, view.tokens if view.table.round and not view.table.setup.solo else None)
    arch.jewel()
    if panel.plans:
        sign = ghost(next(iter(panel.plans.values())), 32)
        paint_plaque(arch, view.seat, _("Queued: {cells}").format(cells=cells_text(panel.plans)), sign)
    suggestions.paint_on_window(arch, panel.suggested)
    if panel.hinted is not None:
        x, y = arch.center(panel.hinted)
        canvas.center(outline(arch.cell, HINT), x, y)
        canvas.center(star(44), x + arch.cell * 0.44, y - arch.cell * 0.46)
        hint = _("Hint: {cell}").format(cell=panel.hinted)
        paint_plaque(arch, view.seat, hint, star(32), line=1 if panel.plans else 0)


def _paint_side(canvas: Canvas, side: Box, panel: _Panel) -> None:
    """Paint the plates that have something to show. They share the height, each by its weight."""
    view, table = panel.view, panel.view.table
    plates: list[tuple[int, Callable[[Canvas, Box], None]]] = [
        (76, partial(_paint_hand, panel=panel)),
        (96, partial(paint_secret, view=view)),
    ]
    moves = panel.suggested
    if moves:
        plates[0] = (suggestions.ROW * len(moves) + 8, partial(suggestions.paint_list, moves=moves))
    if table.pool:
        weight = 64 if len(table.pool) <= 7 else 110
        plates.append((weight, partial(paint_tray, label=_("Pool"), dice=table.pool)))
    if view.wheel:
        marked = view.turn.action.marked if view.turn and view.turn.action else ()
        plates.append((90, partial(paint_tray, label=_("Your wheel"), dice=view.wheel, marked=marked)))
    track = on_track(table.track)
    if track and panel.tells_track and (panel.with_track or not moves):
        dice = in_order(track if table.setup.solo else set(track))
        plates.append((104, partial(paint_tray, label=_("Round track"), dice=dice)))
    if table.setup.solo:
        plates.append((76, partial(_paint_race, view=view)))
    weights = [weight for weight, _paint in plates]
    tallest = sum(weights) * 8 // 5  # A few plates stand at the foot, rather than stretch.
    if tallest < side.height:
        side = side._replace(y=side.y + side.height - tallest, height=tallest)
    for (_weight, paint), box in zip(plates, down(side, weights), strict=True):
        paint(canvas, box)


def _paint_hand(canvas: Canvas, box: Box, panel: _Panel) -> None:
    die = panel.view.held or panel.trying
    x, y = box.middle
    room = box.width - 20
    title, caption = _status(panel)
    if die:
        size = 80 if box.height >= 96 else 56
        canvas.plate(*box, edge=GOLD)
        paint_loose(canvas, die, box.x + 16 + size / 2, y, size)
        x, room = x + size / 2 + 8, room - size - 16
    else:
        canvas.plate(*box)
    canvas.text(title, x, y - 16 if caption else y, 28, GOLD, Face.TITLE, width=room)
    if caption:
        canvas.text(caption, x, y + 16, 28, INK, Face.NARROW, width=room)


def _status(panel: _Panel) -> tuple[str, str]:
    """Return a title and a caption. They never name another's turn, as the picture outlasts that turn."""
    view = panel.view
    if view.held:
        # Translators: Under "In hand": the cell that the die was lifted from.
        return _("In hand"), _("from {cell}").format(cell=view.origin) if view.origin else die_text(view.held)
    if panel.trying:
        # Translators: A title beside a die that is looked at out of turn, and what stands under it.
        return _("Trying"), _("It fits the lit cells") if panel.fits else _("It fits nowhere")
    if not view.table.round:
        # Translators: A title, and what stands under it while patterns are being chosen.
        return _("Patterns"), _("Choose yours") if view.decision else ""
    if view.decision:
        return round_text(view.table.round), _("Your turn")
    return round_text(view.table.round), _("Game over") if view.table.mover is None else ""


def _paint_race(canvas: Canvas, box: Box, view: SeatView) -> None:
    canvas.plate(*box)
    score, (x, y) = view.score, box.middle
    figures = (
        # Translators: The points earned so far in solo, beside the target.
        _("So far {points}").format(points=score.earned),
        _("Target {target}").format(target=view.table.target),
    )
    for figure, half in zip(figures, across(box, 2), strict=True):
        canvas.text(figure, half.middle[0], y - 15 if score.empty else y, 28, width=half.width - 12)
    if score.empty:
        canvas.text(
            gaps_text(view.window, view.score.empty), x, y + 16, 24, INK, Face.NARROW, width=box.width - 12
        )


def _alt(panel: _Panel) -> str:
    view, table = panel.view, panel.view.table
    told: list[str | Wordings] = [
        *_choice_alt(panel),
        _("Your window: {cells}").format(cells=window_text(view.window)),
        dice_part(_("Pool: {dice}."), table.pool),
        dice_part(_("Your wheel: {dice}."), view.wheel) if view.wheel else "",
        track_part(table.track) if panel.tells_track else "",
        secret_part(view.private, view.window),
        objectives_part(table.objectives, view.window),
    ]
    if table.setup.solo:
        figures = [
            _("So far {points}").format(points=view.score.earned),
            _("Target {target}").format(target=table.target),
            gaps_text(view.window, view.score.empty),
        ]
        told += map(sentence, filter(None, figures))
    else:
        told.append(sentence(tokens_text(view.tokens)))
    # With a die in hand it is too late for a tool, so the tools can make way.
    told.append(("", *tools_part(table)) if view.held or panel.trying else tools_part(table))
    return fitted(told, ALT_LIMIT)


def _choice_alt(panel: _Panel) -> list[str]:
    view = panel.view
    told = [suggestions.suggestion_text(rank, move) for rank, move in enumerate(panel.suggested, 1)]
    if view.held and view.origin:
        message = _("In hand: {die}, lifted from {cell}.")
        told.append(message.format(die=die_text(view.held), cell=view.origin))
    elif view.held:
        told.append(_("In hand: {die}.").format(die=die_text(view.held)))
    elif panel.trying:
        message = _("Trying {die}.") if panel.fits else _("Trying {die}, which fits nowhere.")
        told.append(message.format(die=die_text(panel.trying)))
    for message, cells in (
        # Translators: The cells where the die in hand may be placed.
        (_("It fits: {cells}."), panel.fits),
        (_("You can lift: {cells}."), panel.liftable),
        (_("Hint: {cells}."), () if panel.hinted is None else (panel.hinted,)),
        (_("Placed this turn: {cells}."), panel.placed_this_turn),
    ):
        if cells:
            told.append(message.format(cells=cells_text(cells)))
    if panel.plans:
        plans = (_("{die} on {cell}").format(die=die_text(die), cell=at) for at, die in panel.plans.items())
        told.append(_("Queued: {placements}.").format(placements=series(plans)))
    return told
