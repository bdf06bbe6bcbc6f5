"""Eight lessons on set positions, which lead to a first game. Nothing is stored."""

from bot.feature import Feature
from bot.features.tutorial import handlers, screens
from bot.features.tutorial.cog import TutorialCog
from bot.ui.additions import Spot

TUTORIAL = Feature(
    cogs=[TutorialCog],
    routes=handlers.ROUTES,
    notes={Spot.HELP: screens.IN_HELP, Spot.LOBBY: screens.IN_LOBBY},
    buttons={Spot.HELP: screens.help_button, Spot.LOBBY: screens.lobby_button},
)
