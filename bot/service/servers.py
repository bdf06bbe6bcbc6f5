"""What a server's moderators have chosen for new tables."""

from bot.service.core import Service
from bot.store import servers
from bot.store.servers import Server


async def settings_of(service: Service, guild_id: int | None) -> Server:
    async with service.reading() as db:
        return await servers.load(db, guild_id)
