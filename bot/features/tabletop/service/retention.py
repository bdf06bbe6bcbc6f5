"""How long score sheets and typed windows are kept, and what becomes of their cards when they go."""

import msgspec
from msgspec import Struct

from bot.features.rankings.service import results
from bot.features.tabletop import store
from bot.features.tabletop.service.sheet import SHEET, ScoreSheet
from bot.features.tabletop.store import Content, StoredDraft
from bot.service import cards
from bot.service.clocks import DAY
from bot.service.core import Service
from bot.service.table import FORGOTTEN_NAME
from bot.store import schedule
from bot.store.database import Connection
from bot.store.subjects import Subject

KEPT_DAYS = 7
KEPT_PER_USER = 25


async def keep(
    db: Connection, content: Content, guild_id: int | None, owner: int, now: float, record: Struct
) -> int:
    row_id = await store.insert(db, content, guild_id, owner, now, encode(record))
    await schedule.put(db, Subject(SHEET, row_id, guild_id), now + KEPT_DAYS * DAY)
    for row in await store.owned_by(db, content, owner, skip=KEPT_PER_USER):
        await _drop(db, row)
    return row_id


def encode(record: Struct) -> str:
    return msgspec.json.encode(record).decode()


async def close(db: Connection, sheet: ScoreSheet, result_id: int | None = None) -> Subject:
    """Its cards pass to the result that it became or was to correct. Returns whose they now are."""
    await _delete(db, sheet.subject)
    if result_id := result_id or (sheet.corrects[0] if sheet.corrects else None):
        await cards.hand_over(db, sheet.subject, result := results.subject(sheet.guild_id, result_id))
        return result
    await cards.refresh(db, sheet.subject)
    return sheet.subject


async def expire(service: Service, subject: Subject) -> None:
    async with service.transaction() as db:
        row = await store.load(db, subject.guild_id, subject.id)
        if row and row.touched_at + KEPT_DAYS * DAY <= service.now():
            await _drop(db, row)
        else:
            await schedule.put(db, subject, row.touched_at + KEPT_DAYS * DAY if row else None)


async def forget_user(db: Connection, user_id: int) -> None:
    for content in Content:
        for row in await store.owned_by(db, content, user_id):
            if content is Content.WINDOW or not await _pass_on(db, ScoreSheet.of(row)):
                await _drop(db, row)
    stand_ins: dict[int, int] = {}  # the same as in each server's results, which a sheet may correct
    for sheet in map(ScoreSheet.of, await store.sheets_naming(db, user_id)):
        if sheet.guild_id not in stand_ins:
            stand_ins[sheet.guild_id] = await results.disguise(db, sheet.guild_id, user_id)
        for player in sheet.players:
            if player.user_id == user_id:
                player.user_id, player.name, player.username = stand_ins[sheet.guild_id], FORGOTTEN_NAME, ""
        await store.update(db, sheet.id, encode(sheet))
        await cards.refresh(db, sheet.subject)


async def _pass_on(db: Connection, sheet: ScoreSheet) -> bool:
    """To another member on it, so that their entries aren't lost. A correction is its owner's alone."""
    heirs = [each.user_id for each in sheet.players if each.user_id and 0 < each.user_id != sheet.owner]
    if sheet.corrects or not heirs:
        return False
    sheet.owner = heirs[0]
    await store.set_owner(db, sheet.id, sheet.owner)
    await store.update(db, sheet.id, encode(sheet))
    await cards.refresh(db, sheet.subject)
    return True


async def _drop(db: Connection, row: StoredDraft) -> None:
    if row.content == Content.SCORE_SHEET:
        await close(db, ScoreSheet.of(row))
    else:
        await _delete(db, Subject(SHEET, row.id, row.guild_id))


async def _delete(db: Connection, subject: Subject) -> None:
    await store.delete(db, subject.id)
    await schedule.put(db, subject, None)
