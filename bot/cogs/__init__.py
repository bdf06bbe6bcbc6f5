"""Slash commands: parse, call the service, reply. The client mounts each cog's commands in a group."""

from discord.ext.commands import Cog

from bot.cogs.admin import Admin
from bot.cogs.alone import Alone
from bot.cogs.manual import Manual
from bot.cogs.privacy import Privacy
from bot.cogs.results import Results, ResultsAdmin
from bot.cogs.tables import Tables

# Under /sagrada.
PLAYER_COGS: list[type[Cog]] = [
    Tables,
    Alone,
    Manual,
    Privacy,
    Results,
]

# Under /sagrada-admin.
ADMIN_COGS: list[type[Cog]] = [
    Admin,
    ResultsAdmin,
]
