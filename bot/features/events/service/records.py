"""Loading and saving events. A save makes due the messages that it alters."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import msgspec

from bot.errors import Refusal
from bot.features.events import store
from bot.features.events.service import standings
from bot.features.events.service.event import EVENT, PINGS_A_NOTICE, Event, Stage, What
from bot.service import outbox
from bot.service.core import Service
from bot.service.slot import Slot
from bot.store import schedule
from bot.store.database import Connection
from bot.store.subjects import Subject
from rules.language import _


class EventCard(Slot, frozen=True, tag="board"):
    pass


class Announcement(Slot, frozen=True, tag="news"):
    serial: int

    @property
    def order(self) -> int:
        return self.serial


class Champions(Slot, frozen=True, tag="champions"):
    pass


SLOTS = (EventCard, Announcement, Champions)
POSTING_SECONDS = 30  # The timer waits this long for the event's command to post its card.


class NoSuchEvent(Refusal):
    def __init__(self) -> None:
        super().__init__(_("I can't find that event. It may belong to another server."))


async def read(db: Connection, event_id: int) -> Event:
    record = await store.load(db, event_id)
    if record is None:
        raise NoSuchEvent
    return msgspec.json.decode(record, type=Event)


async def load(service: Service, event_id: int) -> Event:
    async with service.reading() as db:
        return _caught_up(service, await read(db, event_id))


async def load_all(service: Service, event_ids: list[int]) -> list[Event]:
    return [await load(service, each) for each in event_ids]


async def in_server(
    service: Service, guild_id: int, is_open: bool, can_see: Callable[[int], bool]
) -> list[int]:
    """Return the ids of the server's events in the channels that can be seen, newest first."""
    async with service.reading() as db:
        return [each for each, channel in await store.in_server(db, guild_id, is_open) if can_see(channel)]


async def add(service: Service, db: Connection, event: Event) -> None:
    """Store a new event. Its card is due only if the caller says so."""
    event.id = await store.insert(db, event.guild_id, event.channel_id)
    event.touched_at, event.downtime = service.now(), service.uptime.total(service.now())
    await store.update(db, event.id, event.channel_id, True, msgspec.json.encode(event))
    await store.set_people(db, event.id, event.people)
    await schedule.put(db, event.subject, service.now() + POSTING_SECONDS)


@asynccontextmanager
async def changing(service: Service, event_id: int) -> AsyncIterator[Event]:
    async with service.transaction() as db, changing_by_hand(service, db, event_id) as event:
        yield event


@asynccontextmanager
async def changing_by_hand(service: Service, db: Connection, event_id: int) -> AsyncIterator[Event]:
    """Load an event for a person to change, and save it. Its timer then sees to all that follows."""
    async with changing_in(db, event_id, service) as event:
        yield event
        event.touched_at = service.now()


@asynccontextmanager
async def changing_in(db: Connection, event_id: int, service: Service | None = None) -> AsyncIterator[Event]:
    """Load, let the caller change, save. With a service, the deadlines are first put off by any downtime."""
    event = await read(db, event_id)
    stored = msgspec.json.encode(event)
    people, first_new = event.people, event.next_serial
    before = msgspec.json.encode(_caught_up(service, event) if service else event)
    podium = _podium(event)
    yield event
    if podium is not None and podium != _podium(event):
        event.tell(What.NEW_PODIUM, sorted({*podium, *(_podium(event) or ())})[:PINGS_A_NOTICE])
    record = msgspec.json.encode(event)
    if record == stored:
        return
    await store.update(db, event.id, event.channel_id, event.is_open, record)
    if event.people != people:
        await store.set_people(db, event.id, event.people)
    await wake(db, event.id, event.guild_id)
    if record != before or event.current:
        news = (Announcement(each.serial) for each in event.news if each.serial >= first_new)
        champions = [Champions()] if event.stage is Stage.FINISHED else []
        await outbox.mark_due(db, event.subject, *news, EventCard(), *champions)


def _podium(event: Event) -> dict[int, int] | None:
    """Return the ranks on a finished event's podium. Every save compares them, so none changes in silence."""
    if event.stage is not Stage.FINISHED:
        return None
    return {each.entrant: each.rank for each in standings.champions(event)}


async def wake(db: Connection, event_id: int, guild_id: int | None) -> None:
    """Have the event's timer run at once."""
    await schedule.put(db, Subject(EVENT, event_id, guild_id), 0)


async def card_posted(service: Service, event: Event) -> None:
    """Note that the event's command has posted its card, so that its timer need wait no longer."""
    async with service.transaction() as db:
        await wake(db, event.id, event.guild_id)


async def ensure_card(db: Connection, event: Event) -> None:
    """Make the card due if there is none: the event's command may have been killed before it posted one."""
    known = {*await outbox.posted(db, event.subject, SLOTS), *await outbox.due(db, event.subject, SLOTS)}
    if event.is_open and not event.stranded_at and EventCard() not in known:
        await outbox.mark_due(db, event.subject, EventCard())


def _caught_up(service: Service, event: Event) -> Event:
    """Put off the event's deadlines by the bot's downtime since it was last saved."""
    downtime = service.uptime.total(service.now())
    if event.current:
        event.current.ends_at += downtime - event.downtime
        for table in event.current.tables:
            if table.objections_until:
                table.objections_until += downtime - event.downtime
    if event.stage is Stage.CHECK_IN and event.starts_at:
        event.starts_at += downtime - event.downtime
    event.downtime = downtime
    return event
