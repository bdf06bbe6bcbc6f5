"""Reading a window as people type or save it. What could mean two windows is refused, never guessed."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from rules.dice import Color, Die
from rules.errors import Malformed
from rules.language import Language, _, current, ngettext, speaking, understood
from rules.naming import color_words_in
from rules.patterns import BLANK, Pattern
from rules.window import Window

MOST_BYTES = 10_000
EXAMPLE = "R1 G2 .. B4 P5"

_ROWS, _WIDTH = "ABCD", 5
_SYMBOLS = {
    Color.RED: "🟥🔴",
    Color.YELLOW: "🟨🟡",
    Color.GREEN: "🟩🟢",
    Color.BLUE: "🟦🔵",
    Color.PURPLE: "🟪🟣",
}
_GAP = re.compile(r"\.{1,3}|[-_x]{1,2}|[·•×]|empty")
_SEPARATOR = re.compile(r"[,;|\t]")
_LABEL = re.compile(r"[ |,;\t]*(?:row *)?([a-d0-4])(?:[:.)]|(?=[ |,;\t]|$)) *[|,;\t]?", re.IGNORECASE)
_RULE = re.compile(r"[\s|+:=_*~─-╿-]*")
_SHORTCODE = re.compile(r":(red|yellow|green|blue|purple)_(?:square|circle):")
_IN_PARENTHESES = re.compile(r"\(([^\W\d]+), ?(\d)\)|\(([^()\n]*)\)")  # As in "(R, 3)", "R(3)" and "(R3)".
_A_WORD = re.compile(r"[^\W\d_]{3}")  # No language has a shorter name for a color.
_JOINER = re.compile(r"(?<=[^\W\d])[:=](?=\d\b)")  # As in "R:3".
_PLAIN = str.maketrans(
    dict.fromkeys("\"'`“”‘’„*[]{}", " ")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("⬛⬜◻◼⚫⚪❌", " . ")
    | dict.fromkeys("│┃║¦", "|")
)

_Row = list[Die | None]


class _Word(NamedTuple):
    """One cell's worth of text."""

    text: str
    die: Die | None = None
    known: bool = True


class _Notation(NamedTuple):
    """How dice can be written in one language, in lower case."""

    colors: dict[str, Color]
    die: re.Pattern[str]
    dice: re.Pattern[str]  # This matches one or more dice with nothing between them.
    nearly_a_die: re.Pattern[str]  # This matches a color with any number.
    cell: re.Pattern[str]  # This matches a gap or nearly a die, in a row typed without spaces.


def _notation_for(text: str) -> _Notation:
    """Return the notation to read a text by. One with no word in it needs no other language to be loaded."""
    return _notation(current(), understood() if _A_WORD.search(text) else ())


@lru_cache(maxsize=32)
def _notation(language: Language, others: tuple[Language, ...]) -> _Notation:
    with speaking(language):
        colors = color_words_in(others) | {mark: c for c in Color for mark in (c.lower(), *_SYMBOLS[c])}
    color = "|".join(map(re.escape, sorted(colors, key=len, reverse=True)))
    return _Notation(
        colors,
        re.compile(rf"({color})-?([1-6])|([1-6])-?({color})"),
        re.compile(rf"(?:(?:{color})-?[1-6])+|(?:[1-6]-?(?:{color}))+"),
        re.compile(rf"(?:{color})\d+|\d+(?:{color})"),
        re.compile(rf"(?:{color})\d+|\d(?:{color})|\.{{1,2}}|[-_x]{{1,2}}|[·•×]|[a-z]\d", re.IGNORECASE),
    )


def read_window(text: str, pattern: Pattern = BLANK) -> Window:
    """Read a window, which need not be legal. Raise `Malformed` with the row and the cell at fault."""
    require_small(len(text.encode("utf-8", "replace")))
    lines = [part for line in _plain(text).splitlines() for part in line.split("/")]
    rows = _find_rows(lines)
    if len(rows) == 1 and len(_words(rows[0])) == 20:
        words = _words(rows[0])
        table = _checked([words[start : start + _WIDTH] for start in range(0, 20, _WIDTH)])
    else:
        _require_four(rows)
        _require_columns_in_order(lines)
        table = _read_rows(rows)
    return Window(pattern, tuple(die for row in table for die in row))


def require_small(size: int) -> None:
    if size > MOST_BYTES:
        message = _("That is over 10 kB, and a window is four short rows such as {example}.")
        raise Malformed(message.format(example=EXAMPLE))


def _plain(text: str) -> str:
    """Remove what keyboards, word processors and chat add: wide letters, keycaps, quotes and brackets."""
    text = unicodedata.normalize("NFKC", _SHORTCODE.sub(r"\1", text)).translate(_PLAIN)
    text = _IN_PARENTHESES.sub(r" \1\2\3 ", re.sub(r"\( *\)", " . ", text))
    if len(_JOINER.findall(text)) > len(_ROWS):  # Any fewer could be the rows' labels, as in "B:3 red".
        text = _JOINER.sub("", text)
    unseen = ("Cc", "Cf", "Cs", "Me")
    return "".join(
        c for c in text if c.isspace() or not (unicodedata.category(c) in unseen or c in "\ufe0e\ufe0f")
    )


def _find_rows(lines: Sequence[str]) -> list[str]:
    """Return the window's rows, skipping titles, column labels, ruled lines and notes.

    With fewer than four clear rows, doubtful lines are kept, so that the error names the mistyped one.
    """
    lines = [line for line in lines if line.strip(" ") and not _is_rule(line)]
    sure = [at for at, line in enumerate(lines) if _is_row(line)]
    if len(sure) >= len(_ROWS):
        return [lines[at] for at in sure]
    between = range(sure[0], sure[-1]) if sure else range(0)
    return [
        line
        for at, line in enumerate(lines)
        if at in sure or (at in between and line.strip()) or _is_blank_row(line) or _has_dice(line)
    ]


def _is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line) and re.search(r"[-=_~─-╿]{3}|:-|-:", line))


def _is_row(line: str) -> bool:
    """Return whether most of its words are cells, with the first read as a row label or as part of a die."""
    readings = _words(line), _words(_unlabelled(line))
    return any(2 * sum(word.known for word in words) > len(words) for words in readings)


def _is_blank_row(line: str) -> bool:
    return len(_SEPARATOR.findall(line)) >= _WIDTH - 1 and not _words(_unlabelled(line))


def _has_dice(line: str) -> bool:
    nearly_a_die = _notation_for(line).nearly_a_die
    cells = (cell for word in _SEPARATOR.sub(" ", line).split() for cell in _run_apart(word) or [word])
    return any(nearly_a_die.fullmatch(cell.lower()) for cell in cells)


def _unlabelled(line: str) -> str:
    label = _LABEL.match(line)
    return line[label.end() :] if label else line


def _require_four(rows: Sequence[str]) -> None:
    if not rows:
        message = _("I found no dice. Write four rows of five cells, such as {example}")
        raise Malformed(message.format(example=EXAMPLE))
    if len(rows) == _WIDTH and all(len(_words(row)) == len(_ROWS) for row in rows):
        raise Malformed(_("That is 5 rows of 4 cells. Turn it: a window has 4 rows, A to D, of 5 cells."))
    if len(rows) < len(_ROWS):
        message = _(
            "A window has 4 rows, A to D, and I found {count}, ending with “{last}”. "
            "Put each on its own line, and write an empty row as .. .. .. .. .."
        )
        raise Malformed(message.format(count=len(rows), last=_excerpt(rows[-1])))
    if len(rows) > len(_ROWS):
        message = _(
            "A window has 4 rows, A to D, and I found {count}, from “{first}” to “{last}”. "
            "Remove what is not part of the window."
        )
        raise Malformed(message.format(count=len(rows), first=_excerpt(rows[0]), last=_excerpt(rows[-1])))


def _require_columns_in_order(lines: Sequence[str]) -> None:
    for line in lines:
        labels = "".join(_SEPARATOR.sub(" ", line).lower().split()[-_WIDTH:])
        if "".join(sorted(labels)) in ("12345", "abcde") and list(labels) != sorted(labels):
            message = _("The columns are labelled “{labels}”. Put them in order from the left.")
            raise Malformed(message.format(labels=_excerpt(line)))


def _read_rows(rows: Sequence[str]) -> list[_Row]:
    """Read the rows. Labels count only if every row has its own, as "B 3" and "1 red" can also be dice."""
    labels = "".join(found[1].upper() if found else "?" for found in map(_LABEL.match, rows))
    if sorted(labels) != list(_ROWS) and labels not in ("1234", "0123"):
        return _checked(_table(rows))
    if labels.isdigit() and not any(_SEPARATOR.match(row.lstrip(" 01234")) for row in rows):
        with suppress(Malformed):
            return _checked(_table(rows))
    in_order = [_unlabelled(row) for _label, row in sorted(zip(labels, rows, strict=True))]
    return _checked(_table(in_order, labelled=True))


def _table(rows: Sequence[str], labelled: bool = False) -> list[list[_Word]]:
    """Return each row's cells, without the empty fields that borders and spreadsheets put around them."""
    rows = [row.strip(" ") for row in rows]
    bordered = not labelled and all(row[0] == row[-1] == "|" for row in rows)
    if bordered and any(row.count("|") > _WIDTH for row in rows):
        rows = [row[1:-1] for row in rows]
    table = [_fields(row) for row in rows]
    used = [at for row in table for at, word in enumerate(row) if word.text] or [0, _WIDTH - 1]
    spare = min(min(used), min(map(len, table)) - _WIDTH)
    starts = range(max(0, max(used) + 1 - _WIDTH), spare + 1)
    if len(starts) > 1 and not labelled:
        raise Malformed(
            _(
                "Every row has empty fields at both ends, so I can't tell which is cell A1. "
                "Write each gap of row A as two dots."
            )
        )
    start = starts[0] if starts else 0
    for row in table:
        while len(row) > start + _WIDTH and not row[-1].text:
            row.pop()
    return [row[start:] for row in table]


def _fields(row: str) -> list[_Word]:
    """Split a row into cells. An empty field is a gap only where separators stand between all the cells."""
    fields = [_words(field) for field in _SEPARATOR.split(row)]
    words = [word for field in fields for word in field]
    aligned = len(words) == _WIDTH and set(_SEPARATOR.findall(row)) == {"\t"} and not all(fields[:_WIDTH])
    if any(len(field) > 1 for field in fields) or (aligned and re.search(r"\S *\t\t+ *\S", row)):
        return words
    return [field[0] if field else _Word("") for field in fields]


def _words(text: str) -> list[_Word]:
    notation = _notation_for(text)
    words: list[_Word] = []
    for field in _SEPARATOR.split(text):
        waiting = field.split()[::-1]
        while waiting:
            word = waiting.pop()
            if waiting and _are_halves(word.lower(), waiting[-1].lower()):
                word += waiting.pop()
            if notation.dice.fullmatch(word.lower()):
                found = notation.die.findall(word.lower())
                words += [_Word(word, Die(notation.colors[a or d], int(b or c))) for a, b, c, d in found]
            elif _run_apart(word):
                words += [found for cell in _run_apart(word) for found in _words(cell)]
            else:
                words.append(_Word(word, known=bool(_GAP.fullmatch(word.lower()))))
    return words


def _run_apart(word: str) -> list[str]:
    """Return the cells of a row typed without spaces, such as R3B1..G1Y2, or nothing for another word.

    A gap is two marks or one, whichever gives the row its five cells.
    """
    cell = _notation_for(word).cell
    cells = [found[0] for found in cell.finditer(word)]
    if "".join(cells) != word or len(cells) < 2:
        return []
    narrow = [mark for text in cells for mark in (text if _GAP.fullmatch(text.lower()) else [text])]
    if len(cells) < _WIDTH == len(narrow):
        return narrow
    return cells if len(cells) >= _WIDTH or sum(map(str.isdigit, word)) > 1 else []


def _are_halves(first: str, second: str) -> bool:
    """Return whether two words are one die, as in "red 3"."""
    colors = _notation_for(first + second).colors
    return (first in colors and second.isdecimal()) or (first.isdecimal() and second in colors)


def _checked(table: Sequence[Sequence[_Word]]) -> list[_Row]:
    for letter, row in zip(_ROWS, table, strict=True):
        for number, word in enumerate(row[:_WIDTH], 1):
            if not word.known:
                # Translators: {fault} is a whole sentence or two, such as "“G7” is not a die."
                message = _("Row {row}, cell {cell}: {fault}")
                raise Malformed(message.format(row=letter, cell=f"{letter}{number}", fault=_fault(word.text)))
        if len(row) < _WIDTH:
            message = _(
                "Row {row} has only {count} of its 5 cells, so I can't tell whether {cell} "
                "or an earlier one is missing. Write each gap as two dots: {example}"
            )
            missing = f"{letter}{len(row) + 1}"
            raise Malformed(message.format(row=letter, count=len(row), cell=missing, example=EXAMPLE))
        if len(row) > _WIDTH:
            extra = next(word.text for word in row[_WIDTH:] if word.text) if row[-1].text else ""
            message = ngettext(
                "Row {row} has {count} cell, not 5: “{extra}” comes after {cell}. Remove what is extra.",
                "Row {row} has {count} cells, not 5: “{extra}” comes after {cell}. Remove what is extra.",
                len(row),
            )
            last = f"{letter}{_WIDTH}"
            raise Malformed(message.format(row=letter, count=len(row), extra=_excerpt(extra), cell=last))
    return [[word.die for word in row] for row in table]


def _fault(word: str) -> str:
    notation = _notation_for(word)
    typed = _excerpt(word)
    color = notation.colors.get(word.lower())
    if color:
        message = _("“{typed}” has a color but no value. Add one from 1 to 6, as in {die}.")
        return message.format(typed=typed, die=Die(color, 3))
    if word in tuple("123456"):
        message = _("“{typed}” has a value but no color. Add R, Y, G, B or P, as in {die}.")
        return message.format(typed=typed, die=Die(Color.RED, int(word)))
    if notation.nearly_a_die.fullmatch(word.lower()):
        return _("“{typed}” is not a die. Values run from 1 to 6.").format(typed=typed)
    return _(
        "“{typed}” is not a die. Write a color (R, Y, G, B, P) and a value, as in R3, or two dots for a gap."
    ).format(typed=typed)


def _excerpt(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= 30 else text[:29] + "…"
