"""Game nights and leagues that run themselves."""

from bot.feature import Feature
from bot.features.events import store
from bot.features.events.cog import EventsAdminCog, EventsCog
from bot.features.events.handlers import creating, delivery, entering, managing, viewing
from bot.features.events.screens import card, lists
from bot.features.events.service import people, rounds, tables
from bot.features.events.service.event import EVENT
from bot.ui.additions import Spot

EVENTS = Feature(
    group_cogs=[EventsCog],
    admin_cogs=[EventsAdminCog],
    routes={**creating.ROUTES, **entering.ROUTES, **managing.ROUTES, **viewing.ROUTES},
    kinds={tables.KIND: None},
    notes={Spot.HELP_PLAY: lists.IN_HELP, Spot.SERVER_SETTINGS: lists.HOW_TO_CHANGE},
    buttons={Spot.LEADERBOARD: lists.past_button, Spot.FIXTURE_FINISHED: card.after_a_game},
    result_remarks=viewing.points_remarks,
    listings=viewing.listings,
    server_setting=creating.describe_setting,
    deliveries={EVENT: delivery.EventDelivery},
    timers={EVENT: rounds.serve},
    on_close=tables.game_closed,
    on_rename=people.rename,
    forget_user=people.forget_user,
    forget_server=store.forget_server,
)
