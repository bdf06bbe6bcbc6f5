"""Eight lessons on set positions, which lead to a first game. Nothing is stored."""

from bot.feature import Feature
from bot.features.tutorial import handlers
from bot.features.tutorial.cog import TutorialCog
from bot.features.tutorial.screens import panel
from bot.ui.additions import Spot

TUTORIAL = Feature(
    cogs=[TutorialCog],
    routes=handlers.ROUTES,
    notes={Spot.HELP: panel.IN_HELP, Spot.LOBBY: panel.IN_LOBBY},
    buttons={Spot.HELP: panel.help_button, Spot.LOBBY: panel.lobby_button, Spot.HOME: panel.lobby_button},
)
