"""A server's results, and the ratings, leaderboard, stats, history and export that come from them."""

from bot.feature import Feature
from bot.features.rankings import handlers
from bot.features.rankings.cog import RankingsAdminCog, RankingsCog
from bot.features.rankings.screens import boards
from bot.features.rankings.screens.results import ask_to_reopen
from bot.features.rankings.service import ledger, ratings, results
from bot.ui.additions import Spot
from bot.ui.app import Routine

RANKINGS = Feature(
    cogs=[RankingsCog],
    admin_cogs=[RankingsAdminCog],
    routes=handlers.ROUTES,
    notes={Spot.HELP_AFTERWARDS: boards.IN_HELP, Spot.NO_FINISHED_GAME: boards.OTHERS_GAMES},
    buttons={Spot.HOME: boards.home_button, Spot.CONFIRMED_RESULT: ask_to_reopen},
    result_remarks=handlers.rating_remarks,
    deliveries={results.RESULT: handlers.ResultDelivery},
    routines=[Routine("Redoing ratings", 5, lambda app: ratings.catch_up(app.service.database))],
    on_close=ledger.enter_game,
    forget_user=results.forget_user,
    forget_server=results.forget_server,
    on_rename=results.rename,
)
