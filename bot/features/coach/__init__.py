"""Hint, during a turn, and Review, after the game. The thinking is `bot.computer.coach`'s."""

from bot.feature import Feature
from bot.features.coach import handlers, screens
from bot.ui.additions import Spot

COACH = Feature(
    routes=handlers.ROUTES,
    buttons={Spot.CHOICE: screens.hint_button, Spot.FINISHED: screens.review_button},
)
