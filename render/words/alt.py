"""The alt text of a turn, which has more to tell than Discord takes. Each part has several wordings."""

from collections.abc import Sequence

from render.words.formats import clauses, series
from render.words.text import card_text, dice_text, points_text, titled, tokens_text
from rules.dice import Color, Dice, in_order, on_track
from rules.language import _
from rules.objectives import Objective
from rules.views import PublicView, ToolOnTable
from rules.window import Window

Wordings = tuple[str, ...]  # The briefest comes first. An empty one lets the part be left out.


def fitted(parts: Sequence[str | Wordings], limit: int) -> str:
    """Join the parts in their briefest wordings, then use fuller ones, from the first on, while they fit."""
    choices = [(part,) if isinstance(part, str) else part for part in parts]
    told = [wordings[0] for wordings in choices]
    for level in range(1, max(map(len, choices))):
        for n, wordings in enumerate(choices):
            fuller = [*told[:n], *wordings[level : level + 1], *told[n + 1 :]]
            if level < len(wordings) and len(_joined(fuller)) <= limit:
                told = fuller
    return _joined(told)


def dice_part(message: str, dice: Dice) -> Wordings:
    """Fill in the {dice} of `message`. The brief wording names each color once: "red 1 3, blue 2"."""
    values = {color: " ".join(str(die.value) for die in dice if die.color is color) for color in Color}
    # Translators: Several dice of one color, such as "red 1 3 3".
    groups = [_("{color} {values}").format(color=_(color.word), values=v) for color, v in values.items() if v]
    return message.format(dice=series(groups) or dice_text(())), message.format(dice=dice_text(dice))


def track_part(track: Sequence[Dice]) -> str:
    """Name each different die on the round track once, as no tool cares which round left it."""
    dice = in_order(set(on_track(track)))
    return dice_part(_("Round track: {dice}."), dice)[0] if dice else ""


def objectives_part(objectives: Sequence[Objective], window: Window | None) -> Wordings:
    return _objectives(_("Objectives: {cards}."), objectives, window)


def secret_part(private: Sequence[Objective], window: Window | None) -> Wordings:
    if len(private) > 1:
        return _objectives(_("Your secrets, of which the better counts: {cards}."), private, window)
    return _objectives(_("Your secret: {cards}."), private, window)


def tools_part(table: PublicView) -> Wordings:
    brief = [_priced(card, table.setup.solo) for card in table.tools]
    full = [
        name if table.setup.solo and card.used else titled(name, _(card.tool.text))
        for name, card in zip(brief, table.tools, strict=True)
    ]
    return tuple(_("Tools and costs: {cards}.").format(cards=clauses(cards)) for cards in (brief, full))


def _objectives(message: str, objectives: Sequence[Objective], window: Window | None) -> Wordings:
    """Word the objectives. A card's rule is worth more than its name, so only the fullest has names."""

    def scored(text: str, objective: Objective) -> str:
        if not window:
            return text
        # Translators: An objective, and what it has earned so far, such as "6 points".
        return _("{card} (now {points})").format(card=text, points=points_text(objective.points(window)))

    brief = message.format(cards=clauses(scored(_(card.text), card) for card in objectives))
    return brief, brief, message.format(cards=clauses(scored(card_text(card), card) for card in objectives))


def _priced(card: ToolOnTable, solo: bool) -> str:
    if solo and card.used:
        return _("{tool} (used)").format(tool=_(card.tool.name))
    cost = _(card.tool.color.word) if solo else tokens_text(card.cost)
    # Translators: A tool and its cost: favor tokens, or in solo the color of a die.
    return _("{tool} ({cost})").format(tool=_(card.tool.name), cost=cost)


def _joined(parts: Sequence[str]) -> str:
    return " ".join(filter(None, parts))
