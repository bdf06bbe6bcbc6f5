"""The campaign: levels on set deals, each of which lights a window of the player's cathedral."""

from bot.feature import Feature
from bot.features.campaign import handlers, store
from bot.features.campaign.cog import CampaignCog
from bot.features.campaign.screens import cathedral, level
from bot.features.campaign.service import attempts
from bot.ui.additions import Spot
from bot.ui.app import KindScreens

CAMPAIGN = Feature(
    cogs=[CampaignCog],
    routes=handlers.ROUTES,
    kinds={
        attempts.KIND: KindScreens(level.panel, handlers.ending, level.SURE_TO_QUIT, level.after_quitting)
    },
    coaching={attempts.KIND.key: attempts.COACHING},
    notes={Spot.HELP_PLAY: cathedral.INVITATION},
    buttons={Spot.HOME: cathedral.button, Spot.TUTORIAL_END: cathedral.button},
    own_stats=handlers.own_stats,
    on_close=attempts.keep_result,
    forget_user=store.forget_user,
)
