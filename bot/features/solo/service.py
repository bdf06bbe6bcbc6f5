"""The deal and the outcome of a solo game, and each player's bests."""

from enum import IntEnum
from typing import NamedTuple

from bot.features.solo import store
from bot.features.solo.store import Best
from bot.service import lobbies, lookup
from bot.service.change import Change
from bot.service.core import Service
from bot.service.game import Game
from bot.service.kinds import PrivateKind
from bot.service.table import Location, Options, Pace, Person, Status
from rules.language import N_
from rules.modes import Mode
from rules.scoring import Result


class SoloKind(PrivateKind):
    key = "solo"
    name = N_("solo")
    why_no_pause = N_("A solo game has no clock. Come back to it any time with {me}.")


KIND = SoloKind()


class Difficulty(IntEnum):
    """A difficulty's value is its number of tools."""

    NOVICE = 5
    APPRENTICE = 4
    ARTISAN = 3
    MASTER = 2
    ARCHITECT = 1


DEFAULT = Difficulty.NOVICE


class Outcome(NamedTuple):
    score: int
    target: int

    @staticmethod
    def of(result: Result | None) -> "Outcome":
        assert result and result.target is not None, "only a finished solo game has an outcome"
        return Outcome(result.scores[0].total, result.target)

    @property
    def margin(self) -> int:
        return self.score - self.target

    @property
    def merit(self) -> tuple[int, int]:
        """Solo is won against the target, so the margin comes before the score."""
        return self.margin, self.score


def options(difficulty: Difficulty) -> Options:
    return Options(mode=Mode.SOLO, pace=Pace.UNTIMED, in_thread=False, tool_count=difficulty.value)


async def start(service: Service, player: Person, location: Location, difficulty: Difficulty) -> Game:
    async with (
        service.transaction() as db,
        lobbies.new_game(service, db, KIND, player, location, options(difficulty)) as change,
    ):
        change.begin()
    return change.game


async def unfinished(service: Service, user_id: int) -> list[Game]:
    return [game for game in await lookup.mine(service, user_id) if game.kind is KIND]


async def bests_of(service: Service, user_id: int) -> dict[Difficulty, Best]:
    return {Difficulty(tools): best for tools, best in (await service.query(store.load, user_id)).items()}


async def keep_best(change: Change) -> None:
    game = change.game
    if game.kind is not KIND or game.status is not Status.FINISHED:
        return
    outcome = Outcome.of(game.play.result)
    this = Best(0, 0, *outcome, game.seats[0].hints, game.id)
    old = (await store.load(change.db, game.host)).get(game.options.tool_count, this)
    best = this if outcome.merit > Outcome(old.score, old.target).merit else old
    best = best._replace(games=old.games + 1, wins=old.wins + 1 if outcome.margin > 0 else old.wins)
    await store.save(change.db, game.host, game.options.tool_count, best)
