"""The tutorial's one message. Each button's id holds the lesson and every key taken in it."""

from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.computer.levels import Level
from bot.features.tutorial.screens.scripts import SCRIPTS
from bot.features.tutorial.service import LESSONS, RIVAL, YOU, Progress
from bot.service.table import COMPUTER_NAMES
from bot.ui import words
from bot.ui.additions import Additions, Spot
from bot.ui.components import Button, Screen, in_rows, lines, sentences
from bot.ui.ids import ButtonId, Verb
from render.names import Name
from render.panel import draw_panel
from render.score_card import draw_result
from render.words.text import window_text
from rules.language import N_, _
from rules.options import Kind, Option
from rules.tools import TOOLS
from rules.views import SeatView, final_view, seat_view

BETWEEN_KEYS = ","
RIVALS_NAME = COMPUTER_NAMES[Level.EASY]
IN_HELP = N_("Never played? `/sagrada tutorial` teaches it in three minutes.")
IN_LOBBY = N_("Never played? Try the **Tutorial**.")


class TutorialVerb(Verb):
    LESSON = "tutorial"
    FIRST_GAME = "first-game"


def help_button(subject: int, number: int) -> Button:
    return Button(_("Tutorial"), ButtonId(TutorialVerb.LESSON), ButtonStyle.primary)


def lobby_button(subject: int, number: int) -> Button:
    return Button(_("Tutorial"), ButtonId(TutorialVerb.LESSON))


def lesson(number: int, progress: Progress, text_only: bool) -> Screen:
    view, taught, step = seat_view(progress.state, YOU), progress.lesson, len(progress.keys)
    if taught.quiz and view.decision:
        view = replace(view, decision=replace(view.decision, options=()))  # so that no cell is lit
    back = [_go(_("Back") if view.held else _("Undo"), number, progress.keys[:-1])] if step else []
    script = SCRIPTS[taught.topic]
    objection = sentences(progress.objection, _(script.nudge) if progress.strayed else None)
    # The picture stays where it is, so what changes from tap to tap goes below it, next to the buttons.
    return Screen(
        text=lines(_title(number), _(script.text), _in_words(view, text_only)),
        draw=None if text_only else partial(draw_panel, view),
        embed=lines(objection and f"🚫 {objection}", f"👉 **{_(script.asks[step])}**"),
        rows=[*in_rows(_button(number, progress, view, option) for option in progress.options), back],
    )


def outcome(number: int, progress: Progress, text_only: bool) -> Screen:
    """A finished lesson, with the position that it led to."""
    view, rival = seat_view(progress.state, YOU), progress.state.players[RIVAL].window
    before = progress.lesson.start.players[RIVAL].window
    taken = [die for cell, die in rival.placed.items() if not before[cell]]
    drafted = _("{name} picked twice running, and took {dice}.").format(
        name=_(RIVALS_NAME), dice=words.dice(taken)
    )
    return Screen(
        text=lines(_title(number), _in_words(view, text_only)),
        draw=None if text_only else partial(draw_panel, view),
        embed=lines(drafted if taken else None, _praise(progress)),
        rows=[[_go(_("Next"), number + 1, (), ButtonStyle.success)]],
    )


def graduation(
    progress: Progress, additions: Additions, name: Name, in_server: bool, text_only: bool
) -> Screen:
    final = final_view(progress.state)
    own, rival = final.result.scores
    label = _("Play against {name}").format(name=_(RIVALS_NAME))
    first_game = Button(label, ButtonId(TutorialVerb.FIRST_GAME), ButtonStyle.success)
    parts = _(
        "{tokens} for tokens + {private} for your secret + {public} for the public objectives "
        "− {empty} for the empty cell."
    )
    return Screen(
        text=lines(
            _("🏆 **You win, {own} to {rival}!**").format(own=own.total, rival=rival.total),
            parts.format(tokens=own.tokens, private=own.private, public=sum(own.public), empty=-own.empty),
        ),
        draw=None if text_only else partial(draw_result, final, [name, Name(_(RIVALS_NAME))]),
        embed=lines(
            _praise(progress),
            None if in_server else _("Tables need a server: there, `/sagrada new` can seat a computer."),
        ),
        rows=[[first_game] if in_server else additions.buttons(Spot.ALONE), [_go(_("Start over"), 0, ())]],
    )


def _title(number: int) -> str:
    told = _("**Tutorial {number} of {count} · {title}**")
    return told.format(number=number + 1, count=len(LESSONS), title=_(SCRIPTS[LESSONS[number].topic].title))


def _praise(progress: Progress) -> str:
    return f"✅ {_(SCRIPTS[progress.lesson.topic].praise)}"


def _in_words(view: SeatView, text_only: bool) -> str | None:
    told = lines(
        _("**Your window:** {window}").format(window=window_text(view.window)),
        _("**Pool:** {dice}").format(dice=words.dice(view.table.pool)),
    )
    return told if text_only else None


def _button(number: int, progress: Progress, view: SeatView, option: Option) -> Button:
    go = partial(_go, number=number, keys=(*progress.keys, option.key))
    match option.kind:
        case Kind.POOL_DIE:
            return replace(go(""), die=option.die)
        case Kind.CELL:
            gain = progress.lesson.scored and view.gain(option.cell)
            return go(f"{option.cell} {gain:+}" if gain else str(option.cell), style=ButtonStyle.primary)
        case Kind.TOOL:
            return go(_(TOOLS[option.number].name), style=ButtonStyle.primary)
    return go(_("End turn"), style=ButtonStyle.success)


def _go(label: str, number: int, keys: tuple[str, ...], style: ButtonStyle = ButtonStyle.secondary) -> Button:
    # The subject tells these from the plain Tutorial button, whose own message must be left alone.
    return Button(label, ButtonId(TutorialVerb.LESSON, 1, number, BETWEEN_KEYS.join(keys)), style)
