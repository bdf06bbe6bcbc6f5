"""How a game played alone came out, and what is kept of it when it closes."""

from datetime import date
from typing import NamedTuple

from bot.service.game import Game, Status
from bot.store import bests, daily
from bot.store.bests import Best
from bot.store.daily import Finish
from bot.store.database import Connection
from rules.state import State


class Outcome(NamedTuple):
    score: int
    target: int

    @staticmethod
    def of(state: State) -> "Outcome":
        assert state.result and state.result.target is not None
        return Outcome(state.result.scores[0].total, state.result.target)

    @property
    def margin(self) -> int:
        return self.score - self.target

    @property
    def merit(self) -> tuple[int, int]:
        """Solo is won against the target, so the margin comes before the score."""
        return self.margin, self.score


async def keep(db: Connection, game: Game, now: float) -> None:
    """In the transaction that closes the game."""
    finished = game.status is Status.FINISHED
    if game.daily:
        finish = _finish(game.play) if finished else None
        await daily.close(db, game.host, date.fromisoformat(game.daily), now, finish)
    elif game.solo and finished:
        await _update_best(db, game)


def _finish(state: State) -> Finish:
    window = state.players[0].window
    return Finish(*Outcome.of(state), window.pattern.name, str(window))


async def _update_best(db: Connection, game: Game) -> None:
    outcome, tool_count = Outcome.of(game.play), game.options.tool_count
    this = Best(0, 0, *outcome, game.seats[0].hints, game.id)
    old = (await bests.load(db, game.host)).get(tool_count, this)
    best = this if outcome.merit > Outcome(old.score, old.target).merit else old
    best = best._replace(games=old.games + 1, wins=old.wins + (outcome.margin > 0))
    await bests.save(db, game.host, tool_count, best)
