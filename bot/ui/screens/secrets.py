"""What only one player may see before play: their objective, their wheel and their patterns."""

from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.service.hooks import Hooks
from bot.service.views import PrivateGame, PublicGame
from bot.ui import fit, words
from bot.ui.components import Button, Screen, lines
from bot.ui.hooks import HINT_BUTTON
from bot.ui.ids import ButtonId, CoreVerb
from bot.ui.screens import buttons, frame
from bot.ui.screens.buttons import Tab
from render.secrets import draw_patterns, draw_secrets
from render.words.formats import series
from render.words.text import titled, tokens_text
from rules.cells import ROWS
from rules.dice import Color
from rules.language import _, pgettext
from rules.options import Kind, Option
from rules.patterns import Pattern, Printed
from rules.views import SeatView

PATTERNS_A_PAGE = 4
PICTURE_HEIGHT = 319


def hint_button(own: PrivateGame, hooks: Hooks) -> list[Button]:
    """Return the Hint button, unless hints are off or one is already marked on the panel."""
    wanted = own.game.options.hints and own.suggested is None
    return hooks.ask(HINT_BUTTON, own.game.id, own.prompt) if wanted else []


def patterns(own: PrivateGame, hooks: Hooks, page: int | None = None) -> Screen:
    """Offer one page of patterns: by default the page with the hint's pattern, or else the first."""
    game, view, hinted = own.game, own.view, own.suggested
    pages = [view.offers[at : at + PATTERNS_A_PAGE] for at in range(0, len(view.offers), PATTERNS_A_PAGE)]
    if page is None:
        page = next((n for n, each in enumerate(pages) if hinted and hinted.target in each), 0)
    page %= len(pages)
    shown = pages[page]
    earlier = buttons.to_tab(game.id, "◂", Tab.MAIN, (page - 1) % len(pages))
    later = buttons.to_tab(game.id, f"{page + 1}/{len(pages)} ▸", Tab.MAIN, (page + 1) % len(pages))
    turning = [earlier, later] if len(pages) > 1 else []
    offered = [_pattern_button(own, each) for each in shown]
    rows = [
        # They stand two by two, as in the picture, unless their names are too long for that.
        *(row for at in range(0, len(offered), 2) for row in fit.rows(offered[at : at + 2], room=fit.WIDTH)),
        fit.narrowed([*turning, *hint_button(own, hooks), buttons.more(game.id)], fit.NARROW_LABELS),
    ]
    asked = _("**Choose your window pattern.**")
    if len(view.offers) == 1:
        asked, rows = (
            _("**This is your pattern.** Tap it when you are ready."),
            [offered, [buttons.more(game.id)]],
        )
    rule = _("-# Dice must match its colors and values.")
    solo = view.table.setup.solo
    tokens = _("-# Harder ones give more favor tokens, which pay for tools or score 1 point each.")
    notes = [rule, None if solo else tokens, frame.secret(view), _wheel(view)]
    if own.text_only:
        spelled = [_spelled_out(each, solo) for each in shown]
        return Screen(asked, rows, preamble=lines(words.cards(view.table), *notes, *spelled))
    draw = partial(draw_patterns, view, shown)
    return Screen(asked, rows, draw, spare=notes, picture_height=PICTURE_HEIGHT)


def secrets_dm(own: PrivateGame, hooks: Hooks) -> Screen:
    """Return the DM with a player's secrets, which is kept up to date through the game."""
    game, view = own.game, own.view
    told = _("**Sagrada** · game {game} in {channel}")
    heading = told.format(game=game.id, channel=words.channel(game.room_id))
    to_table = Button(_("Go to the table"), words.link(game))
    if view.offers:
        screen = patterns(own, hooks).under(heading)  # The secrets are its point, so it leaves none out.
        return replace(screen, text=lines(screen.text, *screen.spare), spare=(), picture_height=0)
    chosen = _("Your pattern is **{pattern}**.").format(pattern=words.pattern(view.window.pattern))
    return Screen(
        text=lines(heading, chosen, frame.secret(view), _wheel(view)),
        rows=[[buttons.my_view(game.id), to_table]],
        draw=None if own.text_only else partial(draw_secrets, view),
    )


def closed_dm(game: PublicGame) -> Screen:
    """Return what replaces the secrets DM of a game that ended early, as it may still offer patterns."""
    told = _("**Sagrada** · game {game} in {channel} is over")
    to_table = Button(_("Go to the table"), words.link(game))
    return Screen(told.format(game=game.id, channel=words.channel(game.room_id)), [[to_table]])


def _spelled_out(pattern: Pattern, solo: bool) -> str:
    """Give each row a short line, so that four patterns fit one screen."""
    title = words.pattern(pattern) if solo else series([words.pattern(pattern), tokens_text(pattern.tokens)])
    rows = (titled(row[0].name[0], series(_printed(pattern.printed[cell]) for cell in row)) for row in ROWS)
    return lines(f"**{title}**", *rows)


def _printed(printed: Printed) -> str:
    if printed is None:
        return pgettext("a cell with nothing printed on it", "any")
    return _(printed.word) if isinstance(printed, Color) else str(printed)


def _pattern_button(own: PrivateGame, pattern: Pattern) -> Button:
    option = Option(Kind.PATTERN, pattern)
    target = ButtonId(CoreVerb.CHOOSE, own.game.id, own.prompt, option.key)
    label = pattern.title
    if pattern.home_made and [each.title for each in own.view.offers].count(label) > 1:
        label += f" · {pattern.rows}"
    button = Button(label, target, ButtonStyle.primary, emoji="🏠" if pattern.home_made else None)
    return buttons.hinted(button) if option == own.suggested else button


def _wheel(view: SeatView) -> str | None:
    if not view.table.setup.wheels:
        return None
    if view.table.setup.open_wheels:
        return words.small(_("Your wheel: {dice}").format(dice=words.dice(view.wheel)))
    return _("-# 🔒 Your wheel: {dice}").format(dice=words.dice(view.wheel))
