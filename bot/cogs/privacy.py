"""Being forgotten."""

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.ui import forgetting
from bot.ui.reply import answer


class Privacy(Cog):
    @app_commands.command(description="Erase all that the bot stores about you. It asks first")
    async def forget(self, interaction: Interaction) -> None:
        await answer(interaction, forgetting.ask)
