"""The tutorial's one message. Each button's id holds the lesson and every key taken in it."""

from dataclasses import replace
from enum import IntEnum
from functools import partial

from discord import ButtonStyle

from bot.computer.levels import Level
from bot.features.campaign.screens import cathedral
from bot.features.tutorial.screens.scripts import SCRIPTS
from bot.features.tutorial.service import CELL_KEYS, LESSONS, RIVAL, YOU, LessonState, Topic
from bot.service.table import COMPUTER_NAMES
from bot.ui import fit, words
from bot.ui.components import ActionRow, Button, Screen, lines
from bot.ui.ids import ButtonId, Key, Verb
from bot.ui.screens import buttons, cells, frame
from bot.ui.screens.cells import CellChoice, Offer
from bot.ui.screens.manual import HelpEntry
from render.backdrop import backdrop_of, draw_backdrop, height_on_a_phone
from render.names import Name
from render.panel import draw_panel
from render.score_card import draw_result
from render.words.formats import listed
from rules.cells import Cell
from rules.dice import written
from rules.language import N_, _, ngettext
from rules.options import END, Kind, Option
from rules.tools import TOOLS
from rules.views import SeatView, final_view, seat_view

RIVALS_NAME = COMPUTER_NAMES[Level.EASY]
IN_LOBBY = N_("Never played? Try the **Tutorial**.")


class TutorialVerb(Verb):
    LESSON = "tutorial"
    FIRST_GAME = "first-game"


class Purpose(IntEnum):
    """The subject of a LESSON button. Only a STEP edits the message that it is on."""

    BEGIN = 0
    STEP = 1
    HELP = 2


class Taps(Key, frozen=True):
    """The engine's keys that have been tapped in a lesson."""

    separator = ","
    keys: tuple[str, ...] = ()


def lobby_button(style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(_("Tutorial"), ButtonId(TutorialVerb.LESSON), style)


def help_entry() -> HelpEntry:
    told = _("**Never played?** The **Tutorial** teaches it in three minutes.")
    return HelpEntry(told, lobby_button(ButtonStyle.primary))


def lesson(number: int, progress: LessonState, text_only: bool) -> Screen:
    view = seat_view(progress.state, YOU)
    if progress.lesson.quiz and view.decision:
        view = replace(view, decision=replace(view.decision, options=()))  # No cell is lit.
    script = SCRIPTS[progress.lesson.topic]
    die = written(progress.die) if progress.die else ""
    objection = _(script.nudge).format(die=die) if progress.strayed else progress.objection
    task = lines(
        objection and f"🚫 {objection}", f"👉 **{_(script.asks[len(progress.keys)]).format(die=die)}**"
    )
    rows = _rows(number, progress, view, text_only)
    whole = _framed(progress, view, lines(_title(number), _(script.text)), task, rows, text_only)
    if text_only or fit.room_in(whole) >= 0:
        return whole
    already_read = progress.keys or objection
    return _framed(progress, view, _title(number) if already_read else _(script.text), task, rows, text_only)


def completed(number: int, progress: LessonState, text_only: bool) -> Screen:
    """Show a finished lesson, with the position that it led to."""
    view, script = seat_view(progress.state, YOU), SCRIPTS[progress.lesson.topic]
    pointer = script.in_window if cells.as_buttons() else script.in_picture
    before, after = (state.players[RIVAL].window for state in (progress.lesson.start, progress.state))
    taken = [written(die) for cell, die in after.placed.items() if not before[cell]]
    drafted = _("{name} picked twice running, and took {dice}.")
    told = lines(
        _title(number),
        drafted.format(name=_(RIVALS_NAME), dice=listed(taken))
        if progress.lesson.topic is Topic.DRAFT
        else None,
        _praise(progress),
    )
    remark = _(pointer) if pointer and not text_only else None
    if progress.objection:
        remark = f"🚫 {progress.objection}"
    onward = Button(_("Next"), _step(number + 1), ButtonStyle.success)
    rows = [*_cells(number, progress, view, text_only), [onward, _help()]]
    return _framed(progress, view, told, remark, rows, text_only)


def graduation(progress: LessonState, name: Name, in_server: bool, text_only: bool) -> Screen:
    final = final_view(progress.state)
    own, rival = final.result.scores
    label = _("Play against {name}").format(name=_(RIVALS_NAME))
    first_game = Button(label, ButtonId(TutorialVerb.FIRST_GAME), ButtonStyle.success)
    verdict = ngettext(
        "🏆 **You win, {own} point to {rival}!**", "🏆 **You win, {own} points to {rival}!**", own.total
    )
    parts = _(
        "{public} for the public objectives + {private} for your secret + {tokens} for tokens "
        "− {empty} for the empty cell."
    ).format(tokens=own.tokens, private=own.private, public=sum(own.public), empty=-own.empty)
    return Screen(
        text=lines(
            verdict.format(own=own.total, rival=rival.total),
            parts if text_only else None,
            _praise(progress),
            None if in_server else _("-# To play with others, use `/sagrada new` in a server."),
        ),
        draw=None if text_only else partial(draw_result, final, [name, Name(_(RIVALS_NAME))]),
        rows=[*fit.rows([first_game, cathedral.button()]), [Button(_("Start over"), _step(0)), _help()]],
    )


def _framed(
    progress: LessonState, view: SeatView, told: str, task: str | None, rows: list[ActionRow], text_only: bool
) -> Screen:
    """Add the position. Beside the window of buttons, only the lessons on points need a picture."""
    total = frame.total(view) if progress.lesson.shows_points else None
    if text_only:
        return Screen(lines(told, total, frame.in_words(view), task), rows)
    if not cells.as_buttons():
        draw = partial(draw_panel, view)
        return Screen(lines(told, task), rows, draw, spare=[total], picture_height=frame.PICTURE_HEIGHT)
    if _takes_a_die(progress, view):
        position = cells.as_text(view.window)
    elif progress.lesson.topic is Topic.DRAFT:
        position = _("Pool: {dice}").format(dice=words.dice(view.table.pool))
    else:
        position = None
    screen = Screen(lines(told, position, task), rows)
    if not progress.lesson.shows_points:
        return screen
    cards = backdrop_of(view, [Name(""), Name("")])._replace(rivals=())
    draw = partial(draw_backdrop, cards)
    return replace(screen, draw=draw, spare=[total], picture_height=height_on_a_phone(0))


def _title(number: int) -> str:
    told = _("**Tutorial {number} of {count} · {title}**")
    return told.format(number=number + 1, count=len(LESSONS), title=_(SCRIPTS[LESSONS[number].topic].title))


def _praise(progress: LessonState) -> str:
    return f"✅ {_(SCRIPTS[progress.lesson.topic].praise)}"


def _takes_a_die(progress: LessonState, view: SeatView) -> bool:
    """Tell whether the buttons are needed for the pool, and not for the window."""
    return not (progress.complete or view.held or progress.options == [END])


def _rows(number: int, progress: LessonState, view: SeatView, text_only: bool) -> list[ActionRow]:
    label = _("Back") if view.turn and view.turn.action else _("Undo")
    back = Button(label, _step(number, *progress.keys[:-1]), icon="↩️")
    controls = [back, _help()] if progress.keys else [_help()]
    others = [option for option in progress.options if option.kind is not Kind.CELL]
    offered = [_button(number, progress, option, text_only) for option in others]
    if not _takes_a_die(progress, view):  # End turn is last in its row, as in a game.
        return [*_cells(number, progress, view, text_only), [*controls, *offered]]
    rows = fit.rows(offered)
    return [*rows, controls] if len(rows) == 1 else fit.rows([*offered, *controls])


def _cells(number: int, progress: LessonState, view: SeatView, text_only: bool) -> list[ActionRow]:
    """Return the cells' buttons. A quiz lights none, as a lit cell would hide what is printed on it."""

    def tap(cell: Cell) -> ButtonId:
        return _step(number, *progress.keys, CELL_KEYS[cell])

    unlit = progress.lesson.quiz and cells.as_buttons()
    offers = {
        option.cell: Offer(tap(option.cell), view.gain(option.cell) if progress.lesson.shows_points else 0)
        for option in (progress.options if view.held and not unlit else ())
    }
    before = progress.lesson.start.players[YOU].window
    fresh = [cell for cell in view.window.placed if not before[cell]]
    return CellChoice(view.window, offers, tap, fresh).rows(text_only)


def _button(number: int, progress: LessonState, option: Option, text_only: bool) -> Button:
    target = _step(number, *progress.keys, option.key)
    match option.kind:
        case Kind.POOL_DIE:
            return buttons.die(option.die, target, text_only)
        case Kind.TOOL:
            return Button(_(TOOLS[option.number].name), target, ButtonStyle.primary)
    if progress.lesson.offers_pass:
        return Button(_("Pass"), target)
    return Button(_("End turn"), target, ButtonStyle.success)


def _help() -> Button:
    return Button(_("Help"), ButtonId(TutorialVerb.LESSON, Purpose.HELP))


def _step(number: int, *keys: str) -> ButtonId:
    return ButtonId(TutorialVerb.LESSON, Purpose.STEP, number, str(Taps(keys)))
