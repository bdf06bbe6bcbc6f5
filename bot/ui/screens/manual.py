"""Help, and the page for a topic or a card."""

from functools import partial
from typing import NamedTuple

from bot.service.hooks import Hook, Hooks
from bot.ui import words
from bot.ui.components import Button, Choice, Menu, Screen, lines, sentences
from bot.ui.hooks import MISTAKES_NOTE
from bot.ui.ids import ButtonId, CoreVerb
from bot.ui.screens.rulebook import MISTAKES, RULINGS, TOPICS
from render.cards import draw_card
from render.words.text import titled
from rules.dice import Color
from rules.language import N_, _, ngettext
from rules.objectives import PUBLIC_OBJECTIVES, Objective
from rules.patterns import Pattern
from rules.tools import Tool

_SOLO_PRICES = {
    Color.RED: N_("In solo, a red die."),
    Color.YELLOW: N_("In solo, a yellow die."),
    Color.GREEN: N_("In solo, a green die."),
    Color.BLUE: N_("In solo, a blue die."),
    Color.PURPLE: N_("In solo, a purple die."),
}


class HelpEntry(NamedTuple):
    """Something that a newcomer may want to do, and the way there."""

    text: str
    button: Button


HELP_ENTRY = Hook[[], HelpEntry]()


def help_screen(hooks: Hooks) -> Screen:
    entries = hooks.ask(HELP_ENTRY)
    paragraphs = [
        _("**Sagrada** is a game of drafting dice to build a stained-glass window."),
        *(entry.text for entry in entries),
        _("**Playing with friends?** `/sagrada new` opens a table for 2 to 6."),
        _("**Unsure of a card or a rule?** `/sagrada rules` explains any of them."),
        _("**Need to pause or leave a game?** Tap **More** under its dice."),
    ]
    return Screen("\n\n".join(paragraphs), [[entry.button for entry in entries], _topic_menu()])


def topic(title: str, hooks: Hooks) -> Screen:
    more = hooks.ask(MISTAKES_NOTE) if title == MISTAKES else []
    to_help = Button(_("Help"), ButtonId(CoreVerb.HELP))
    return Screen(lines(f"**{_(title)}**", sentences(_(TOPICS[title]), *more)), [_topic_menu(), [to_help]])


def card(card: Objective | Tool | Pattern) -> Screen:
    return Screen(_card_text(card), draw=partial(draw_card, card))


def _card_text(card: Objective | Tool | Pattern) -> str:
    if isinstance(card, Pattern):
        return ngettext(
            "**{pattern}** is a window pattern that gives {count} favor token.",
            "**{pattern}** is a window pattern that gives {count} favor tokens.",
            card.tokens,
        ).format(pattern=words.pattern(card), count=card.tokens)
    if isinstance(card, Objective):
        if card in PUBLIC_OBJECTIVES:
            scored = _("-# A public objective, for everyone, scored at the end.")
        else:
            scored = _("-# A private objective, scored at the end.")
        return lines(f"{words.objective(card)}.", scored)
    return lines(
        titled(f"**{_(card.name)}**", f"{_(card.text)}."),
        sentences(*map(_, RULINGS[card.number])),
        sentences(_("-# Costs 1 favor token, or 2 once anyone has used it."), _(_SOLO_PRICES[card.color])),
    )


def _topic_menu() -> Menu:
    return Menu(_("Read about…"), ButtonId(CoreVerb.RULES), [Choice(_(title), title) for title in TOPICS])
