"""What every private panel has: the player's total so far, and the position as a picture or in words."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.service.views import PrivateGame
from bot.ui import fit, words
from bot.ui.components import ActionRow, Screen, dotted, lines
from bot.ui.screens import cells, target
from render.backdrop import backdrop_of, draw_backdrop, height_on_a_phone
from render.names import Name
from render.panel import draw_panel
from render.picture import Picture
from render.words.formats import series
from render.words.text import (
    cells_text,
    dice_text,
    gaps_text,
    points_text,
    public_points_text,
    round_text,
    titled,
    tokens_text,
    window_rows,
)
from rules.dice import Dice, on_track
from rules.language import _, ngettext
from rules.objectives import CellSum, Objective
from rules.views import PublicSeat, SeatView
from rules.window import Window

PICTURE_HEIGHT = 257


def framed(
    own: PrivateGame,
    text: str,
    rows: Sequence[ActionRow],
    spare: Sequence[str | None] = (),
    draw: Callable[[], Picture] | None = None,
    window: Window | None = None,
) -> Screen:
    """Put a panel together. With a list of cells it has `draw`, and otherwise `window` in its text."""
    view, solo = own.view, own.view.table.setup.solo
    if not view.table.round:
        return Screen(lines(text, secret(view)), rows)
    if own.text_only:
        return spelled_out(own, text, rows, spare)
    if cells.as_buttons():
        return _around_window(own, text, rows, spare, window)
    status = target.status(view) if solo else None
    spare = [total(view), *spare]
    if len(rows) == fit.MOST_ROWS:
        spare = [status, *spare]
        status = None
    if view.table.round == 1:  # After this round, the picture is reminder enough.
        spare = [*spare, target.advice(view) if solo else secret(view)]
    text = lines(status, text)
    return Screen(text, rows, draw or partial(draw_panel, view), spare=spare, picture_height=PICTURE_HEIGHT)


def spelled_out(
    own: PrivateGame, text: str, rows: Sequence[ActionRow], notes: Sequence[str | None]
) -> Screen:
    """Say what the pictures would. What matters least comes first, so the last screen is enough to answer.

    The whole table is told until a turn's first choice, and from then on what bears on the next one.
    """
    view, table, turn = own.view, own.view.table, own.view.turn
    told: list[str | None] = []
    if not (turn and turn.choices):
        told += [
            target.status(view) if table.setup.solo else words.small(round_text(table.round)),
            *(_rival(own, at) for at in range(len(table.seats)) if at != view.seat),
            *(f"🛠️ {words.tool(card, table.setup.solo)}" for card in table.tools),
        ]
    if not (turn and turn.action):
        told += [total(view), supplies(view)]
    else:
        told.append(_wheel_in_words(view))
    told += [f"🎯 {words.objective(card)} ({_earned(card, view)})" for card in table.objectives]
    return Screen(text, rows, preamble=lines(*told, secret(view), window_in_words(view), *notes))


def _rival(own: PrivateGame, at: int) -> str:
    """Describe a rival. Under the table their window is left out, as More shows it."""
    seat = own.view.table.seats[at]
    standing = series([public_points_text(seat.points), tokens_text(seat.tokens)])
    told = titled(f"**{words.name(own.game, at)}**", standing)
    return lines(told, *(() if own.under_table else window_rows(seat.window)), open_wheel_in_words(seat))


def open_wheel_in_words(seat: PublicSeat) -> str | None:
    return titled(_("Wheel"), dice_text(seat.open_wheel)) if seat.open_wheel else None


def _around_window(
    own: PrivateGame, text: str, rows: Sequence[ActionRow], spare: Sequence[str | None], window: Window | None
) -> Screen:
    """Frame a window of buttons. Away from the table it gets a picture that the turn's taps leave true."""
    view, turn = own.view, own.view.turn
    status = target.status(view) if view.table.setup.solo else None
    text = lines(status, cells.as_text(window) if window else None, text)
    wheel = None if on_buttons(view.wheel, rows) else _in_a_line(_("Your wheel: {dice}"), view.wheel)
    if own.under_table:
        return Screen(lines(text, *spare, secret_so_far(view), wheel, brief_total(view)), rows)
    earned = None if turn and turn.action else total(view)
    pool = None if on_buttons(view.table.pool, rows) else _in_a_line(_("Pool: {dice}"), view.table.pool)
    advice = target.advice(view) if view.table.setup.solo else None
    screen = Screen(text, rows, spare=[*spare, pool, wheel, earned, advice])
    return backdropped(screen, view, words.names(own.game))


def on_buttons(dice: Dice, rows: Sequence[ActionRow]) -> bool:
    """Tell whether the buttons show these dice, each as often as it is there."""
    shown = tuple(button.die for row in rows if isinstance(row, Sequence) for button in row if button.die)
    return not dice or dice == shown


def _in_a_line(told: str, dice: Dice) -> str:
    return words.small(told.format(dice=words.dice(dice)))


def backdropped(screen: Screen, view: SeatView, names: Sequence[Name]) -> Screen:
    """Add the picture of the cards, the round track and the rivals."""
    shown = backdrop_of(view, names)
    height = height_on_a_phone(len(shown.rivals))
    return replace(screen, draw=partial(draw_backdrop, shown), picture_height=height)


def total(view: SeatView) -> str:
    """Say what the player has earned, and apart from that what the cells that are still empty would cost."""
    score, earned = view.score, view.score.earned
    if view.table.setup.solo:
        told = ngettext(
            "-# So far **{count} point**: {public} public + {secret} secret",
            "-# So far **{count} points**: {public} public + {secret} secret",
            earned,
        )
    else:
        told = ngettext(
            "-# So far **{count} point**: {public} public + {secret} secret + {tokens}",
            "-# So far **{count} points**: {public} public + {secret} secret + {tokens}",
            earned,
        )
    told = told.format(
        count=earned, public=sum(score.public), secret=score.private, tokens=tokens_text(score.tokens)
    )
    return _with_gaps(told, view)


def brief_total(view: SeatView) -> str:
    told = ngettext("-# So far **{count} point**", "-# So far **{count} points**", view.score.earned)
    return _with_gaps(told.format(count=view.score.earned), view)


def _with_gaps(told: str, view: SeatView) -> str:
    return dotted(told, gaps_text(view.window, view.score.empty))


def secret_so_far(view: SeatView) -> str:
    told = []
    for card in view.private:
        name = _(card.name)
        if isinstance(card.rule, CellSum):
            name = f"{name} ({cells_text(card.rule.cells)})"
        told.append(titled(name, _earned(card, view)))
    return words.small(f"🔒 {' · '.join(told)}")


def _earned(card: Objective, view: SeatView) -> str:
    return points_text(earned_by(card, view))


def earned_by(card: Objective, view: SeatView) -> int:
    """Return the card's points so far. A lifted die counts where it lay until it is put down."""
    window = view.window.put(view.origin, view.held) if view.origin else view.window
    return card.points(window)


def secret(view: SeatView) -> str:
    first, *others = map(words.objective, view.private)
    if others:
        return _("-# 🔒 The better of {first}; or {second}").format(first=first, second=others[0])
    return _("-# 🔒 Your secret, {objective}").format(objective=first)


def in_words(view: SeatView) -> str:
    return lines(supplies(view), window_in_words(view))


def window_in_words(view: SeatView) -> str:
    return lines(_("**Your window:**"), *window_rows(view.window))


def supplies(view: SeatView) -> str:
    table = view.table
    track = on_track(table.track)
    return lines(
        _("**Round track:** {dice}").format(dice=dice_text(track)) if track else None,
        None if table.setup.solo else _("**Favor tokens:** {count}").format(count=view.tokens),
        _("**Pool:** {dice}").format(dice=dice_text(table.pool)),
        _wheel_in_words(view),
    )


def _wheel_in_words(view: SeatView) -> str | None:
    return _("**Your wheel:** {dice}").format(dice=dice_text(view.wheel)) if view.table.setup.wheels else None
