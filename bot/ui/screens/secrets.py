"""What only one player may see before play: their objective, their wheel and their patterns."""

from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.service.views import PrivateGame
from bot.ui import words
from bot.ui.additions import Additions, Spot
from bot.ui.components import Button, Screen, in_rows, lines
from bot.ui.ids import ButtonId, CoreVerb
from bot.ui.screens import table
from render.secrets import draw_patterns, draw_secrets
from render.words.text import tokens_text, window_text
from rules.language import _
from rules.options import Kind, Option
from rules.patterns import Pattern
from rules.views import SeatView
from rules.window import Window

PATTERNS_A_PAGE = 6


def reminder(view: SeatView) -> str:
    first, *others = map(words.objective, view.private)
    if others:
        return _("-# 🔒 The better of {first}; or {second}").format(first=first, second=others[0])
    return _("-# 🔒 Your secret, {objective}").format(objective=first)


def aids(own: PrivateGame, additions: Additions) -> list[Button]:
    return additions.buttons(Spot.CHOICE, own.game.id, own.prompt) if own.game.options.hints else []


def patterns(own: PrivateGame, additions: Additions, page: int = 0, hinted: Option | None = None) -> Screen:
    game, view = own.game, own.view
    pages = [view.offers[at : at + PATTERNS_A_PAGE] for at in range(0, len(view.offers), PATTERNS_A_PAGE)]
    page = next((n for n, each in enumerate(pages) if hinted and hinted.target in each), page % len(pages))
    shown = pages[page]
    turning = [
        Button(label, ButtonId(CoreVerb.PAGE, game.id, (page + step) % len(pages), "main"))
        for label, step in (
            (_("Previous"), -1),
            (_("Next ({page}/{pages})").format(page=page + 1, pages=len(pages)), +1),
        )
        if len(pages) > 1
    ]
    spelled = [f"**{_(pattern.name)}:** {window_text(Window(pattern))}" for pattern in shown if own.text_only]
    return Screen(
        text=lines(
            # The cards go above the picture, which keeps it next to the buttons.
            *(f"-# {line}" for line in words.cards(view.table).splitlines()),
            _("**Choose your window pattern.** Dice must match the colors and values printed on it."),
            None
            if view.table.setup.solo
            else _("Harder patterns give more favor tokens, which pay for tools or score 1 each."),
            reminder(view),
            _wheel(view),
        ),
        rows=[*in_rows(_pattern_button(own, each, hinted) for each in shown), turning + aids(own, additions)],
        draw=None if own.text_only else partial(draw_patterns, view, shown),
        embed=lines(*spelled),
    )


def secrets_dm(own: PrivateGame, additions: Additions) -> Screen:
    """The DM that stays current through the game."""
    game, view = own.game, own.view
    heading = _("**Sagrada** · game {game} in {channel}").format(
        game=game.id, channel=words.channel(game.room_id)
    )
    to_table = Button(_("Go to the table"), words.link(game))
    if view.offers:
        screen = patterns(own, additions).after(heading)
        return replace(screen, rows=[*screen.rows, [to_table]])
    chosen = _("Your pattern is **{pattern}**.").format(pattern=_(view.window.pattern.name))
    return Screen(
        text=lines(heading, chosen, reminder(view), _wheel(view)),
        rows=[[table.my_view(game.id), to_table]],
        draw=None if own.text_only else partial(draw_secrets, view),
    )


def _pattern_button(own: PrivateGame, pattern: Pattern, hinted: Option | None) -> Button:
    option, name = Option(Kind.PATTERN, pattern), _(pattern.name)
    return Button(
        name if own.view.table.setup.solo else f"{name} · {tokens_text(pattern.tokens)}",
        ButtonId(CoreVerb.CHOOSE, own.game.id, own.prompt, option.key),
        ButtonStyle.success if option == hinted else ButtonStyle.primary,
    )


def _wheel(view: SeatView) -> str | None:
    return (
        _("-# 🔒 Your wheel: {dice}").format(dice=words.dice(view.wheel)) if view.table.setup.wheels else None
    )
