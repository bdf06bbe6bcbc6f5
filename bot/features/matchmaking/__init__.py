"""Finding a game: the home screen, quick matches, a server's open tables, and the role that they ping."""

from bot.feature import Feature
from bot.features.matchmaking import store
from bot.features.matchmaking.cog import MatchmakingAdminCog, MatchmakingCog
from bot.features.matchmaking.handlers import home, pinging, quick_match
from bot.features.matchmaking.screens.home import back_button, help_entry
from bot.features.matchmaking.screens.quick_match import FOR_A_RATING, MatchScreens
from bot.features.matchmaking.screens.verbs import MatchVerb
from bot.features.matchmaking.service import avoiding, queue_card, queues, tables
from bot.features.rankings.screens.hooks import NO_RATINGS_NOTE
from bot.service.conduct import MEMBER_BARRED
from bot.service.core import FORGET_USER, GAME_BEGUN, GAME_CLOSED, LOBBY_OPENED, NAME_SEEN
from bot.ui.hooks import HOME_BUTTON, ROLE_DELETED, SETTING_LINE
from bot.ui.router import routes
from bot.ui.screens.manual import HELP_ENTRY
from rules.language import _


def build() -> Feature:
    return Feature(
        cogs=[MatchmakingCog(), MatchmakingAdminCog()],
        routes=routes(MatchVerb, home, quick_match),
        kinds={queues.KIND: MatchScreens()},
        deliveries={queue_card.QUEUE: quick_match.QueueDelivery, tables.PING: pinging.PingDelivery},
        timers={queue_card.QUEUE: queues.serve},
        listeners=[
            HELP_ENTRY.calls(help_entry),
            NO_RATINGS_NOTE.calls(lambda: _(FOR_A_RATING)),
            HOME_BUTTON.calls(back_button),
            SETTING_LINE.calls(pinging.describe_setting),
            ROLE_DELETED.calls(tables.role_deleted),
            LOBBY_OPENED.calls(tables.ping_role),
            NAME_SEEN.calls(queues.rename),
            GAME_BEGUN.calls(queues.game_begun),
            GAME_CLOSED.calls(queues.game_closed),
            MEMBER_BARRED.calls(queues.member_barred),
            FORGET_USER.calls(queues.forget_user),
            FORGET_USER.calls(avoiding.forget_user),
            FORGET_USER.calls(store.disguise_walkouts),
        ],
    )
