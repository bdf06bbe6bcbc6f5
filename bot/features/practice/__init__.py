"""A private game against one computer. It needs no channel, so it works in a DM and by a user's install."""

from bot.feature import Feature
from bot.features.practice import handlers, screens, service, store
from bot.ui.additions import Spot
from bot.ui.app import KindScreens

PRACTICE = Feature(
    routes=handlers.ROUTES,
    kinds={service.KIND: KindScreens(screens.panel, handlers.ending, screens.SURE_TO_QUIT)},
    notes={Spot.HOME: screens.ON_HOME},
    own_buttons=handlers.home_buttons,
    on_begin=service.keep_level,
    forget_user=store.forget_user,
)
