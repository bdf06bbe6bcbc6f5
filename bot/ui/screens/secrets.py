"""What only one player may see before play: their objective, their wheel and their patterns."""

from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.service.game import Game
from bot.ui import words
from bot.ui.ids import ButtonId
from bot.ui.screen import Button, Screen, in_rows, lines
from bot.ui.screens import table
from render.secrets import draw_patterns, draw_secrets
from render.words.text import window_text
from rules.options import Kind, Option
from rules.patterns import Pattern
from rules.views import SeatView, seat_view
from rules.window import Window

PATTERNS_A_PAGE = 6


def reminder(view: SeatView) -> str:
    cards = "; or ".join(map(words.objective, view.private))
    return f"-# 🔒 {'The better of' if len(view.private) > 1 else 'Your secret,'} {cards}"


def hint_buttons(game: Game, at: int) -> list[Button]:
    return [Button("Hint", ButtonId("hint", game.id, game.seats[at].prompt), emoji="💡")] * game.options.hints


def patterns(game: Game, view: SeatView, text_only: bool, leaf: int = 0, hinted: str | None = None) -> Screen:
    pages = [view.offers[at : at + PATTERNS_A_PAGE] for at in range(0, len(view.offers), PATTERNS_A_PAGE)]
    leaf = next((n for n, page in enumerate(pages) if hinted in [*map(_key, page)]), leaf % len(pages))
    buttons = [
        Button(
            pattern.name if game.solo else f"{pattern.name} · {pattern.tokens} tokens",
            ButtonId("do", game.id, game.seats[view.seat].prompt, _key(pattern)),
            ButtonStyle.success if _key(pattern) == hinted else ButtonStyle.primary,
        )
        for pattern in pages[leaf]
    ]
    turning = [
        Button(label, ButtonId("page", game.id, (leaf + step) % len(pages), "main"))
        for label, step in (("Previous", -1), (f"Next ({leaf + 1}/{len(pages)})", +1))
        if len(pages) > 1
    ]
    spelled = [f"**{pattern.name}:** {window_text(Window(pattern))}" for pattern in pages[leaf] if text_only]
    return Screen(
        text=lines(
            *(
                f"-# {line}" for line in words.cards(view.table).splitlines()
            ),  # above, to keep the picture in sight
            "**Choose your window pattern.** Dice must match the colors and values printed on it.",
            None
            if game.solo
            else "Harder patterns give more favor tokens, which pay for tools or score 1 each.",
            reminder(view),
            _wheel(view),
        ),
        rows=[*in_rows(buttons), turning + hint_buttons(game, view.seat)],
        draw=None if text_only else partial(draw_patterns, view, pages[leaf]),
        card=lines(*spelled),
    )


def letter(game: Game, at: int, text_only: bool) -> Screen:
    """The DM that stays current through the game."""
    view = seat_view(game.play.settled, at)
    heading = f"**Sagrada** · game {game.id} in <#{game.room_id}>"
    to_table = Button("Go to the table", words.link(game))
    if view.offers:
        screen = patterns(game, view, text_only).after(heading)
        return replace(screen, rows=[*screen.rows, [to_table]])
    return Screen(
        text=lines(heading, f"Your pattern is **{view.window.pattern.name}**.", reminder(view), _wheel(view)),
        rows=[[table.my_view(game), to_table]],
        draw=None if text_only else partial(draw_secrets, view),
    )


def _wheel(view: SeatView) -> str | None:
    return f"-# 🔒 Your wheel: {words.dice(view.wheel)}" if view.table.setup.wheels else None


def _key(pattern: Pattern) -> str:
    return Option(Kind.PATTERN, pattern).key
