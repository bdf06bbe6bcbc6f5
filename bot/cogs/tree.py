"""The two groups of commands, and what is checked before any command runs."""

from collections.abc import Iterable
from typing import Any, ClassVar

import discord
from discord import app_commands
from discord.ext.commands import Cog

from bot.errors import Refusal
from bot.ui import permissions
from bot.ui.reply import Reply
from bot.ui.router import answer
from rules.language import N_, _

PLAYERS = "sagrada"
ADMIN = "sagrada-admin"


class CommandsCog(Cog):
    """A cog whose commands go into the group `parent`. With no parent, it declares its own group."""

    parent: ClassVar[str | None] = PLAYERS


class AdminCommandsCog(CommandsCog):
    parent = ADMIN


def mount(tree: app_commands.CommandTree[Any], cogs: Iterable[CommandsCog]) -> None:
    """Put each command into its group, as discord.py can't spread one group over several cogs."""
    groups = {
        PLAYERS: app_commands.Group(
            name=PLAYERS,
            description=N_("Play Sagrada"),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        ),
        ADMIN: app_commands.Group(
            name=ADMIN,
            description=N_("Set Sagrada up for this server"),
            guild_only=True,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            default_permissions=discord.Permissions(manage_guild=True),
        ),
    }
    for cog in cogs:
        parent = groups[cog.parent] if cog.parent else tree
        for command in cog.get_app_commands():
            parent.add_command(command)
    for group in groups.values():
        if group.commands:
            tree.add_command(group)


class Tree(app_commands.CommandTree):
    async def interaction_check(self, interaction: discord.Interaction) -> bool:
        """Refuse the moderators' commands to others. Discord hides them, but a server can change that."""
        group = interaction.command and interaction.command.qualified_name.split()[0]
        if group != ADMIN or permissions.manages_server(interaction.permissions):
            return True
        await answer(interaction, _refuse)
        return False

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """Answer a command that failed before it reached `answer`."""
        await answer(interaction, _explain, error)


async def _refuse(reply: Reply) -> None:
    reply.require_manager()


async def _explain(reply: Reply, error: app_commands.AppCommandError) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        raise error
    raise Refusal(_("I couldn't make sense of that command. Type it afresh, picking from Discord's lists."))
