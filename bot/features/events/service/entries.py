"""Signing up, checking in, withdrawing and being dropped."""

from collections.abc import Iterable

from bot.errors import Refusal
from bot.features.events import store
from bot.features.events.service import records
from bot.features.events.service.event import MOST_PLAYERS, Entrant, Entry, Event, Stage, What
from bot.service import conduct
from bot.service.core import Service
from bot.service.table import Person
from bot.store import forgotten
from bot.store.database import Connection
from rules.language import _

MOST_ENTRANTS = 2 * MOST_PLAYERS  # This includes those who wait, or have come and gone.


async def sign_up(service: Service, event_id: int, person: Person) -> Event:
    """Sign someone up. During check-in this checks them in, and later it is for the next round."""
    async with service.transaction() as db, records.changing_by_hand(service, db, event_id) as event:
        await conduct.require_not_barred(service, db, event.guild_id, person.id)
        was_removed = any(forgotten.is_trace_of(trace, person.id) for trace in event.removed_traces)
        if was_removed or event.number_of(person.id) in event.those(Entry.REMOVED):
            raise Refusal(_("The organizer has removed you from this event."))
        enter(event, person)
    return event


def enter(event: Event, person: Person) -> int:
    """Give someone a place, or one on the waiting list, and return their number."""
    event.require_open()
    event.removed_traces = [
        each for each in event.removed_traces if not forgotten.is_trace_of(each, person.id)
    ]
    if not event.takes_entries:
        raise Refusal(_("The last round has been seated, so it is too late to sign up."))
    n = event.number_of(person.id)
    if n is None:
        n = len(event.entrants)
        if n == MOST_ENTRANTS:
            raise Refusal(_("This event and its waiting list are full."))
        last_division = max((each.division for each in event.entrants), default=0)
        event.entrants.append(Entrant(*person, 0, Entry.OUT, division=last_division))
    entrant = event.entrants[n]
    if n not in event.signed_up:
        full = len(event.those(Entry.IN)) >= event.plan.cap
        entrant.since = 1 + max(each.since for each in event.entrants)
        entrant.entry = Entry.WAITING if full else Entry.IN
    entrant.checked_in = event.stage is not Stage.SIGN_UP
    entrant.here_in, entrant.dropped_in = len(event.rounds), None
    return n


async def take_out_barred(service: Service, db: Connection, event: Event) -> None:
    """Take out whoever is barred from the server's events, once their game is over."""
    barred = await conduct.barred(service, db, event.guild_id, event.users(event.signed_up))
    for n in reversed(event.signed_up):  # The waiting list goes first, so that nobody barred moves up.
        if event.entrants[n].user_id in barred and not event.playing_at(n):
            take_out(event, n, Entry.OUT)


async def is_due_at_live_event(db: Connection, user_id: int) -> bool:
    """Tell whether an event may seat the user in a live game at any moment."""
    for event_id in await store.open_naming(db, user_id):
        event = await records.read(db, event_id)
        has_next_round = len(event.rounds) < event.plan.last_round
        seats_soon = event.stage is not Stage.SIGN_UP and has_next_round and not event.stranded_at
        if seats_soon and event.plan.live and event.plan.online:
            n = event.number_of(user_id)
            if n in event.those(Entry.IN) and (event.has_begun or event.entrants[n].checked_in):
                return True
    return False


async def withdraw(service: Service, event_id: int, user_id: int) -> Event:
    async with records.changing(service, event_id) as event:
        event.require_open()
        n = event.number_of(user_id)
        if n is None or n not in event.signed_up:
            raise Refusal(_("You aren't signed up for this event."))
        take_out(event, n, Entry.OUT)
    return event


def take_out(event: Event, n: int, entry: Entry) -> None:
    event.entrants[n].entry, event.entrants[n].checked_in = entry, False
    if event.takes_entries:
        fill_up(event)


def begin(event: Event) -> bool:
    """Begin, after a check-in with those who checked in. Return False and change nothing if too few did."""
    asked = event.signed_up
    absent = [n for n in asked if event.stage is Stage.CHECK_IN and not event.entrants[n].checked_in]
    if len(asked) - len(absent) < 2:
        return False
    event.stage = Stage.RUNNING
    for n in absent:
        if event.entrants[n].entry is Entry.WAITING:
            event.entrants[n].entry = Entry.OUT
    drop(event, absent)
    return True


def put_off(event: Event, starts_at: float | None) -> None:
    """Give an event another start, for which everyone checks in anew."""
    event.stage, event.starts_at = Stage.SIGN_UP, starts_at
    for entrant in event.entrants:
        entrant.checked_in = False


def drop(event: Event, absent: Iterable[int]) -> None:
    """Take out the absent, except those who have tapped Sign up since, to say that they are back."""
    dropped = [
        n
        for n in absent
        if event.entrants[n].entry is Entry.IN
        and not (event.rounds and event.entrants[n].here_in == len(event.rounds))
    ]
    for n in dropped:
        event.entrants[n].entry, event.entrants[n].dropped_in = Entry.OUT, len(event.rounds)
    if event.takes_entries:
        event.tell_each(What.DROPPED, dropped)
        fill_up(event)


def fill_up(event: Event) -> None:
    promoted = event.those(Entry.WAITING)[: max(0, event.plan.cap - len(event.those(Entry.IN)))]
    for n in promoted:
        event.entrants[n].entry = Entry.IN
    event.tell_each(What.PROMOTED, promoted)
