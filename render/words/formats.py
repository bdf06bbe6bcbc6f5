"""Lists, dates and numbers, by the conventions of the reader's language."""

import re
from collections.abc import Iterable
from datetime import date, datetime
from functools import cache
from typing import Literal

from babel import Locale
from babel.dates import format_date, format_skeleton
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

from rules.language import _, current, pgettext

_parse_locale = cache(Locale.parse)  # Parsing costs more than most formatting.
# Spanish changes a conjunction before a word that begins with the same sound, and Babel doesn't know it.
_SPANISH = {"standard": ("y ", "e ", "[ií]|h[ií](?![aáeéoó])"), "or": ("o ", "u ", r"h?[oó]|8|11\b")}


def listed(items: Iterable[str]) -> str:
    """Join items as in "a, b and c"."""
    return _joined(list(items), "standard")


def either(items: Iterable[str]) -> str:
    """Join items as in "a, b or c"."""
    return _joined(list(items), "or")


def _joined(items: list[str], style: Literal["standard", "or"]) -> str:
    text = format_list(items, style, _locale())
    usual, other, sound = _SPANISH[style]
    in_spanish = _locale().language == "es"
    if in_spanish and len(items) > 1 and re.match(rf"[*“«]*(?:{sound})", items[-1], re.I):
        return f"{text.removesuffix(usual + items[-1])}{other}{items[-1]}"
    return text


def series(items: Iterable[str]) -> str:
    """Join items as in "a, b, c". Babel has no such style that works in every locale."""
    # Translators: What stands between the items of a list that has no "and".
    return pgettext("list separator", ", ").join(items)


def clauses(items: Iterable[str]) -> str:
    """Join items as in "a; b; c", for items that have commas of their own."""
    # Translators: What stands between the items of a list that have commas of their own.
    return pgettext("list separator", "; ").join(items)


def sentence(label: str) -> str:
    """End a label or a list with a full stop, so that it stands as a sentence."""
    if label.endswith(("?", "!", ".")):
        return label
    # Translators: Ends a label or a list with a full stop.
    return _("{label}.").format(label=label)


def day_text(day: date) -> str:
    """Write a day as in "15 January 2027"."""
    return format_date(day, "long", _locale())


def weekday_text(day: date) -> str:
    """Write a day as in "Friday, 15 January 2027"."""
    return format_date(day, "full", _locale())


def short_day(day: date) -> str:
    """Write a day as in "15 Jan 2027"."""
    return format_date(day, "medium", _locale())


def moment_text(moment: datetime) -> str:
    """Write a moment as in "Fri 15 Jan 19:30 CET", in its own zone."""
    day = format_skeleton("MMMEd", moment.date(), locale=_locale())
    zone = _("UTC") if moment.tzname() == "UTC" else moment.tzname()
    return f"{day} {moment:%H:%M} {zone}"


def clock_text(seconds: float) -> str:
    """Write a duration short enough for a column of the score card: "4:07", "3 h 20" or "2 d 5 h"."""
    minutes, second = divmod(round(seconds), 60)
    hours, minute = divmod(minutes, 60)
    if hours >= 24:
        # Translators: Days and hours, in a narrow column.
        return _("{days} d {hours} h").format(days=hours // 24, hours=hours % 24)
    if hours:
        # Translators: Hours and minutes, in a narrow column.
        return _("{hours} h {minutes}").format(hours=hours, minutes=f"{minute:02}")
    return f"{minute}:{second:02}"


def grouped(number: int) -> str:
    """Write a number as in "1,234"."""
    return _true_minus(format_decimal(number, locale=_locale()))


def decimal(number: float) -> str:
    """Write a number to one decimal place."""
    rounded = round(number, 1) + 0.0  # Adding zero turns -0.0 into 0.0.
    return _true_minus(format_decimal(rounded, "0.0", _locale()))


def signed_decimal(number: float) -> str:
    """Write a number as in "+1.5" or "−1.5"."""
    return f"+{decimal(number)}" if round(number, 1) > 0 else decimal(number)


def percent(share: float) -> str:
    return format_percent(round(share * 100) / 100, locale=_locale())


def signed(number: int) -> str:
    """Write a number with a true minus sign, but with no plus sign and no grouping."""
    return _true_minus(str(number))


def margin_text(margin: int) -> str:
    """Write a margin as in "+7", "0" or "−7"."""
    return f"+{margin}" if margin > 0 else signed(margin)


def _true_minus(number: str) -> str:
    return number.replace("-", "−")


def _locale() -> Locale:
    return _parse_locale(current().locale)
