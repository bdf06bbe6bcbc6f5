"""The public messages of a game under way."""

from functools import partial

from discord import ButtonStyle

from bot.service.table import Pause, TurnTag
from bot.service.views import PublicGame
from bot.ui import words
from bot.ui.components import Button, Choice, Menu, Screen, in_rows, lines
from bot.ui.ids import ButtonId, CoreVerb
from bot.ui.screens import recap
from render.brushes.theme import MARKERS
from render.cards import draw_cards
from render.table import draw_table, draw_window
from render.words.formats import listed, series
from render.words.text import tokens_text
from rules.dice import Die
from rules.language import N_, _, ngettext
from rules.modes import ROUNDS
from rules.options import Kind, Option
from rules.views import PublicView

PAUSES = {
    Pause.ASKED: N_("⏸️ The game is paused, and the clocks are stopped."),
    Pause.NOBODY: N_("⏸️ Nobody is at the table, so the game is paused. It waits 30 days for you."),
    Pause.BLOCKED: N_("⏸️ I can't post this game in its channel, so the clocks are stopped."),
}


def my_view(game_id: int, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(_("My view"), ButtonId(CoreVerb.MY_VIEW, game_id), style)


def resume_button(game_id: int) -> Button:
    return Button(_("Resume"), ButtonId(CoreVerb.RESUME, game_id), ButtonStyle.success)


def take_back_button(game_id: int, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(_("Take my seat back"), ButtonId(CoreVerb.TAKE_SEAT_BACK, game_id), style)


def deadline(game: PublicGame) -> str | None:
    if game.deadline is None:
        return None
    # Translators: Discord shows {when} as "in 2 minutes".
    return _("⏳ Time is up {when}").format(when=words.timestamp(game.deadline))


def round_and_pick(view: PublicView) -> str:
    if view.setup.wheels:
        told = _("round {round} of {rounds}")
    elif view.second_turn:
        told = _("round {round} of {rounds}, second pick")
    else:
        told = _("round {round} of {rounds}, first pick")
    return told.format(round=view.round, rounds=ROUNDS)


def opening(game: PublicGame) -> Screen:
    view = game.view
    seats = []
    for at, seat in enumerate(view.seats):
        told = "{player}" if view.round else "{player} ✅" if seat.ready else _("{player} is choosing")
        seats.append(f"{MARKERS[at].emoji} {told.format(player=words.mention(game, at))}")
    closed = [words.name(game, at) for at, seat in enumerate(game.seats) if seat.dms_closed]
    choosing = lines(
        _("Tap **My view** to see your secret objective and choose your window pattern."),
        _("I can't DM {players}, but **My view** shows the same.").format(players=listed(closed))
        if closed
        else None,
        deadline(game),
    )
    return Screen(
        text=lines(
            _("**Sagrada** · game {game} · {mode}").format(
                game=game.id, mode=_(words.MODES[view.setup.mode])
            ),
            *seats,
            _("-# Private objectives come from the mixed deck: six can't share five colors.")
            if view.setup.private_deck is not view.setup.asked_deck
            else None,
        ),
        draw=partial(draw_cards, view),
        embed=words.cards(view) if view.round else f"{words.cards(view)}\n\n{choosing}",  # next to the button
        rows=[[my_view(game.id, ButtonStyle.secondary if view.round else ButtonStyle.primary)]],
        ping=[] if view.round else [user for at in game.waiting if (user := game.seats[at].user_id)],
    )


def turn(game: PublicGame, follows: TurnTag | None = None) -> Screen:
    """`follows` is the turn message before this one."""
    view = game.view
    at = view.mover
    assert at is not None
    seat, number = game.seats[at], view.turn_number
    # Translators: The reader, in a list of who plays next.
    then = series(_("you") if other == at else words.name(game, other) for other in view.upcoming)
    heading = _("{player} · {round} · then {players}") if then else "{player} · {round}"
    # Someone who has just ended the turn before needs no second ping.
    again = any(
        played.seat == at and follows == (played.number, game.posting) and played.number not in game.timeouts
        for played in game.recent[-1:]
    )
    controls = [
        Button(_("Tools"), ButtonId(CoreVerb.TOOLS, game.id, number)),
        my_view(game.id),
        Button(_("Pass"), ButtonId(CoreVerb.PASS, game.id, number)),
        Button(_("More"), ButtonId(CoreVerb.MORE, game.id)),
    ]
    if view.setup.wheels:
        controls.insert(0, Button(_("Wheel"), ButtonId(CoreVerb.WHEEL, game.id, number), ButtonStyle.primary))
    return Screen(
        text=lines(
            heading.format(player=words.mention(game, at), round=round_and_pick(view), players=then),
            recap.since_last_turn(game, at),
            deadline(game),
            _("-# Tap a die to see where it can go.") if view.round == 1 else None,
            _("-# I can't DM you, so tap **My view** for your secrets.")
            if seat.dms_closed and view.setup.wheels
            else None,
        ),
        draw=partial(draw_table, view, words.names(game)),
        embed=words.cards(view, brief=True),
        rows=[
            *in_rows(_pool_button(game, at, die) for die in dict.fromkeys(view.pool)),
            controls,
            _windows_menu(game),
        ],
        ping=[] if again or seat.user_id is None else [seat.user_id],
    )


def _pool_button(game: PublicGame, at: int, die: Die) -> Button:
    view = game.view
    copies = view.pool.count(die)
    return Button(
        f"{die} ×{copies}" if copies > 1 else str(die),
        ButtonId(CoreVerb.TAKE_DIE, game.id, view.turn_number, Option(Kind.POOL_DIE, die).key),
        emoji=words.SQUARES[die.color],
        disabled=not view.seats[at].window.cells_for(die),
    )


def _windows_menu(game: PublicGame) -> Menu:
    choices = [
        Choice(name.display, str(at), emoji=MARKERS[at].emoji) for at, name in enumerate(words.names(game))
    ]
    return Menu(_("See a window up close"), ButtonId(CoreVerb.WINDOW, game.id), choices)


def window(game: PublicGame, at: int) -> Screen:
    seat = game.view.seats[at]
    points = ngettext("{count} public point", "{count} public points", seat.points).format(count=seat.points)
    return Screen(
        f"**{words.name(game, at)}** · {_(seat.window.pattern.name)} · {tokens_text(seat.tokens)} · {points}",
        draw=partial(draw_window, game.view, at, words.names(game)),
    )


def more(game: PublicGame) -> Screen:
    rows = [
        [
            Button(_("Help and rules"), ButtonId(CoreVerb.HELP)),
            Button(_("Preferences"), ButtonId(CoreVerb.PREFERENCES)),
        ]
    ]
    if game.is_open:
        verbs = {CoreVerb.PAUSE: _("Pause"), CoreVerb.LEAVE: _("Leave game"), CoreVerb.END: _("End game")}
        rows.append([Button(label, ButtonId(verb, game.id)) for verb, label in verbs.items()])
    track = [f"{number}. {words.dice(stack)}" for number, stack in enumerate(game.view.track, 1)]
    return Screen(lines(_("**Round track**"), *track) if track else _("**Round track**: empty"), rows)


def standing(game: PublicGame) -> Screen:
    """The table for anyone who asks, whether or not a turn message stands."""
    view = game.view
    if game.turn_tag:
        return turn(game)
    if game.running and not view.round:
        return opening(game)
    if game.pause:
        text, buttons = _(PAUSES[game.pause]), [resume_button(game.id), my_view(game.id)]
    elif game.is_open:
        text = _("A computer is thinking · {round}").format(round=round_and_pick(view))
        buttons = [my_view(game.id)]
    else:
        text, buttons = _("Game {game} was closed before its end.").format(game=game.id), []
    draw = partial(draw_table, view, words.names(game)) if view.round else None
    return Screen(text, [buttons], draw, words.cards(view))


def collapsed(game: PublicGame, number: int) -> Screen:
    """What a turn's message shrinks to once the turn is over."""
    played = next((played for played in game.recent if played.number == number), None)
    if played is None:
        return Screen(_("-# The game goes on below.") if game.running else _("-# The game stopped here."))
    return Screen(_("-# Round {round} · {turn}").format(round=played.round, turn=recap.turn(game, played)))
