"""Playing alone against the round track, at five difficulties, with personal bests."""

from bot.feature import Feature
from bot.features.solo import handlers, screens, service, store
from bot.features.solo.cog import SoloCog
from bot.ui.additions import Spot
from bot.ui.app import KindScreens

SOLO = Feature(
    cogs=[SoloCog],
    routes=handlers.ROUTES,
    kinds={service.KIND: KindScreens(screens.panel, handlers.ending, screens.SURE_TO_QUIT)},
    notes={Spot.HELP_PLAY: screens.INVITATION, Spot.ALONE: screens.INSTEAD},
    buttons={Spot.HOME: screens.home_button},
    on_close=service.keep_best,
    forget_user=store.forget_user,
)
