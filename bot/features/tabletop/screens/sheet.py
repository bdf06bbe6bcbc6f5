"""The score sheet of a game at a real table, its forms, and this feature's buttons."""

from collections.abc import Sequence
from enum import StrEnum
from zoneinfo import ZoneInfo

from discord import ButtonStyle

from bot.features.rankings.model import GameResult
from bot.features.rankings.screens.results import table_name
from bot.features.tabletop.service import score_entry
from bot.features.tabletop.service.sheet import ScoreSheet, SheetPage, SheetPlayer
from bot.service import zones
from bot.store.messages import PostedMessage
from bot.ui import fit, words
from bot.ui.components import (
    ActionRow,
    Button,
    Choice,
    Field,
    Form,
    MemberMenu,
    Menu,
    Screen,
    lines,
    sentences,
)
from bot.ui.ids import ButtonId, CoreVerb, Key, Verb
from bot.ui.screens import time_zone
from bot.ui.screens.confirm import confirmation
from render.words.formats import clock_text, day_text, either, listed, series, signed
from render.words.text import titled, tokens_text
from rules.language import N_, _
from rules.modes import MOST_PLAYERS
from rules.objectives import OBJECTIVES
from rules.scoring import TieBreak

FOR_MISTAKES = N_("`/sagrada score` finds the cheapest way.")
FOR_RESULTS = N_("A game from a real table counts too, through `/sagrada record`.")
FOR_A_RATING = N_("You can also `/sagrada record` a game and have it confirmed.")
_TIE_BREAKS = {
    TieBreak.PRIVATE: N_("Tap each name, and enter their private points."),
    TieBreak.TOKENS: N_("Tap each name, and enter their unused favor tokens."),
    TieBreak.SEAT: N_("Tap **Seats**, and say who started."),
}


class TabletopVerb(Verb):
    OPEN = "draft-open"  # Its key is the page at which the new sheet starts.
    SCORE = "draft-score"
    ADD_MEMBERS = "draft-members"
    ADD_GUESTS = "draft-guests"
    REMOVE = "draft-remove"
    ORDER = "draft-order"
    PLAYERS = "draft-players"
    DAY = "draft-day"  # Its number is the day, once one is picked.
    ENTER_WINDOW = "draft-window"
    SAVE = "draft-save"
    CANCEL = "draft-cancel"
    CORRECT = "result-correct"
    PAGE = "draft-step"
    CARDS = "draft-cards"
    TIMER = "draft-timer"
    AGAIN = "result-again"
    # The subject of these is a typed window. Buttons that are already posted hold these values.
    WINDOW = "sheet"
    SHARE_WINDOW = "sheet-share"
    ADD_WINDOW = "sheet-add"  # Its number is the sheet, once one is picked.
    ADD_WINDOW_FOR = "sheet-for"
    REPLACE_SCORE = "sheet-over"
    START_SHEET = "sheet-draft"


class CardsButton(StrEnum):
    DEAL = "deal"
    PICK = "pick"
    PUBLIC = "public"
    TOOLS = "tools"


class SeatOrder(Key, frozen=True):
    keys: tuple[int, ...] = ()  # The keys of the players who are seated so far.


def result_buttons(result: GameResult) -> list[Button]:
    if result.online or not result.counts:
        return []
    again = Button(_("Play again"), ButtonId(TabletopVerb.AGAIN, result.id), ButtonStyle.primary)
    correct = Button(_("Correct"), ButtonId(TabletopVerb.CORRECT, result.id))
    return [again, correct] if result.mode else [correct]


def card(sheet: ScoreSheet) -> Screen:
    players = sheet.players
    ready = len(players) > 1 and not sheet.missing
    tie = sheet.open_tie
    if sheet.corrects:
        heading = _("📝 **{recorder} is correcting this result.**").format(recorder=words.user(sheet.owner))
    elif sheet.pairing:
        heading = f"📝 **{table_name(sheet.pairing)}**"
    elif sheet.mode:
        heading = _("📝 **Score sheet**")
    else:
        heading = _("📝 **{recorder} is recording a game.**").format(recorder=words.user(sheet.owner))
    if len(players) < 2 and sheet.pairing:
        advice = _("Whoever else played can tap **Enter result** to get back on this sheet.")
    elif len(players) < 2:
        advice = _("Add everyone who played: members from the menu, anyone else as a guest.")
    elif sheet.agreed and sheet.awaited:
        advice = awaiting(sheet)
    elif tie:
        advice = _how_to_break(sheet, tie)
    elif ready:
        advice = _("Every score is in. Check them, and tap **Save**.")
    else:
        advice = _("Tap a name to enter a score, or **Enter a window** to have it scored.")
    facts = []
    if sheet.played_at:
        facts.append(_("Played on {day}").format(day=day(sheet)))
    if sheet.public:
        facts.append("🎯 " + series(_(OBJECTIVES[card].name) for card in sheet.public))
    if sheet.seated and not sheet.timer:
        facts.append(_("In seat order, from the one who started"))
    asked = tie.players if tie and tie.needs is not TieBreak.SEAT else []
    names = (
        Button(
            name(sheet, player),
            ButtonId(TabletopVerb.SCORE, sheet.id, player.key),
            ButtonStyle.primary if player.total is None or at in asked else ButtonStyle.secondary,
        )
        for at, player in enumerate(players)
    )
    save = Button(_("Save"), ButtonId(TabletopVerb.SAVE, sheet.id), ButtonStyle.success, disabled=not ready)
    if tie:
        save = Button(_("Save as a tie"), ButtonId(TabletopVerb.SAVE, sheet.id))
    window = Button(_("Enter a window"), ButtonId(TabletopVerb.ENTER_WINDOW, sheet.id), disabled=not players)
    seats, dating = order_button(sheet, _("Seats")), Button(_("Date"), ButtonId(TabletopVerb.DAY, sheet.id))
    others = [players_button(sheet), dating, cancel_button(sheet)]
    if sheet.mode and len(players) > 1:
        back = page_button(sheet, _("Back"), SheetPage.TIMER if sheet.timer else SheetPage.SETUP)
        rows = fit.rows(names, 3, fit.NARROW_LABELS)
        rows += [[save, window], *fit.rows([back, *others], fit.MOST_ROWS - 1 - len(rows), fit.NARROW_LABELS)]
    elif sheet.pairing:
        rows = [*fit.rows(names, 3), _remove_menu(sheet), [save, window], [seats, cancel_button(sheet)]]
    else:
        guests = [guests_button(sheet)] if len(players) < MOST_PLAYERS else []
        rows = [
            *fit.rows([*names, *guests], 2, fit.NARROW_LABELS),
            _add_menu(sheet),
            [save, seats if tie and tie.needs is TieBreak.SEAT else window],
            others,
        ]
    return Screen(
        text=lines(heading, advice, *map(words.small, facts)),
        embed=lines(*(_line(sheet, player) for player in players)),
        rows=rows,
    )


def awaiting(sheet: ScoreSheet) -> str:
    told = _(
        "✋ Waiting for {players} to check the sheet and tap **Save** too. The organizer can also save it."
    )
    joined = either if len(sheet.savers) + 1 == sheet.saves_needed else listed
    return told.format(players=joined(map(words.user, sheet.awaited)))


def _how_to_break(sheet: ScoreSheet, tie: score_entry.Tie) -> str:
    names = listed(plain_name(sheet, sheet.players[at]) for at in tie.players)
    return sentences(_("⚖️ **{names} are tied.**").format(names=names), _(_TIE_BREAKS[tie.needs]))


def open_already(sheet: ScoreSheet, card: PostedMessage) -> str:
    link = f"https://discord.com/channels/{sheet.guild_id}/{card.channel_id}/{card.message_id}"
    return _("📝 Your table has [its score sheet]({link}) already.").format(link=link)


def roster_menus(sheet: ScoreSheet) -> list[ActionRow]:
    return [_add_menu(sheet), _remove_menu(sheet)]


def _add_menu(sheet: ScoreSheet) -> ActionRow:
    room = MOST_PLAYERS - len(sheet.players)
    return MemberMenu(_("Add members"), ButtonId(TabletopVerb.ADD_MEMBERS, sheet.id), room) if room else []


def _remove_menu(sheet: ScoreSheet) -> ActionRow:
    choices = [Choice(name(sheet, one), str(one.key)) for one in sheet.players]
    return Menu(_("Remove a player"), ButtonId(TabletopVerb.REMOVE, sheet.id), choices) if choices else []


def roster(sheet: ScoreSheet) -> Screen:
    told, ordering = _seat_order(sheet), _("Change the order")
    if not sheet.order_is_known:
        told = _("So far: {name}").format(name=series(plain_name(sheet, one) for one in sheet.players))
        ordering = _("Seats")
    buttons = [order_button(sheet, ordering), guests_button(sheet)]
    return Screen(told, [*roster_menus(sheet), *fit.rows(buttons)])


def in_order(sheet: ScoreSheet) -> Screen:
    told = lines(_("✅ They are in seat order, which breaks the last tie."), _seat_order(sheet))
    return Screen(told, [[order_button(sheet, _("Change the order"))]])


def _seat_order(sheet: ScoreSheet) -> str:
    told = _("**Players,** from the one who starts: {names}")
    return told.format(names=series(plain_name(sheet, one) for one in sheet.players))


def who_is_next(sheet: ScoreSheet, keys: Sequence[int]) -> Screen:
    seated = series(plain_name(sheet, sheet.player(key)) for key in keys)
    if keys:
        asked = _("So far: {names}. **Who is next, to the left?**").format(names=seated)
    else:
        asked = _("**Who takes the first turn of round 1?**")
    others = (
        Button(name(sheet, one), ButtonId(TabletopVerb.ORDER, sheet.id, key=str(SeatOrder((*keys, one.key)))))
        for one in sheet.players
        if one.key not in keys
    )
    back = Button(_("Back"), ButtonId(TabletopVerb.ORDER, sheet.id, key=str(SeatOrder(tuple(keys[:-1])))))
    return Screen(asked, [*fit.rows(others), [back] if keys else []])


def page_button(
    sheet: ScoreSheet, label: str, page: SheetPage, style: ButtonStyle = ButtonStyle.secondary
) -> Button:
    return Button(label, ButtonId(TabletopVerb.PAGE, sheet.id, key=page), style)


def players_button(sheet: ScoreSheet) -> Button:
    return Button(_("Players"), ButtonId(TabletopVerb.PLAYERS, sheet.id))


def order_button(sheet: ScoreSheet, label: str) -> Button:
    return Button(label, ButtonId(TabletopVerb.ORDER, sheet.id), disabled=len(sheet.players) < 2)


def guests_button(sheet: ScoreSheet) -> Button:
    full = len(sheet.players) == MOST_PLAYERS
    return Button(_("Add guests"), ButtonId(TabletopVerb.ADD_GUESTS, sheet.id), disabled=full)


def cancel_button(sheet: ScoreSheet) -> Button:
    return Button(_("Cancel") if sheet.corrects else _("Discard"), ButtonId(TabletopVerb.CANCEL, sheet.id))


def score_form(sheet: ScoreSheet, player: SheetPlayer) -> Form:
    examples = {
        "total": _("This alone, or the parts below"),
        "public": _("One sum, or each card, also of other expansions: 10 4 12"),
        "private": _("Also breaks a tie"),
    }
    fields = [
        Field(key, _(figure.label), examples.get(key, "0"), 40) for key, figure in score_entry.FIELDS.items()
    ]
    filled = player.refused or score_entry.written(player.total, player.parts)
    title = _("Score for {name}").format(name=name(sheet, player))
    return Form(title, ButtonId(TabletopVerb.SCORE, sheet.id, player.key), fields, filled)


def guest_form(sheet: ScoreSheet) -> Form:
    field = Field("guests", _("Their names, with commas between"), _("Grandma, Sam"), 200, required=True)
    return Form(_("Add guests"), ButtonId(TabletopVerb.ADD_GUESTS, sheet.id), [field], {})


def day_form(sheet: ScoreSheet) -> Form:
    example = _("yesterday, or 3 May 2024")
    field = Field("day", _("The day on which it was played"), example, 60, required=True)
    return Form(_("Date"), ButtonId(TabletopVerb.DAY, sheet.id), [field], {})


def which_day(sheet_id: int, days: Sequence[int], zone: ZoneInfo) -> Screen:
    target = ButtonId(TabletopVerb.DAY, sheet_id)
    choices = (Button(day_text(zones.day_of(each, zone)), target._replace(number=each)) for each in days)
    return Screen(_("Which day do you mean?"), fit.rows(choices))


def which_zone(offered: Sequence[str], now: float) -> Screen:
    question = time_zone.question(ButtonId(CoreVerb.TIME_ZONE), offered, now)
    return question.after(_("✅ Saved. To list it under the right day, I need to know one more thing."))


def day(sheet: ScoreSheet) -> str:
    """Write the day on which it was played. With no zone, Discord shows it in each reader's own."""
    if not sheet.zone:
        return f"<t:{int(sheet.played_at or 0)}:D>"
    return day_text(zones.day_of(sheet.played_at or 0, ZoneInfo(sheet.zone)))


def fault(message: str, fix: ButtonId) -> Screen:
    """Show what is wrong with a form. The message quotes what was typed, so all of it is escaped."""
    return Screen(f"⚠️ {words.plain(message, 1000)}", [[Button(_("Fix it"), fix, ButtonStyle.primary)]])


def window_dropped(sheet: ScoreSheet, key: int) -> str:
    told = _("⚠️ Those figures aren't what the window of {name} scores, so I took it off the sheet.")
    return told.format(name=plain_name(sheet, sheet.player(key)))


def sure_to_discard(sheet: ScoreSheet) -> Screen:
    target = ButtonId(TabletopVerb.CANCEL, sheet.id, key="sure")
    return confirmation(_("Discard this score sheet, and the scores on it?"), _("Yes, discard it"), target)


def discarded() -> Screen:
    return Screen(_("The score sheet was discarded."))


def name(sheet: ScoreSheet, player: SheetPlayer) -> str:
    names = words.told_apart([words.stored_name(one.name, one.username) for one in sheet.players])
    return names[sheet.players.index(player)].display


def plain_name(sheet: ScoreSheet, player: SheetPlayer) -> str:
    """Return the player's name for a message's text, where markup must be escaped."""
    return words.plain(name(sheet, player))


def _line(sheet: ScoreSheet, player: SheetPlayer) -> str:
    called = plain_name(sheet, player)
    parts = player.parts
    if player.user_id is None:
        called = _("{name} (guest)").format(name=called)
    seconds = sheet.timer.seconds_of(player.key) if sheet.timer else []
    if sheet.timer and sheet.timer.paused_at and sheet.coming and sheet.coming[0].player == player.key:
        seconds.append(sheet.timer.elapsed(0))  # The table left the timer during this player's turn.
    details = []
    if parts.public:
        details.append(_("public {points}").format(points=" + ".join(map(str, parts.public))))
    if parts.private is not None:
        details.append(_("private {points}").format(points=parts.private))
    if parts.tokens is not None:
        details.append(tokens_text(parts.tokens))
    if parts.empty is not None:
        details.append(_("{count} empty").format(count=parts.empty))
    if player.window:
        details.append(_("with window"))
    if seconds:
        times = _("⏱️ {total}, longest turn {longest}")
        details.append(times.format(total=clock_text(sum(seconds)), longest=clock_text(max(seconds))))
    if player.total is None:
        told = _("▫️ {name}: no score yet").format(name=called)
    else:
        told = titled(f"✅ {called}", f"**{signed(player.total)}**")
    return lines(told, words.small(" · ".join(details)))
