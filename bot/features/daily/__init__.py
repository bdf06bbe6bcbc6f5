"""The daily window: one solo deal for everyone each UTC day, one attempt at it, and a podium after."""

from bot.feature import Feature
from bot.features.daily import handlers, screens, service, store
from bot.features.daily.cog import DailyAdminCog, DailyCog
from bot.features.daily.service import attempts, podiums
from bot.ui.additions import Spot
from bot.ui.app import KindScreens, Routine

DAILY = Feature(
    cogs=[DailyCog],
    admin_cogs=[DailyAdminCog],
    routes=handlers.ROUTES,
    kinds={attempts.KIND: KindScreens(screens.panel, handlers.ending, screens.SURE_TO_QUIT)},
    notes={Spot.HELP_PLAY: screens.INVITATION, Spot.SERVER_SETTINGS: screens.HOW_TO_CHANGE},
    buttons={Spot.HOME: screens.home_button},
    server_setting=handlers.describe_setting,
    deliveries={podiums.PODIUM: handlers.PodiumDelivery},
    routines=[
        Routine("Queueing podiums", 5, lambda app: podiums.queue(app.service)),
        Routine("Tidying old dailies", 60, lambda app: service.tidy(app.service)),
    ],
    on_close=service.keep_attempt,
    on_rename=store.rename,
    forget_user=service.forget_user,
    forget_server=store.forget_server,
)
