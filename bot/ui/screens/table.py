"""The public messages of a game under way. They are built from the public view alone."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.service import clocks
from bot.service.game import Game, Pause
from bot.ui import words
from bot.ui.ids import ButtonId
from bot.ui.screen import Button, Choice, Menu, Screen, in_rows, lines
from render.brushes.theme import MARKERS
from render.cards import draw_cards
from render.table import draw_table, draw_window
from rules.dice import Die
from rules.events import Played
from rules.modes import ROUNDS, Deck
from rules.options import Kind, Option
from rules.views import PublicView, public_view

RECAP_LENGTH = 1200
PAUSES = {
    Pause.ASKED: "⏸️ The game is paused, and the clocks are stopped.",
    Pause.NOBODY: "⏸️ Nobody is at the table, so the game is paused. It waits 30 days for you.",
    Pause.BLOCKED: "⏸️ I can't post this game in its channel, so the clocks are stopped.",
}


def my_view(game: Game, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button("My view", ButtonId("me", game.id), style)


def resume_button(game: Game) -> Button:
    return Button("Resume", ButtonId("resume", game.id), ButtonStyle.success)


def deadline(game: Game) -> str | None:
    end = clocks.deadline(game)
    return None if end is None else f"⏳ Time is up {words.timestamp(end)}"


def opening(game: Game) -> Screen:
    view = public_view(game.play)
    seats = [
        f"{MARKERS[at].emoji} {words.mention(game, at)}"
        + ("" if view.round else " ✅" if seat.ready else " is choosing")
        for at, seat in enumerate(view.seats)
    ]
    closed = [words.name(game, at) for at, seat in enumerate(game.seats) if seat.dms_closed]
    mixed = view.setup.players == 6 and view.setup.private_deck is Deck.MIXED
    choosing = lines(
        "Tap **My view** to see your secret objective and choose your window pattern.",
        f"I can't DM {words.listed(closed)}, but **My view** shows the same." if closed else None,
        deadline(game),
    )
    return Screen(
        text=lines(
            f"**Sagrada** · game {game.id} · {view.setup.mode}",
            *seats,
            "-# Private objectives come from the mixed deck: six can't share five colors." if mixed else None,
        ),
        draw=partial(draw_cards, view),
        card=words.cards(view) if view.round else f"{words.cards(view)}\n\n{choosing}",  # next to the button
        rows=[[my_view(game, ButtonStyle.secondary if view.round else ButtonStyle.primary)]],
        ping=[] if view.round else [user for at in game.waiting if (user := game.seats[at].user_id)],
    )


def round_and_pick(view: PublicView) -> str:
    pick = "" if view.setup.wheels else ", second pick" if view.second_turn else ", first pick"
    return f"round {view.round} of {ROUNDS}{pick}"


def recap(game: Game, at: int, recent: Sequence[Played]) -> str:
    """Everything since the seat's last turn, oldest first."""
    told: list[str] = []
    for played in reversed(recent):
        own = played.seat == at
        if own and not played.forced and played.number not in game.timeouts:
            break
        told.append(words.turn(game, played, "You" if own else None))
        if sum(map(len, told)) > RECAP_LENGTH:
            told[-1] = "…"
            break
        if own and not played.forced:
            break
    return lines(*reversed(told))


def turn(game: Game, recent: Sequence[Played], follows: str | None = None) -> Screen:
    """`follows` is the tag of the turn message before this one."""
    view = public_view(game.play)
    at = view.mover
    assert at is not None
    seat = game.seats[at]
    then = ", ".join("you" if other == at else words.name(game, other) for other in view.upcoming)
    # Someone who has just ended the turn before needs no second ping.
    again = any(
        played.seat == at
        and follows == f"{played.number}.{game.posting}"
        and played.number not in game.timeouts
        for played in recent[-1:]
    )
    controls = [
        Button("Tools", ButtonId("tools", game.id, view.turn_number)),
        my_view(game),
        Button("Pass", ButtonId("pass", game.id, view.turn_number)),
        Button("More", ButtonId("more", game.id)),
    ]
    if view.setup.wheels:
        controls.insert(0, Button("Wheel", ButtonId("wheel", game.id, view.turn_number), ButtonStyle.primary))
    return Screen(
        text=lines(
            f"{words.mention(game, at)} · {round_and_pick(view)}{f' · then {then}' if then else ''}",
            recap(game, at, recent),
            deadline(game),
            "-# Tap a die to see where it can go." if view.round == 1 else None,
            "-# I can't DM you, so tap **My view** for your secrets."
            if seat.dms_closed and view.setup.wheels
            else None,
        ),
        draw=partial(draw_table, view, words.names(game)),
        card=words.cards(view, brief=True),
        rows=[
            *in_rows(_pool_button(game, view, at, die) for die in dict.fromkeys(view.pool)),
            controls,
            windows_menu(game),
        ],
        ping=[] if again or seat.user_id is None else [seat.user_id],
    )


def _pool_button(game: Game, view: PublicView, at: int, die: Die) -> Button:
    copies = view.pool.count(die)
    return Button(
        f"{die} ×{copies}" if copies > 1 else str(die),
        ButtonId("die", game.id, view.turn_number, Option(Kind.POOL_DIE, die).key),
        emoji=words.SQUARES[die.color],
        disabled=not view.seats[at].window.cells_for(die),
    )


def windows_menu(game: Game) -> Menu:
    choices = [
        Choice(name.display, str(at), emoji=MARKERS[at].emoji) for at, name in enumerate(words.names(game))
    ]
    return Menu("See a window up close", ButtonId("window", game.id), choices)


def window(game: Game, at: int) -> Screen:
    view = public_view(game.play)
    seat = view.seats[at]
    return Screen(
        f"**{words.name(game, at)}** · {seat.window.pattern.name} · {words.counted(seat.tokens, 'token')} · "
        f"{words.counted(seat.points, 'public point')}",
        draw=partial(draw_window, view, at, words.names(game)),
    )


def standing(game: Game, recent: Sequence[Played]) -> Screen:
    """The table for anyone who asks, whether or not a turn message stands."""
    view = public_view(game.play)
    if game.turn_tag:
        return turn(game, recent)
    if game.running and not view.round:
        return opening(game)
    if game.pause:
        text, buttons = PAUSES[game.pause], [resume_button(game), my_view(game)]
    elif game.is_open:
        text, buttons = f"A computer is thinking · {round_and_pick(view)}", [my_view(game)]
    else:
        text, buttons = f"Game {game.id} was closed before its end.", []
    draw = partial(draw_table, view, words.names(game)) if view.round else None
    return Screen(text, [buttons], draw, words.cards(view))


def folded(game: Game, number: int, recent: Sequence[Played]) -> Screen:
    played = next((played for played in recent if played.number == number), None)
    if played is None:
        return Screen("-# The game goes on below." if game.running else "-# The game stopped here.")
    return Screen(f"-# Round {played.round} · {words.turn(game, played)}")
