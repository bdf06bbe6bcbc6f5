from discord import Attachment, Interaction, app_commands

from bot.features.imports import handlers
from bot.ui.app import AppCog
from bot.ui.router import answer
from rules.language import N_


class ImportsAdminCog(AppCog):
    @app_commands.command(name="import", description=N_("Bring old plays in from a file, or undo an import"))
    @app_commands.describe(file=N_("A BG Stats export, this bot's export, or a spreadsheet as CSV or xlsx"))
    async def import_plays(self, interaction: Interaction, file: Attachment | None = None) -> None:
        await answer(interaction, handlers.begin, file)
