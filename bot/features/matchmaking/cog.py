from discord import Interaction, Role, app_commands
from discord.ext.commands import Cog

from bot.features.matchmaking.handlers import calls, home
from bot.features.matchmaking.service import calls as call_service
from bot.ui.app import AppCog
from bot.ui.router import answer
from rules.language import N_


class MatchmakingCog(AppCog):
    @app_commands.command(description=N_("Start here: your games, a quick match, a computer and more"))
    async def play(self, interaction: Interaction) -> None:
        await answer(interaction, home.show)


class MatchmakingAdminCog(AppCog):
    @app_commands.command(description=N_("Choose a role that is pinged when a table opens"))
    @app_commands.describe(role=N_("A role that members take by choice"), off=N_("Ping nobody"))
    async def ping(self, interaction: Interaction, role: Role | None = None, off: bool = False) -> None:
        await answer(interaction, calls.set_role, role, off)

    @Cog.listener()
    async def on_guild_role_delete(self, role: Role) -> None:
        if await call_service.role_of(self.app.service, role.guild.id) == role.id:
            await call_service.set_role(self.app.service, role.guild.id, None)
