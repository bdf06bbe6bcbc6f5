"""Reading a window as people type or save it. What could mean two windows is refused, never guessed."""

import codecs
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from rules.dice import Color, Die
from rules.errors import Malformed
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
_COLORS = {name: c for c in Color for name in (c.word, c.lower(), *_SYMBOLS[c])} | {"violet": Color.PURPLE}
_COLOR = "|".join(sorted(_COLORS, key=len, reverse=True))
_DIE = re.compile(rf"({_COLOR})-?([1-6])|([1-6])-?({_COLOR})")
_DICE = re.compile(rf"(?:(?:{_COLOR})-?[1-6])+|(?:[1-6]-?(?:{_COLOR}))+")
_GAP = re.compile(r"\.{1,3}|[-_x]{1,2}|[·•×]|empty")
_NEARLY_A_DIE = re.compile(rf"(?:{_COLOR})\d+|\d+(?:{_COLOR})")
_SEPARATOR = re.compile(r"[,;|\t]")
_LABEL = re.compile(r"[ |,;\t]*(?:row *)?([a-d0-4])(?:[:.)]|(?=[ |,;\t]|$)) *[|,;\t]?", re.IGNORECASE)
_RULE = re.compile(r"[\s|+:=_*~─-╿-]*")
_SHORTCODE = re.compile(r":(red|yellow|green|blue|purple)_(?:square|circle):")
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


def decode(data: bytes) -> str:
    """A file's text, in whichever encoding an editor or a spreadsheet saved it."""
    _require_small(len(data))
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if data.count(0) > len(data) // 4:
        return data.decode(
            "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le", "replace"
        )
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8")
    return data.decode("cp1252", "replace")


def read_window(text: str, pattern: Pattern = BLANK) -> Window:
    """Raises `Malformed`, with the row and the cell at fault. The window need not be legal."""
    _require_small(len(text.encode("utf-8", "replace")))
    lines = [part for line in _plain(text).splitlines() for part in line.split("/")]
    rows = _find_rows(lines)
    if len(rows) == 1 and len(words := _words(rows[0])) == 20:
        table = _checked([words[start : start + _WIDTH] for start in range(0, 20, _WIDTH)])
    else:
        _require_four(rows)
        _require_columns_in_order(lines)
        table = _read_rows(rows)
    return Window(pattern, tuple(die for row in table for die in row))


def _require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise Malformed(f"That is over 10 kB, and a window is four short rows such as {EXAMPLE}.")


def _plain(text: str) -> str:
    """Without what keyboards, word processors and chat add: wide letters, keycaps, quotes, fences."""
    text = unicodedata.normalize("NFKC", _SHORTCODE.sub(r"\1", text)).translate(_PLAIN)
    unseen = ("Cc", "Cf", "Cs", "Me")
    return "".join(
        c for c in text if c.isspace() or not (unicodedata.category(c) in unseen or c in "\ufe0e\ufe0f")
    )


def _find_rows(lines: Sequence[str]) -> list[str]:
    """Titles, column labels, rules and notes are passed over, unless they must be rows gone wrong."""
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
    """Mostly cells, whether what it starts with is a label or half a die."""
    readings = _words(line), _words(_unlabelled(line))
    return any(2 * sum(word.known for word in words) > len(words) for words in readings)


def _is_blank_row(line: str) -> bool:
    return len(_SEPARATOR.findall(line)) >= _WIDTH - 1 and not _words(_unlabelled(line))


def _has_dice(line: str) -> bool:
    return any(_NEARLY_A_DIE.fullmatch(word.lower()) for word in _SEPARATOR.sub(" ", line).split())


def _unlabelled(line: str) -> str:
    label = _LABEL.match(line)
    return line[label.end() :] if label else line


def _require_four(rows: Sequence[str]) -> None:
    if not rows:
        raise Malformed(f"I found no dice. Write four rows of five cells, such as {EXAMPLE}")
    if len(rows) == _WIDTH and all(len(_words(row)) == len(_ROWS) for row in rows):
        raise Malformed("That is 5 rows of 4 cells. Turn it: a window has 4 rows, A to D, of 5 cells.")
    if len(rows) < len(_ROWS):
        raise Malformed(
            f"A window has 4 rows, A to D, and I found {len(rows)}, ending with {_quoted(rows[-1])}. "
            f"Put each on its own line, and write an empty row as .. .. .. .. .."
        )
    if len(rows) > len(_ROWS):
        raise Malformed(
            f"A window has 4 rows, A to D, and I found {len(rows)}, from {_quoted(rows[0])} "
            f"to {_quoted(rows[-1])}. Remove what is not part of the window."
        )


def _require_columns_in_order(lines: Sequence[str]) -> None:
    for line in lines:
        labels = "".join(_SEPARATOR.sub(" ", line).lower().split()[-_WIDTH:])
        if "".join(sorted(labels)) in ("12345", "abcde") and list(labels) != sorted(labels):
            raise Malformed(f"The columns are labelled {_quoted(line)}. Put them in order from the left.")


def _read_rows(rows: Sequence[str]) -> list[_Row]:
    """Labels count only if every row has its own: "B 3" and "1 red" can also be dice."""
    labels = "".join(found[1].upper() if (found := _LABEL.match(row)) else "?" for row in rows)
    if sorted(labels) != list(_ROWS) and labels not in ("1234", "0123"):
        return _checked(_table(rows))
    if labels.isdigit() and not any(_SEPARATOR.match(row.lstrip(" 01234")) for row in rows):
        with suppress(Malformed):
            return _checked(_table(rows))
    return _checked(_table([_unlabelled(row) for _, row in sorted(zip(labels, rows, strict=True))], True))


def _table(rows: Sequence[str], labelled: bool = False) -> list[list[_Word]]:
    """Each row's cells, without the empty fields that borders and spreadsheets put around them."""
    rows = [row.strip(" ") for row in rows]
    if not labelled and all(row[0] == row[-1] == "|" for row in rows):
        rows = [row[1:-1] for row in rows] if any(row.count("|") > _WIDTH for row in rows) else rows
    table = [_fields(row) for row in rows]
    used = [at for row in table for at, word in enumerate(row) if word.text] or [0, _WIDTH - 1]
    spare = min(min(used), min(map(len, table)) - _WIDTH)
    starts = range(max(0, max(used) + 1 - _WIDTH), spare + 1)
    if len(starts) > 1 and not labelled:
        raise Malformed(
            "Every row has empty fields at both ends, so I can't tell which is cell A1. "
            "Write each gap of row A as two dots."
        )
    start = starts[0] if starts else 0
    for row in table:
        while len(row) > start + _WIDTH and not row[-1].text:
            row.pop()
    return [row[start:] for row in table]


def _fields(row: str) -> list[_Word]:
    """An empty field is a gap only where separators, not spaces, stand between all the cells."""
    fields = [_words(field) for field in _SEPARATOR.split(row)]
    words = [word for field in fields for word in field]
    aligned = len(words) == _WIDTH and set(_SEPARATOR.findall(row)) == {"\t"} and not all(fields[:_WIDTH])
    if any(len(field) > 1 for field in fields) or (aligned and re.search(r"\S *\t\t+ *\S", row)):
        return words
    return [field[0] if field else _Word("") for field in fields]


def _words(text: str) -> list[_Word]:
    words: list[_Word] = []
    for field in _SEPARATOR.split(text):
        waiting = field.split()[::-1]
        while waiting:
            word = waiting.pop()
            if waiting and _are_halves(word.lower(), waiting[-1].lower()):
                word += waiting.pop()
            if _DICE.fullmatch(word.lower()):
                found = _DIE.findall(word.lower())
                words += [_Word(word, Die(_COLORS[a or d], int(b or c))) for a, b, c, d in found]
            else:
                words.append(_Word(word, known=bool(_GAP.fullmatch(word.lower()))))
    return words


def _are_halves(first: str, second: str) -> bool:
    return (first in _COLORS and second.isdecimal()) or (first.isdecimal() and second in _COLORS)


def _checked(table: Sequence[Sequence[_Word]]) -> list[_Row]:
    for letter, row in zip(_ROWS, table, strict=True):
        for number, word in enumerate(row[:_WIDTH], 1):
            if not word.known:
                raise Malformed(f"Row {letter}, cell {letter}{number}: {_fault(word.text)}")
        if len(row) < _WIDTH:
            raise Malformed(
                f"Row {letter} has only {len(row)} of its 5 cells, so I can't tell whether {letter}"
                f"{len(row) + 1} or an earlier one is missing. Write each gap as two dots: {EXAMPLE}"
            )
        if len(row) > _WIDTH:
            extra = next(word.text for word in row[_WIDTH:] if word.text) if row[-1].text else ""
            raise Malformed(
                f"Row {letter} has {len(row)} cells, not 5: {_quoted(extra)} comes after {letter}5. "
                "Remove what is extra."
            )
    return [[word.die for word in row] for row in table]


def _fault(word: str) -> str:
    shown = _quoted(word)
    if word.lower() in _COLORS:
        return f"{shown} has a color but no value. Add one from 1 to 6, as in {_COLORS[word.lower()]}3."
    if word in tuple("123456"):
        return f"{shown} has a value but no color. Add R, Y, G, B or P, as in R{word}."
    if _NEARLY_A_DIE.fullmatch(word.lower()):
        return f"{shown} is not a die. Values run from 1 to 6."
    return (
        f"{shown} is not a die. Write a color (R, Y, G, B, P) and a value, as in R3, or two dots for a gap."
    )


def _quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text if len(text) <= 30 else text[:29] + '…'}”"
