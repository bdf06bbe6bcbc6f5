"""Handlers for `/sagrada help` and `/sagrada rules`."""

from bot.errors import Refusal
from bot.ui import words
from bot.ui.components import sentences
from bot.ui.ids import ButtonId
from bot.ui.reply import Reply
from bot.ui.screens import manual
from bot.ui.screens.rulebook import OVERVIEW, SHORT_TITLES, TOPICS
from render.words.formats import either
from rules import naming
from rules.language import _

PAGES = naming.CARD.including(TOPICS)


async def show_rules(reply: Reply, topic: str | None) -> None:
    asked = topic or OVERVIEW
    letters = naming.letters_of(asked)
    found = PAGES.matching(SHORT_TITLES.get(letters, asked)) if letters else []
    if len(found) != 1:
        unknown = _("No single card or topic is called “{typed}”.").format(typed=words.plain(topic or "", 50))
        guess = _("Did you mean {titles}?") if found else _("Start typing, and pick from the list.")
        raise Refusal(sentences(unknown, guess.format(titles=either(map(_, found[:6])))))
    (title,) = found
    await reply.show(
        manual.topic(title, reply.hooks) if title in TOPICS else manual.card(naming.CARD.find(title))
    )


async def show_help(reply: Reply) -> None:
    await reply.show(manual.help_screen(reply.hooks))


async def on_rules(reply: Reply, tap: ButtonId) -> None:
    await show_rules(reply, reply.value or tap.key)


async def on_help(reply: Reply, tap: ButtonId) -> None:
    await show_help(reply)
