"""What a server's moderators have chosen."""

from collections.abc import Callable

from bot.errors import Refusal
from bot.service.core import Service
from bot.store import servers
from bot.store.servers import Server

MOST_CHANNELS = 25  # they are listed in one message


async def settings_of(service: Service, guild_id: int | None) -> Server:
    async with service.reading() as db:
        return await servers.load(db, guild_id)


async def change(service: Service, guild_id: int, changed: Callable[[Server], Server]) -> Server:
    async with service.transaction() as db:
        before = await servers.load(db, guild_id)
        if (after := changed(before)) != before:
            await servers.save(db, guild_id, after)
    return after


def allowing(server: Server, channel_id: int) -> Server:
    channels = tuple(dict.fromkeys([*server.channels, channel_id]))
    if len(channels) > MOST_CHANNELS:
        raise Refusal(f"The list holds {MOST_CHANNELS} at most. Allow a category instead of its channels.")
    return server._replace(channels=channels)


def without(server: Server, channel_id: int) -> Server:
    return server._replace(channels=tuple(each for each in server.channels if each != channel_id))


async def channel_deleted(service: Service, guild_id: int, channel_id: int) -> None:
    def changed(server: Server) -> Server:
        daily = None if server.daily_channel_id == channel_id else server.daily_channel_id
        return without(server, channel_id)._replace(daily_channel_id=daily)

    await change(service, guild_id, changed)
