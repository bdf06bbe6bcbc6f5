"""What a server's moderators have chosen."""

from collections.abc import Callable

from bot.locales import SOURCE, language_for
from bot.service.core import Service
from bot.store import servers
from bot.store.servers import Server
from rules.language import ENGLISH, Language


async def settings_of(service: Service, guild_id: int | None) -> Server:
    return await service.query(servers.load, guild_id)


async def language_in(service: Service, guild_id: int | None) -> Language:
    """Return the language of the messages that a whole server reads."""
    if guild_id is None:
        return ENGLISH
    return language_for(await service.query(servers.language, guild_id) or SOURCE)


async def change(service: Service, guild_id: int, changed: Callable[[Server], Server]) -> None:
    async with service.transaction() as db:
        before = await servers.load(db, guild_id)
        after = changed(before)
        if after != before:
            await servers.save(db, guild_id, after)
