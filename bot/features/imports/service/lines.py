"""A spreadsheet's rows below its header, and which of them make one play."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import dropwhile

from bot.features.imports.service.layouts import Layout, Row
from bot.service import typed_scores

_MOST_FOOTERS = 4
_SUMMARY = re.compile(r"(?:grand )?(?:totals?|sum|average|avg|mean|wins):?", re.IGNORECASE)


class Line:
    """A row, read by what its columns mean."""

    __slots__ = ("_columns", "cells", "date", "number", "play", "title")

    def __init__(self, row: Row, layout: Layout, above: "Line | None") -> None:
        """What is left blank for being the same is taken from the line above."""
        (self.number, self.cells), self._columns = row, layout.columns
        self.date: str = self["date"] or (above.date if above else "")
        self.title: str = self["title"] or (above.title if above else "")
        self.play: str = self["play"] or (above.play if above else "")

    def __getitem__(self, meaning: str) -> str:
        return self.cell(self._columns[meaning]) if meaning in self._columns else ""

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""

    def rank(self, meaning: str) -> int:
        """As in 2, 2. or 2nd; 0 for none."""
        return typed_scores.whole_number(self[meaning].lower().rstrip("stndrh.")) or 0


def below_the_header(rows: Iterable[Row], layout: Layout) -> list[Line]:
    """Without the header if it comes again, and without rows that sum up the others."""
    lines: list[Line] = []
    for row in dropwhile(lambda row: row[0] <= layout.header[0], rows):
        line = Line(row, layout, lines[-1] if lines else None)
        dated = any(map(str.isdigit, line["date"]))
        if row[1] != layout.header[1] and (dated or not any(map(_SUMMARY.fullmatch, line.cells))):
            lines.append(line)
    for at in range(max(2, len(lines) - _MOST_FOOTERS), len(lines)) if layout.players else ():
        if not any(line["date"] for line in lines[at:]) and _sums_up(lines[at], lines[:at], layout):
            return lines[:at]
    return lines


def _sums_up(footer: Line, above: list[Line], layout: Layout) -> bool:
    """Whether it has every player's sum, or every player's mean."""
    sums, means = True, True
    for _name, at in layout.players:
        own = typed_scores.whole_number(footer.cell(at)) or 0
        scores = [n for line in above if (n := typed_scores.whole_number(line.cell(at))) is not None]
        sums &= own == sum(scores)
        means &= abs(own - sum(scores) / max(1, len(scores))) <= 0.5
    return sums or means


def by_play(lines: list[Line]) -> Iterator[list[Line]]:
    """With a row for each player. A play's rows need not be together if it has a number."""
    counts_rows = len({line.play for line in lines}) == len(lines)
    groups: dict[tuple[str, str, str], list[Line]] = {}
    for line in lines:
        groups.setdefault(("" if counts_rows else line.play, line.date, line.title), []).append(line)
    for group in groups.values():
        yield from [group] if group[0]["source"] else _told_apart(group)


def _told_apart(lines: list[Line]) -> list[list[Line]]:
    """The plays of one day. An empty row means nothing, unless it shows where a play must have ended."""
    if not all(line["date"] for line in lines):
        dated = _split(lines, lambda _play, line: bool(line["date"]))
        return [play for each in dated for play in _split(each, _cannot_join)]
    plays = _split(lines, _cannot_join)
    spaced = _split(lines, lambda play, line: line.number > play[-1].number + 1)
    sound = all(len(play) > 1 and len(_split(play, _cannot_join)) == 1 for play in spaced)
    return spaced if sound and len(plays) > 1 else plays


def _cannot_join(play: list[Line], line: Line) -> bool:
    """One name twice, or one place for two totals."""
    return any(
        each["name"].casefold() == line["name"].casefold()
        or (each["place"] == line["place"] != "" and each["total"] != line["total"] and line.rank("place"))
        for each in play[-10:]
    )


def _split(lines: list[Line], begins: Callable[[list[Line], Line], bool]) -> list[list[Line]]:
    plays = [lines[:1]]
    for line in lines[1:]:
        if begins(plays[-1], line):
            plays.append([])
        plays[-1].append(line)
    return plays
