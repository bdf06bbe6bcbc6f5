"""A window from a real table: its forms, its score, and the way into a score sheet."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.features.tabletop.screens import companion
from bot.features.tabletop.screens.sheet import TabletopVerb, name, plain_name
from bot.features.tabletop.service.sheet import ScoreSheet, SheetPlayer
from bot.features.tabletop.service.windows import TypedWindow
from bot.ui import fit, words
from bot.ui.components import Button, Choice, Field, Form, Screen, lines
from bot.ui.ids import ButtonId
from bot.ui.screens.confirm import confirmation
from render.inspection import draw_inspection
from render.words.findings import findings
from render.words.formats import series, signed
from rules.language import _
from rules.mistakes import Inspection
from rules.objectives import PRIVATE_OBJECTIVES

MOST_SHEETS = 5
_EXAMPLE = ".. G4 R2 Y5 P6\nR3 B1 .. G1 Y2\nP5 G6 .. P6 R3\nB4 Y3 G4 B2 G4"


def form(window: TypedWindow) -> Form:
    target = ButtonId(TabletopVerb.WINDOW, window.id)
    return Form(_("Your window"), target, [_dice()], {"window": window.text})


def form_on(sheet: ScoreSheet, players: Sequence[SheetPlayer], user_id: int) -> Form:
    """Ask for a window, and for whatever else the sheet doesn't know."""
    whose = [
        Choice(
            name(sheet, one),
            str(one.key),
            None if one.total is None else _("Replaces {total}").format(total=one.total),
            one.user_id == user_id and one.total is None,
        )
        for one in players
    ]
    private = [Choice(_(card.name), card.id) for card in PRIVATE_OBJECTIVES]
    public = Field(
        "public", _("The three public objectives"), "", choices=companion.objective_choices(sheet), picks=3
    )
    fields = [
        Field("player", _("Whose window"), "", choices=whose),
        *([] if sheet.public else [public]),
        Field("private", _("Private objective"), "", choices=private),
        Field("tokens", _("Unused favor tokens"), "0", 10),
        _dice(),
    ]
    return Form(_("Enter a window"), ButtonId(TabletopVerb.ENTER_WINDOW, sheet.id), fields, {})


def _dice() -> Field:
    return Field("window", _("Four rows of five dice; two dots for a gap"), _EXAMPLE, required=True)


def scored(window: TypedWindow, found: Inspection) -> Screen:
    if found.removed:
        told = _("This window scores **{total}** once it is legal ({typed} as typed).")
    else:
        told = _("This window scores **{total}**.")
    fix = Button(_("Fix it"), ButtonId(TabletopVerb.WINDOW, window.id))
    add = Button(_("Add to sheet"), ButtonId(TabletopVerb.ADD_WINDOW, window.id), ButtonStyle.primary)
    share = Button(_("Share"), ButtonId(TabletopVerb.SHARE_WINDOW, window.id))
    if window.guild_id is None:
        return _inspection(found, told, [fix])
    return _inspection(found, told, [add, fix, share] if window.entered is None else [fix, share])


def shared(found: Inspection, user_id: int) -> Screen:
    if found.removed:
        told = _("{player}'s window scores **{total}** once it is legal ({typed} as typed).")
    else:
        told = _("{player}'s window scores **{total}**.")
    return _inspection(found, told, [], player=words.user(user_id))


def _inspection(found: Inspection, told: str, buttons: list[Button], player: str = "") -> Screen:
    told = told.format(player=player, total=signed(found.mended_score.total), typed=signed(found.score.total))
    return Screen(lines(told, *findings(found)), fit.rows(buttons), partial(draw_inspection, found))


def no_sheet(window: TypedWindow) -> Screen:
    start = Button(_("New score sheet"), ButtonId(TabletopVerb.START_SHEET, window.id), ButtonStyle.primary)
    again = Button(_("Try again"), ButtonId(TabletopVerb.ADD_WINDOW, window.id))
    told = _(
        "You aren't on a score sheet here. Have its recorder add you and tap **Try again**, or start one."
    )
    return Screen(told, fit.rows([start, again]))


def which_sheet(window: TypedWindow, sheets: Sequence[ScoreSheet]) -> Screen:
    shown = list(enumerate(sheets[:MOST_SHEETS], 1))
    listed = (
        f"**{n}.** {series(words.plain(name(sheet, one), 16) for one in sheet.players)}" for n, sheet in shown
    )
    return Screen(
        lines(
            _("You are on several score sheets, the newest first. Which game is this window from?"), *listed
        ),
        fit.rows(
            Button(str(n), ButtonId(TabletopVerb.ADD_WINDOW, window.id, sheet.id)) for n, sheet in shown
        ),
    )


def whose_window(window: TypedWindow, sheet: ScoreSheet) -> Screen:
    target = ButtonId(TabletopVerb.ADD_WINDOW_FOR, window.id, sheet.id)
    buttons = (Button(name(sheet, one), target._replace(key=str(one.key))) for one in sheet.players)
    asked = _("Whose window is it? If they aren't here, add them to the score sheet first.")
    return Screen(asked, fit.rows(buttons))


def sure_to_replace(window: TypedWindow, sheet: ScoreSheet, player: SheetPlayer) -> Screen:
    asked = _("{name} has **{total}** on that score sheet already. Replace it with this window's score?")
    asked = asked.format(name=plain_name(sheet, player), total=player.total)
    target = ButtonId(TabletopVerb.REPLACE_SCORE, window.id, sheet.id, str(player.key))
    return confirmation(asked, _("Replace it"), target)


def added(sheet: ScoreSheet, key: int) -> str:
    player = sheet.player(key)
    told = _("✅ The window is on the score sheet: **{total}** for {name}.")
    return told.format(total=player.total, name=plain_name(sheet, player))
