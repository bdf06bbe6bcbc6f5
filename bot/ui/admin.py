"""The settings of `/sagrada-admin`. Each command answers with how they all stand."""

from collections.abc import Callable

import discord

from bot.errors import Refusal
from bot.service import servers
from bot.store.servers import Server
from bot.ui import house_rules, permissions, words
from bot.ui.reply import Reply, answer
from bot.ui.screen import lines

GROUP = "sagrada-admin"


async def admits(interaction: discord.Interaction) -> bool:
    """Asked before every command. Discord hides the group from others, but a server can change that."""
    granted = interaction.permissions  # none in a DM
    asked = interaction.command and interaction.command.qualified_name.split()[0]
    if granted.manage_guild or granted.administrator or asked != GROUP:
        return True
    await answer(interaction, Reply.whisper, "That needs **Manage Server**. Ask someone who has it.")
    return False


async def show(reply: Reply) -> None:
    server = await servers.settings_of(reply.service, reply.place.guild_id)
    await reply.whisper(_described(reply, server))


async def set_defaults(reply: Reply, mode: str | None, pace: str | None, play_in: str | None) -> None:
    await _change(
        reply,
        lambda server: server._replace(
            mode=mode or server.mode,
            pace=pace or server.pace,
            in_thread=play_in == "thread" if play_in else server.in_thread,
        ),
    )


async def set_channels(reply: Reply, allow: int | None, remove: int | None, anywhere: bool) -> None:
    def changed(server: Server) -> Server:
        if anywhere and allow:
            raise Refusal("Give `anywhere` or `allow`, not both.")
        if remove and remove not in server.channels:
            raise Refusal(f"<#{remove}> isn't on the list. To keep tables out of it, `allow` other channels.")
        if anywhere:
            return server._replace(channels=())
        server = servers.without(server, remove) if remove else server
        return servers.allowing(server, allow) if allow else server

    await _change(reply, changed)


async def set_daily(reply: Reply, channel_id: int | None, off: bool) -> None:
    def changed(server: Server) -> Server:
        if off and channel_id:
            raise Refusal("Give `channel` or `off`, not both.")
        return server._replace(daily_channel_id=None if off else channel_id or server.daily_channel_id)

    await _change(reply, changed)


def warnings(reply: Reply, server: Server) -> list[str]:
    """The permissions that are missing in the channels that the settings name."""
    guild, found = reply.interaction.guild, []
    for channel_id in dict.fromkeys(filter(None, [server.daily_channel_id, *server.channels])):
        if not guild or not guild.me or not (channel := guild.get_channel(channel_id)):
            continue
        threads = server.in_thread and channel_id in server.channels
        granted = channel.permissions_for(guild.me)
        needed = permissions.NEEDED if threads else permissions.TO_PLAY
        if names := [f"**{name}**" for flag, name in needed.items() if not getattr(granted, flag)]:
            found.append(f"⚠️ In <#{channel_id}> I lack {words.listed(names)}.")
    return found[:5]  # more would not fit the message


async def _change(reply: Reply, changed: Callable[[Server], Server]) -> None:
    assert reply.place.guild_id
    server = await servers.change(reply.service, reply.place.guild_id, changed)
    await reply.whisper(_described(reply, server))


def _described(reply: Reply, server: Server) -> str:
    daily = f"posted in <#{server.daily_channel_id}>" if server.daily_channel_id else "not posted"
    return lines(
        "**Sagrada in this server**",
        f"**Tables open in:** {house_rules.channels(server) or 'any channel'}",
        f"**Games are played in:** {'a thread each' if server.in_thread else 'the channel itself'}",
        f"**Default mode and pace:** {server.mode}, {server.pace}",
        f"**Daily podium:** {daily}",
        *warnings(reply, server),
        "-# Change these with `/sagrada-admin channels`, `defaults` and `daily`. Open games are unaffected.",
    )
