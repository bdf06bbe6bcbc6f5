"""Fitting a message to one screen of a phone. Lengths are in px, estimated on the wide side."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, combinations, pairwise

from discord import ButtonStyle

from bot.ui.components import ROW_LENGTH, ActionRow, Button, Screen, lines

SCREEN, WIDTH = 620, 302
HEADER, PRIVATE_HEADER = 38, 64  # with the margins of the message and its picture
COMMAND_HEADER = 26  # "Ana used /sagrada", over a panel that a command opened
LINE, SMALL_LINE, BUTTON_ROW = 22, 19.25, 38
_FACE_IN_SMALL_LINE = 1.75  # how much taller it makes the line
MOST_ROWS = 5
_SMALL = 0.875  # of the usual size: buttons, and lines that begin with -#
_BOLD, _LABEL = 1.07, 1.025  # how much wider the heavier letters are
_GAP, _PADDING, _EMOJI = 8, 24, 20
_SHORTEST_LABEL = 8  # letters
_EMOJI_MARKUP = re.compile(r"<:\w+:\d+>")
_TIMESTAMP = re.compile(r"<t:\d+:R>")
_UNSEEN_MARKUP = re.compile(r"\\(?=\W)|\]\(https://\S+\)|\[(?=.*\]\(https)")
# Noto Sans at 16 px, rounded up. Discord's own typeface is narrower.
_WIDTHS = {
    letter: px
    for px, letters in {
        4.5: " \u00a0ijlJ!,.:;`'·",
        5.5: "I-[]()",
        6.0: "ft/\\",
        7.0: 'r"?',
        8.0: "csz",
        8.5: "vxyFL",
        9.0: "akEST*|",
        9.5: "0123456789eXYZ+=−",
        10.0: "bdghnopquKPRV",
        10.5: "ABC#",
        13.0: "w…",
        15.0: "mMW@%→▸◂жшщю",
        17.0: "ЖШЩЮ",
    }.items()
    for letter in letters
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
    return 12.5 if letter.isupper() else 10


def shortened(text: str, room: float) -> str:
    if width(text) <= room:
        return text
    while len(text) > 1 and width(f"{text}…") > room:
        text = text[:-1]
    return f"{text.rstrip()}…"


def text_height(text: str) -> int:
    return math.ceil(sum(map(_line_height, text.split("\n")))) if text else 0


@lru_cache(1024)
def _line_height(line: str) -> float:
    small, faces = line.startswith("-# "), len(_EMOJI_MARKUP.findall(line))
    room = WIDTH / (_SMALL if small else 1)
    line = _TIMESTAMP.sub("in 59 minutes", _EMOJI_MARKUP.sub("🟦3", line.removeprefix("-# ")))
    count, used, bold = 1, 0.0, False
    for word in _UNSEEN_MARKUP.sub("", line).split(" "):
        length = width(word.replace("**", "")) * (_BOLD if bold or "**" in word else 1)
        bold ^= word.count("**") % 2 == 1
        if used and used + length > room:
            count, used = count + 1, 0
        count += int(length // room)
        used += length % room + width(" ")
    return count * SMALL_LINE + min(count, faces) * _FACE_IN_SMALL_LINE if small else count * LINE


def button_width(button: Button) -> float:
    """A die's button is at its widest while it has a square and a digit in place of its face."""
    label = f"{button.die.value} {button.label}".strip() if button.die else button.label
    icon = button.die or button.emoji
    return _PADDING + width(label) * _SMALL * _LABEL + (_EMOJI + _GAP * bool(label) - 2 if icon else 0)


def row_width(buttons: Sequence[Button]) -> float:
    return sum(map(button_width, buttons)) + _GAP * (len(buttons) - 1)


def rows(buttons: Iterable[Button], most: int = MOST_ROWS - 1, room: float = WIDTH) -> list[ActionRow]:
    """As few rows as hold them without wrapping, evenly filled. `most` rows of five is the last resort."""
    listed = list(buttons)
    for count in range(1, most + 1) if listed else ():
        size, longer = divmod(len(listed), count)
        splits = [_split(listed, size, at, count) for at in combinations(range(count), longer)]
        for split in splits:
            if all(len(row) <= ROW_LENGTH and row_width(row) <= room for row in split):
                return [row for row in split if row]
        if count == most:
            return [row for row in splits[0] if row]
    return []


def _split(buttons: list[Button], size: int, longer: Sequence[int], count: int) -> list[list[Button]]:
    """Into `count` rows of `size`. The rows numbered in `longer` take one more."""
    ends = accumulate((size + (n in longer) for n in range(count)), initial=0)
    return [buttons[start:end] for start, end in pairwise(ends)]


def squeezed(row: Sequence[Button]) -> list[Button]:
    """With its longest labels cut short, so that it doesn't wrap."""
    buttons = list(row)
    while row_width(buttons) > WIDTH:
        at, longest = max(enumerate(buttons), key=lambda each: width(each[1].label))
        if len(longest.label) <= _SHORTEST_LABEL:
            break
        buttons[at] = replace(longest, label=shortened(longest.label, width(longest.label) - 1))
    return buttons


def rows_height(action_rows: Sequence[ActionRow]) -> int:
    wraps = (int(row_width(row) // (WIDTH + 1)) if isinstance(row, Sequence) else 0 for row in action_rows)
    return BUTTON_ROW * (sum(map(bool, action_rows)) + sum(max(0, each) for each in wraps))


def room_in(screen: Screen) -> int:
    """What a panel leaves free of the phone, without its spare lines. It may be less than nothing."""
    taken = text_height(screen.text) + rows_height(screen.rows) + screen.picture_height * bool(screen.draw)
    return SCREEN - PRIVATE_HEADER - COMMAND_HEADER - taken


def fitted(screen: Screen) -> Screen:
    """A panel, which gives its picture's height, with as much as there is room for."""
    if not screen.picture_height:
        return screen
    screen = replace(screen, rows=[_without_spare_icons(row) for row in screen.rows])
    if screen.spare_picture and room_in(screen) < 0:
        screen = replace(screen, draw=None)
    room, text = room_in(screen), screen.text
    if room < 0:
        text = _with_shorter_note(text, -room)
        room += text_height(screen.text) - text_height(text)
    for line in filter(None, screen.spare):
        if (height := text_height(line)) <= room:
            text, room = lines(text, line), room - height
    return replace(screen, text=text, spare=())


def _without_spare_icons(row: ActionRow) -> ActionRow:
    """In a language of longer words. A green button keeps its icon, which marks a hint's next step."""
    if not isinstance(row, Sequence) or row_width(row) <= WIDTH:
        return row
    return [
        replace(one, emoji=None) if one.label and one.style is not ButtonStyle.success else one for one in row
    ]


def _with_shorter_note(text: str, excess: int) -> str:
    """The last resort: a remark above the question is set small, then cut short, then left out."""
    note, _newline, rest = text.partition("\n")
    if note.startswith("**"):
        return text
    room = text_height(note) - excess - 1  # for rounding
    kept = note.removeprefix("-# ").split(" ")
    note = f"-# {' '.join(kept)}"
    while len(kept) > 1 and text_height(note) > room:
        kept.pop()
        note = f"-# {' '.join(kept).rstrip('.,:')}…"
    return lines(note + "**" * (note.count("**") % 2), rest) if text_height(note) <= room else rest
