"""Forgetting a user on request, and a server some time after it has removed the bot."""

from bot.feature import Feature
from bot.features.privacy import handlers, screens
from bot.features.privacy.cog import PrivacyCog
from bot.ui.additions import Spot

PRIVACY = Feature(
    cogs=[PrivacyCog],
    routes=handlers.ROUTES,
    notes={Spot.HELP_ABOUT_YOU: screens.IN_HELP},
    routines=[handlers.RETENTION],
)
