"""Finding a game: the home screen, quick matches, a server's open tables, and the role that they ping."""

from bot.feature import Feature
from bot.features.matchmaking import store
from bot.features.matchmaking.cog import MatchmakingAdminCog, MatchmakingCog
from bot.features.matchmaking.handlers import calls, home, quick_match
from bot.features.matchmaking.screens import home as home_screens
from bot.features.matchmaking.screens import quick_match as match_screens
from bot.features.matchmaking.service import calls as call_service
from bot.features.matchmaking.service import queues
from bot.ui.additions import Spot

MATCHMAKING = Feature(
    cogs=[MatchmakingCog],
    admin_cogs=[MatchmakingAdminCog],
    routes={**home.ROUTES, **quick_match.ROUTES},
    kinds={queues.KIND: None},
    notes={
        Spot.HELP_START: home_screens.IN_HELP,
        Spot.NO_RATINGS: home_screens.FOR_A_RATING,
        Spot.SERVER_SETTINGS: calls.HOW_TO_CHANGE,
    },
    buttons={
        Spot.HELP: home_screens.opener,
        Spot.PREFERENCES: home_screens.back_button,
        Spot.VOID: match_screens.again_button,
    },
    server_setting=calls.describe_setting,
    deliveries={queues.QUEUE: quick_match.QueueDelivery, call_service.CALL: calls.CallDelivery},
    timers={queues.QUEUE: queues.serve},
    on_lobby=call_service.call_players,
    on_rename=queues.rename,
    forget_user=queues.forget_user,
    forget_server=store.forget_server,
)
