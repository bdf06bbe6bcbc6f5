"""A window from a real table, and the draft of a game played there."""

from functools import partial

import discord
from discord import ButtonStyle

from bot.service import figures
from bot.service.drafts import Draft, Player
from bot.service.sheets import Sheet
from bot.ui import words
from bot.ui.forms import Blank, form
from bot.ui.ids import ButtonId
from bot.ui.screen import Button, Choice, MemberMenu, Menu, Screen, in_rows, lines
from render.inspection import draw_inspection
from render.words.findings import findings
from render.words.formats import signed
from rules.mistakes import Inspection
from rules.modes import MOST_PLAYERS

_WINDOW = Blank(
    "window",
    "Four rows of five dice; two dots for a gap",
    ".. G4 R2 Y5 P6\nR3 B1 .. G1 Y2\nP5 G6 .. P6 R3\nB4 Y3 G4 B2 G4",
    required=True,
)
_EXAMPLES = {
    "total": "Just this will do. Or leave it, and give the parts",
    "public": "One figure, or all three: 10 4 12",
    "private": "Also breaks a tie",
    "tokens": "0",
    "empty": "0",
}
_GUESTS = Blank("guests", "Their names, with commas between", "Grandma, Sam", 200, required=True)


def window_form(sheet: Sheet) -> discord.ui.Modal:
    return form("Your window", ButtonId("sheet", sheet.id), [_WINDOW], {_WINDOW.key: sheet.text})


def score_form(draft: Draft, player: Player) -> discord.ui.Modal:
    blanks = [Blank(key, field.label, _EXAMPLES[key], 20) for key, field in figures.FIELDS.items()]
    filled = player.refused or figures.written(player.total, player.parts)
    return form(f"Score for {player.name}", ButtonId("draft-score", draft.id, player.key), blanks, filled)


def guest_form(draft: Draft) -> discord.ui.Modal:
    return form("Add guests", ButtonId("draft-guests", draft.id), [_GUESTS], {})


def fault(message: str, fix: ButtonId) -> Screen:
    """The message quotes what was typed, so all of it is escaped."""
    return Screen(f"⚠️ {words.plain(message, 1000)}", [[Button("Fix it", fix, ButtonStyle.primary)]])


def scored(found: Inspection, whose: str) -> Screen:
    typed = f" once it is legal ({signed(found.score.total)} as typed)" if found.removed else ""
    return Screen(
        lines(f"{whose} window scores **{signed(found.mended_score.total)}**{typed}.", *findings(found)),
        draw=partial(draw_inspection, found),
    )


def sheet_buttons(sheet: Sheet, in_server: bool) -> list[Button]:
    fix = Button("Fix it", ButtonId("sheet", sheet.id))
    if not in_server:
        return [fix]
    add = Button("Add to draft", ButtonId("sheet-add", sheet.id), ButtonStyle.primary)
    return [add, fix, Button("Share", ButtonId("sheet-share", sheet.id))]


def no_draft(sheet: Sheet) -> Screen:
    return Screen(
        "You aren't in a draft here. Have the recorder add you and tap **Try again**, or start one yourself.",
        [
            [
                Button("Start a draft", ButtonId("sheet-draft", sheet.id), ButtonStyle.primary),
                Button("Try again", ButtonId("sheet-add", sheet.id)),
            ]
        ],
    )


def whose_window(sheet: Sheet, draft: Draft) -> Screen:
    buttons = (
        Button(one.name, ButtonId("sheet-for", sheet.id, draft.id, str(one.key))) for one in draft.players
    )
    return Screen("Whose window is it? If they aren't here, add them to the draft first.", in_rows(buttons))


def sure_to_discard(draft: Draft) -> Screen:
    discard = Button("Yes, discard it", ButtonId("draft-cancel", draft.id, key="sure"), ButtonStyle.danger)
    return Screen("Discard this draft, and the scores in it?", [[discard]])


def card(draft: Draft) -> Screen:
    players, room = draft.players, MOST_PLAYERS - len(draft.players)
    ready = len(players) > 1 and all(player.total is not None for player in players)
    doing = f"correcting result {draft.corrects[0]}" if draft.corrects else "recording a game"
    if len(players) < 2:
        advice = "Add everyone who played: members from the menu, anyone else as a guest."
    elif ready:
        advice = "Every score is in. Check them, and tap **Save**."
    else:
        advice = "Tap a name to enter a score, or use `/sagrada score` to have a window scored."
    names = (
        Button(
            player.name,
            ButtonId("draft-score", draft.id, player.key),
            ButtonStyle.primary if player.total is None else ButtonStyle.secondary,
        )
        for player in players
    )
    choices = [Choice(player.name, str(player.key)) for player in players]
    return Screen(
        text=lines(f"📝 **<@{draft.owner}> is {doing}.**", advice),
        card=lines(*map(_line, players)),
        rows=[
            *in_rows(names),
            MemberMenu("Add members", ButtonId("draft-members", draft.id), room) if room else [],
            Menu("Remove a player", ButtonId("draft-remove", draft.id), choices) if choices else [],
            [
                Button("Save", ButtonId("draft-save", draft.id), ButtonStyle.success, disabled=not ready),
                Button("Add guests", ButtonId("draft-guests", draft.id), disabled=not room),
                Button("Cancel", ButtonId("draft-cancel", draft.id)),
            ],
        ],
    )


def _line(player: Player) -> str:
    name = f"{words.plain(player.name)}{' (guest)' if player.user_id is None else ''}"
    if player.total is None:
        return f"▫️ {name}: no score yet"
    parts = player.parts
    known = [
        parts.public and f"public {' + '.join(map(str, parts.public))}",
        parts.private is not None and f"private {parts.private}",
        parts.tokens is not None and words.counted(parts.tokens, "token"),
        parts.empty is not None and f"{parts.empty} empty",
        player.glass and "with window",
    ]
    details = " · ".join(detail for detail in known if isinstance(detail, str))
    return lines(f"✅ {name}: **{signed(player.total)}**", details and f"-# {details}")
