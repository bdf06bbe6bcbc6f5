"""Each user's preferences."""

from contextlib import suppress
from typing import Any

from bot.errors import Refusal
from bot.locales import SOURCE, language_for
from bot.service import digest
from bot.service.core import Service
from bot.store import preferences
from bot.store.preferences import Preferences
from rules.language import ENGLISH, Language


async def of(service: Service, user_id: int) -> Preferences:
    async with service.reading() as db:
        return await preferences.load(db, user_id)


def language(chosen: Preferences) -> Language:
    return language_for(chosen.language or chosen.locale or SOURCE)


async def seen_with(service: Service, user_id: int, locale: str) -> Preferences:
    """Notes the locale of their Discord, which DMs follow."""
    known, locale = await of(service, user_id), "" if language_for(locale) is ENGLISH else locale
    if known.locale != locale:
        with suppress(Refusal):  # a full disk must not cost them the answer
            await change(service, user_id, locale=locale)
    return known._replace(locale=locale)


async def change(service: Service, user_id: int, **changes: Any) -> Preferences:
    async with service.transaction() as db:
        before = await preferences.load(db, user_id)
        chosen = before._replace(**changes)
        if changes.get("turn_dms"):
            chosen = chosen._replace(digest=False)
        if chosen.digest != before.digest:
            await digest.turn(db, user_id, chosen.digest, service.now())
        await preferences.save(db, user_id, chosen)
    return chosen
