"""What an organizer can do. Whatever changes the event for its players is announced."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from msgspec.structs import replace

from bot.errors import Refusal
from bot.features.box.model import TableChoice
from bot.features.events import store
from bot.features.events.service import corrections, entries, real_tables, records, rounds, tables
from bot.features.events.service.event import MOST_PLAYERS, Entry, Event, EventTable, Plan, Stage, What
from bot.features.events.service.records import Announcement, EventCard
from bot.service import conduct, outbox
from bot.service.clocks import DAY, MINUTE
from bot.service.conduct import Act
from bot.service.core import Service
from bot.service.table import Actor, Person
from bot.store.database import Connection
from rules.language import N_, _

MOST_OPEN = 10  # This is the limit for one server.


async def set_organizers_role(service: Service, guild_id: int, role_id: int | None) -> None:
    async with service.transaction() as db:
        await store.set_organizers_role(db, guild_id, role_id)


async def create(service: Service, event: Event) -> bool:
    """Store a new event. If it is there already, as after a double tap, show its card and return False."""
    async with service.transaction() as db:
        await conduct.require_not_barred(service, db, event.guild_id, event.organizer or 0)
        others = await store.in_server(db, event.guild_id, True)
        for other_id, channel_id in others:
            other = await records.read(db, other_id)
            if (other.plan, other.starts_at, channel_id) == (event.plan, event.starts_at, event.channel_id):
                await outbox.mark_due(db, other.subject, EventCard())
                return False
        if len(others) >= MOST_OPEN:
            raise Refusal(
                _("This server has {most} open events, which is the most allowed. Cancel one first."),
                most=MOST_OPEN,
            )
        await records.add(service, db, event)
    return True


async def start(service: Service, actor: Actor, event_id: int) -> None:
    async with service.transaction() as db, _run_by(service, db, actor, event_id) as event:
        if event.has_begun:
            raise Refusal(_("This event has started already."))
        if not entries.begin(event):
            if event.stage is Stage.CHECK_IN:
                raise Refusal(_("It takes two who have checked in. Wait for them, and tap Start again."))
            raise Refusal(_("It takes two. Wait for people to sign up, and tap Start again."))


def extension(event: Event) -> int:
    return 10 * MINUTE if event.plan.live else 2 * DAY


async def extend(service: Service, actor: Actor, event_id: int, round_number: int) -> None:
    async with service.transaction() as db, _run_by(service, db, actor, event_id) as event:
        current = event.current
        if not current or round_number != len(event.rounds):
            raise Refusal(_("That round is over."))
        current.ends_at = max(current.ends_at, service.now()) + extension(event)
        current.warned = False
        event.tell(What.EXTENDED, by=actor.user_id)


async def remove(service: Service, actor: Actor, event_id: int, n: int) -> None:
    async with service.transaction() as db, _run_by(service, db, actor, event_id) as event:
        if event.entrants[n].entry is Entry.REMOVED:
            return
        table, rated_game = event.playing_at(n), event.plan.rated and event.plan.online
        if table and rated_game and event.number_of(actor.user_id) in set(table.players) - {n}:
            raise Refusal(
                _("You are playing a rated game against them. Ask a moderator, or wait for its end.")
            )
        event.tell(What.REMOVED, [n], actor.user_id)
        entries.take_out(event, n, Entry.REMOVED)
        told = N_("{moderator} removed {member} from an event.")
        await _record(service, db, actor, event, told, event.entrants[n].user_id)


async def add(service: Service, actor: Actor, event_id: int, person: Person) -> None:
    """Put someone in, even if they were removed. If the event is full, it gets one more place."""
    async with service.transaction() as db, _run_by(service, db, actor, event_id) as event:
        if event.number_of(person.id) in event.those(Entry.IN):
            return
        if await conduct.barred(service, db, event.guild_id, [person.id]):
            raise Refusal(_("They are barred from this server's events."))
        n = entries.enter(event, person)
        event.entrants[n].entry = Entry.IN
        playing = len(event.those(Entry.IN))
        if playing > MOST_PLAYERS:
            raise Refusal(_("An event holds {most} players at most."), most=MOST_PLAYERS)
        event.plan = replace(event.plan, cap=max(event.plan.cap, playing))
        event.tell(What.ADDED, [n], actor.user_id)
        await _record(service, db, actor, event, N_("{moderator} added {member} to an event."), person.id)


async def correct(
    service: Service, actor: Actor, event_id: int, at: tuple[int, int], places: Sequence[int]
) -> Event:
    """Set a table's places. That changes the standings, even after the end, and no rating."""
    async with service.transaction() as db, records.changing_by_hand(service, db, event_id) as event:
        event.require_run_by(actor)
        table = event.rounds[at[0] - 1].tables[at[1] - 1]
        if event.plan.online and not table.places:
            raise Refusal(_("That game is still being played. Correct its result once it is over."))
        table.forfeits = [n for n in table.forfeits if not _is_raised(table, n, places)]
        table.places, table.corrected = list(places), True
        event.tell(What.CORRECTED, by=actor.user_id, at=at)
        corrections.note(event, at[0])
        await _record(service, db, actor, event, corrections.ON_RECORD)
    return event


def _is_raised(table: EventTable, n: int, places: Sequence[int]) -> bool:
    """Say whether the new places put fewer players ahead of the entrant. Their number alone can't tell."""
    seat = table.players.index(n)
    before = table.places or table.shared_places
    return sum(each < places[seat] for each in places) < sum(each < before[seat] for each in before)


async def seat_again(service: Service, actor: Actor, event_id: int, round_number: int) -> None:
    """Seat a round again that is under way, after a correction of the results that decided its seating."""
    async with service.transaction() as db, _run_by(service, db, actor, event_id) as event:
        if not event.plan.online:
            await real_tables.follow_results(db, event)  # One may have been saved since its timer last ran.
        if round_number != len(event.rounds) or not may_seat_again(event):
            raise Refusal(_("That round can't be seated again any more."))
        for game in await corrections.games_of(service, db, event.rounds[-1]):
            if actor.user_id in game.people and game.kind.ends_by_agreement(game, game.play.round):
                raise Refusal(_("That would end your own rated game. Ask a moderator."))
        await corrections.unseat(service, db, event, actor.user_id)
        await _record(service, db, actor, event, N_("{moderator} had a round of an event seated again."))


def may_seat_again(event: Event) -> bool:
    current = event.current
    return current is not None and current.misseated and corrections.can_be_seated_again(current)


async def edit(service: Service, actor: Actor, event_id: int, plan: Plan, starts_at: float | None) -> Event:
    """Change the plan, and the start if one is given. Rounds that are seated already stay as they are."""
    async with service.transaction() as db, _run_by(service, db, actor, event_id) as event:
        require_editable(event, plan, moves=starts_at is not None)
        moved = starts_at not in (None, event.starts_at)
        if plan == event.plan and not moved:
            return event
        if moved or plan.live != event.plan.live:
            entries.put_off(event, starts_at or event.starts_at)
        event.planned_at = starts_at or event.planned_at or event.starts_at
        if (plan.rounds, plan.table_size) != (event.plan.rounds, event.plan.table_size):
            event.schedule = []
        event.plan = plan
        if moved:
            event.tell_each(What.EDITED, event.signed_up, actor.user_id)
        elif event.signed_up:
            event.tell(What.EDITED, by=actor.user_id)
        if event.takes_entries:
            entries.fill_up(event)
    return event


async def choose(service: Service, actor: Actor, event_id: int, choice: TableChoice) -> None:
    """Set the table's choice for the rounds still to be seated."""
    async with service.transaction() as db, _run_by(service, db, actor, event_id) as event:
        tables.require_playable(event.plan, choice)
        event.choice = choice


def require_editable(event: Event, plan: Plan, moves: bool) -> None:
    tables.require_playable(plan, event.choice)
    old, seated = event.plan, len(event.rounds)
    settled = (plan.format, plan.pace, plan.rated) != (old.format, old.pace, old.rated)
    if event.has_begun and (settled or moves):
        raise Refusal(_("This event has started, so its start, format, pace and rating stay as they are."))
    final_changed = (plan.rounds, plan.final) != (old.rounds, old.final)
    if final_changed and (seated > old.rounds or seated > plan.rounds):
        raise Refusal(_("Rounds that have been seated stay as they are."))
    if plan.cap < min(old.cap, len(event.those(Entry.IN))):
        raise Refusal(_("More than that have a place already. Remove someone first, or allow more."))


async def cancel(service: Service, actor: Actor, event_id: int) -> None:
    async with service.transaction() as db, _run_by(service, db, actor, event_id) as event:
        rounds.cancel(event, actor.user_id, service.now())
        await _record(service, db, actor, event, N_("{moderator} cancelled an event."))


async def strand(service: Service, event_id: int) -> None:
    """Put on hold an event whose channel the bot can't post in. No round starts or ends until it is moved."""
    async with service.transaction() as db, records.changing_in(db, event_id, service) as event:
        if event.is_open and not event.stranded_at:
            due = await outbox.due(db, event.subject, records.SLOTS)
            unsent = (slot.serial for slot in due if isinstance(slot, Announcement))
            event.stranded_at = service.now()
            event.unheard_from = min(unsent, default=event.next_serial)


async def move(service: Service, actor: Actor, event_id: int, channel_id: int) -> None:
    """Let a stranded event go on in a channel. It may be the same one, once the bot can post there again."""
    async with service.transaction() as db, _run_by(service, db, actor, event_id) as event:
        if event.stranded_at:
            if event.current:
                event.current.ends_at += service.now() - event.stranded_at
                for table in event.current.tables:
                    table.recalled = event.plan.online
            if event.stage is Stage.CHECK_IN and event.starts_at:
                event.starts_at = max(event.starts_at, service.now() + rounds.SHORTEST_CHECK_IN)
            event.moved_from = None if channel_id == event.channel_id else event.channel_id
            event.channel_id, event.stranded_at = channel_id, None
            _tell_again(event)


def _tell_again(event: Event) -> None:
    """Announce again what the event couldn't post, and in a new channel the seating too."""
    unheard = [each for each in event.news if each.serial >= event.unheard_from]
    event.unheard_from = 0
    if event.current and (event.moved_from or any(each.what is What.SEATED for each in unheard)):
        rounds.announce_seating(event)
    for each in unheard:
        if each.what is not What.SEATED:
            event.tell(each.what, each.who, each.by, (each.round, each.table))


@asynccontextmanager
async def _run_by(service: Service, db: Connection, actor: Actor, event_id: int) -> AsyncIterator[Event]:
    async with records.changing_by_hand(service, db, event_id) as event:
        event.require_run_by(actor)
        event.require_open()
        yield event


async def _record(
    service: Service, db: Connection, actor: Actor, event: Event, told: str, member: int | None = None
) -> None:
    act = Act(actor.guild_id, actor.user_id, told, member=member, event=event.numbered_name)
    await conduct.record(service, db, act)
