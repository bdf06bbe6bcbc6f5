"""The private panel between a player's turns: the order of play, trying a die, and a queued move."""

from functools import partial

from discord import ButtonStyle

from bot.service import queueing
from bot.service.keys import QueuedMove
from bot.service.views import PrivateGame, PublicGame
from bot.ui import fit, words
from bot.ui.components import ActionRow, Button, Screen, lines
from bot.ui.ids import ButtonId, CoreVerb
from bot.ui.screens import buttons, frame, recap
from bot.ui.screens.tabs import Tab, tab_button
from render.panel import draw_panel
from render.words.formats import listed, series
from rules.cells import Cell
from rules.dice import Die, written
from rules.events import Played
from rules.language import _, ngettext
from rules.modes import ROUNDS
from rules.options import Kind, Option
from rules.scoring import score
from rules.views import SeatView
from rules.window import Window

BEFORE_CELL = "@"  # in a Queue button's key, after the die's own key


def waiting(own: PrivateGame, tab: Tab) -> Screen:
    game, view = own.game, own.view
    if not view.table.round:
        told = _("Your pattern is **{pattern}**. You'll get a ping on your turn.")
        return frame.framed(own, told.format(pattern=_(view.window.pattern.name)), [_controls(own)])
    source = Kind.WHEEL_DIE if tab is Tab.WHEEL and view.wheel else Kind.POOL_DIE
    window = queueing.beside(view, own.queued, source)[1]
    dice = [
        buttons.die(
            die,
            ButtonId(CoreVerb.TRY_DIE, game.id, key=Option(source, die).key),
            own.text_only,
            not window.cells_for(die),
        )
        for die in dict.fromkeys(queueing.dice_in(view, source))
    ]
    if view.wheel:
        other = (_("Pool"), Tab.MAIN) if source is Kind.WHEEL_DIE else (_("Wheel"), Tab.WHEEL)
        dice.append(tab_button(game.id, *other))
    invitation = (
        _("**Tap a die to queue your next move.**")
        if queueing.may_queue(view)
        else _("**Tap a die to see where it would fit.**")
    )
    return frame.framed(
        own,
        lines(_position(own), _queued(own) or invitation),
        [*fit.rows(dice), _controls(own, Tab.WHEEL if source is Kind.WHEEL_DIE else Tab.MAIN)],
        spare=[_order(own)],
        draw=partial(draw_panel, view, queued=[(move.die, move.cell) for move in own.queued]),
    )


def trying(own: PrivateGame, source: Kind, die: Die) -> Screen:
    """Where a die would fit and what it would score. Each cell's button queues it there."""
    game, view, may_queue = own.game, own.view, queueing.may_queue(own.view)
    kept, window = queueing.beside(view, own.queued, source)
    gains = {cell: _gain(view, window, die, cell) for cell in window.cells_for(die)}
    target = ButtonId(CoreVerb.QUEUE, game.id, own.prompt)
    cells = [
        buttons.cell(
            cell, gain, target._replace(key=f"{Option(source, die).key}{BEFORE_CELL}{cell}"), not may_queue
        )
        for cell, gain in gains.items()
    ]
    if not cells:
        told = _("**{die} fits nowhere in your window.**")
    elif not may_queue:
        told = _("**{die} would fit here,** but you have no turn left in this round.")
    elif view.table.setup.wheels and not kept:
        told = _("**Tap a cell to queue {die}.** If it is still there at your turn, it is placed.")
    else:
        told = _("**Tap a cell to queue {die}.** If it is still there, it is played and ends your turn.")
    back = tab_button(game.id, _("Back"), Tab.WHEEL if source is Kind.WHEEL_DIE else Tab.MAIN)
    return frame.framed(
        own,
        told.format(die=written(die)),
        [*fit.rows(cells), [back, buttons.more(game.id)]],
        spare=[frame.points_legend(list(gains.values()))],
        draw=partial(draw_panel, view, trying=die, queued=[(move.die, move.cell) for move in kept]),
    )


def your_turn(own: PrivateGame, message_id: int) -> Screen:
    """What a waiting panel turns into once the turn message is out."""
    placed = recap.moves(own.view.turn.moves) if own.view.turn else None
    go = Button(_("Go to my turn"), f"{words.link(own.game)}/{message_id}")
    told = lines(
        _("**It's your turn.** The dice are in the table's newest message."), placed, not_played(own)
    )
    return Screen(
        lines(told, frame.total(own.view)), [[go, buttons.my_view(own.game.id), buttons.more(own.game.id)]]
    )


def not_played(own: PrivateGame) -> str | None:
    """On the player's turn, moves that are still queued are those that could not be played."""
    if not own.queued:
        return None
    return _("-# Your queued {moves} was no longer possible.").format(moves=listed(map(_move, own.queued)))


def queued_was_played(game: PublicGame, played: Played) -> Screen:
    heading = _("✅ Your queued move was played in {channel}.").format(channel=words.channel(game.room_id))
    ways = [buttons.my_view(game.id), buttons.more(game.id)] if game.is_open else []
    return Screen(lines(heading, recap.moves(played.moves)), [ways])


def _controls(own: PrivateGame, tab: Tab = Tab.MAIN) -> ActionRow:
    game_id = own.game.id
    cancel = (
        [Button(_("Cancel queue"), ButtonId(CoreVerb.UNQUEUE, game_id), ButtonStyle.danger)]
        if own.queued
        else []
    )
    return [*cancel, tab_button(game_id, _("Refresh"), tab), buttons.more(game_id)]


def _position(own: PrivateGame) -> str:
    """Nothing here turns false as others play, since a panel can't always be reached again."""
    table, at = own.view.table, own.view.seat
    if at in table.upcoming:
        before = table.upcoming.index(at) + 1
        told = ngettext(
            "-# Round {round}: you come {count} turn after {name}",
            "-# Round {round}: you come {count} turns after {name}",
            before,
        )
        return told.format(
            round=table.round, count=before, name=words.short_name(own.game, table.mover or 0, 70)
        )
    if table.round == ROUNDS:
        return _("-# You have played your last turn.")
    return _("-# You are done with round {round}.").format(round=table.round)


def _order(own: PrivateGame) -> str | None:
    table = own.view.table
    seats = [each for each in (table.mover, *table.upcoming) if each is not None]
    if own.view.seat in seats:
        seats = seats[: seats.index(own.view.seat) + 1]
        if len(seats) == 2:
            return None  # the heading has said it
    # Translators: The reader, in a list of who plays next.
    order = series(_("you") if at == own.view.seat else words.short_name(own.game, at, 70) for at in seats)
    return _("-# The order: {players}").format(players=order)


def _queued(own: PrivateGame) -> str | None:
    if not own.queued:
        return None
    moves = listed(map(_move, own.queued))
    if any(move.die not in queueing.dice_in(own.view, move.source) for move in own.queued):
        return _("⚠️ Queued: {moves}, but that pool die is gone.").format(moves=moves)
    if own.view.table.setup.wheels and len(own.queued) == 1:
        return _("⏭️ Queued: {moves}. Add your other die, and your turn ends too.").format(moves=moves)
    return _("⏭️ Queued: {moves}. It ends your turn.").format(moves=moves)


def _move(move: QueuedMove) -> str:
    return _("{die} on {cell}").format(die=written(move.die), cell=move.cell)


def _gain(view: SeatView, window: Window, die: Die, cell: Cell) -> int:
    before, after = (
        score(each, view.table.objectives, view.private, gap_cost=0)
        for each in (window, window.put(cell, die))
    )
    return after.total - before.total
