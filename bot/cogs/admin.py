"""A server's settings, and the self-test."""

from typing import Literal

from discord import CategoryChannel, Interaction, TextChannel, VoiceChannel, app_commands
from discord.ext.commands import Cog

from bot.ui import admin, self_test
from bot.ui.reply import answer

Channel = TextChannel | VoiceChannel | CategoryChannel  # a forum is allowed through its category


class Admin(Cog):
    @app_commands.command(description="How Sagrada is set up in this server")
    async def settings(self, interaction: Interaction) -> None:
        await answer(interaction, admin.show)

    @app_commands.command(description="Choose where tables may be opened")
    @app_commands.describe(
        allow="Add a channel or a category. Once one is listed, tables open nowhere else",
        remove="Take one off the list",
        anywhere="Clear the list, so that tables open in any channel",
    )
    async def channels(
        self,
        interaction: Interaction,
        allow: Channel | None = None,
        remove: Channel | None = None,
        anywhere: bool = False,
    ) -> None:
        chosen = allow.id if allow else None, remove.id if remove else None
        await answer(interaction, admin.set_channels, *chosen, anywhere)

    @app_commands.command(description="Choose how new games are played")
    @app_commands.describe(
        mode="The mode, unless the host picks another",
        pace="The pace, unless the host picks another",
        play_in="A thread for each game, or the channel itself",
    )
    async def defaults(
        self,
        interaction: Interaction,
        mode: Literal["classic", "expansion", "wheels"] | None = None,
        pace: Literal["live", "async", "untimed"] | None = None,
        play_in: Literal["thread", "channel"] | None = None,
    ) -> None:
        await answer(interaction, admin.set_defaults, mode, pace, play_in)

    @app_commands.command(description="Choose where the daily window's podium is posted")
    @app_commands.describe(channel="Post it here each day", off="Stop posting it")
    async def daily(
        self, interaction: Interaction, channel: TextChannel | None = None, off: bool = False
    ) -> None:
        await answer(interaction, admin.set_daily, channel.id if channel else None, off)

    @app_commands.command(name="self-test", description="Try a picture, an edit, a thread and a DM from here")
    async def self_test(self, interaction: Interaction) -> None:
        await answer(interaction, self_test.run)
