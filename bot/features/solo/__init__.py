"""The solo game against the round track, with five difficulties and personal bests."""

from bot.feature import Feature
from bot.features.rankings.service.boards import OWN_STATS
from bot.features.solo import handlers, screens, service
from bot.features.solo.cog import SoloCog
from bot.features.solo.screens import SoloVerb
from bot.service.core import GAME_CLOSED
from bot.ui.hooks import NO_RIVAL_NOTE
from bot.ui.kind_screens import PrivateScreens
from bot.ui.router import routes
from rules.language import _


def build() -> Feature:
    return Feature(
        cogs=[SoloCog()],
        routes=routes(SoloVerb, handlers),
        kinds={
            service.KIND: PrivateScreens(
                screens.panel, handlers.ending, screens.SURE_TO_QUIT, screens.ways_on
            )
        },
        listeners=[
            OWN_STATS.calls(handlers.own_stats),
            NO_RIVAL_NOTE.calls(lambda: _(screens.INSTEAD)),
            GAME_CLOSED.calls(service.keep_best),
        ],
    )
