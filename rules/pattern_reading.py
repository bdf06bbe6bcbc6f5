"""Reads home-made patterns as people type or save them. A faulty one doesn't stop the others."""

import csv
import json
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from io import StringIO
from itertools import pairwise
from typing import NamedTuple

from rules.cells import CELLS, SIDES, Cell
from rules.errors import Malformed
from rules.language import _, understood
from rules.naming import color_words_in
from rules.patterns import Pattern, Printed

MOST_BYTES, MOST_PATTERNS = 100_000, 200
TOKENS = range(3, 7)
EXAMPLE = "R.B.Y"

_MARKS = {mark: mark.upper() for mark in "rygbp123456"} | dict.fromkeys(["", *"w.-_·"], ".")
_SYMBOLS = str.maketrans(
    "🟥🔴🟨🟡🟩🟢🟦🔵🟪🟣⬜⬛⚪⚫◻◼⚀⚁⚂⚃⚄⚅│", "rryyggbbpp......123456|", "\"'`“”[]\ufe0f\u20e3"
) | {ord("—"): "--", ord("–"): "-"}
_SEPARATOR = re.compile(r"[,;|\t]")
_WORD = re.compile(r"[^\s,;|/]+")
_TOKEN_WORD = (
    r"(?:(?:favou?r|token|diffic|(?:gunst|betaal)?ste[ie]n|ficha|[jż]eton|segnalin|znacznik|marcador)\w* ?)"
)
_TOKEN_LINE = re.compile(
    rf"{_TOKEN_WORD}{{0,2}}[:=,;\t ]*([?-]|n/a|-?\d{{1,2}}(?:[.,]\d)?) ?{_TOKEN_WORD}{{0,2}}", re.IGNORECASE
)
# This is a name with its tokens, as in "Rose (4)", "Rose, 4" and "Rose 4 tokens", but not "Rose 4".
_NAME_AND_TOKENS = re.compile(
    rf"(.*?)(?: ?[(\[,;:|\t] ?| [-–·] | (?=\d+ {_TOKEN_WORD}))(\d\d?) ?{_TOKEN_WORD}{{0,2}}[)\]]?",
    re.IGNORECASE,
)
_NAME_HEADING = re.compile(r"(?:pattern[ _]?)?(?:name|title|nom|nombre|nome|naam|nazwa)")
_ROW_HEADING = re.compile(r"[^\W\d]*[ _]?[1-4]|(?:\w+[ _]|row)?[a-d]")
_TABLE_RULE = re.compile(r"(?=.*---)[|+][-:|+ ]*")
_LONGEST_LINE = 300

# Each line gets a letter for its kind, and a pattern's rows are found in the string of those letters.
#   R  a row                           T  a small number, as of tokens or an id
#   N  a row of digits, or an id       e  five plain cells, or a line between two patterns
#   d  a faulty row, or a short name   f  any other five letters
_ROWS = re.compile(
    r"""
    [dfeN]?[dfe] (?=[RNd]{3}R)                   # An id and a name may look like rows,
    | (?<![^ ]) [df] (?=[RNd][RNdf]{3}(?!T))     # as may a name above faulty rows,
    | [Nd]?[RNdf] (?=T[RNd]{3})                  # or above its tokens.
    | (?P<rows>
        (?=[fe]{0,3}[RNd]) [RNdfe]{3} (?![df]T[RNd]{3}) [RNdfe]
        (?: R{1,3} (?![RN]|T[RNd]{3}) )?         # These are rows too many,
        | (?<=T) R (?!T) (?![RNd]) | (?=[Nd]{0,2}R) [RNd]{2,3}    # and these too few.
      ) (?: N (?![RN]|T[RNd]{3}) )?              # This is an id.
    """,
    re.VERBOSE,
)


class Entry(NamedTuple):
    """One pattern of a text. It has its rows or a fault."""

    name: str
    line: int  # This line of the text has its faulty row, or else its first.
    tokens: int | None = None
    rows: str = ""  # These are as `Pattern.parse` takes them.
    fault: str = ""


class _Line(NamedTuple):
    number: int
    text: str
    cells: list[str]


def read_patterns(text: str) -> list[Entry]:
    """Return every pattern in the text. Raise `Malformed` if there are none or too many."""
    text = text.replace("\ufeff", "")
    entries = _in_table(text) or _in_list(text)
    if not entries:
        message = _("I found no pattern. Write a name, its tokens, and four rows such as {example}.")
        raise Malformed(message.format(example=EXAMPLE))
    if len(entries) > MOST_PATTERNS:
        raise Malformed(_("That is over {most} patterns. Split the file.").format(most=MOST_PATTERNS))
    return entries


def require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise Malformed(_("That file is over 100 kB. Send just the patterns, as plain text."))


def require_fillable(printed: Sequence[Printed]) -> None:
    """Raise `Malformed` unless the pattern can be filled without a tool.

    Only equal marks side by side can prevent that. A cell has at most four neighbors, so whatever they hold,
    one of the five colors and one of the six values is left for it.
    """
    for cell in CELLS:
        twin = twin_of(printed, cell, printed[cell])
        if twin:
            message = _(
                "It can't be filled: {first} and {second} both need {mark}, and dice side by side must "
                "differ. Change one of them."
            )
            raise Malformed(message.format(first=cell, second=twin, mark=mark_name(printed[cell])))


def twin_of(printed: Sequence[Printed], cell: Cell, mark: Printed) -> Cell | None:
    """Return a neighbor that keeps this mark off the cell."""
    return next((side for side in SIDES[cell] if mark and printed[side] == mark), None)


def mark_name(mark: Printed) -> str:
    return str(mark) if mark is None or isinstance(mark, int) else _(mark.word)


def clean_name(text: str) -> str:
    """Return a name on one line, without the control characters and lone surrogates of a damaged file."""
    kept = (" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text)
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def _in_table(text: str) -> list[Entry]:
    """Read a spreadsheet by the headings of its columns, in any order. Return nothing if it has none."""
    for separator in ",;\t":
        reader = csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        with suppress(csv.Error):
            for record in reader:
                headings = [field.strip().lower() for field in record]
                rows = _row_headings(headings)
                if not rows:
                    continue
                entries = []
                for below in reader:
                    fields = dict(zip(headings, below, strict=False))
                    if any(fields.get(row, "").strip().lower() not in ("", row) for row in rows):
                        entries.append(_record(reader.line_num, fields, rows))
                return entries
    return []


def _row_headings(headings: Sequence[str]) -> list[str]:
    """Return the headings of the four rows, or the one that stands for all, if this line has headings."""
    if not any(_NAME_HEADING.fullmatch(each) or re.match(_TOKEN_WORD, each) for each in headings):
        return []
    rows = sorted(filter(_ROW_HEADING.fullmatch, headings), key=lambda heading: heading[-1])
    if "".join(heading[-1] for heading in rows) in ("1234", "abcd"):
        return rows
    return [heading for heading in headings if heading in ("rows", "cells")][:1]


def _record(line: int, fields: Mapping[str, str], row_headings: Sequence[str]) -> Entry:
    name = next((text for heading, text in fields.items() if _NAME_HEADING.fullmatch(heading)), "")
    tokens = next((text.strip() for heading, text in fields.items() if re.match(_TOKEN_WORD, heading)), "")
    rows = [fields.get(heading, "") for heading in row_headings]
    if len(rows) == 1:
        rows = [part for text in rows[0].splitlines() for part in _parts(text) if part.strip()]
    found, colors = _TOKEN_LINE.fullmatch(tokens or "?"), _colors()
    grid = [_Line(line, row, _cells(row, colors)) for row in rows]
    return _entry(name, line, found[1] if found else tokens, grid)


def _in_list(text: str) -> list[Entry]:
    """Read patterns that stand one after another, by finding their rows and then their headings."""
    lines = list(_lines(text))
    for found in reversed(list(re.finditer("(?<![RNd])(?:R RRR|RR RR|RRR R)(?![RNd])", _kinds(lines)))):
        del lines[found.start() + found[0].index(" ")]  # This is a stray empty line among a pattern's rows.
    kinds = _kinds(lines)
    grids = [found for found in _ROWS.finditer(kinds) if found["rows"]]
    edges = [0, *(edge for found in grids for edge in (found.start("rows"), found.end())), len(lines)]
    gaps = [lines[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    entries = []
    for found, heading in zip(grids, _headings(gaps), strict=True):
        name, tokens = _name_and_tokens(heading)
        rows = lines[slice(*found.span("rows"))]
        entries.append(_entry(re.sub(r"(?i)^name ?[:=]", "", name), rows[0].number, tokens, rows))
    return entries


def _headings(gaps: Sequence[Sequence[_Line]]) -> list[list[str]]:
    """Share out the lines that stand before, between and after the patterns' rows."""
    texts = [[_unquoted(line.text) for line in gap if line.text.strip("-=_`,;|:\t ")] for gap in gaps]
    above, below = texts[:-1], texts[1:]
    if not texts[0] and below and all(below) and not _TOKEN_LINE.fullmatch(below[-1][0]):
        # Each name is under its rows, as on a printed card.
        return [[name, *filter(_TOKEN_LINE.fullmatch, rest[:1])] for name, *rest in below]
    # Under the rows a bare number is an id, unless the first pattern has no other and all can be tokens.
    bare = _name_and_tokens(texts[0])[1] == "?"
    bare &= all(text and text[0] in map(str, TOKENS) for text in below)
    for heading, text, gap in zip(above, below, gaps[1:], strict=True):
        beneath = gap[0].text if gap else ""
        called_tokens = _TOKEN_LINE.fullmatch(_unquoted(beneath)) and re.search(_TOKEN_WORD, beneath, re.I)
        heads_the_next = len(gap) == 1 and gap is not gaps[-1]
        if (called_tokens and not heads_the_next) or (bare and _name_and_tokens(heading)[1] == "?"):
            heading.append(text.pop(0))
    return above


def _colors() -> dict[str, str]:
    return {word: color.value for word, color in color_words_in(understood()).items()}


def _lines(text: str) -> Iterator[_Line]:
    """Yield the lines that matter. A pattern that is written on one line is spread over several."""
    colors = _colors()
    numbered = list(enumerate(_without_json(text).splitlines(), 1))
    if not any(line.strip() for _number, line in numbered[1::2]):  # It is double-spaced.
        numbered = numbered[::2]
    for (number, line), (_next, below) in pairwise([*numbered, (0, "")]):
        labels = re.sub(r"[\W_]", "", line) == "12345" and re.match(r"(?i)\W*A\W", below)
        if labels or _TABLE_RULE.fullmatch(line):
            continue
        for part in _parts(line[:_LONGEST_LINE].replace("\xa0", " ").strip(" ")):
            yield _Line(number, part, _cells(part, colors))


def _without_json(text: str) -> str:
    """Turn what `sagrada pattern --json` prints back into lines."""
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        entries = [[each["name"], str(each["tokens"] or "?"), *each["rows"]] for each in json.loads(text)]
        return "\n\n".join("\n".join(entry) for entry in entries)
    return text


def _parts(line: str) -> list[str]:
    """Split a line that holds a whole pattern into its heading and rows. Any other stays whole."""
    spaced = re.sub(r"(?i)(?<![^\s,;|])[\w.]{20}(?![^\s,;|])", _in_fives, line)
    words = list(_WORD.finditer(spaced))
    kinds = "".join(_kind(word[0], _cells(word[0], {})) for word in words)
    starts = [at for at in range(len(words) - 3) if re.fullmatch("[RNdf]{4}", kinds[at : at + 4])]
    at = max(starts, key=lambda at: kinds.count("R", at, at + 4), default=0)
    if starts and len(re.findall("[RN]", kinds[at : at + 4])) > 1:
        return [*_fields(spaced[: words[at].start()]), *(word[0] for word in words[at : at + 4]), ""]
    rows = line.split("/")
    return rows if len(rows) == 4 and all(len(row.split()) == 5 for row in rows) else [line]


def _in_fives(word: re.Match[str]) -> str:
    is_a_name = sum(mark in _MARKS for mark in word[0].lower()) < 16
    return word[0] if is_a_name else " ".join(re.findall(".{5}", word[0]))


def _fields(heading: str) -> list[str]:
    """Split what stands before the rows on their own line, such as `"Rose, red",4,`."""
    heading = heading.rstrip(' "')
    if _SEPARATOR.fullmatch(heading[-1:]):
        fields = next(csv.reader([heading], delimiter=heading[-1], skipinitialspace=True))
        # A name is quoted again, so that the separators at its ends are kept.
        fields = ['"' + field.strip().replace('"', '""') + '"' for field in fields if field.strip()]
        return [_unquoted(field) if _TOKEN_LINE.fullmatch(_unquoted(field)) else field for field in fields]
    name, _space, last = heading.rstrip("/: ").rpartition(" ")
    return [name, last] if last.isdecimal() else [f"{name} {last}"]


def _cells(line: str, colors: dict[str, str]) -> list[str]:
    """Return what would be a row's cells. Between separators, an empty field is a plain cell."""
    text = unicodedata.normalize("NFKC", line).translate(_SYMBOLS).strip(" ")
    text = re.sub(r"(?i)^(?:row )?([a-d])[:)]", r"\1 ", text)
    fields = [field.strip() for field in _SEPARATOR.split(re.sub(r"^\|(.*)\|$", r"\1", text))]
    while len(fields) > 5 and not fields[-1]:
        fields.pop()
    words = " ".join(fields).split()
    spelled = colors if len(words) > 1 else {}  # A color's word on its own is a name.
    if len(fields) < 5 or any(len(field) > 1 and field.lower() not in spelled for field in fields):
        fields = words if len(words) in (5, 6) else list("".join(words))
    return [colors.get(field.lower(), field) for field in fields]


def _kinds(lines: Sequence[_Line]) -> str:
    """Return a letter for each line, as `_ROWS` reads them."""
    kinds = [_kind(line.text, line.cells) for line in lines]
    in_rows = {cell for line, kind in zip(lines, kinds, strict=True) if kind == "R" for cell in line.cells}
    for at, line in enumerate(lines):
        if kinds[at] == "e" and line.cells[0] not in in_rows:
            kinds[at] = " "
    for found in re.finditer("(?<=[tdf])R(?=[RNde]{4})", "".join(kinds)):
        first, *rest = lines[found.start()].cells
        if first.isdecimal() and not any(rest):  # These are tokens, which a spreadsheet pads like a row.
            kinds[found.start()] = "T"
    return "".join(kinds)


def _kind(text: str, cells: Sequence[str]) -> str:
    known = sum(cell.lower() in _MARKS for cell in cells)
    if _TOKEN_LINE.fullmatch(_unquoted(text)) and not known == len(cells) == 5:
        return "T"
    if not any(cell.strip("-_") for cell in cells):
        return "e" if len(cells) == 5 else " "
    if known == len(cells) == 5:
        return "N" if all(map(str.isdecimal, cells)) else "R"
    if 2 <= len(cells) <= 8 and 2 * known > len(cells):
        return "d"
    return "f" if len(cells) == 5 else "t"


def _unquoted(line: str) -> str:
    """Remove the empty fields and the quotes that a spreadsheet adds."""
    text = re.sub(r'(?:[,;|\t](?:"")?| )+$', "", line).lstrip(",;|\t ")
    return text[1:-1].replace('""', '"') if re.fullmatch('".*"', text) else text


def _entry(name: str, line: int, tokens: str, rows: Sequence[_Line]) -> Entry:
    entry, marks = Entry(clean_name(name), line), ""
    if len(rows) != 4:
        fault = _("A pattern has 4 rows, A to D, and I found {count}.")
        return entry._replace(fault=fault.format(count=len(rows)))
    lettered = list(zip("ABCD", rows, strict=True))
    labeled = all(len(row.cells) == 6 and row.cells[0].upper() == letter for letter, row in lettered)
    for letter, row in lettered:
        try:
            marks += _marks(letter, row.cells[1:] if labeled else row.cells)
        except Malformed as error:
            return entry._replace(line=row.number, fault=str(error))
    try:
        pattern = Pattern.parse("", 0, marks)
        require_fillable(pattern.printed)
        return entry._replace(tokens=_tokens(tokens), rows=pattern.rows)
    except Malformed as error:
        return entry._replace(fault=str(error))


def _name_and_tokens(heading: Sequence[str]) -> tuple[str, str]:
    """Read the lines above the rows from the bottom, as a title or the last pattern's id may come first."""
    *_earlier, before, last = ["", "", *heading]
    if found := _TOKEN_LINE.fullmatch(last):
        return before, found[1]
    if found := _NAME_AND_TOKENS.fullmatch(last):
        return _unquoted(found[1]), found[2]
    return last, "?"


def _tokens(text: str) -> int | None:
    if text.lower() in ("?", "-", "n/a"):
        return None
    count = 0.0
    with suppress(ValueError):
        count = float(text.replace(",", "."))
    if count not in TOKENS:
        message = _("A pattern gives 3 to 6 favor tokens, not {typed}. Leave them out, and I suggest some.")
        raise Malformed(message.format(typed=clean_name(text)[:12]))
    return int(count)


def _marks(letter: str, row: Sequence[str]) -> str:
    for number, cell in enumerate(row[:5], 1):
        if cell.lower() not in _MARKS:
            fault = _("I don't play “{typed}”. Write R, Y, G, B or P, 1 to 6, or a dot for a plain cell.")
            fault = fault.format(typed=clean_name(cell)[:12])
            message = _("Row {row}, cell {cell}: {fault}")
            raise Malformed(message.format(row=letter, cell=f"{letter}{number}", fault=fault))
    if len(row) != 5:
        message = _("Row {row} needs 5 cells, {row}1 to {row}5, and has {count}. A plain cell is a dot.")
        raise Malformed(message.format(row=letter, count=len(row)))
    return "".join(_MARKS[cell.lower()] for cell in row)
