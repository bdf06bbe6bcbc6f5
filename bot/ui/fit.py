"""Fitting a message to one screen of a phone. Lengths are in px, estimated on the wide side."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from bot.ui.components import ROW_LENGTH, ActionRow, Button, Screen, lines

SCREEN, WIDTH = 620, 302
HEADER, PRIVATE_HEADER = 24, 46
LINE, SMALL_LINE, BUTTON_ROW = 22, 20, 38
MOST_ROWS = 5
_SMALL = 0.875  # of the usual size: buttons, and lines that begin with -#
_GAP, _PADDING, _EMOJI = 8, 24, 20
_EMOJI_MARKUP = re.compile(r"<:\w+:\d+>")
_TIMESTAMP = re.compile(r"<t:\d+:R>")
_UNSEEN_MARKUP = re.compile(r"\*\*|\\(?=\W)|\]\(https://\S+\)|\[(?=.*\]\(https)")
_WIDTHS = {
    **dict.fromkeys(" iljI.,:;'!·|", 4.5),
    **dict.fromkeys("tfr()-", 6.5),
    **dict.fromkeys("mwMW@…→", 15.0),
}


@lru_cache(4096)
def width(text: str) -> float:
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if letter in _WIDTHS:
        return _WIDTHS[letter]
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(letter) in "WF" or unicodedata.category(letter) == "So":
        return _EMOJI
    return 11.5 if letter.isupper() else 9.4


def shortened(text: str, room: float) -> str:
    if width(text) <= room:
        return text
    while len(text) > 1 and width(f"{text}…") > room:
        text = text[:-1]
    return f"{text.rstrip()}…"


def text_height(text: str) -> int:
    return sum(_line_height(line) for line in text.split("\n")) if text else 0


def _line_height(line: str) -> int:
    small = line.startswith("-# ")
    scale = (_SMALL if small else 1) * (1.06 if line.startswith("**") else 1)
    line = _TIMESTAMP.sub("in 59 minutes", _EMOJI_MARKUP.sub("🎲", line.removeprefix("-# ")))
    count, used = 1, 0.0
    for word in _UNSEEN_MARKUP.sub("", line).split(" "):
        length = width(word) * scale
        if used and used + length > WIDTH:
            count, used = count + 1, 0
        count += int(length // WIDTH)
        used += length % WIDTH + width(" ") * scale
    return count * (SMALL_LINE if small else LINE)


def button_width(button: Button) -> float:
    """A die's button is at its widest while it has a square and a digit in place of its face."""
    label = f"{button.die.value} {button.label}".strip() if button.die else button.label
    icon = button.die or button.emoji
    return _PADDING + width(label) * _SMALL + (_EMOJI + _GAP * bool(label) - 2 if icon else 0)


def row_width(buttons: Sequence[Button]) -> float:
    return sum(map(button_width, buttons)) + _GAP * (len(buttons) - 1)


def rows(buttons: Iterable[Button], most: int = MOST_ROWS - 1, room: float = WIDTH) -> list[ActionRow]:
    """As few rows as hold them without wrapping, evenly filled. `most` rows of five is the last resort."""
    listed = list(buttons)
    for count in range(1, most + 1) if listed else ():
        size, longer = divmod(len(listed), count)
        ends = [n * size + min(n, longer) for n in range(count + 1)]
        split = [listed[start:end] for start, end in pairwise(ends)]
        if count == most or all(len(row) <= ROW_LENGTH and row_width(row) <= room for row in split):
            return [row for row in split if row]
    return []


def rows_height(action_rows: Sequence[ActionRow]) -> int:
    wraps = (int(row_width(row) // (WIDTH + 1)) if isinstance(row, Sequence) else 0 for row in action_rows)
    return BUTTON_ROW * (sum(map(bool, action_rows)) + sum(max(0, each) for each in wraps))


def fitted(screen: Screen) -> Screen:
    """A private screen with as much of what it can spare as there is room for."""
    if not screen.spare and not screen.spare_picture:
        return screen
    room = SCREEN - PRIVATE_HEADER - text_height(screen.text) - rows_height(screen.rows)
    draw = None if screen.spare_picture and room < screen.picture_height else screen.draw
    room -= screen.picture_height if draw else 0
    text = screen.text
    for line in filter(None, screen.spare):
        if (height := text_height(line)) <= room:
            text, room = lines(text, line), room - height
    return replace(screen, text=text, draw=draw, spare=())
