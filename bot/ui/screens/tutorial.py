"""The tutorial's one message. Each button's id holds the lesson and every key taken in it."""

from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.service import solo
from bot.service.lessons import LESSONS, RIVAL, YOU, Progress
from bot.ui import words
from bot.ui.ids import ButtonId
from bot.ui.screen import Button, Row, Screen, in_rows, lines
from bot.ui.screens.solo import play_button
from render.names import Name
from render.panel import draw_panel
from render.score_card import draw_result
from render.words.text import window_text
from rules.options import Kind, Option
from rules.tools import TOOLS
from rules.views import SeatView, final_view, seat_view

BETWEEN_KEYS = ","
RIVALS_NAME = "Easy Bot"


def lesson(number: int, progress: Progress, text_only: bool) -> Screen:
    view, taught, step = seat_view(progress.state, YOU), progress.lesson, len(progress.keys)
    if taught.quiz and view.decision:
        view = replace(view, decision=replace(view.decision, options=()))  # so that no cell is lit
    back = [_go("Back" if view.held else "Undo", number, progress.keys[:-1])] if step else []
    # The picture stays where it is, so what changes from tap to tap goes below it, next to the buttons.
    return Screen(
        text=lines(_title(number), taught.text, _in_words(view, text_only)),
        draw=None if text_only else partial(draw_panel, view),
        card=lines(progress.objection and f"🚫 {progress.objection}", f"👉 **{taught.asks[step]}**"),
        rows=[*in_rows(_button(number, progress, view, option) for option in progress.options), back],
    )


def outcome(number: int, progress: Progress, text_only: bool) -> Screen:
    """A finished lesson, with the position that it led to."""
    view, rival = seat_view(progress.state, YOU), progress.state.players[RIVAL].window
    before = progress.lesson.start.players[RIVAL].window
    taken = [die for cell, die in rival.placed.items() if not before[cell]]
    drafted = f"{RIVALS_NAME} picked twice running, and took {words.dice(taken)}." if taken else None
    return Screen(
        text=lines(_title(number), _in_words(view, text_only)),
        draw=None if text_only else partial(draw_panel, view),
        card=lines(drafted, f"✅ {progress.lesson.praise}"),
        rows=[[_go("Next", number + 1, (), ButtonStyle.success)]],
    )


def graduation(progress: Progress, name: Name, in_server: bool, text_only: bool) -> Screen:
    final = final_view(progress.state)
    own, rival = final.result.scores
    rows: list[Row] = [
        [
            Button("Play against Easy Bot", ButtonId("first-game"), ButtonStyle.success)
            if in_server
            else play_button("Play a solo game", solo.DEFAULT)
        ],
        [_go("Start over", 0, ())],
    ]
    parts = (
        f"{own.tokens} for tokens + {own.private} for your secret + {sum(own.public)} for the public "
        f"objectives − {-own.empty} for the empty cell"
    )
    return Screen(
        text=f"🏆 **You win, {own.total} to {rival.total}!**\n{parts}.",
        draw=None if text_only else partial(draw_result, final, [name, Name(RIVALS_NAME)]),
        card=lines(
            f"✅ {progress.lesson.praise}",
            None if in_server else "Tables need a server: there, `/sagrada new` can seat a computer.",
        ),
        rows=rows,
    )


def _title(number: int) -> str:
    return f"**Tutorial {number + 1} of {len(LESSONS)} · {LESSONS[number].title}**"


def _in_words(view: SeatView, text_only: bool) -> str | None:
    told = f"**Your window:** {window_text(view.window)}\n**Pool:** {words.dice(view.table.pool)}"
    return told if text_only else None


def _button(number: int, progress: Progress, view: SeatView, option: Option) -> Button:
    go = partial(_go, number=number, keys=(*progress.keys, option.key))
    match option.kind:
        case Kind.POOL_DIE:
            return replace(go(str(option.die)), emoji=words.SQUARES[option.die.color])
        case Kind.CELL:
            gain = progress.lesson.scored and view.gain(option.cell)
            return go(f"{option.cell} {gain:+}" if gain else str(option.cell), style=ButtonStyle.primary)
        case Kind.TOOL:
            return go(TOOLS[option.number].name, style=ButtonStyle.primary)
    return go("End turn", style=ButtonStyle.success)


def _go(label: str, number: int, keys: tuple[str, ...], style: ButtonStyle = ButtonStyle.secondary) -> Button:
    # The subject tells these from the plain Tutorial button, whose own message must be left alone.
    return Button(label, ButtonId("tutorial", 1, number, BETWEEN_KEYS.join(keys)), style)
