"""What one cell can be read as."""

import re
from collections import Counter
from functools import lru_cache
from zoneinfo import ZoneInfo

from bot.features.imports.model import Unfit, folded
from bot.service import typed_scores, typed_times
from rules.language import N_

LONGEST_NAME = 32

_WINNERS_MARKS = "*!🏆👑 "
_MEDALS = {"🥇": 1, "🥈": 2, "🥉": 3}
_JOINER = "\u200d"  # Some emojis, and some scripts, are written with it.
_UTC = ZoneInfo("UTC")
_DECIMAL = re.compile(r"-?\d{1,4}(?:[.,]\d+)?")
_CLOCK = re.compile(r"\d\d?(?:[:h]\d\d(?::\d\d)?\s?(?:[ap]m|uhr|h)?|\s?(?:[ap]m|uhr|h))", re.IGNORECASE)
_NAME_AND_SCORE = re.compile(r"([^\W\d_][^\d,;:(]{0,30}?)[\s:(]+(\d\d)\)?")
_SECONDS_AT_END = re.compile(r" [012]?\d:\d\d:\d\d$")
_ORDINAL = re.compile(r"#?(\d)(?:[.,]0+)?\D{0,10}")


@lru_cache(4096)
def number(cell: str) -> float | None:
    """Read a score, or a figure such as a mean that was worked out from scores."""
    cell = cell.strip(_WINNERS_MARKS)
    if _DECIMAL.fullmatch(cell):
        return float(cell.replace(",", "."))
    return typed_scores.whole_number(cell) if cell else None


def is_number(cell: str) -> bool:
    return number(cell) is not None


def is_date(cell: str) -> bool:
    return _is_day(_SECONDS_AT_END.sub("", cell))  # A form's many timestamps have few days.


@lru_cache(4096)
def _is_day(cell: str) -> bool:
    if len(cell) < 5 or sum(map(str.isdigit, cell)) < 3:
        return False
    found = typed_times.written(cell, _UTC)
    return found.day_first is not None or found.month_first is not None


def is_time(cell: str) -> bool:
    return bool(_CLOCK.fullmatch(cell))


def place(cell: str) -> int:
    """Read a cell such as "2", "2." or "2nd". Return 0 if it holds no place."""
    found = _ORDINAL.fullmatch(cell)
    return int(found[1]) if found else _MEDALS.get(cell, 0)


def is_starred(cell: str) -> bool:
    return cell != cell.strip(_WINNERS_MARKS)


def name_and_score(cell: str) -> tuple[str, str]:
    """Split a guest's cell such as "Tom 51". Any other cell is a score with no name."""
    found = _NAME_AND_SCORE.fullmatch(cell)
    return (found[1], found[2]) if found else ("", cell)


@lru_cache(4096)
def name(cell: str) -> str:
    visible = "".join(each for each in cell if each.isprintable() or each.isspace() or each == _JOINER)
    # An export puts an apostrophe before text that could be taken for a formula.
    found = " ".join(visible.split()).removeprefix("'").strip(_JOINER)
    if not found:
        raise Unfit(N_("a score has no name"))
    return found[:LONGEST_NAME].rstrip()


class Namesakes:
    """Numbers the later ones of several people who share a name."""

    def __init__(self) -> None:
        self._seen = Counter[str]()

    def told_apart(self, typed: str) -> str:
        name = typed.strip()[:LONGEST_NAME]
        self._seen[folded(name)] += 1
        count = self._seen[folded(name)]
        return f"{name[: LONGEST_NAME - 5]} ({count})" if name and count > 1 else name


@lru_cache(4096)
def total(cell: str) -> int:
    if not cell.strip():
        raise Unfit(N_("a player has no score"))
    found = typed_scores.whole_number(cell.strip(_WINNERS_MARKS))
    if found is None or not typed_scores.LEAST <= found <= typed_scores.MOST:
        raise Unfit(N_("“{typed}” is not a whole score from −20 to 141"), cell)
    return found
