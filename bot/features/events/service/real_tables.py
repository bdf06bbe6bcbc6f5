"""An event's tables in a real room, each of which enters its result on a score sheet."""

from bot.errors import Refusal
from bot.features.events.service import records, tables
from bot.features.events.service.event import Event, EventTable
from bot.features.rankings.service import GameResult, billings
from bot.features.tabletop.service import score_sheets
from bot.features.tabletop.service.sheet import ScoreSheet
from bot.service.core import Service
from bot.service.table import Actor, Person
from bot.store.database import Connection
from bot.store.messages import PostedMessage
from rules.language import _


async def sheet_for(service: Service, actor: Actor, event_id: int, round_number: int) -> ScoreSheet:
    """Of the actor's table. It can still be filled in after the round's limit."""
    async with service.transaction() as db, records.changing_in(db, event_id, service) as event:
        played = event.rounds[round_number - 1] if 0 < round_number <= len(event.rounds) else None
        if not played or not (table := played.table_of(event.number_of(actor.user_id))):
            raise Refusal(_("You have no table in that round."))
        if table.source or table.corrected:
            raise Refusal(_("Your table's result is in. Correct it on its card, or ask the organizer."))
        entrants = map(event.entrants.__getitem__, table.players)
        members = [Person(each.user_id, each.name, each.username) for each in entrants if each.user_id]
        billing = tables.billing(event, round_number, played.tables.index(table) + 1)
        sheet = await score_sheets.of_event_table(service, db, actor, members, billing, table.sheet_id)
        table.sheet_id = sheet.id
    return sheet


async def show_in(service: Service, sheet: ScoreSheet, card: PostedMessage) -> None:
    await score_sheets.show_in(service, sheet, card, already_shown=False)


async def follow_results(db: Connection, event: Event) -> None:
    """As they are saved, corrected and deleted."""
    found = await billings.results_of(db, event.guild_id, event.id)
    latest = {(each.billing.round, each.billing.table): each for each in found if each.billing}
    for round_number, played in enumerate(event.rounds, 1):
        for number, table in enumerate(played.tables, 1):
            result = latest.get((round_number, number))
            source = (result.id, result.revision) if result else None
            if table.corrected or source == table.source:
                continue
            table.source, table.places, table.scores, table.forfeits = source, [], [], []
            if result:
                _note_outcome(event, table, result)
            elif played.over:
                tables.note_outcome(event, table, None)


def _note_outcome(event: Event, table: EventTable, result: GameResult) -> None:
    """Whoever was left off the sheet didn't come."""
    for n in table.players:
        entrant = event.entrants[n]
        finisher = result.members.get(entrant.user_id or 0)
        table.places.append(finisher.place if finisher else len(result.finishers) + 1)
        table.scores.append(finisher.total if finisher else None)
        if finisher is None:
            table.forfeits.append(n)
        elif finisher.window:
            entrant.keep_if_best(finisher.total, finisher.window)
