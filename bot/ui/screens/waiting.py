"""The private panel between a player's turns: the order of play, trying a die, and the queue.

A private message can't be edited for long, so each sentence names its round or tells of the past.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.service import plans, queueing
from bot.service.keys import QueuedMove, QueueOutcome
from bot.service.views import PrivateGame, PublicGame
from bot.ui import words
from bot.ui.components import ActionRow, Button, Screen, lines, sentences
from bot.ui.ids import ButtonId, CoreVerb, Key
from bot.ui.screens import buttons, frame, under_table
from bot.ui.screens.buttons import Tab
from bot.ui.screens.cells import CellChoice, Offer
from render.panel import draw_panel
from render.words.formats import listed, series
from rules.cells import Cell
from rules.dice import Die, written
from rules.language import N_, _, ngettext
from rules.modes import ROUNDS
from rules.options import Kind, Option
from rules.views import SeatView
from rules.window import Window

# These are in the order of the choices.
_INVITATIONS = (
    N_("**Tap a cell to queue {die}.**"),
    N_("**Tap a cell to make {die} your second choice.**"),
    N_("**Tap a cell to make {die} your third choice.**"),
)
_PLAYED = (
    N_("✅ Your queued move was played in round {round}: {moves}."),
    N_("✅ Your second choice was played in round {round}: {moves}."),
    N_("✅ Your third choice was played in round {round}: {moves}."),
)


class QueueKey(Key, frozen=True):
    """The key of a button that queues a die in a cell, as in `pool:P5@A3`."""

    separator = "@"
    option: str
    cell: str = ""  # A die alone is tried, and with a cell that doesn't take it, it is told why not.


def waiting(own: PrivateGame, tab: Tab) -> Screen:
    game, view = own.game, own.view
    if not view.table.round:
        told = _("Your pattern is **{pattern}**. You'll get a ping on your turn.")
        return frame.framed(own, told.format(pattern=words.pattern(view.window.pattern)), [_controls(own)])
    source = Kind.WHEEL_DIE if tab is Tab.WHEEL and view.wheel else Kind.POOL_DIE
    dice = [_die_button(own, source, die) for die in dict.fromkeys(plans.dice_in(view, source))]
    if view.wheel:
        other = (_("Pool"), Tab.MAIN) if source is Kind.WHEEL_DIE else (_("Wheel"), Tab.WHEEL)
        dice.append(buttons.to_tab(game.id, *other))
    planned = plans.to_play(view, own.queued)
    if own.queued:
        text, spare = _queued(own), [queue_news(own), _how_to_change(own, source), _position(own)]
    else:
        text, spare = (
            lines(_position(own), _invitation(view, source)),
            [_latest_outcome(own), _order(own)],
        )
    return frame.framed(
        own,
        text,
        [
            *under_table.rows_of(own, dice),
            _controls(own, Tab.WHEEL if source is Kind.WHEEL_DIE else Tab.MAIN),
        ],
        spare=spare,
        draw=partial(draw_panel, view, queued=[(move.die, move.cell) for move in planned]),
        window=plans.window_with(view, planned),
    )


def trying(own: PrivateGame, source: Kind, die: Die, tapped: Cell | None = None) -> Screen:
    """Show where a die would fit and what it would score. A cell that takes it queues it there.

    Any other cell comes back here as `tapped`, to be told why not.
    """
    game, view = own.game, own.view
    may_queue = queueing.may_queue(view, source)
    beside = plans.beside(view, own.queued, source)
    window = plans.window_with(view, beside)

    def target(verb: CoreVerb, cell: Cell) -> ButtonId:
        return ButtonId(verb, game.id, own.prompt, str(QueueKey(Option(source, die).key, cell.name)))

    offers = {
        cell: Offer(target(CoreVerb.QUEUE, cell), _gain(view, window, die, cell), disabled=not may_queue)
        for cell in window.cells_for(die)
    }
    choice = CellChoice(window, offers, partial(target, CoreVerb.TRY_DIE), [move.cell for move in beside])
    if not offers:
        told = _("**{die} fits nowhere in your window.**").format(die=written(die))
    elif not may_queue:
        told = _("**{die} would fit here,** but you have no turn left in round {round}.")
        told = told.format(die=written(die), round=view.table.round)
    else:
        told = _what_a_cell_does(own, source, die)
    objection = None if tapped is None else window.why_not(die, tapped)
    back = buttons.to_tab(game.id, _("Back"), Tab.WHEEL if source is Kind.WHEEL_DIE else Tab.MAIN)
    remove = [
        # Translators: Takes one die out of the player's queue.
        Button(_("Unqueue"), target(CoreVerb.UNQUEUE, move.cell), ButtonStyle.danger)
        for move in plans.taken_from(source, own.queued)
        if move.die == die
    ]
    text = lines(objection and f"🚫 {objection}", told)
    rows = [*choice.rows(own.text_only), [back, *remove, buttons.more(game.id)]]
    played = _what_is_played(view) if offers and may_queue else None
    if under_table.applies(own):
        text = lines(under_table.with_secret(view, text, choice.legend()), played)
        return under_table.panel(own, text, rows, [under_table.wheel(view) if view.wheel else None])
    draw = partial(draw_panel, view, trying=die, queued=[(move.die, move.cell) for move in beside])
    return frame.framed(own, text, rows, [choice.legend(), played], draw)


def your_turn(own: PrivateGame, message_id: int) -> Screen:
    """Return what a waiting panel turns into once the player's turn message is out."""
    table, outcome = own.view.table, own.queue_outcome
    # A queue that took the turn just before is news too, as the same panel showed it.
    news = _outcome(outcome) if outcome and outcome.turn >= table.turn_number - 1 else queue_news(own)
    heading = _("**Your turn came in round {round}.**").format(round=table.round)
    go = Button(_("My turn"), f"{words.link(own.game)}/{message_id}")
    ways = [go, buttons.my_view(own.game.id), buttons.more(own.game.id)]
    return Screen(lines(news, heading, frame.total(own.view)), [ways])


def queue_report(game: PublicGame, outcome: QueueOutcome) -> Screen:
    """Return the message that tells a player what became of their queue, wherever they read it."""
    where = _("Game {game}, in {channel}.").format(game=game.id, channel=words.channel(game.room_id))
    rest = None
    if outcome.played and outcome.turn not in game.queued_turns:
        rest = _("The rest of that turn was left to you.")
    ways = [buttons.my_view(game.id), buttons.more(game.id)] if game.is_open else []
    return Screen(lines(_outcome(outcome), rest, words.small(where)), [ways])


def queue_news(own: PrivateGame) -> str | None:
    """Say what became of a queue that didn't end its turn, until the player makes a move of their own."""
    outcome, turn = own.queue_outcome, own.view.turn
    if outcome is None or outcome.turn in own.game.queued_turns:
        return None
    made = len(turn.moves) if turn else 0
    if not turn or turn.number != outcome.turn:  # That turn went by without them, and they may have no DMs.
        return None if made else _outcome(outcome)
    if outcome.played:
        return _outcome(outcome) if made == len(outcome.played) else None
    return None if made else _missed(outcome)


def no_longer_queued(dropped: Sequence[QueuedMove]) -> str | None:
    return _("-# No longer queued: {moves}.").format(moves=_listed(dropped)) if dropped else None


def _outcome(outcome: QueueOutcome) -> str:
    if outcome.played:
        told = _(_PLAYED[max(outcome.choice, 1) - 1])
    else:
        told = _("⚠️ Nothing that you queued could be played in round {round}.")
    return lines(told.format(round=outcome.round, moves=_listed(outcome.played)), _missed(outcome))


def _missed(outcome: QueueOutcome) -> str | None:
    if not outcome.missed:
        return None
    return _("-# Queued, but no longer possible: {moves}.").format(moves=_listed(outcome.missed))


def _latest_outcome(own: PrivateGame) -> str | None:
    outcome = own.queue_outcome
    return _outcome(outcome) if outcome and outcome.round == own.view.table.round else queue_news(own)


def _die_button(own: PrivateGame, source: Kind, die: Die) -> Button:
    """Return the button that tries a die. A queued die's is green."""
    target = ButtonId(CoreVerb.TRY_DIE, own.game.id, key=Option(source, die).key)
    button = buttons.die(die, target, own.text_only)
    if any(move.die == die for move in plans.taken_from(source, own.queued)):
        return replace(button, style=ButtonStyle.success)
    window = plans.window_with(own.view, plans.beside(own.view, own.queued, source))
    return replace(button, disabled=not window.cells_for(die))


def _invitation(view: SeatView, source: Kind) -> str:
    if queueing.may_queue(view, source):
        return _("**Tap a die to queue your next move.**")
    if queueing.may_queue(view, Kind.WHEEL_DIE):
        return _("**Tap Wheel to queue a die for round {round}.**").format(round=_next_turns_round(view))
    return _("**Tap a die to see where it would fit.**")


def _what_a_cell_does(own: PrivateGame, source: Kind, die: Die) -> str:
    replaced = plans.replaced_by(own.view, own.queued, source, die)
    if replaced is None:
        earlier = plans.taken_from(source, plans.still_possible(own.view, own.queued))
        return _(_INVITATIONS[len(earlier)]).format(die=written(die))
    if replaced.die == die:
        return _("**Tap a cell to move {die}** from {cell}.").format(die=written(die), cell=replaced.cell)
    told = _("**Tap a cell to queue {die}** in place of {other}.")
    return told.format(die=written(die), other=written(replaced.die))


def _what_is_played(view: SeatView) -> str:
    if view.table.setup.wheels:
        return _("-# Either die is placed if it can be. Unless both are, you finish the turn, or undo.")
    return _("-# The first choice that is still possible is played, and ends your turn.")


def _how_to_change(own: PrivateGame, source: Kind) -> str | None:
    if not queueing.may_queue(own.view, source):
        return None
    choices = plans.taken_from(source, plans.still_possible(own.view, own.queued))
    if not choices:
        add = _("Tap a die to add it.")
    elif source is Kind.POOL_DIE and len(choices) < plans.MOST_CHOICES:
        add = _("Tap another die to add a choice.")
    else:
        add = _("Another die replaces {die}.").format(die=written(choices[-1].die))
    return sentences(add, _("Tap a queued die to move or unqueue it.") if choices else None)


def _next_turns_round(view: SeatView) -> int:
    return view.table.round + (view.seat not in view.table.upcoming)


def _controls(own: PrivateGame, tab: Tab = Tab.MAIN) -> ActionRow:
    game_id = own.game.id
    cancel = Button(_("Cancel queue"), ButtonId(CoreVerb.UNQUEUE, game_id), ButtonStyle.danger)
    always = [buttons.to_tab(game_id, _("Refresh"), tab), buttons.more(game_id)]
    return [cancel, *always] if own.queued else always


def _position(own: PrivateGame) -> str:
    """Say when the player comes next, in words that stay true, since the panel can't always be updated."""
    table, at = own.view.table, own.view.seat
    if at in table.upcoming:
        before = table.upcoming.index(at) + 1
        told = ngettext(
            "-# Round {round}: you come {count} turn after {name}",
            "-# Round {round}: you come {count} turns after {name}",
            before,
        )
        mover = words.short_name(own.game, table.mover or 0, 70)
        return told.format(round=table.round, count=before, name=mover)
    if table.round == ROUNDS:
        return _("-# You have played your last turn.")
    return _("-# You are done with round {round}.").format(round=table.round)


def _order(own: PrivateGame) -> str | None:
    table = own.view.table
    seats = [each for each in (table.mover, *table.upcoming) if each is not None]
    if own.view.seat in seats:
        seats = seats[: seats.index(own.view.seat) + 1]
        if len(seats) == 2:
            return None  # The heading has already said it.
    # Translators: The reader, in a list of who plays next.
    order = series(_("you") if at == own.view.seat else words.short_name(own.game, at, 70) for at in seats)
    return _("-# The order: {players}").format(players=order)


def _queued(own: PrivateGame) -> str:
    """List the choices in order, and then the wheel die. One that is no longer possible says so."""
    possible = plans.still_possible(own.view, own.queued)

    def named(move: QueuedMove) -> str:
        return _move(move) if move in possible else _("~~{move}~~ (gone)").format(move=_move(move))

    # Translators: What stands between a player's first, second and third choice of move.
    choices = _(", or else ").join(map(named, plans.taken_from(Kind.POOL_DIE, own.queued)))
    wheel = listed(map(named, plans.taken_from(Kind.WHEEL_DIE, own.queued)))
    told = _("⏭️ **You queued for round {round}:** {moves}.")
    told = told.format(round=_next_turns_round(own.view), moves=choices or wheel)
    return sentences(told, _("From your wheel: {move}.").format(move=wheel) if choices and wheel else None)


def _move(move: QueuedMove) -> str:
    return _("{die} on {cell}").format(die=written(move.die), cell=move.cell)


def _listed(moves: Sequence[QueuedMove]) -> str:
    return listed(map(_move, moves))


def _gain(view: SeatView, window: Window, die: Die, cell: Cell) -> int:
    return view.score_of(window.put(cell, die)).earned - view.score_of(window).earned
