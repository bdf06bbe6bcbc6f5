from discord import Guild, Interaction, app_commands
from discord.ext.commands import Cog

from bot.features.privacy import handlers
from bot.ui.app import AppCog
from bot.ui.router import answer
from rules.language import N_


class PrivacyCog(AppCog):
    @app_commands.command(description=N_("Erase all that the bot stores about you. It asks first"))
    async def forget(self, interaction: Interaction) -> None:
        await answer(interaction, handlers.ask)

    @Cog.listener("on_guild_join")
    @Cog.listener("on_guild_available")
    @Cog.listener("on_guild_remove")
    async def servers_changed(self, guild: Guild) -> None:
        self.app.background.routines[handlers.RETENTION.name].make_due()
