"""Stopping one's clocks in slow games, for a few days a year."""

from bot.feature import Feature
from bot.features.away import handlers, screens, service, store
from bot.ui.additions import Spot

AWAY = Feature(
    routes=handlers.ROUTES,
    notes={Spot.PREFERENCES: screens.IN_PREFERENCES},
    buttons={Spot.PREFERENCES: screens.opener},
    on_begin=service.tell_new_game,
    forget_user=store.forget_user,
)
