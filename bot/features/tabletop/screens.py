"""A window from a real table, and the score sheet of a game played there."""

from functools import partial

from discord import ButtonStyle

from bot.features.rankings.service import GameResult
from bot.features.tabletop.service import score_entry
from bot.features.tabletop.service.sheet import Entrant, ScoreSheet
from bot.features.tabletop.service.windows import TypedWindow
from bot.ui import words
from bot.ui.additions import Additions, MakeButton, Spot
from bot.ui.components import Button, Choice, Field, Form, MemberMenu, Menu, Screen, in_rows, lines
from bot.ui.ids import ButtonId, Verb
from bot.ui.screens.confirm import confirmation
from render.inspection import draw_inspection
from render.words.findings import findings
from render.words.formats import listed, signed
from render.words.text import tokens_text
from rules.language import N_, _
from rules.mistakes import Inspection
from rules.modes import MOST_PLAYERS


class TabletopVerb(Verb):
    SCORE = "draft-score"
    ADD_MEMBERS = "draft-members"
    ADD_GUESTS = "draft-guests"
    REMOVE = "draft-remove"
    SAVE = "draft-save"
    CANCEL = "draft-cancel"
    CORRECT = "result-correct"
    # These are about a typed window, whatever their spelling says.
    WINDOW = "sheet"
    SHARE_WINDOW = "sheet-share"
    ADD_WINDOW = "sheet-add"
    ADD_WINDOW_FOR = "sheet-for"
    START_SHEET = "sheet-draft"


NOTES = {
    Spot.HELP_REAL_TABLE: N_("`score` adds up a window, and `record` saves a result."),
    Spot.RULES_MISTAKES: N_("`/sagrada score` finds the cheapest way."),
    Spot.NO_RESULTS: N_("A game from a real table counts too, through `/sagrada record`."),
    Spot.NO_RATINGS: N_("You can also `/sagrada record` a game and have it confirmed."),
}
BUTTONS: dict[Spot, MakeButton] = {
    Spot.RECORDED_RESULT: lambda result_id, number: Button(
        _("Correct"), ButtonId(TabletopVerb.CORRECT, result_id)
    )
}

_EXAMPLE_WINDOW = ".. G4 R2 Y5 P6\nR3 B1 .. G1 Y2\nP5 G6 .. P6 R3\nB4 Y3 G4 B2 G4"
_EXAMPLES = {
    "total": N_("Just this will do. Or leave it, and give the parts"),
    "public": N_("One figure, or all three: 10 4 12"),
    "private": N_("Also breaks a tie"),
}


def window_form(window: TypedWindow) -> Form:
    field = Field("window", _("Four rows of five dice; two dots for a gap"), _EXAMPLE_WINDOW, required=True)
    return Form(_("Your window"), ButtonId(TabletopVerb.WINDOW, window.id), [field], {field.key: window.text})


def score_form(sheet: ScoreSheet, player: Entrant) -> Form:
    fields = [
        Field(key, _(figure.label), _(_EXAMPLES[key]) if key in _EXAMPLES else "0", 20)
        for key, figure in score_entry.FIELDS.items()
    ]
    filled = player.refused or score_entry.written(player.total, player.parts)
    title = _("Score for {name}").format(name=_name(sheet, player))
    return Form(title, ButtonId(TabletopVerb.SCORE, sheet.id, player.key), fields, filled)


def guest_form(sheet: ScoreSheet) -> Form:
    field = Field("guests", _("Their names, with commas between"), _("Grandma, Sam"), 200, required=True)
    return Form(_("Add guests"), ButtonId(TabletopVerb.ADD_GUESTS, sheet.id), [field], {})


def fault(message: str, fix: ButtonId) -> Screen:
    """The message quotes what was typed, so all of it is escaped."""
    return Screen(f"⚠️ {words.plain(message, 1000)}", [[Button(_("Fix it"), fix, ButtonStyle.primary)]])


def scored(window: TypedWindow, found: Inspection, in_server: bool) -> Screen:
    if found.removed:
        told = _("This window scores **{total}** once it is legal ({typed} as typed).")
    else:
        told = _("This window scores **{total}**.")
    fix = Button(_("Fix it"), ButtonId(TabletopVerb.WINDOW, window.id))
    add = Button(_("Add to draft"), ButtonId(TabletopVerb.ADD_WINDOW, window.id), ButtonStyle.primary)
    share = Button(_("Share"), ButtonId(TabletopVerb.SHARE_WINDOW, window.id))
    return _inspection(found, told, [add, fix, share] if in_server else [fix])


def shared(found: Inspection, user_id: int) -> Screen:
    if found.removed:
        told = _("{player}'s window scores **{total}** once it is legal ({typed} as typed).")
    else:
        told = _("{player}'s window scores **{total}**.")
    return _inspection(found, told, [], player=words.user(user_id))


def _inspection(found: Inspection, told: str, buttons: list[Button], player: str = "") -> Screen:
    told = told.format(player=player, total=signed(found.mended_score.total), typed=signed(found.score.total))
    return Screen(lines(told, *findings(found)), [buttons], partial(draw_inspection, found))


def no_sheet(window: TypedWindow) -> Screen:
    start = Button(_("Start a draft"), ButtonId(TabletopVerb.START_SHEET, window.id), ButtonStyle.primary)
    return Screen(
        _(
            "You aren't in a draft here. Have the recorder add you and tap **Try again**, or start one "
            "yourself."
        ),
        [[start, Button(_("Try again"), ButtonId(TabletopVerb.ADD_WINDOW, window.id))]],
    )


def whose_window(window: TypedWindow, sheet: ScoreSheet) -> Screen:
    target = ButtonId(TabletopVerb.ADD_WINDOW_FOR, window.id, sheet.id)
    buttons = (Button(_name(sheet, one), target._replace(key=str(one.key))) for one in sheet.players)
    return Screen(
        _("Whose window is it? If they aren't here, add them to the draft first."), in_rows(buttons)
    )


def added(sheet: ScoreSheet, key: int) -> str:
    player = sheet.player(key)
    told = _("✅ The window is in the draft: **{total}** for {name}.")
    return told.format(total=player.total, name=words.plain(_name(sheet, player)))


def sure_to_discard(sheet: ScoreSheet) -> Screen:
    target = ButtonId(TabletopVerb.CANCEL, sheet.id, key="sure")
    return confirmation(_("Discard this draft, and the scores in it?"), _("Yes, discard it"), target)


def needs_agreement(result: GameResult, additions: Additions) -> Screen:
    told = _(
        "That changes a confirmed order, so it takes the agreement of {players}, or a moderator. Your "
        "correction is kept: tap **Save** again once they have agreed."
    )
    told = told.format(players=listed(map(words.user, result.other_side)))
    return Screen(told, [additions.buttons(Spot.CONFIRMED_RESULT, result.id)])


def discarded() -> Screen:
    return Screen(_("The draft was discarded."))


def card(sheet: ScoreSheet) -> Screen:
    players, room, recorder = sheet.players, MOST_PLAYERS - len(sheet.players), words.user(sheet.owner)
    ready = len(players) > 1 and all(player.total is not None for player in players)
    if sheet.corrects:
        heading = _("📝 **{recorder} is correcting result {result}.**").format(
            recorder=recorder, result=sheet.corrects[0]
        )
    else:
        heading = _("📝 **{recorder} is recording a game.**").format(recorder=recorder)
    if len(players) < 2:
        advice = _("Add everyone who played: members from the menu, anyone else as a guest.")
    elif ready:
        advice = _("Every score is in. Check them, and tap **Save**.")
    else:
        advice = _("Tap a name to enter a score, or use `/sagrada score` to have a window scored.")
    names = (
        Button(
            _name(sheet, player),
            ButtonId(TabletopVerb.SCORE, sheet.id, player.key),
            ButtonStyle.primary if player.total is None else ButtonStyle.secondary,
        )
        for player in players
    )
    choices = [Choice(_name(sheet, player), str(player.key)) for player in players]
    return Screen(
        text=lines(heading, advice),
        embed=lines(*(_line(sheet, player) for player in players)),
        rows=[
            *in_rows(names),
            MemberMenu(_("Add members"), ButtonId(TabletopVerb.ADD_MEMBERS, sheet.id), room) if room else [],
            Menu(_("Remove a player"), ButtonId(TabletopVerb.REMOVE, sheet.id), choices) if choices else [],
            [
                Button(
                    _("Save"), ButtonId(TabletopVerb.SAVE, sheet.id), ButtonStyle.success, disabled=not ready
                ),
                Button(_("Add guests"), ButtonId(TabletopVerb.ADD_GUESTS, sheet.id), disabled=not room),
                Button(_("Cancel"), ButtonId(TabletopVerb.CANCEL, sheet.id)),
            ],
        ],
    )


def _name(sheet: ScoreSheet, player: Entrant) -> str:
    names = words.told_apart([words.stored_name(one.name, one.username) for one in sheet.players])
    return names[sheet.players.index(player)].display


def _line(sheet: ScoreSheet, player: Entrant) -> str:
    name = words.plain(_name(sheet, player))
    if player.user_id is None:
        name = _("{name} (guest)").format(name=name)
    if player.total is None:
        return _("▫️ {name}: no score yet").format(name=name)
    parts = player.parts
    known = [
        parts.public and _("public {points}").format(points=" + ".join(map(str, parts.public))),
        parts.private is not None and _("private {points}").format(points=parts.private),
        parts.tokens is not None and tokens_text(parts.tokens),
        parts.empty is not None and _("{count} empty").format(count=parts.empty),
        player.window and _("with window"),
    ]
    details = " · ".join(detail for detail in known if isinstance(detail, str))
    return lines(f"✅ {name}: **{signed(player.total)}**", details and f"-# {details}")
