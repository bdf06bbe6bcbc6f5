"""The pieces of the game in words, for alt text and for players who read text instead of pictures."""

import re
from collections.abc import Iterable

from render.words.formats import clauses, sentence, series, signed
from rules.cells import ROWS, Cell
from rules.dice import Color, Dice, Die
from rules.language import N_, _, ngettext, pgettext
from rules.modes import ROUNDS
from rules.naming import ON_A_SMALL_CARD
from rules.objectives import Objective
from rules.patterns import Pattern
from rules.tools import Tool
from rules.views import SeatView
from rules.window import Window

_DIE = {
    # Translators: A die, such as "red 3". The other colors follow.
    Color.RED: N_("red {value}"),
    Color.YELLOW: N_("yellow {value}"),
    Color.GREEN: N_("green {value}"),
    Color.BLUE: N_("blue {value}"),
    Color.PURPLE: N_("purple {value}"),
}
_NEEDS = {
    # Translators: An empty cell, such as A2, that takes only a die of this color.
    Color.RED: N_("{cell} needs red"),
    Color.YELLOW: N_("{cell} needs yellow"),
    Color.GREEN: N_("{cell} needs green"),
    Color.BLUE: N_("{cell} needs blue"),
    Color.PURPLE: N_("{cell} needs purple"),
}
_SOLO_TOOL = {
    # Translators: A tool card's name, its price in a solo game, and its text.
    Color.RED: N_("{name} (costs a red die): {text}"),
    Color.YELLOW: N_("{name} (costs a yellow die): {text}"),
    Color.GREEN: N_("{name} (costs a green die): {text}"),
    Color.BLUE: N_("{name} (costs a blue die): {text}"),
    Color.PURPLE: N_("{name} (costs a purple die): {text}"),
}
_BRIEFLY = {
    # Translators: What a tool does, in a picture, in at most 26 letters. The other tools follow.
    1: N_("Your die +1 or −1"),
    2: N_("Move a die, ignore color"),
    3: N_("Move a die, ignore value"),
    4: N_("Move two dice"),
    5: N_("Trade with the track"),
    6: N_("Reroll your die"),
    7: N_("2nd turn: reroll the pool"),
    8: N_("Two dice, no 2nd turn"),
    9: N_("Place touching no die"),
    10: N_("Flip your die over"),
    11: N_("Swap with the bag"),
    12: N_("Move 1–2 of a track color"),
    13: N_("Trade with your wheel"),
    14: N_("Reroll 1–2 wheel dice"),
}


def window_text(window: Window) -> str:
    """Describe a window as in "A1 red 3, A2 needs blue. Row B free.", with a sentence for each row."""
    return " ".join(window_rows(window))


def window_rows(window: Window) -> list[str]:
    rows = []
    for row in ROWS:
        cells = list(filter(None, (_cell_text(window, cell) for cell in row)))
        if cells:
            rows.append(sentence(series(cells)))
        else:
            # Translators: The row, A to D, has no dice and no printed cells.
            rows.append(_("Row {row} free.").format(row=row[0].name[0]))
    return rows


def die_text(die: Die) -> str:
    return _(_DIE[die.color]).format(value=die.value)


def dice_text(dice: Dice) -> str:
    return series(map(die_text, dice)) or pgettext("no dice", "empty")


def cells_text(cells: Iterable[Cell]) -> str:
    return " ".join(map(str, cells))


def round_text(number: int) -> str:
    return _("Round {round} of {rounds}").format(round=number, rounds=ROUNDS)


def points_text(points: int) -> str:
    """Return a label or an item of a list. A sentence needs a plural message of its own."""
    return ngettext("{count} point", "{count} points", abs(points)).format(count=signed(points))


def tokens_text(tokens: int) -> str:
    """Return a label or an item of a list. A sentence needs a plural message of its own."""
    return ngettext("{count} token", "{count} tokens", tokens).format(count=tokens)


def public_points_text(points: int) -> str:
    # Translators: The points from the public objectives.
    return ngettext("{count} public point", "{count} public points", points).format(count=points)


def favor_tokens_text(tokens: int) -> str:
    return ngettext("{count} favor token", "{count} favor tokens", tokens).format(count=tokens)


def gaps_text(window: Window, cost: int) -> str:
    """Say what the cells that are still empty would cost. A full window has nothing to say."""
    gaps = len(window.gaps)
    told = ngettext("{count} cell to fill, or {cost}", "{count} cells to fill, or {cost}", gaps)
    return told.format(count=gaps, cost=signed(cost)) if gaps else ""


def figure_text(label: str, points: int | str) -> str:
    # Translators: A line of a score card, such as "Favor tokens 3".
    return _("{label} {points}").format(label=label, points=points)


def titled(name: str, text: str) -> str:
    # Translators: A card or a player, and what is said of it.
    return _("{name}: {text}").format(name=name, text=text)


def short_name(card: Objective | Tool) -> str:
    """Return the short name on one line, without the hyphen and space at which a long word may break."""
    name = pgettext(ON_A_SMALL_CARD, card.name)
    return re.sub(r"(?<=\w)- (\w)", lambda after: after[1] if after[1].islower() else f"-{after[1]}", name)


def tool_caption(tool: Tool) -> str:
    """Say what a tool does, in the few words that a picture has room for."""
    return _(_BRIEFLY[tool.number])


def card_text(card: Objective | Tool, solo: bool = False) -> str:
    if solo and isinstance(card, Tool):
        return _(_SOLO_TOOL[card.color]).format(name=_(card.name), text=_(card.text))
    return titled(_(card.name), _(card.text))


def pattern_title(pattern: Pattern, tokens: int | None) -> str:
    return pattern.title if tokens is None else series([pattern.title, tokens_text(tokens)])


def pattern_text(pattern: Pattern, tokens: int | None) -> str:
    return titled(pattern_title(pattern, tokens), window_text(Window(pattern)))


def secrets_text(view: SeatView) -> str:
    cards = clauses(map(card_text, view.private))
    if len(view.private) > 1:
        told = [_("Private objectives, the better counts. {cards}.").format(cards=cards)]
    else:
        told = [_("Private objective. {card}.").format(card=cards)]
    if view.table.setup.wheels:
        told.append(_("Your wheel: {dice}.").format(dice=dice_text(view.wheel)))
    return " ".join(told)


def _cell_text(window: Window, cell: Cell) -> str | None:
    die = window[cell]
    if die:
        # Translators: A cell and the die on it, such as "A1 red 3".
        return _("{cell} {die}").format(cell=cell.name, die=die_text(die))
    printed = window.pattern.printed[cell]
    if printed is None:
        return None
    if isinstance(printed, Color):
        return _(_NEEDS[printed]).format(cell=cell.name)
    return _("{cell} needs {value}").format(cell=cell.name, value=printed)
