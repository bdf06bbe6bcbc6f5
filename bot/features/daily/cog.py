from discord import Interaction, TextChannel, abc, app_commands
from discord.ext.commands import Cog

from bot.features.daily import handlers
from bot.features.daily.service import podiums
from bot.ui.app import AppCog
from bot.ui.router import answer
from rules.language import N_


class DailyCog(AppCog):
    @app_commands.command(description=N_("Today's solo deal, the same for everyone. You have one attempt"))
    async def daily(self, interaction: Interaction) -> None:
        await answer(interaction, handlers.play)


class DailyAdminCog(AppCog):
    @app_commands.command(description=N_("Choose where the daily window's podium is posted"))
    @app_commands.describe(channel=N_("Post it here each day"), off=N_("Stop posting it"))
    async def daily(
        self, interaction: Interaction, channel: TextChannel | None = None, off: bool = False
    ) -> None:
        await answer(interaction, handlers.set_channel, channel.id if channel else None, off)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: abc.GuildChannel) -> None:
        await podiums.channel_deleted(self.app.service, channel.guild.id, channel.id)
