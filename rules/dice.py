"""Dice, written as a color letter and a value: R3."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import StrEnum
from typing import NamedTuple

from rules.errors import Malformed
from rules.language import N_, _

VALUES = (1, 2, 3, 4, 5, 6)


class Color(StrEnum):
    RED = "R"
    YELLOW = "Y"
    GREEN = "G"
    BLUE = "B"
    PURPLE = "P"

    @property
    def word(self) -> str:
        """The color's English name. Pass it to `_` to show it."""
        return _WORDS[self]


_WORDS = {
    # Translators: the five colors, each standing alone. Players can also type these in a window.
    Color.RED: N_("red"),
    Color.YELLOW: N_("yellow"),
    Color.GREEN: N_("green"),
    Color.BLUE: N_("blue"),
    Color.PURPLE: N_("purple"),
}


class Die(NamedTuple):
    color: Color
    value: int

    def __str__(self) -> str:
        return f"{self.color}{self.value}"

    @staticmethod
    def parse(text: str) -> "Die":
        if text not in _BY_NAME:
            message = _("{text} is not a die. Write a color (R, Y, G, B, P) and a value, such as R3.")
            raise Malformed(message.format(text=repr(text)))
        return _BY_NAME[text]

    def showing(self, value: int) -> "Die":
        return Die(self.color, value)


Dice = tuple[Die, ...]

ALL_DICE: Dice = tuple(Die(color, value) for color in Color for value in VALUES)
_BY_NAME = {str(die): die for die in ALL_DICE}
_RANK = {die: rank for rank, die in enumerate(ALL_DICE)}


_style: ContextVar[Callable[[Die], str]] = ContextVar("how dice are written", default=str)


def written(die: Die) -> str:
    """Write a die within a sentence: as R3, or in the reader's style if one is set, as B3 is also a cell."""
    return _style.get()(die)


@contextmanager
def writing_dice(style: Callable[[Die], str]) -> Iterator[None]:
    token = _style.set(style)
    try:
        yield
    finally:
        _style.reset(token)


def in_order(dice: Iterable[Die]) -> Dice:
    """Sort dice by color and value, so that the order doesn't reveal which die was added last."""
    return tuple(sorted(dice, key=_RANK.__getitem__))


def on_track(track: Iterable[Dice]) -> Dice:
    """Return all the dice of a round track, round by round."""
    return tuple(die for stack in track for die in stack)


def target_of(track: Iterable[Dice]) -> int:
    """Return the sum of a round track, which a solo player must beat."""
    return sum(die.value for die in on_track(track))


def parse_dice(text: str) -> Dice:
    return tuple(map(Die.parse, text.split()))


def write_dice(dice: Iterable[Die]) -> str:
    return " ".join(map(str, dice))


def without(dice: Dice, die: Die) -> Dice:
    """Return the dice with one copy of this die removed."""
    at = dice.index(die)
    return dice[:at] + dice[at + 1 :]
