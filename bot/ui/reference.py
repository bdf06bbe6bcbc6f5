"""`/sagrada help` and `/sagrada rules`."""

import unicodedata
from functools import partial

from discord import ButtonStyle

from bot.errors import Refusal
from bot.ui import words
from bot.ui.ids import ButtonId
from bot.ui.reply import Reply
from bot.ui.screen import Button, Choice, Menu, Screen
from bot.ui.screens.manual import HELP, RULINGS, TOPICS
from render.cards import draw_card
from rules.objectives import OBJECTIVES, PUBLIC_OBJECTIVES, Objective
from rules.patterns import PATTERNS, Pattern
from rules.tools import TOOLS, Tool

CARDS: dict[str, Objective | Tool | Pattern] = {
    **{objective.name: objective for objective in OBJECTIVES.values()},
    **{tool.name: tool for tool in TOOLS.values()},
    **PATTERNS,
}
_TOPIC_MENU = Menu("Read about…", ButtonId("rules"), [Choice(topic, topic) for topic in TOPICS])


def _folded(text: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFKD", text).casefold() if letter.isalnum())


def matches(typed: str) -> list[str]:
    """An exact match alone, else every title that holds the text."""
    titles, wanted = [*TOPICS, *CARDS], _folded(typed)
    return [t for t in titles if _folded(t) == wanted] or [t for t in titles if wanted in _folded(t)]


def _card_text(card: Objective | Tool | Pattern) -> str:
    if isinstance(card, Pattern):
        return f"**{card.name}** is a window pattern that gives {card.tokens} favor tokens."
    if isinstance(card, Objective):
        kind = "A public objective, for everyone" if card in PUBLIC_OBJECTIVES else "A private objective"
        return f"{words.objective(card)}.\n-# {kind}, scored at the end."
    return (
        f"**{card.name}**: {card.text}.\n{RULINGS[card.number]}\n"
        f"-# Costs 1 favor token, or 2 once anyone has used it. In solo, a {card.color.word} die."
    )


async def rules(reply: Reply, topic: str | None) -> None:
    found = matches(topic or "Overview")
    if len(found) != 1:
        guess = f"Did you mean {', '.join(found[:6])}?" if found else "Start typing, and pick from the list."
        raise Refusal(f"No single card or topic is called “{words.plain(topic or '', 50)}”. {guess}")
    (title,) = found
    if title in TOPICS:
        await reply.show(Screen(f"**{title}**\n{TOPICS[title]}", [_TOPIC_MENU]))
    else:
        await reply.show(Screen(_card_text(CARDS[title]), draw=partial(draw_card, CARDS[title])))


async def show_help(reply: Reply) -> None:
    await reply.show(
        Screen(HELP, [[Button("Tutorial", ButtonId("tutorial"), ButtonStyle.primary)], _TOPIC_MENU])
    )


async def on_rules(reply: Reply, tap: ButtonId) -> None:
    await rules(reply, reply.value)


async def on_help(reply: Reply, tap: ButtonId) -> None:
    await show_help(reply)


ROUTES = {"rules": on_rules, "help": on_help}
