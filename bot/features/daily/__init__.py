"""The daily window: one solo deal for everyone each UTC day, one attempt at it, and a podium after."""

from bot.feature import Feature
from bot.features.daily import handlers, screens, service, store
from bot.features.daily.cog import DailyAdminCog, DailyCog
from bot.features.daily.screens import DailyVerb
from bot.features.rankings.service.boards import OWN_STATS
from bot.service.core import FORGET_USER, GAME_CLOSED, NAME_SEEN
from bot.ui.app import Routine
from bot.ui.hooks import CHANNEL_DELETED, SETTING_LINE
from bot.ui.kind_screens import PrivateScreens
from bot.ui.router import routes


def build() -> Feature:
    return Feature(
        cogs=[DailyCog(), DailyAdminCog()],
        routes=routes(DailyVerb, handlers),
        kinds={
            service.KIND: PrivateScreens(
                screens.panel, handlers.ending, screens.SURE_TO_QUIT, screens.ways_on
            )
        },
        deliveries={service.PODIUM: handlers.PodiumDelivery},
        routines=[
            Routine("Queueing podiums", 5, lambda app: service.queue_podiums(app.service)),
            Routine("Tidying old dailies", 60, lambda app: service.tidy(app.service)),
        ],
        listeners=[
            OWN_STATS.calls(handlers.own_stats),
            SETTING_LINE.calls(handlers.describe_setting),
            CHANNEL_DELETED.calls(service.channel_deleted),
            GAME_CLOSED.calls(service.keep_attempt),
            NAME_SEEN.calls(store.rename),
            FORGET_USER.calls(service.forget_user),
        ],
    )
