"""Undoing an import, which deletes the plays that it added and takes back its corrections."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from bot.features.imports import store
from bot.features.imports.model import digest
from bot.features.imports.store import Correction
from bot.features.rankings.model import GameResult
from bot.features.rankings.service import amendments, batches, results
from bot.service.core import Service
from bot.service.table import Actor
from bot.store.database import Connection, StorageTrouble


class Import(NamedTuple):
    """What still stands of an import. Its id is its time in milliseconds."""

    id: int
    plays: int = 0
    corrections: int = 0


@dataclass
class Undone:
    deleted: int = 0
    restored: list[int] = field(default_factory=list)  # These are the numbers that players see.
    changed_since: list[int] = field(default_factory=list)  # These results are left as they are.
    cut_short: bool = False


async def imports_of(service: Service, guild_id: int) -> list[Import]:
    """Return the server's imports, newest first."""
    added = dict(await batches.imports_of(service, guild_id))
    corrected = await service.query(store.count_corrections, guild_id)
    ids = sorted(added.keys() | corrected.keys(), reverse=True)
    return [Import(each, added.get(each, 0), corrected.get(each, 0)) for each in ids]


async def find(service: Service, guild_id: int, import_id: int) -> Import:
    return next(
        (each for each in await imports_of(service, guild_id) if each.id == import_id), Import(import_id)
    )


async def keep_former(db: Connection, import_id: int, old: GameResult) -> None:
    """Keep the version of a result that an import has just corrected."""
    new = await results.read(db, old.guild_id, old.id)
    correction = Correction(old.id, replace(old, recorder=None), _digest(new))
    await store.add_correction(db, old.guild_id, import_id, correction)


async def undo(service: Service, actor: Actor, channel_id: int, import_id: int) -> Undone:
    """Undo an import. If the disk cuts that short, asking again finishes it."""
    before, undone = await find(service, actor.guild_id, import_id), Undone()
    with suppress(StorageTrouble):
        for _each in range(before.corrections):
            await _take_back_one(service, actor, channel_id, import_id, undone)
            await asyncio.sleep(batches.REST_SECONDS / 4)
        await batches.undo_import(service, actor, channel_id, import_id)
    left = await find(service, actor.guild_id, import_id)
    undone.deleted, undone.cut_short = before.plays - left.plays, bool(left.plays or left.corrections)
    return undone


async def _take_back_one(
    service: Service, actor: Actor, channel_id: int, import_id: int, undone: Undone
) -> None:
    """Take back a correction, unless its result has changed since."""
    async with service.transaction() as db:
        correction = await store.take_correction(db, actor.guild_id, import_id)
        if correction is None:
            return
        now, former = await results.read(db, actor.guild_id, correction.result_id), correction.former
        listed = undone.changed_since
        confirmed_since = former and now.rated and not (former.rated or former.rated_once_linked)
        if former and now.counts and not confirmed_since and _digest(now) == correction.corrected:
            await amendments.take_back(service, db, actor, channel_id, now, former)
            listed = undone.restored
    listed.append(now.number)


def _digest(result: GameResult) -> str:
    """Return a digest of all that a correction can change. A member's name may change without one."""
    finishers = [replace(one, name="", username="") if one.user_id else one for one in result.finishers]
    return digest(result.played_at, result.seated, finishers)
