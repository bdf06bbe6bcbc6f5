"""Bringing old plays in from a file. They become results, and this feature stores nothing of its own."""

from bot.feature import Feature
from bot.features.imports import handlers, screens
from bot.features.imports.cog import ImportsAdminCog
from bot.features.imports.service import pending
from bot.ui.additions import Spot

IMPORTS = Feature(
    admin_cogs=[ImportsAdminCog],
    routes=handlers.ROUTES,
    notes={Spot.NO_RESULTS: screens.OLD_PLAYS},
    forget_user=pending.forget_user,
)
