"""The publisher's side of the write path: what is due, and what became of it."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass

from bot.service.core import Service
from bot.service.game import Game, Pause, Status
from bot.service.slots import Slot, parse
from bot.store import games, messages
from bot.store.messages import Due, Placement

log = logging.getLogger(__name__)

LONGEST_WAIT = 120
SLOW_SECONDS = 15  # less is not worth the edit that shows the new deadline
MOST_DELETIONS = 3
_ORDER = list(Slot)


@dataclass(frozen=True)
class Job:
    game: Game
    due: Due
    placements: dict[str, Placement]
    begun_at: float

    @property
    def starts_a_clock(self) -> bool:
        """Whether it is the message that tells players that they are being waited for."""
        shown = self.placements.get(self.due.slot)
        if self.due.slot == Slot.TURN:
            return self.game.turn_tag not in (None, shown and shown.tag)
        return self.due.slot == Slot.OPENING and shown is None and not self.game.play.round


async def games_due(service: Service) -> list[int]:
    async with service.reading() as db:
        return await messages.games_with_due(db, service.now())


async def next_job(service: Service, game_id: int) -> Job | None:
    async with service.reading() as db:
        pending = sorted(await messages.due(db, game_id), key=_order)
        for due in pending:
            if due.not_before <= service.now():
                game = await service.read(db, game_id)
                return Job(game, due, await messages.placements(db, game_id), service.now())
            if due.slot == Slot.OPENING and Slot.OPENING not in await messages.placements(db, game_id):
                break  # nothing may overtake the game's first message
    return None


def _order(due: Due) -> tuple[int, int]:
    slot, details = parse(due.slot)
    return _ORDER.index(slot), int(details[0]) if slot is Slot.NOTICE else 0


async def done(
    service: Service, job: Job, placed: Mapping[str, Placement | None], follow_ups: list[str]
) -> None:
    async with service.transaction() as db:
        await messages.clear_due(db, job.game.id, job.due)
        for slot, placement in placed.items():
            await messages.place(db, job.game.id, slot, placement)
        await messages.mark_due(db, job.game.id, follow_ups)
    if job.starts_a_clock and (delay := service.now() - job.begun_at) > SLOW_SECONDS:
        async with service.changing(job.game.id) as change:
            _allow_for(change.game, job, delay)


async def retry_later(service: Service, job: Job) -> None:
    wait = min(LONGEST_WAIT, 0.5 * 2 ** min(job.due.attempts, 10))
    async with service.changing(job.game.id) as change:
        await messages.postpone(change.db, job.game.id, job.due.slot, change.now + wait)
        if job.starts_a_clock:
            _allow_for(change.game, job, change.now - job.begun_at + wait)


def _allow_for(game: Game, job: Job, delay: float) -> None:
    """Nobody's clock is charged for the time before they are told."""
    if game.turn_tag == job.game.turn_tag:
        game.started_at += delay


async def remember(service: Service, game_id: int, slot: str, placement: Placement) -> None:
    async with service.transaction() as db:
        await messages.place(db, game_id, slot, placement)


async def placement_of(service: Service, game_id: int, slot: str) -> Placement | None:
    async with service.reading() as db:
        return (await messages.placements(db, game_id)).get(slot)


async def refresh(service: Service, game_id: int, deleted: bool = False) -> None:
    """Show the game's main message again. That finds out if it was deleted unnoticed."""
    async with service.changing(game_id) as change:
        game = change.game
        game.deletions += deleted
        if deleted and game.deletions > MOST_DELETIONS:  # some filter deletes whatever we post
            if game.running:
                change.pause(Pause.BLOCKED)
        elif game.status is Status.LOBBY:
            change.due.append(Slot.LOBBY)
        elif game.running and not game.solo:
            change.due.append(Slot.TURN if game.play.round else Slot.OPENING)


async def message_deleted(service: Service, message_id: int) -> None:
    async with service.reading() as db:
        found = await messages.find(db, message_id)
    if found and found[1] in (Slot.LOBBY, Slot.OPENING, Slot.TURN):
        await refresh(service, found[0], deleted=True)


async def thread_deleted(service: Service, thread_id: int) -> None:
    async with service.reading() as db:
        found = await games.in_thread(db, thread_id)
    for game in await service.load_all(found):
        if game.is_open:
            await leave_thread(service, game.id)


async def enter_thread(service: Service, game_id: int, thread_id: int | None) -> Game:
    """With None, the game stays in its channel."""
    async with service.changing(game_id) as change:
        change.game.thread_id, change.game.thread_tried = thread_id, True
    return change.game


async def leave_thread(service: Service, game_id: int) -> None:
    async with service.changing(game_id) as change:
        change.game.thread_id = None
        change.game.posting += 1
    log.info("Game %d lost its thread, and goes on in the channel", game_id)


async def hide_names(service: Service, game_id: int) -> None:
    async with service.changing(game_id) as change:
        change.game.plain_names = True


async def dms_closed(service: Service, game_id: int, seat: int) -> None:
    async with service.changing(game_id) as change:
        change.game.seats[seat].dms_closed = True


async def blocked(service: Service, game_id: int) -> None:
    """Stop the clocks of a game that can't be posted."""
    async with service.changing(game_id) as change:
        if change.game.running:
            change.pause(Pause.BLOCKED)
            log.warning("Game %d is paused: the bot can't post in its channel", game_id)
