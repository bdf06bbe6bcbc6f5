"""One message as plain data."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from discord import ButtonStyle

from bot.ui.ids import ButtonId
from render.picture import Picture
from rules.dice import Die

ROW_LENGTH = 5
LONGEST_FIELD = 4000


@dataclass(frozen=True)
class Button:
    label: str
    target: ButtonId | str  # a string is a link
    style: ButtonStyle = ButtonStyle.secondary
    emoji: str | None = None
    disabled: bool = False
    die: Die | None = None  # its face stands in place of the emoji


class Choice(NamedTuple):
    label: str
    value: str
    description: str | None = None
    chosen: bool = False
    emoji: str | None = None


@dataclass(frozen=True)
class Menu:
    placeholder: str
    target: ButtonId
    choices: Sequence[Choice]
    picks: int = 1  # how many must be picked


@dataclass(frozen=True)
class MemberMenu:
    placeholder: str
    target: ButtonId
    most: int = 1


ActionRow = Sequence[Button] | Menu | MemberMenu


class Urgency(IntEnum):
    """The order in which pictures go up a crowded line."""

    MOVERS_PANEL = 0
    TURN_MESSAGE = 1
    OTHER = 2


@dataclass(frozen=True)
class Screen:
    text: str = ""
    rows: Sequence[ActionRow] = ()
    draw: Callable[[], Picture] | None = None  # called in another process, so it is a `partial` of plain data
    embed: str = ""  # more text, boxed under the picture
    ping: Sequence[int] = ()
    ping_role: int | None = None
    file: tuple[str, bytes] | None = None  # a name and its contents, in place of a picture
    urgency: Urgency = Urgency.OTHER
    film: bool = False  # whether its picture takes seconds to draw
    # For a screen that must fit a phone: see `fit`.
    spare: Sequence[
        str | None
    ] = ()  # more lines of text, the most useful first, shown as far as there is room
    picture_height: int = 0
    spare_picture: bool = False  # whether the picture gives way when there is no room

    def after(self, note: str | None) -> "Screen":
        return replace(self, text=f"{note}\n{self.text}") if note else self


class Field(NamedTuple):
    key: str
    label: str
    example: str
    longest: int = LONGEST_FIELD
    required: bool = False
    choices: Sequence[Choice] = ()  # these make it a menu, whose answer is its values with spaces between
    picks: int = 1


class Form(NamedTuple):
    """Its submission is routed like a tap on `target`."""

    title: str
    target: ButtonId
    fields: Sequence[Field]
    filled: Mapping[str, str]  # by each field's key


def in_rows(buttons: Iterable[Button]) -> list[ActionRow]:
    listed = list(buttons)
    return [listed[start : start + ROW_LENGTH] for start in range(0, len(listed), ROW_LENGTH)]


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def sentences(*parts: str | None) -> str:
    return " ".join(filter(None, parts))
