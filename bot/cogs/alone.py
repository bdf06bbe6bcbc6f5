"""Playing alone."""

from discord import Interaction, app_commands
from discord.app_commands import Choice
from discord.ext.commands import Cog

from bot.service.solo import DEFAULT, Difficulty
from bot.ui import daily, solo, tutorial
from bot.ui.reply import answer
from bot.ui.screens.solo import named


class Alone(Cog):
    @app_commands.command(description="Play on your own, against the dice that you leave")
    @app_commands.describe(difficulty=f"Fewer tools make it harder. The default is {DEFAULT.title}")
    @app_commands.choices(
        difficulty=[Choice(name=named(each), value=each.name.lower()) for each in Difficulty]
    )
    async def solo(self, interaction: Interaction, difficulty: str = DEFAULT.name) -> None:
        await answer(interaction, solo.start, Difficulty[difficulty.upper()])

    @app_commands.command(description="Today's solo deal, the same for everyone. You have one attempt")
    async def daily(self, interaction: Interaction) -> None:
        await answer(interaction, daily.play)

    @app_commands.command(description="Learn Sagrada by playing, in three minutes")
    async def tutorial(self, interaction: Interaction) -> None:
        await answer(interaction, tutorial.begin)
