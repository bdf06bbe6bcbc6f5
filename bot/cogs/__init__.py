"""Slash commands: parse, call the service, reply. The client mounts each cog's commands in a group."""

from discord.ext.commands import Cog

from bot.cogs.manual import Manual
from bot.cogs.tables import Tables

# Under /sagrada.
PLAYER_COGS: list[type[Cog]] = [
    Tables,
    Manual,
]

# Under /sagrada-admin.
ADMIN_COGS: list[type[Cog]] = []
