"""The dates of a file. Whether its days or its months come first is settled once, for all of them."""

import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache, lru_cache

from babel import Locale
from dateutil import parser

from bot import locales
from bot.features.imports.service.plays import Unfit
from bot.service.clocks import DAY
from bot.service.typed_times import FIRST_YEAR
from rules.language import N_

_SERIAL = re.compile(r"(\d{5})(?:[.,](\d+))?")  # a spreadsheet's count of days
_IN_DIGITS = re.compile(r"(?<![\d./-])(\d\d?)([./ -]) ?(\d\d?)\2 ?\d{2}")
_BETWEEN = [*parser.parserinfo.JUMP, "de"]  # "3 de mayo de 2024"
_NOON = datetime(1899, 12, 30, 12)  # of a spreadsheet's day 0; noon in UTC is that day in nearly every zone


def day_comes_first(typed: Iterable[str]) -> bool | str:
    """If no date tells, or they disagree: one that could be read either way."""
    told, doubtful = set(), None
    for each in typed:
        if found := _IN_DIGITS.search(each):
            first, second = int(found[1]), int(found[3])
            if (first > 12) != (second > 12):
                told.add(first > 12)
            elif first != second and first <= 12 and _parsed(each, True) and _parsed(each, False):
                doubtful = doubtful or each
    return doubtful if doubtful and len(told) != 1 else told != {False}


def either_day(typed: str) -> tuple[str, date, date]:
    one, other = (_parsed(typed, day_first) or _NOON for day_first in (True, False))
    return typed, one.date(), other.date()


def moment(typed: str, day_first: bool, now: float) -> float:
    if not typed:
        raise Unfit(N_("it has no date"))
    if (found := _parsed(typed, day_first)) is None:
        raise Unfit(N_("“{typed}” is not a date with a day, a month and a year"), typed)
    if found.year < FIRST_YEAR or found.timestamp() > now + DAY:
        raise Unfit(N_("“{typed}” is still to come, or older than the game"), typed)
    return min(now, found.timestamp())


@cache
def _month_names() -> parser.parserinfo:
    """In every language of the bot's, as a file needn't be in its importer's."""
    names = [
        by_width[width]
        for locale in locales.choices()
        for by_width in Locale.parse(locale).months.values()
        for width in ("wide", "abbreviated")
    ]

    english = enumerate(parser.parserinfo.MONTHS, 1)
    months = [(*known, *(each[month].rstrip(".") for each in names)) for month, known in english]
    info: parser.parserinfo = type("months", (parser.parserinfo,), {"MONTHS": months, "JUMP": _BETWEEN})()
    return info


@lru_cache(64)
def _parsed(typed: str, day_first: bool) -> datetime | None:
    if serial := _SERIAL.fullmatch(typed):
        return (_NOON + timedelta(int(serial[1]))).replace(tzinfo=UTC)
    day_first = day_first and not re.match(r"\D*\d{4}", typed)
    with suppress(ValueError, OverflowError), warnings.catch_warnings(action="ignore"):
        # What it leaves out would be taken from the default, so two defaults must agree.
        one, other = (
            parser.parse(typed[:60], _month_names(), default=each, dayfirst=day_first)
            for each in (_NOON, datetime(1904, 1, 1, 12))
        )
        if one == other:
            return one.astimezone(UTC) if one.tzinfo else one.replace(tzinfo=UTC)
    return None
