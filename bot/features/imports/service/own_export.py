"""Reads this bot's own export, whose columns need no guessing."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from zoneinfo import ZoneInfo

from bot.features.imports.model import Play, Seat, Unfit, remark
from bot.features.imports.service import cells, vocabulary
from bot.features.imports.service.plays import Collector, are_misplaced, row_at
from bot.features.imports.service.separating import alike
from bot.features.imports.service.tables import Table
from rules.language import N_

_TELLING = {"game", "playedat", "source", "place", "player", "memberid", "total"}
_KEPT_DIGITS = 15  # A spreadsheet rounds a longer number.
# It then writes 1.23457E+17, or ends it in zeros, perhaps with separators or decimals.
_LOOKS_ROUNDED = re.compile(rf"[0-9]{{{_KEPT_DIGITS}}}0+|[0-9]+[.,\sEe][0-9.,\sEe+]+")
_UTC = ZoneInfo("UTC")


class _Cells(dict[str, str]):
    """A row's cells by their headings."""

    def __missing__(self, heading: str) -> str:
        return ""

    @property
    def member_id(self) -> str:
        """Return the id, made whole again by the mention beside it if there is one."""
        typed = self["memberid"].removeprefix("'")
        if _LOOKS_ROUNDED.fullmatch(typed) and _rounds_to(self.mentioned, typed):
            return self.mentioned
        return typed

    @property
    def mentioned(self) -> str:
        return self["mention"].strip("<@>")


class _Members:
    """Who the rows stand for. A spreadsheet may have rounded their ids, which makes them someone else's."""

    def __init__(self, rows: Iterable[_Cells]) -> None:
        written = {(row["player"], row.member_id): row.mentioned for row in rows if row.member_id}
        rounded = {typed for _name, typed in written if _LOOKS_ROUNDED.fullmatch(typed)}
        rounded -= set(written.values())
        whole = defaultdict[str, list[str]](list)
        for name, typed in written:
            if typed not in rounded:
                whole[name].append(typed)
        # One id in a thousand ends in zeros by chance, but a spreadsheet rounds them all.
        by_chance = len(rounded) == 1 and min(rounded).isdigit() and bool(whole)
        self._mended: dict[tuple[str, str], str] = {}
        self.unknown: dict[tuple[str, str], str] = {}  # These people are guests, under the names given here.
        namesakes = cells.Namesakes()
        for name, typed in written:
            if typed not in rounded:
                continue
            fitting = [each for each in whole[name] if _rounds_to(each, typed)]
            if len(fitting) == 1:
                self._mended[name, typed] = fitting[0]
            elif fitting or not by_chance:
                self.unknown[name, typed] = namesakes.told_apart(name)

    def who(self, row: _Cells) -> tuple[str, int | None]:
        """Return a row's name, and the id of its member, or of the stand-in for someone forgotten."""
        key = row["player"], row.member_id
        name = cells.name(self.unknown.get(key, row["player"]))
        if re.fullmatch("x[0-9a-f]{1,16}", row["standin"]):
            return name, -min(int(row["standin"][1:], 16), 2**63) or None
        typed = self._mended.get(key, row.member_id)
        if key in self.unknown or not re.fullmatch("[0-9]{1,19}", typed) or not 0 < int(typed) < 2**63:
            return name, None
        return name, int(typed)


def _rounds_to(whole: str, rounded: str) -> bool:
    """Tell whether the digits that a spreadsheet kept are those of a whole id, rounded up or down."""
    kept = re.sub(r"\D", "", rounded.lower().partition("e")[0])[:_KEPT_DIGITS]
    return whole.isdecimal() and abs(int(whole[: len(kept)]) - int(kept)) <= 1


def is_one(table: Table) -> bool:
    return _TELLING.issubset(map(vocabulary.plain, table.headings))


def dates(table: Table) -> Iterator[str]:
    return (_cells(table, at)["playedat"] for at in range(len(table)))


def read(table: Table, found: Collector) -> None:
    found.findings.kind = remark(N_("this bot's export"))
    everyone = range(len(table))
    members = _Members(_cells(table, at) for at in everyone)
    found.findings.rounded_ids |= bool(members.unknown)
    for group in alike(
        hash((row["game"], row["playedat"])) for row in (_cells(table, at) for at in everyone)
    ):
        rows = [_cells(table, at) for at in group]
        try:
            found.add(_play(rows, members, found), table.tab.name)
        except Unfit as problem:
            found.leave_out(row_at(table.tab.name, table[group[0]].number), problem)


def _cells(table: Table, at: int) -> _Cells:
    return _Cells(zip(map(vocabulary.plain, table.headings), table[at].cells, strict=False))


def _play(rows: list[_Cells], members: _Members, found: Collector) -> Play:
    first, seats = rows[0], [_seat(row, members) for row in rows]
    ids = [seat.user_id for seat in seats if seat.user_id]
    if len(set(ids)) < len(ids):
        raise Unfit(N_("one player has two scores in it"))
    # Online, leaving can cost the most points their win. At a real table, someone has edited the file.
    if first["source"] != "online" and are_misplaced(seats):
        found.check_places(seats, "export")
    return Play(
        found.moment(f"{first['playedat']} {first['timezone']}".strip(), _UTC),
        seats,
        source_id=f"#export:{first['game']}",
        online=first["source"] == "online",
        rated=first["rated"] != "0",
        event=first["event"].removeprefix("'")[:60],
        round=int(cells.number(first["round"]) or 0),
    )


def _seat(row: _Cells, members: _Members) -> Seat:
    name, user_id = members.who(row)
    seat = Seat(name, None, cells.place(row["place"]), user_id=user_id)
    seat.left = row["left"] == "1"
    if seat.place and not row["total"]:  # The game ended by resignation.
        return seat
    seat.total = cells.total(row["total"])
    public = " ".join(row[f"public{n}"] for n in (1, 2, 3)).strip() or row["public"]
    typed = {"public": public, "private": row["private"], "tokens": row["tokens"], "empty": row["emptycells"]}
    seat.parts = {part: text for part, text in typed.items() if text}
    if row["window"]:
        seat.window = row["window"], row["pattern"], row["publicobjectives"], row["privateobjective"]
    return seat
