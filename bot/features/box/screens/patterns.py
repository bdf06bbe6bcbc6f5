"""A shelf of patterns, one pattern, and a trial of it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.features.box.screens.verbs import PatternVerb
from bot.features.box.service.workshop import Shelf, Shelves, shelf_of
from bot.features.box.store.patterns import Design
from bot.service.hooks import Hooks
from bot.service.views import PrivateGame, PublicGame
from bot.ui import fit, words
from bot.ui.components import ActionRow, Button, Choice, Menu, Screen, dotted, lines
from bot.ui.ids import ButtonId
from bot.ui.screens import cells, ending, target
from render.patterns import SHEET, draw_pattern, draw_sheet, draw_shelf
from render.words.text import tokens_text, window_rows
from rules.language import _, ngettext
from rules.pattern_reading import TOKENS
from rules.patterns import Pattern
from rules.window import Window

SURE = "sure"
_PAGES_IN_MENU = 4


def shelf(shelves: Shelves, which: Shelf, page: int = 0) -> Screen:
    designs = shelves.designs[which]
    pages = -(-len(designs) // SHEET)
    page = min(page, max(pages - 1, 0))
    here = ButtonId(PatternVerb.SHELF, 0, page, which)
    rows: list[ActionRow] = []
    draw = None
    if designs:
        draw = partial(draw_shelf, [each.pattern for each in on_page(designs, page)], page * SHEET + 1)
        first = (page - page % _PAGES_IN_MENU) * SHEET
        listed = list(enumerate(designs, 1))[first : first + _PAGES_IN_MENU * SHEET]
        choices = [Choice(f"{n}. {each.pattern.title}", str(each.id), _tokens(each)) for n, each in listed]
        rows.append(Menu(_("Open a pattern…"), ButtonId(PatternVerb.LOOK), choices))
    if pages > 1:
        back = Button(_("Previous"), here._replace(number=max(page - 1, 0)), disabled=not page)
        onward = Button(_("Next"), here._replace(number=page + 1), disabled=page == pages - 1)
        rows.append([back, onward, Button(_("Print"), here._replace(verb=PatternVerb.PRINT))])
    elif len(designs) > 1:
        rows.append([Button(_("Print them all"), here._replace(verb=PatternVerb.PRINT))])
    return Screen(_heading(shelves, which), [*rows, *fit.rows(_ways_on(shelves, which), most=3)], draw)


def on_page(designs: Sequence[Design], page: int) -> list[Design]:
    return list(designs[page * SHEET : (page + 1) * SHEET])


def _heading(shelves: Shelves, which: Shelf) -> str:
    count = len(shelves.designs[which])
    if which is Shelf.OFFERS:
        return _("**Waiting for a moderator:** {count}").format(count=count)
    if which is Shelf.OWN:
        empty = _("Make one of your own, or copy a card from your box. Then play it, print it or share it.")
        return lines(_("**Your patterns:** {count}").format(count=count), None if count else empty)
    told = _("**This server's patterns:** {count}").format(count=count)
    if count:
        return lines(told, _("-# To play with them, tap **Options** in a table's lobby."))
    return lines(told, _("Make one of your own, or copy a card from your box, and offer it to the server."))


def _ways_on(shelves: Shelves, which: Shelf) -> list[Button]:
    offers, buttons = shelves.designs[Shelf.OFFERS], []
    if which is not Shelf.OFFERS:
        buttons.append(Button(_("Make one"), ButtonId(PatternVerb.MAKE), ButtonStyle.primary))
    elif shelves.moderator and offers:
        # It names the newest offer, so that one which arrives later isn't accepted unseen.
        every = ButtonId(PatternVerb.ACCEPT, 0, offers[-1].id)
        buttons.append(
            Button(_("Accept all") if len(offers) > 1 else _("Accept"), every, ButtonStyle.success)
        )
    if which is Shelf.OWN and shelves.in_server and len(shelves.unoffered) > 1:
        label = _("Add all to the server") if shelves.moderator else _("Offer all to the server")
        buttons.append(Button(label, ButtonId(PatternVerb.OFFER), ButtonStyle.success))
    labels = {
        Shelf.SERVER: _("The server's ({count})"),
        Shelf.OWN: _("Mine ({count})"),
        Shelf.OFFERS: _("Offers ({count})"),
    }
    for other, label in labels.items():
        count = len(shelves.designs[other])
        if other is not which and (count or (other is Shelf.SERVER and shelves.in_server)):
            style = (
                ButtonStyle.success if other is Shelf.OFFERS and shelves.moderator else ButtonStyle.secondary
            )
            buttons.append(Button(label.format(count=count), ButtonId(PatternVerb.SHELF, key=other), style))
    return buttons


def _tokens(design: Design) -> str | None:
    return tokens_text(design.pattern.tokens) if design.pattern.tokens else None


def card(shelves: Shelves, design: Design, text_only: bool) -> Screen:
    def button(label: str, verb: PatternVerb, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, ButtonId(verb, design.id), style)

    which, pattern = shelf_of(design), design.pattern
    told = [_title(design), _rating(design)]
    first = [button(_("Try it in solo"), PatternVerb.TRY, ButtonStyle.primary)]
    changes: list[Button] = []
    rows: list[ActionRow] = []
    if which is Shelf.OWN:
        copy = shelves.copy_of(design)
        if copy:
            told.append(_in_server(design, copy, shelves.user_id))
            if shelves.user_id == copy.author and not copy.accepted and _differ(design, copy):
                first.append(button(_("Update the offer"), PatternVerb.UPDATE_OFFER, ButtonStyle.success))
        elif shelves.in_server:
            label = _("Add to server") if shelves.moderator else _("Offer to server")
            style = ButtonStyle.success if design.name else ButtonStyle.secondary  # A name should come first.
            first.append(button(label, PatternVerb.OFFER, style))
        rows.append(_tokens_menu(design))
        changes = [
            button(_("Rename"), PatternVerb.RENAME)
            if design.name
            else button(_("Name it"), PatternVerb.RENAME, ButtonStyle.primary),
            button(_("Edit"), PatternVerb.EDIT),
            button(_("Delete"), PatternVerb.REMOVE),
        ]
    elif shelves.moderator or design.author == shelves.user_id:
        if shelves.moderator and which is Shelf.OFFERS:
            changes.append(button(_("Accept"), PatternVerb.ACCEPT, ButtonStyle.success))
        changes.append(button(_("Remove"), PatternVerb.REMOVE, ButtonStyle.danger))
    page = [each.id for each in shelves.designs[which]].index(design.id) // SHEET
    last = [
        button(_("Print"), PatternVerb.PRINT),
        button(_("Share"), PatternVerb.SHARE),
        Button(_("Back"), ButtonId(PatternVerb.SHELF, 0, page, which)),
    ]
    # A second tap on Remove must miss its confirmation, and one on the editor's Done must miss Share.
    rows += [changes, *fit.rows(first), last]
    if text_only:
        return Screen(lines(*told, *window_rows(Window(pattern))), rows)
    return Screen(lines(*told), rows, partial(draw_pattern, pattern))


def _differ(own: Design, copy: Design) -> bool:
    return (own.name, own.pattern.tokens) != (copy.name, copy.pattern.tokens)


def _in_server(own: Design, copy: Design, user_id: int) -> str:
    """Say what the server has of a pattern. Its author's later changes don't reach that copy."""
    if not _differ(own, copy):
        return _("-# This server has it.") if copy.accepted else _("-# It waits for a moderator.")
    if not copy.accepted:
        told = _("-# It waits for a moderator as {pattern}.")
    elif copy.author == user_id:
        told = _("-# This server has it as {pattern}. To change that, remove it there and offer it again.")
    else:
        told = _("-# This server has it as {pattern}.")
    return told.format(pattern=_title(copy._replace(author=None)))


def _title(design: Design) -> str:
    name = f"**{words.pattern(design.pattern)}**"
    if design.guild_id and design.author:
        name = _("{pattern} by {author}").format(pattern=name, author=words.user(design.author))
    return dotted(name, _tokens(design))


def _rating(design: Design) -> str | None:
    if design.suggested is None:
        return None
    told = ngettext(
        "A computer has played it, and suggests {count} favor token.",
        "A computer has played it, and suggests {count} favor tokens.",
        design.suggested,
    )
    return told.format(count=design.suggested)


def _tokens_menu(design: Design) -> Menu:
    choices = [
        Choice(
            ngettext("{count} favor token", "{count} favor tokens", count).format(count=count),
            str(count),
            _("Suggested") if count == design.suggested else None,
            count == design.pattern.tokens,
        )
        for count in TOKENS
    ]
    return Menu(_("Favor tokens"), ButtonId(PatternVerb.TOKENS, design.id), choices)


def sure_to_remove(design: Design) -> Screen:
    if design.accepted:
        asked = _("Remove **{pattern}** from this server? Games that have begun keep their own copy.")
    elif design.guild_id:
        asked = _("Remove the offer of **{pattern}**?")
    else:
        asked = _("Delete **{pattern}**? A server that has it keeps its own copy.")
    label = _("Remove") if design.guild_id else _("Delete")
    sure = Button(label, ButtonId(PatternVerb.REMOVE, design.id, key=SURE), ButtonStyle.danger)
    back = Button(_("Back"), ButtonId(PatternVerb.LOOK, design.id))
    return Screen(asked.format(pattern=words.pattern(design.pattern)), [[sure], [back]])


def being_rated(designs: Sequence[Design]) -> Screen:
    """Say that they are being rated. A single one is shown too, in words, as a picture takes longer."""
    told = ngettext(
        "⏳ A computer is playing {count} pattern, to suggest its favor tokens.",
        "⏳ A computer is playing {count} patterns, to suggest their favor tokens.",
        len(designs),
    )
    shown = [_title(designs[0]), _as_text(designs[0])] if len(designs) == 1 else []
    back = Button(_("Back"), ButtonId(PatternVerb.SHELF, key=shelf_of(designs[0])))
    return Screen(lines(*shown, told.format(count=len(designs)), words.if_it_stops(back.label)), [[back]])


def _as_text(design: Design) -> str:
    window = Window(design.pattern)
    return cells.as_text(window) if cells.as_buttons() else lines(*window_rows(window))


def offered(count: int, left_over: int, moderator: bool) -> str:
    if moderator:
        told = ngettext(
            "✅ {count} pattern is added to this server.",
            "✅ {count} patterns are added to this server.",
            count,
        )
    else:
        told = ngettext(
            "✅ {count} pattern is offered. Ask a moderator to accept it in `/sagrada patterns`.",
            "✅ {count} patterns are offered. Ask a moderator to accept them in `/sagrada patterns`.",
            count,
        )
    rest = ngettext("⚠️ There is no room for {count} more.", "⚠️ There is no room for {count} more.", left_over)
    return lines(told.format(count=count), rest.format(count=left_over) if left_over else None)


def shared(design: Design, user_id: int) -> Screen:
    told = _("{player} shares a pattern: {pattern}").format(
        player=words.user(user_id), pattern=_title(design)
    )
    opener = ButtonId(PatternVerb.OPEN_SHARED, 0, design.pattern.tokens, design.rows)
    rows = [[Button(_("Play or print it"), opener)]]
    return Screen(lines(told, f"-# `{design.rows}`"), rows, partial(draw_pattern, design.pattern))


def to_print(patterns: Sequence[Pattern]) -> Screen:
    told = _("Print it at actual size, on A4 or Letter, and cut along the marks. A card is 90 × 80 mm.")
    return Screen(told, draw=partial(draw_sheet, patterns), film=True)  # It mustn't delay a turn's picture.


def trial_panel(own: PrivateGame, screen: Screen) -> Screen:
    if own.view.table.round > 1 or own.view.window.placed:
        return screen
    return replace(screen, spare=[_(target.GOAL), *screen.spare, _(target.COSTS)])


def after_a_trial(game: PublicGame) -> list[Button]:
    again = ButtonId(PatternVerb.TRY, game.view.seats[0].window.pattern.number)
    back = again._replace(verb=PatternVerb.LOOK, key="anew")
    return [Button(_("Play again"), again, ButtonStyle.success), Button(_("The pattern"), back)]


def trial_ending(game: PublicGame, hooks: Hooks) -> Screen:
    again, back = after_a_trial(game)
    screen = ending.card(game, hooks, "", again, ping=False)
    text = lines(screen.text, _("-# A trial doesn't count toward your solo bests."))
    return replace(
        screen, text=text, rows=[screen.rows[0], *fit.rows([ending.explain_button(game.id), back])]
    )
