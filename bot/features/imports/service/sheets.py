"""Plays from a spreadsheet's rows: a row for each player, or a row for each play."""

import re
from collections.abc import Iterable
from contextlib import suppress

from bot.errors import Refusal
from bot.features.imports.service import dates, plays
from bot.features.imports.service.layouts import Layout, Row
from bot.features.imports.service.lines import Line, below_the_header, by_play
from bot.features.imports.service.plays import Collector, Reading, Unfit
from bot.features.rankings.service import Billing, Finisher, GameResult, Parts, StoredWindow
from bot.features.tabletop.service import score_entry
from rules import naming
from rules.errors import Malformed
from rules.language import N_
from rules.patterns import BLANK, PATTERNS
from rules.reading import read_window

_ABSENT = {"", "-", "–", "—", "x", "/", "n/a", "na", "dnp"}
_YES = {"1", "x", "y", "yes", "true", "w", "won", "win", "winner", "✓", "✔"}
_WHOSE_SCORE = re.compile(r"(?<=\w)(?:['’]s)?[ _-]+(?:score|points|pts)$", re.IGNORECASE)
_KEPT_DIGITS = 15  # of a number, by a spreadsheet

Table = tuple[str, Iterable[Row], Layout]  # with its worksheet's name


def read(tables: Iterable[Table], day_first: bool | None, now: float) -> Reading:
    read_in = [(name, below_the_header(rows, layout), layout) for name, rows, layout in tables]
    typed = (line.date for _name, lines, _layout in read_in for line in lines)
    order, found = dates.day_comes_first(typed) if day_first is None else day_first, Collector()
    if isinstance(order, str):
        return Reading(doubt=dates.either_day(order))
    for n, (name, lines, layout) in enumerate(read_in):
        if n:
            found.turn_to(name)
        found.reading.unused += [each for each in layout.unused if each not in found.reading.unused]
        _collect(found, lines, layout, order, now)
    return found.finish()


def _collect(found: Collector, lines: list[Line], layout: Layout, day_first: bool, now: float) -> None:
    rounded = not any(line["memberid"][_KEPT_DIGITS:].strip("0") for line in lines)
    for group in ([line] for line in lines) if layout.players else by_play(lines):
        first, at_fault = group[0], group[0].number
        if first.title and "sagrada" not in first.title.lower():
            found.reading.others += 1
            continue
        try:
            finishers = _across(first, layout) if layout.players else []
            for line in () if layout.players else group:
                at_fault = line.number
                finishers.append(_finisher(line, _user_id(line, rounded)))
            at_fault = first.number
            found.add(_result(group, finishers, dates.moment(first.date, day_first, now)))
        except Unfit as problem:
            found.skip(at_fault, problem)


def _across(line: Line, layout: Layout) -> list[Finisher]:
    found = []
    for name_at, score_at in layout.players:
        name = _WHOSE_SCORE.sub("", layout.header[1][score_at]) if name_at is None else line.cell(name_at)
        score = line.cell(score_at)
        if score.lower() not in _ABSENT or (name and name_at is not None):
            found.append(Finisher(None, plays.name_in(name), "", 0, False, plays.total_in(score)))
    return found


def _user_id(line: Line, rounded: bool) -> int | None:
    """Of this bot's export. A rounded id would be someone else's."""
    if re.fullmatch("x[0-9a-f]{1,16}", line["standin"]):
        return -min(int(line["standin"][1:], 16), 2**63) or None
    member = line["memberid"].removeprefix("'")
    if not re.fullmatch("[0-9]{1,19}", member) or (rounded and len(member) > _KEPT_DIGITS):
        return None
    return int(member) if 0 < int(member) < 2**63 else None


def _finisher(line: Line, user_id: int | None) -> Finisher:
    name, place, left = plays.name_in(line["name"]), line.rank("place"), line["left"] == "1"
    if line["source"] and place and not line["total"]:  # won by resignation
        return Finisher(user_id, name, "", place, left, 0, Parts(cut_short=True))
    total, parts = plays.total_in(line["total"]), Parts()
    typed = {key: line[key] for key in score_entry.FIELDS}
    typed["public"] = " ".join(line[f"public{n}"] for n in (1, 2, 3)).strip() or typed["public"]
    if any(text for key, text in typed.items() if key != "total"):
        with suppress(Refusal):  # if they disagree the total stands, as it decided the game
            parts = score_entry.read(typed | {"total": str(total)})[1]
    return Finisher(
        user_id, name, "", place, left, total, parts, _window(line) if len(parts.public) == 3 else None
    )


def _window(line: Line) -> StoredWindow | None:
    with suppress(Malformed):
        public = [card.id for card in naming.public_objectives(line["publicobjectives"].split())]
        if line["window"] and len(public) == 3:
            window = read_window(line["window"], PATTERNS.get(line["pattern"], BLANK))
            return StoredWindow.of(window, public, naming.PRIVATE.find(line["privateobjective"]).id)
    return None


def _result(group: list[Line], finishers: list[Finisher], played_at: float) -> GameResult:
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
        billing=Billing("", 0, event, first.rank("round"), 0) if event else None,
    )
