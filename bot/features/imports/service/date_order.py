"""Whether a file's dates begin with the year, the day or the month."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime

from bot.features.imports.model import Decision, remark, verbatim
from bot.features.imports.service.plays import SHORT_YEAR_FIRST, Collector
from bot.features.imports.service.tables import NO, YES
from bot.service import typed_times
from rules.language import N_

_IN_DIGITS = re.compile(r"(?<![\d./-])\d\d?[./ -]+\d\d?[./ -]+\d{2,4}")  # Only such a date can go either way.


def settle(dates: Iterator[str], layout: str, found: Collector) -> None:
    """Tell the collector how to read dates in digits. Its owner is asked if they can go either way."""
    texts = list(dict.fromkeys(each[0] for each in map(_IN_DIGITS.search, dates) if each))
    if texts and all(map(SHORT_YEAR_FIRST.fullmatch, texts)):
        # A file has fewer different years than days of the month.
        if len({each[:2] for each in texts}) <= len({each[-2:] for each in texts}):
            both = (typed_times.written(each, found.zone).day_first for each in (f"20{texts[0]}", texts[0]))
            found.year_first = _is_the_first_day(f"{layout}/years", texts[0], both, found)
        return
    doubtful = typed_times.day_comes_first(texts)
    if isinstance(doubtful, bool):
        found.day_first = doubtful
    else:
        both_ways = typed_times.written(doubtful, found.zone)
        found.day_first = _is_the_first_day(f"{layout}/days", doubtful, both_ways, found)


def _is_the_first_day(key: str, typed: str, moments: Iterable[float | None], found: Collector) -> bool:
    """Ask which of two days a date is."""
    options = {
        answer: remark("{day}", day=datetime.fromtimestamp(moment, found.zone).date())
        for answer, moment in zip((YES, NO), moments, strict=True)
        if moment
    }
    if len(options) < 2:
        return YES in options
    question = remark(N_("This file's dates can be read in two ways. Which day is “{typed}”?"), typed=typed)
    return found.reading.decide(Decision(key, verbatim(typed), question, options, YES, sure=False)) == YES
