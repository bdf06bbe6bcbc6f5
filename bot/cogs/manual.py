"""Help, rules and preferences."""

from discord import Interaction, app_commands
from discord.app_commands import Choice
from discord.ext.commands import Cog

from bot.ui import preferences, reference
from bot.ui.reply import answer


async def titles(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return [Choice(name=title, value=title) for title in reference.matches(typed)[:25]]


class Manual(Cog):
    @app_commands.command(description="What this bot does, and where to begin")
    async def help(self, interaction: Interaction) -> None:
        await answer(interaction, reference.show_help)

    @app_commands.command(description="Look up a rule, an objective, a tool or a pattern")
    @app_commands.describe(topic="A topic, or the name of any card")
    @app_commands.autocomplete(topic=titles)
    async def rules(self, interaction: Interaction, topic: str | None = None) -> None:
        await answer(interaction, reference.rules, topic)

    @app_commands.command(description="Quick mode, text-only panels and turn DMs")
    async def preferences(self, interaction: Interaction) -> None:
        await answer(interaction, preferences.show)
