"""Playing a level: an ordinary private game, with the level's id as its occasion."""

from bot.errors import Refusal
from bot.features.campaign import store
from bot.features.campaign.service import answers, progress
from bot.features.campaign.service.goals import PLAYER, Tally, stars_earned
from bot.features.campaign.service.levels import LEVELS, CampaignLevel
from bot.features.practice import service as practice
from bot.features.solo import service as solo
from bot.service import lobbies, lookup, views
from bot.service.change import Change
from bot.service.core import Service
from bot.service.game import Game
from bot.service.table import GameKind, Location, Options, Pace, Person, Status
from bot.service.views import PublicGame
from rules.language import N_, _
from rules.modes import Mode
from rules.views import SeatView


def _as_advised(level_id: str, view: SeatView) -> SeatView:
    return LEVELS[level_id].as_advised(view) if level_id in LEVELS else view


KIND = GameKind(
    key="campaign",
    name=N_("campaign"),
    private=True,
    takes_room_in_server=False,
    leaving_ends_it=True,
    why_no_pause=N_("A level has no clock. Come back to it any time with {me}."),
    can_be_rated=False,
    rematch=lambda old: (practice.KIND if old.mode is not Mode.SOLO else solo.KIND, old),
    known_move=answers.known_move,
    as_advised=_as_advised,
)


def level_of(game: Game | PublicGame) -> CampaignLevel | None:
    """None if a later release has retired it."""
    return LEVELS.get(game.occasion or "")


def tally(game: PublicGame) -> Tally:
    seat = game.seats[PLAYER]
    return Tally.final(game.final, seat.tools_used, seat.hints)


async def unfinished(service: Service, user_id: int) -> list[Game]:
    """The latest played comes first."""
    games = [game for game in await lookup.mine(service, user_id) if game.kind is KIND and level_of(game)]
    return sorted(games, key=lambda game: (game.active_at, game.id), reverse=True)


async def play(
    service: Service, player: Person, location: Location, level: CampaignLevel, giving_up: int = 0
) -> Game:
    """The level's game under way, unless that is the one to give up, or else a new one."""
    under_way = next((game for game in await unfinished(service, player.id) if level_of(game) is level), None)
    if under_way and under_way.id != giving_up:
        return under_way
    if not under_way and level not in (await progress.of(service, player.id)).open_levels:
        raise Refusal(_("That level isn't open yet. Win a star on one of those before it."))
    setup = level.setup
    options = Options(setup.mode, setup.deck, pace=Pace.UNTIMED, in_thread=False, tool_count=setup.tool_count)
    async with service.transaction() as db:
        if under_way:
            async with service.changing_in(db, under_way.id) as old:
                old.game.require_open()
                old.close(Status.ENDED)
        async with lobbies.new_game(service, db, KIND, player, location, options) as change:
            change.game.occasion, change.game.seed = level.id, level.game_seed
            for rival in level.rivals:
                lobbies.seat_computer(change.game, rival)
            change.begin_with(level.opening())
    return change.game


async def keep_result(change: Change) -> None:
    """A level that was given up counts as tried. Of equally good windows, the latest is kept."""
    game = change.game
    if game.kind is not KIND or (level := level_of(game)) is None or game.seats[PLAYER].user_id is None:
        return
    stars = stars_earned(level.stars, tally(views.public(game))) if game.status is Status.FINISHED else 0
    dice = " ".join(str(game.play.players[PLAYER].window).split()) if stars else ""
    await store.keep(change.db, game.host, level.id, store.Record(stars, dice, change.now))
