"""Hints in a game, and its review, puzzles and habits after it. The thinking is `bot.computer.coach`'s."""

from bot.feature import Feature
from bot.features.coach import handlers, store
from bot.features.coach.screens import habits, hints, review
from bot.ui.additions import Spot

COACH = Feature(
    routes=handlers.ROUTES,
    buttons={Spot.CHOICE: hints.button, Spot.FINISHED: review.button, Spot.STATS: habits.button},
    own_stats=handlers.own_stats,
    forget_user=store.forget_user,
)
