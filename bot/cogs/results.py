"""Scoring and recording games from a real table, and a server's rankings."""

from collections.abc import Callable, Coroutine
from typing import Any

from discord import Interaction, Member, app_commands
from discord.app_commands import Choice, Range
from discord.ext.commands import Cog

from bot.ui import recording, results, scoring
from bot.ui.reply import answer, answer_aloud
from rules import naming

PUBLIC_OPTIONS = ("public1", "public2", "public3")
PLAYER_OPTIONS = {f"player{number}": "A member who played" for number in range(1, 7)}


def _names_in(
    catalog: naming.Catalog[Any],
) -> Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]:
    async def names(interaction: Interaction, typed: str) -> list[Choice[str]]:
        taken = {getattr(interaction.namespace, option) for option in PUBLIC_OPTIONS} - {typed}
        return [Choice(name=name, value=name) for name in catalog.matching(typed) if name not in taken][:25]

    return names


class Results(Cog):
    @app_commands.command(description="Score a window from a real table, and find its mistakes")
    @app_commands.describe(
        **dict.fromkeys(PUBLIC_OPTIONS, "One of the three public objectives"),
        private="Your private objective",
        tokens="Favor tokens left",
        pattern="Your pattern, to point out dice that are off it",
    )
    @app_commands.autocomplete(
        **dict.fromkeys(PUBLIC_OPTIONS, _names_in(naming.PUBLIC)),
        private=_names_in(naming.PRIVATE),
        pattern=_names_in(naming.PATTERN),
    )
    async def score(
        self,
        interaction: Interaction,
        public1: str,
        public2: str,
        public3: str,
        private: str,
        tokens: Range[int, 0, 6],
        pattern: str | None = None,
    ) -> None:
        await answer(interaction, scoring.begin, (public1, public2, public3), private, tokens, pattern)

    @app_commands.command(description="Record a game played at a real table")
    @app_commands.describe(**PLAYER_OPTIONS, guests="Players who aren't members, with commas between")
    async def record(
        self,
        interaction: Interaction,
        player1: Member | None = None,
        player2: Member | None = None,
        player3: Member | None = None,
        player4: Member | None = None,
        player5: Member | None = None,
        player6: Member | None = None,
        guests: Range[str, 1, 200] | None = None,
    ) -> None:
        members = [one for one in (player1, player2, player3, player4, player5, player6) if one]
        await answer_aloud(interaction, recording.record, members, guests or "")

    @app_commands.command(description="This server's ratings")
    async def leaderboard(self, interaction: Interaction) -> None:
        await answer_aloud(interaction, results.leaderboard)

    @app_commands.command(description="A member's rating, scores, rivals and best window")
    @app_commands.describe(member="Whose, if not yours")
    async def stats(self, interaction: Interaction, member: Member | None = None) -> None:
        await answer_aloud(interaction, results.stats, (member or interaction.user).id)

    @app_commands.command(description="This server's finished games, with their score cards and replays")
    @app_commands.describe(member="Only the games of this member")
    async def history(self, interaction: Interaction, member: Member | None = None) -> None:
        await answer(interaction, results.history, member.id if member else None)


class ResultsAdmin(Cog):
    @app_commands.command(description="Download this server's results as CSV")
    async def export(self, interaction: Interaction) -> None:
        await answer(interaction, results.send_export)
