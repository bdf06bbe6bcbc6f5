"""Fits a message to one screen of a phone. Lengths are in px, and are estimated on the wide side.

Nothing is ever cut short: a line is shown whole or not at all, and so is a label.
"""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, combinations, groupby, pairwise

from discord import ButtonStyle

from bot.ui.components import ROW_LENGTH, ActionRow, Button, Screen, Tapped, lines
from bot.ui.dice_faces import cell_faces
from bot.ui.ids import ButtonId, Verb

SCREEN, WIDTH = 620, 302
NARROW, DESKTOP = 272, 900  # These are the widths of a message on a phone 360 px wide, and on a desktop.
NARROW_LABELS = NARROW + 2  # A row of labels is estimated wider than it is, by at least the difference.
HEADER, PRIVATE_HEADER = 38, 64  # These include the margins of the message and its picture.
COMMAND_HEADER = 26  # "Ana used /sagrada" stands over a panel that a command opened.
LINE, SMALL_LINE, BUTTON_ROW = 22, 19.25, 38
_FACE_IN_LINE, _FACE_IN_SMALL_LINE = 1, 1.75  # A die's emoji makes a line this much taller.
MOST_ROWS = 5
TEXT_LIMIT = 2000  # Discord refuses a message whose text has more characters.
EMBED_LIMIT = 4096  # The box under the text holds this many.
_SMALL = 0.875  # Labels, and lines that begin with -#, have this share of the usual size.
_BOLD, _LABEL = 1.07, 1.025  # Bold text and labels are wider than plain text by these factors.
_GAP, _PADDING, _EMOJI = 8, 24, 20
_BUTTON = 32  # This is the height of a button, without the gap above it.
_BLANK_LINE = "\u200b"  # Discord would strip a line with nothing in it.
_EMOJI_MARKUP = re.compile(r"<:\w+:\d+>")
_TIMESTAMP = re.compile(r"<t:\d+:R>")
_UNSEEN_MARKUP = re.compile(r"\\(?=\W)|\]\(https://\S+\)|\[(?=.*\]\(https)")
# These are the widths of Noto Sans at 16 px, rounded up. Discord's own typeface is narrower.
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


def text_height(text: str, wide: int = WIDTH) -> int:
    return math.ceil(sum(_line_height(line, wide) for line in text.split("\n"))) if text else 0


@lru_cache(2048)
def _line_height(line: str, wide: int) -> float:
    small, faces = line.startswith("-# "), len(_EMOJI_MARKUP.findall(line))
    room = wide / (_SMALL if small else 1)
    line = _TIMESTAMP.sub("in 59 minutes", _EMOJI_MARKUP.sub("🟦3", line.removeprefix("-# ")))
    count, used, bold = 1, 0.0, False
    for word in _UNSEEN_MARKUP.sub("", line).split(" "):
        length = width(word.replace("**", "")) * (_BOLD if bold or "**" in word else 1)
        bold ^= word.count("**") % 2 == 1
        if used and used + length > room:
            count, used = count + 1, 0
        count += int(length // room)
        used += length % room + width(" ")
    height, taller = (SMALL_LINE, _FACE_IN_SMALL_LINE) if small else (LINE, _FACE_IN_LINE)
    return count * height + min(count, faces) * taller


def button_width(button: Button) -> float:
    """Estimate a button's width. Until the emojis are uploaded, a die is a square and a digit."""
    label = button.label
    if button.die and cell_faces.get() is None:
        label = f"{button.die.value} {label}".strip()
    icon = button.die or button.emoji
    icon_width = _EMOJI if button.die and cell_faces.get() else _EMOJI - 2
    return _PADDING + width(label) * _SMALL * _LABEL + (icon_width + _GAP * bool(label) if icon else 0)


def row_width(buttons: Sequence[Button]) -> float:
    return sum(map(button_width, buttons)) + _GAP * (len(buttons) - 1)


def rows(
    buttons: Iterable[Button], most: int = MOST_ROWS - 1, room: float = NARROW_LABELS
) -> list[ActionRow]:
    """Spread buttons evenly over the fewest rows that don't wrap, or else over `most` rows that may.

    The room is a narrow phone's. A panel that has no height to spare asks for `WIDTH`.
    """
    listed = list(buttons)
    for count in range(1, most + 1) if listed else ():
        size, longer = divmod(len(listed), count)
        splits = [_split(listed, size, at, count) for at in combinations(range(count), longer)]
        for split in splits:
            if all(len(row) <= ROW_LENGTH and row_width(row) <= room for row in split):
                return [row for row in split if row]
        if count == most:
            return [row for row in min(splits, key=lambda split: max(map(row_width, split))) if row]
    return []


def _split(buttons: list[Button], size: int, longer: Sequence[int], count: int) -> list[list[Button]]:
    """Split buttons into `count` rows of `size`. The rows numbered in `longer` take one more."""
    ends = accumulate((size + (n in longer) for n in range(count)), initial=0)
    return [buttons[start:end] for start, end in pairwise(ends)]


def shorter_rows(action_rows: Sequence[ActionRow]) -> Sequence[ActionRow]:
    """Spread the buttons so that no row has five, unless the message would then have too many rows.

    Neighboring rows whose buttons do the same thing, such as a list of cells, are spread together.
    """
    shorter: list[ActionRow] = []
    for _verbs, neighbors in groupby(filter(None, action_rows), _verbs_in):
        group = list(neighbors)
        button_rows = [row for row in group if isinstance(row, Sequence)]
        if all(len(row) < ROW_LENGTH for row in button_rows):
            shorter += group
            continue
        buttons = [button for row in button_rows for button in row]
        count = max(len(group), math.ceil(len(buttons) / (ROW_LENGTH - 1)))
        size, longer = divmod(len(buttons), count)
        shorter += _split(buttons, size, range(longer), count)
    return shorter if len(shorter) <= MOST_ROWS else action_rows


def _verbs_in(row: ActionRow) -> set[Verb] | None:
    """Return what a row's buttons do, or None for a menu."""
    if not isinstance(row, Sequence):
        return None
    return {button.target.verb for button in row if isinstance(button.target, ButtonId)}


def rows_height(action_rows: Sequence[ActionRow]) -> int:
    wraps = (int(row_width(row) // (WIDTH + 1)) if isinstance(row, Sequence) else 0 for row in action_rows)
    return BUTTON_ROW * (sum(map(bool, action_rows)) + sum(max(0, each) for each in wraps))


def room_in(screen: Screen) -> int:
    """Return the height that a panel leaves free before its spare lines are added. It can be negative."""
    text = lines(screen.preamble, screen.text)
    buttons = rows_height([narrowed(row) for row in screen.rows])
    taken = text_height(text) + buttons + screen.picture_height * bool(screen.draw)
    return SCREEN - PRIVATE_HEADER - COMMAND_HEADER - taken


def fitted(screen: Screen) -> Screen:
    """Return a screen as it is sent, with as much as a phone has room for."""
    text, rows = lines(screen.preamble, screen.text), [narrowed(row) for row in screen.rows]
    screen = replace(screen, preamble="", text=text, rows=rows)
    if screen.picture_height:  # Only a panel states its picture's height.
        screen = _with_spare_parts(screen)
    if screen.tapped:
        screen = _clear_of(screen.tapped, screen)
    return _spilled(screen)


def _clear_of(tapped: Tapped, screen: Screen) -> Screen:
    """Add lines until the last row misses the button that was tapped, where a second tap would land.

    A chat holds either the top or the bottom of a message still. The bottom takes care of itself.
    """
    rows_between = (sum(map(bool, screen.rows)) - 1 - tapped.row) * BUTTON_ROW

    def overlaps(text: str, wide: int) -> bool:
        lower_by = text_height(text, wide) - text_height(tapped.text, wide) + rows_between
        return -BUTTON_ROW - LINE < lower_by < _BUTTON

    text, spare = screen.text, list(filter(None, screen.spare))
    while any(overlaps(text, wide) for wide in (NARROW, WIDTH, DESKTOP)):
        text = lines(text, spare.pop(0)) if spare else lines(_BLANK_LINE, text)
    return replace(screen, text=text, spare=(), tapped=None)


def _with_spare_parts(screen: Screen) -> Screen:
    if screen.spare_picture and room_in(screen) < 0:
        screen = replace(screen, draw=None)
    if text_height(screen.spare_heading) <= room_in(screen):
        screen = screen.after(screen.spare_heading)
    room, text = room_in(screen), screen.text
    for line in filter(None, screen.spare):
        height, longer = text_height(line), lines(text, line)
        if height <= room and len(longer) <= TEXT_LIMIT:
            text, room = longer, room - height
    return replace(screen, text=text, spare=(), spare_heading="")


def _spilled(screen: Screen) -> Screen:
    """Move the lines that a message's text has no room for into its box, which holds twice as much."""
    if len(screen.text) <= TEXT_LIMIT:
        return screen
    end = screen.text.rfind("\n", 0, TEXT_LIMIT + 1)
    rest = screen.text[end + 1 :]
    return replace(screen, text=screen.text[: max(end, 0)], embed=lines(rest, screen.embed))


def narrowed(row: ActionRow, room: int = WIDTH) -> ActionRow:
    """Make a row that is too wide narrower, first by dropping emojis, and then by icons in place of labels.

    A green button keeps its emoji, which marks a hint's step.
    """
    if not isinstance(row, Sequence) or row_width(row) <= room:
        return row
    buttons = [
        replace(one, emoji=None) if one.label and one.style is not ButtonStyle.success else one for one in row
    ]
    for at, one in sorted(enumerate(buttons), key=lambda each: -width(each[1].label)):
        if one.icon and row_width(buttons) > room:
            buttons[at] = replace(one, label=one.emoji or "", emoji=one.icon)
    return buttons
