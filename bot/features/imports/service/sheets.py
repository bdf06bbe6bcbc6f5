"""Plays from a spreadsheet's rows: a row for each player, or a row for each play."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import dropwhile

from bot.features.imports.service import dates, plays
from bot.features.imports.service.layouts import Layout, Row
from bot.features.imports.service.plays import Collector, Reading, Unfit
from bot.features.rankings.service import Billing, Finisher, GameResult, Parts, StoredWindow
from bot.service import typed_scores
from rules import naming
from rules.errors import Malformed
from rules.language import N_
from rules.patterns import BLANK, PATTERNS
from rules.reading import read_window

_ABSENT = {"", "-", "–", "—", "x", "/", "n/a", "na", "dnp"}
_YES = {"1", "x", "y", "yes", "true", "w", "won", "win", "winner", "✓", "✔"}


class _Line:
    """A row, read by what its columns mean."""

    def __init__(self, row: Row, layout: Layout) -> None:
        (self.number, self._cells), self._columns = row, layout.columns
        self.date = self["date"]

    def __getitem__(self, meaning: str) -> str:
        return self.cell(self._columns[meaning]) if meaning in self._columns else ""

    def cell(self, at: int) -> str:
        return self._cells[at] if at < len(self._cells) else ""

    def figure(self, meaning: str) -> int | None:
        return typed_scores.whole_number(self[meaning].lower().rstrip("stndrh.")) if self[meaning] else None


def read(rows: Iterable[Row], layout: Layout, day_first: bool | None, now: float) -> Reading:
    lines, found = _lines(rows, layout), Collector()
    order = dates.day_comes_first(line.date for line in lines) if day_first is None else day_first
    if isinstance(order, str):
        return Reading(doubt=dates.either_day(order))
    found.reading.unused = layout.unused
    for group in ([line] for line in lines) if layout.players else _by_play(lines):
        first, at_fault = group[0], group[0].number
        if first["title"] and "sagrada" not in first["title"].lower():
            found.reading.others += 1
            continue
        try:
            finishers = _across(first, layout) if layout.players else []
            for line in () if layout.players else group:
                at_fault = line.number
                finishers.append(_finisher(line))
            at_fault = first.number
            found.add(_result(group, finishers, dates.moment(first.date, order, now)))
        except Unfit as problem:
            found.skip(at_fault, problem)
    return found.finish()


def _lines(rows: Iterable[Row], layout: Layout) -> list[_Line]:
    """Those below the header, which may come again. A blank date is that of the row above."""
    lines: list[_Line] = []
    for row in dropwhile(lambda row: row[0] <= layout.header[0], rows):
        if row[1] != layout.header[1]:
            lines.append(line := _Line(row, layout))
            line.date = line.date or (lines[-2].date if len(lines) > 1 else "")
    return lines


def _by_play(lines: list[_Line]) -> Iterator[list[_Line]]:
    """By the play's number and date, in any order. Without a number, a repeated name begins the next."""
    groups: dict[tuple[str, str, str], list[list[_Line]]] = {}
    play = title = ""
    for line in lines:
        play, title = line["play"] or play, line["title"] or title
        same = groups.setdefault((play, line.date, title), [[]])
        if not line["source"] and any(
            each["name"].casefold() == line["name"].casefold() for each in same[-1]
        ):
            same.append([])
        same[-1].append(line)
    return (group for same in groups.values() for group in same)


def _across(line: _Line, layout: Layout) -> list[Finisher]:
    found = []
    for name_at, score_at in layout.players:
        name, score = (
            layout.header[1][score_at] if name_at is None else line.cell(name_at),
            line.cell(score_at),
        )
        if score.lower() not in _ABSENT or (name and name_at is not None):
            found.append(Finisher(None, plays.name_in(name), "", 0, False, plays.total_in(score)))
    return found


def _finisher(line: _Line) -> Finisher:
    name, place, left = plays.name_in(line["name"]), line.figure("place") or 0, line["left"] == "1"
    member = line["memberid"].removeprefix("'")
    # A spreadsheet that has saved an id as a number has rounded it to 15 digits.
    whole = (
        member.isascii()
        and member.isdecimal()
        and 0 < int(member[:20]) < 2**63
        and not member.endswith("000")
    )
    user_id = int(member) if whole else None
    if line["source"] and place and not line["total"]:  # won by resignation
        return Finisher(user_id, name, "", place, left, 0, Parts(cut_short=True))
    total, each = plays.total_in(line["total"]), [line.figure(f"public{n}") for n in (1, 2, 3)]
    public = [n for n in (each if None not in each else [line.figure("public")]) if n is not None]
    empty = line.figure("empty")
    parts = Parts(tuple(public), line.figure("private"), line.figure("tokens"), empty and abs(empty))
    if parts.total not in (None, total):
        parts = Parts()  # the total stands, as it decided the game
    return Finisher(
        user_id, name, "", place, left, total, parts, _window(line) if len(parts.public) == 3 else None
    )


def _window(line: _Line) -> StoredWindow | None:
    with suppress(Malformed):
        public = [card.id for card in naming.public_objectives(line["publicobjectives"].split())]
        if line["window"] and len(public) == 3:
            window = read_window(line["window"], PATTERNS.get(line["pattern"], BLANK))
            return StoredWindow.of(window, public, naming.PRIVATE.find(line["privateobjective"]).id)
    return None


def _result(group: list[_Line], finishers: list[Finisher], played_at: float) -> GameResult:
    first, members = group[0], [one.user_id for one in finishers if one.user_id]
    if len(set(members)) < len(members):
        raise Unfit(N_("one member has two scores in it"))
    said = [line["winner"].casefold() for line in (group if len(group) > 1 else group * len(finishers))]
    winners = [
        each in _YES or each == one.name.casefold() for each, one in zip(said, finishers, strict=False)
    ]
    event = first["event"].removeprefix("'")[:60]
    return GameResult(
        guild_id=0,
        played_at=played_at,
        online=first["source"] == "online",
        rated=first["rated"] != "0",
        finishers=plays.placed(finishers, winners),
        billing=Billing("", 0, event, first.figure("round") or 0, 0) if event else None,
    )
