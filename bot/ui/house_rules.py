"""Holding new tables to what a server's moderators have chosen."""

import discord
from msgspec.structs import replace

from bot.errors import Refusal
from bot.service import servers
from bot.service.game import Options, Pace, Place
from bot.store.servers import Server
from bot.ui import words
from bot.ui.reply import Reply
from rules.modes import Mode


async def applied(reply: Reply, options: Options, mode: str | None, pace: str | None) -> Options:
    """The options of a table opened here: the host's mode and pace if given, else the server's."""
    server = await require_allowed(reply, reply.place)
    return replace(
        options, mode=Mode(mode or server.mode), pace=Pace(pace or server.pace), in_thread=server.in_thread
    )


def channels(server: Server) -> str:
    return words.listed([f"<#{channel_id}>" for channel_id in server.channels])


async def require_allowed(reply: Reply, place: Place) -> Server:
    server = await servers.settings_of(reply.service, place.guild_id)
    if server.channels and _lineage(reply, place.channel_id).isdisjoint(server.channels):
        raise Refusal(f"This server keeps Sagrada to {channels(server)}. Use `/sagrada new` there.")
    return server


def _lineage(reply: Reply, channel_id: int) -> set[int | None]:
    """A channel or thread, and the channel and category that it is in."""
    client, found = reply.interaction.client, {channel_id, None}
    here = channel_id == reply.place.channel_id  # an archived thread is known to its interaction alone
    channel = reply.interaction.channel if here else client.get_channel(channel_id)
    if isinstance(channel, discord.Thread):
        found.add(channel.parent_id)
        channel = client.get_channel(channel.parent_id)
    return found | {getattr(channel, "category_id", None)}
