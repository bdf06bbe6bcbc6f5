"""Game nights and leagues that run themselves."""

from bot.feature import Feature
from bot.features.box.service.collection import PATTERN_REMOVED
from bot.features.events import store
from bot.features.events.cog import EventsAdminCog, EventsCog
from bot.features.events.handlers import creating, delivery, editing, managing, members
from bot.features.events.screens import lists
from bot.features.events.screens.table import EventTableScreens
from bot.features.events.screens.verbs import EventVerb
from bot.features.events.service import listeners, real_tables, rounds, tables
from bot.features.events.service.event import EVENT
from bot.features.events.service.kind import KIND
from bot.features.rankings.screens.hooks import LEADERBOARD_BUTTON
from bot.features.rankings.service.amendments import ORGANIZES
from bot.features.rankings.service.boards import TITLES
from bot.features.rankings.service.results import RESULT_CHANGED
from bot.features.tabletop.service.score_sheets import SAVES_NEEDED
from bot.service.conduct import MEMBER_BARRED
from bot.service.core import FORGET_USER, GAME_CLOSED, NAME_SEEN
from bot.ui.hooks import CHANNEL_DELETED, MESSAGE_DELETED, RESULT_REMARKS, SETTING_LINE
from bot.ui.router import routes


def build() -> Feature:
    return Feature(
        cogs=[EventsCog(), EventsAdminCog()],
        routes=routes(EventVerb, creating, editing, managing, members),
        kinds={KIND: EventTableScreens()},
        deliveries={EVENT: delivery.EventDelivery},
        timers={EVENT: rounds.serve},
        listeners=[
            LEADERBOARD_BUTTON.calls(lists.past_button),
            RESULT_REMARKS.calls(members.points_remarks),
            SETTING_LINE.calls(creating.describe_setting),
            MESSAGE_DELETED.calls(listeners.message_deleted),
            CHANNEL_DELETED.calls(listeners.channel_deleted),
            GAME_CLOSED.calls(tables.game_closed),
            RESULT_CHANGED.calls(listeners.result_changed),
            PATTERN_REMOVED.calls(listeners.pattern_removed),
            ORGANIZES.calls(listeners.organizes),
            SAVES_NEEDED.calls(real_tables.saves_needed),
            MEMBER_BARRED.calls(listeners.member_barred),
            TITLES.calls(store.titles),
            NAME_SEEN.calls(listeners.rename),
            FORGET_USER.calls(listeners.forget_user),
        ],
    )
