"""Each user's preferences."""

from contextlib import suppress
from typing import Any

from bot.errors import Refusal
from bot.service import digest
from bot.service.core import Service
from bot.store import games, preferences
from bot.store.preferences import Preferences


async def of(service: Service, user_id: int) -> Preferences:
    return await service.query(preferences.load, user_id)


async def change(service: Service, user_id: int, **changes: Any) -> Preferences:
    async with service.transaction() as db:
        before = await preferences.load(db, user_id)
        chosen = before._replace(**changes)
        if changes.get("turn_dms"):
            chosen = chosen._replace(digest=False)
        if before.quick or chosen.quick:
            chosen = chosen._replace(quick_offered=True)
        if chosen.digest != before.digest:
            await digest.turn(db, user_id, chosen.digest, service.now())
        await preferences.save(db, user_id, chosen)
    return chosen


async def take_quick_offer(service: Service, user_id: int, chosen: Preferences) -> bool:
    """Tell whether to offer quick mode now. That is so once, when the user has finished a game."""
    if chosen.quick or chosen.quick_offered:
        return False
    with suppress(Refusal):  # Trouble with the database must not cost them the answer to their tap.
        if await service.query(games.has_finished_one, user_id):
            await change(service, user_id, quick_offered=True)
            return True
    return False
