"""A private game against one computer. It needs no channel, so it works in a DM and by a user's install."""

from bot.feature import Feature
from bot.features.practice import handlers, screens, service
from bot.features.practice.screens import PracticeVerb
from bot.features.rankings.service.boards import OWN_STATS
from bot.service.core import GAME_BEGUN
from bot.ui.kind_screens import PrivateScreens
from bot.ui.router import routes


def build() -> Feature:
    return Feature(
        routes=routes(PracticeVerb, handlers),
        kinds={
            service.KIND: PrivateScreens(
                screens.panel, handlers.ending, screens.SURE_TO_QUIT, screens.ways_on
            )
        },
        listeners=[OWN_STATS.calls(handlers.own_stats), GAME_BEGUN.calls(service.keep_level)],
    )
