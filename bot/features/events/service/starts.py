"""Reading an event's start from what its organizer typed."""

from zoneinfo import ZoneInfo

from bot.errors import Refusal
from bot.service import typed_times
from bot.service.clocks import DAY
from rules.language import _, current

FURTHEST_DAYS = 365


def meant(typed: str, zone: ZoneInfo, now: float) -> list[int]:
    """Return each moment within the coming year that the typed text could mean."""
    found = typed_times.coming(typed, zone, now, current().locale)
    if not found and typed.strip() and typed_times.coming(f"{typed} at 19:30", zone, now, current().locale):
        raise Refusal(_("Add a time of day, as in “Friday 19:30”."))
    if not found:
        raise Refusal(_("I can't read that as a day and a time. Try “Friday 19:30”, “8pm” or “in 2 hours”."))
    return require_coming(found, now)


def require_coming(moments: list[int], now: float) -> list[int]:
    """Return those of the moments that are within the coming year, and refuse if none is."""
    coming = [at for at in moments if now < at < now + FURTHEST_DAYS * DAY]
    if not coming:
        raise Refusal(_("That time has passed, or is over a year away. Give one within the coming year."))
    return coming
