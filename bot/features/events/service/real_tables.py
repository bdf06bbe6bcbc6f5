"""An event's tables in a real room, each of which enters its result on a score sheet."""

from collections.abc import Collection

from bot.errors import ButtonLabel, Refusal
from bot.features.events.service import corrections, records, tables
from bot.features.events.service.event import GRACE, Entry, Event, EventTable, What
from bot.features.rankings.model import Finisher, GameResult, Pairing
from bot.features.rankings.service import results
from bot.features.tabletop.service import score_sheets
from bot.features.tabletop.service.sheet import ScoreSheet
from bot.service import conduct
from bot.service.clocks import DAY
from bot.service.core import Service
from bot.service.table import FORGOTTEN_NAME, Actor, Person
from bot.store.database import Connection
from rules.language import _


async def sheet_for(service: Service, actor: Actor, event_id: int, round_number: int) -> ScoreSheet:
    """Return the score sheet of the actor's table. It can still be filled in after the round's limit."""
    async with service.transaction() as db, records.changing_in(db, event_id, service) as event:
        played = event.rounds[round_number - 1] if 0 < round_number <= len(event.rounds) else None
        own = event.number_of(actor.user_id)
        table = played and played.table_of(own)
        if not played or not table:
            raise Refusal(_("You have no table in that round."))
        if table.source or table.corrected:
            raise Refusal(_("Your table's result is in. Correct it on its card, or ask the organizer."))
        came = [n for n in table.players if n not in table.absent]
        disputed = len(came) < 2 or own in table.absent
        entrants = [event.entrants[n] for n in table.players if disputed or n in came]
        members = [Person(each.user_id, each.name, each.username) for each in entrants if each.user_id]
        number = played.tables.index(table) + 1
        pairing = Pairing(event.id, event.numbered_name, round_number, number, event.plan.rated)
        sheet = await score_sheets.of_event_table(service, db, actor, members, pairing, table.sheet_id)
        table.sheet_id = sheet.id
    return sheet


async def saves_needed(
    service: Service, db: Connection, actor: Actor, pairing: Pairing, members: Collection[int]
) -> int:
    """Return how many of a sheet's members must save it. One player alone can never decide a table.

    All must save a sheet that changes a decided table, or leaves off someone who had no chance to object.
    """
    event = await records.read(db, pairing.event_id)
    table = event.rounds[pairing.round - 1].tables[pairing.table - 1]
    seated = event.users(table.players)
    absent = event.users(table.absent) if service.now() >= table.objections_until else []
    left_off = [user_id for user_id in seated if user_id not in (*members, *absent)]
    was_decided = bool(table.places) or table.reopened
    overrules = event.is_run_by(actor) and actor.user_id not in seated
    if not (was_decided or left_off):
        return 0 if overrules else 2
    if overrules:
        act = conduct.Act(event.guild_id, actor.user_id, corrections.ON_RECORD, event=event.numbered_name)
        await conduct.record(service, db, act)
        return 0
    if (was_decided and left_off) or len(set(seated) & set(members)) < 2:
        raise Refusal(_("Put everyone from your table on the sheet, or ask the organizer to save it."))
    return len(members)


def open_table(event: Event, n: int | None) -> EventTable | None:
    """Return the real table at which the entrant is expected now."""
    table = None if event.plan.online else event.playing_at(n)
    return table if table and n not in table.absent else None


def require_time_to_come(event: Event, actor: Actor, now: float) -> None:
    """Refuse a player who would call someone absent before they have had time to find the table."""
    if now < event.rounds[-1].seated_at + GRACE and not event.is_run_by(actor):
        raise Refusal(_("Give them the round's first five minutes to find the table."))


async def mark_absent(service: Service, actor: Actor, event_id: int, round_number: int, n: int) -> None:
    """Note an absence on the word of the organizer, or of someone at that table. A sheet overrules it."""
    async with records.changing(service, event_id) as event:
        current, table = event.current, open_table(event, n)
        if not current or not table or round_number != len(event.rounds):
            raise Refusal(_("That table isn't waiting for them any more."))
        own = event.number_of(actor.user_id)
        if not event.is_run_by(actor):
            if open_table(event, own) is not table:
                raise Refusal(_("Only someone at their table, or the organizer, can say that."))
            require_time_to_come(event, actor, service.now())
            if n in table.objected:
                raise Refusal(_("They have said that they are here. Ask the organizer to decide."))
        if own in table.players:
            table.objections_until = service.now() + (GRACE if event.plan.live else DAY)
            current.ends_at = max(current.ends_at, table.objections_until)
        table.absent.append(n)
        event.tell(What.ABSENT, [n], actor.user_id, event.locate(table))


async def object_to_absence(service: Service, user_id: int, event_id: int, round_number: int) -> None:
    """Take back an absence on the word of the one who was called absent, unless their table is over."""
    async with records.changing(service, event_id) as event:
        n = event.number_of(user_id)
        table = event.playing_at(n)
        if not table or round_number != len(event.rounds):
            raise Refusal(
                _("That table is over. If you played, tap {button}."), button=ButtonLabel(_("Enter result"))
            )
        if n is None or n not in table.absent or n not in event.signed_up:
            raise Refusal(_("Nobody has said that you didn't come."))
        table.absent.remove(n)
        table.objected.append(n)
        others = [each for each in table.players if each != n]
        event.tell(What.PRESENT, others, user_id, event.locate(table))


def follow_absences(event: Event, now: float) -> None:
    """Mark as absent whoever has withdrawn or been removed. A table with fewer than two left is over."""
    for table in event.current.tables if event.current else ():
        if table.source or table.corrected or table.places:
            continue
        table.absent = [
            n for n in table.players if n in table.absent or event.entrants[n].entry is not Entry.IN
        ]
        table.forfeits = list(table.absent)
        if len(table.players) - len(table.absent) < 2 and now >= table.objections_until:
            tables.note_outcome(event, table, None)


async def follow_results(db: Connection, event: Event) -> None:
    """Bring each table into line with its result, which may have been saved, corrected or deleted."""
    found = await results.of_event(db, event.guild_id, event.id)
    latest = {(each.pairing.round, each.pairing.table): each for each in found if each.pairing}
    for round_number, played in enumerate(event.rounds, 1):
        for number, table in enumerate(played.tables, 1):
            result = latest.get((round_number, number))
            source = (result.id, result.revision) if result else None
            if source == table.source or (table.corrected and result):
                continue
            finishers = _finishers(event, table, result) if result else {}
            table.source, table.reopened, table.corrected = source, result is None, False
            table.places, table.scores, table.forfeits = [], [], []
            if result:
                _note_outcome(event, table, finishers, len(result.finishers) + 1)
            elif played.over:
                tables.note_outcome(event, table, None)
            corrections.note(event, round_number)


def _finishers(event: Event, table: EventTable, result: GameResult) -> dict[int, Finisher]:
    """Match finishers to entrants. The forgotten have no id, so they go by their scores, then in order."""
    users = {n: event.entrants[n].user_id for n in table.players}
    found = {n: result.members[user_id] for n, user_id in users.items() if user_id in result.members}
    nameless = [one for one in result.finishers if (one.user_id or -1) < 0 and one.name == FORGOTTEN_NAME]
    scores = dict(zip(table.players, table.scores, strict=False))
    forgotten = [n for n in table.players if users[n] is None and scores.get(n, 0) is not None]
    for n in forgotten:
        same = next((one for one in nameless if one.total == scores.get(n)), None)
        if same:
            found[n] = same
            nameless.remove(same)
    return found | dict(zip([n for n in forgotten if n not in found], nameless, strict=False))


def _note_outcome(event: Event, table: EventTable, finishers: dict[int, Finisher], last: int) -> None:
    """Copy a result's places and scores to its table. Whoever was left off the sheet didn't come."""
    for n in table.players:
        entrant, finisher = event.entrants[n], finishers.get(n)
        table.places.append(finisher.place if finisher else last)
        table.scores.append(finisher.total if finisher else None)
        if finisher is None:
            table.forfeits.append(n)
        elif finisher.window:
            entrant.keep_if_best(finisher.total, finisher.window)
