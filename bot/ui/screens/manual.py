"""Help, and the page for a topic or a card."""

from functools import partial

from bot.ui import words
from bot.ui.additions import Additions, Spot
from bot.ui.components import Choice, Menu, Screen, lines, sentences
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


def help_screen(additions: Additions) -> Screen:
    notes = additions.notes
    sections = {
        _("**Play**"): lines(
            _(
                "`/sagrada new` opens a table for 2 to 6, with friends or computers. After that it's all "
                "buttons."
            ),
            notes(Spot.HELP_PLAY),
        ),
        _("**During a game**"): _(
            "`me` is your private view, `table` the whole table, and `games` all your games.\n"
            "`pause`, `resume`, `leave` and `end` do what they say. `rules` explains any card."
        ),
        _("**Afterwards**"): sentences(_("`replay` shows a game again."), notes(Spot.HELP_AFTERWARDS)),
        _("**At a real table**"): notes(Spot.HELP_REAL_TABLE),
        _("**About you**"): sentences(
            _("`preferences` has quick mode, text-only panels, and how you are told of a turn."),
            notes(Spot.HELP_ABOUT_YOU),
        ),
    }
    what = _("**Sagrada** is a game of drafting dice to build a stained-glass window.")
    paragraphs = [
        lines(notes(Spot.HELP_START), sentences(what, notes(Spot.HELP))),
        *(lines(*each) for each in sections.items() if each[1]),
    ]
    return Screen("\n\n".join(paragraphs), [additions.buttons(Spot.HELP), _topic_menu()])


def topic(title: str, additions: Additions) -> Screen:
    more = additions.notes(Spot.RULES_MISTAKES) if title == MISTAKES else None
    return Screen(lines(f"**{_(title)}**", sentences(_(TOPICS[title]), more)), [_topic_menu()])


def card(card: Objective | Tool | Pattern) -> Screen:
    return Screen(_card_text(card), draw=partial(draw_card, card))


def _card_text(card: Objective | Tool | Pattern) -> str:
    if isinstance(card, Pattern):
        return ngettext(
            "**{pattern}** is a window pattern that gives {count} favor token.",
            "**{pattern}** is a window pattern that gives {count} favor tokens.",
            card.tokens,
        ).format(pattern=_(card.name), count=card.tokens)
    if isinstance(card, Objective):
        return lines(
            f"{words.objective(card)}.",
            _("-# A public objective, for everyone, scored at the end.")
            if card in PUBLIC_OBJECTIVES
            else _("-# A private objective, scored at the end."),
        )
    return lines(
        titled(f"**{_(card.name)}**", f"{_(card.text)}."),
        sentences(*map(_, RULINGS[card.number])),
        sentences(_("-# Costs 1 favor token, or 2 once anyone has used it."), _(_SOLO_PRICES[card.color])),
    )


def _topic_menu() -> Menu:
    return Menu(_("Read about…"), ButtonId(CoreVerb.RULES), [Choice(_(title), title) for title in TOPICS])
