"""How long score sheets and typed windows are kept, and what becomes of their cards when they go."""

from bot.features.box.service import collection
from bot.features.rankings.service import results
from bot.features.tabletop import store
from bot.features.tabletop.service.sheet import ScoreSheet
from bot.features.tabletop.store import AnyDraft
from bot.service import cards
from bot.service.clocks import DAY, MINUTE
from bot.service.core import Service
from bot.service.table import FORGOTTEN_NAME
from bot.store import schedule
from bot.store.database import Connection
from bot.store.subjects import Subject

KEPT_DAYS = 7
KEPT_PER_USER = 25
CORRECTION_KEPT = 15 * MINUTE  # A correction hides its result's card, so it must not last long.


def _life(draft: object) -> float:
    return CORRECTION_KEPT if isinstance(draft, ScoreSheet) and draft.corrects else KEPT_DAYS * DAY


async def keep(service: Service, db: Connection, draft: AnyDraft) -> AnyDraft:
    """Store a new draft, and drop its owner's oldest if they now have too many."""
    await store.insert(db, draft, service.now())
    await schedule.put(db, draft.subject, service.now() + _life(draft))
    for subject in await store.owned_by(db, draft.kind, draft.owner, skip=KEPT_PER_USER):
        await _drop(db, subject)
    return draft


async def close(db: Connection, sheet: ScoreSheet, result_id: int | None = None) -> None:
    """Delete a sheet. Its cards pass to the result that it became or was to correct."""
    await _delete(db, sheet.subject)
    if result_id:
        await cards.hand_over(db, sheet.subject, results.subject(sheet.guild_id, result_id))
    elif sheet.corrects:
        await cards.hand_over(db, sheet.subject, results.subject(sheet.guild_id, sheet.corrects[0]))
    else:
        await cards.refresh(db, sheet.subject)


async def expire(service: Service, subject: Subject) -> None:
    async with service.transaction() as db:
        touched_at = await store.touched_at(db, subject.id)
        life = _life(await store.load(db, ScoreSheet, subject.guild_id, subject.id))
        if touched_at is None or touched_at + life <= service.now():
            await _drop(db, subject)
        else:
            await schedule.put(db, subject, touched_at + life)


async def forget_user(db: Connection, user_id: int) -> None:
    stand_ins: dict[int, int] = {}  # A sheet may correct a result, so both need the same stand-in.
    for sheet in await store.naming(db, ScoreSheet, user_id):
        members = [player.user_id for player in sheet.players if player.user_id and player.user_id > 0]
        if sheet.owner == user_id:
            # Another member takes over, so that their entries aren't lost. A correction is its owner's alone.
            heirs = [member for member in members if member != user_id]
            if sheet.corrects or not heirs:
                await close(db, sheet)
                continue
            sheet.owner = heirs[0]
        for player in sheet.players:
            if player.user_id == user_id:
                if sheet.guild_id not in stand_ins:
                    stand_ins[sheet.guild_id] = await results.disguise(db, sheet.guild_id, user_id)
                player.user_id, player.name, player.username = stand_ins[sheet.guild_id], FORGOTTEN_NAME, ""
        await store.update(db, sheet)
        await cards.refresh(db, sheet.subject)
    for subject in await store.owned_by(db, store.WINDOW, user_id):
        await _delete(db, subject)
    for guild_id, numbers in (await collection.ever_offered(db, user_id)).items():
        await store.unname_patterns(db, guild_id, numbers)


async def _drop(db: Connection, subject: Subject) -> None:
    sheet = await store.load(db, ScoreSheet, subject.guild_id, subject.id)
    if sheet:
        await close(db, sheet)
    else:
        await _delete(db, subject)


async def _delete(db: Connection, subject: Subject) -> None:
    await store.delete(db, subject.id)
    await schedule.put(db, subject, None)
