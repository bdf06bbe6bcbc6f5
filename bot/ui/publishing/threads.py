"""Opening a game's thread. Discord allows a channel 50 in five minutes, so the wait for one is bounded."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Final

import discord

from bot.store.messages import PostedMessage
from bot.ui.contact import at_most
from bot.ui.publishing.sender import MessageSender

THREAD_SECONDS = 5
WEEK_IN_MINUTES: Final = 10080


class NoRoom(Exception):
    """No thread can be opened, as the server or the channel is gone."""


async def open_public(sender: MessageSender, guild_id: int, message: PostedMessage, name: str) -> int:
    """Return the id of a thread on that message. It takes the message's id, so asking twice makes one."""
    guild = await _guild(sender, guild_id)
    await sender.wait_for_turn()
    try:
        async with at_most(THREAD_SECONDS):
            await sender.partial(message, guild_id).create_thread(
                name=name, auto_archive_duration=WEEK_IN_MINUTES
            )
    except TimeoutError:
        # discord.py holds back the answer to a bucket's last request until the bucket is full again.
        if guild.get_thread(message.message_id) is None:
            raise
    return message.message_id


async def open_private(
    sender: MessageSender, guild_id: int, channel_id: int, name: str, users: Sequence[int]
) -> int:
    """Return the id of a private thread with these users in it. One of that name is used again.

    Without Manage Threads, Discord may let the bot add people only while the thread is invitable. So that
    is switched off afterwards.
    """
    guild = await _guild(sender, guild_id)
    channel = guild.get_channel(channel_id)
    if not isinstance(channel, discord.TextChannel):
        raise NoRoom
    ours = (each for each in channel.threads if each.is_private() and each.owner_id == guild.me.id)
    thread = next((each for each in ours if each.name == name and not each.locked), None)
    if thread is None:
        await sender.wait_for_turn()
        async with at_most(THREAD_SECONDS):
            thread = await channel.create_thread(name=name, auto_archive_duration=WEEK_IN_MINUTES)
    else:
        await _set_invitable(sender, thread, True)
    await _add(sender, thread, users)
    await _set_invitable(sender, thread, False)
    return thread.id


async def _set_invitable(sender: MessageSender, thread: discord.Thread, invitable: bool) -> None:
    """Say whether players may invite others. If Discord forbids that, the thread is still private."""
    await sender.wait_for_turn()
    with suppress(discord.Forbidden):
        await thread.edit(invitable=invitable)


async def _add(sender: MessageSender, thread: discord.Thread, users: Sequence[int]) -> None:
    """Add those of the users who have access. Raise Discord's refusal only if none of them has."""
    refusal = None
    anyone_is_in = False
    for user_id in users:
        await sender.wait_for_turn()
        try:
            await thread.add_user(discord.Object(user_id))
            anyone_is_in = True
        except discord.NotFound:
            pass  # They have left the server.
        except discord.Forbidden as error:
            refusal = error
    if refusal and not anyone_is_in:
        raise refusal


async def _guild(sender: MessageSender, guild_id: int) -> discord.Guild:
    """Return the server once discord.py knows it, which just after a start it doesn't."""
    await sender.client.wait_until_ready()
    guild = sender.client.get_guild(guild_id)
    if guild is None:
        raise NoRoom
    return guild
