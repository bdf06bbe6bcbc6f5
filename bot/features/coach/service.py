import logging
from collections.abc import Awaitable
from itertools import pairwise
from typing import TypeVar
from weakref import WeakKeyDictionary

from cachetools import LRUCache

from bot.computer.coach.advice import Hint, Mistake
from bot.errors import Refusal
from bot.service import moves
from bot.service.core import Service
from bot.service.game import Game
from bot.service.moves import NotNow
from rules import engine
from rules.language import _
from rules.views import SeatView, seat_view

log = logging.getLogger(__name__)

T = TypeVar("T")

KEPT_REVIEWS = 200
_REVIEWS: WeakKeyDictionary[Service, LRUCache[tuple[int, int], list[Mistake] | None]] = WeakKeyDictionary()


async def hint(service: Service, game_id: int, user_id: int, prompt: int) -> tuple[Game, Hint]:
    """It counts once it is given, and once a turn. The panel marks its steps for the rest of the turn."""
    async with moves.acting(service, game_id, user_id) as (change, at):
        view = _view_to_advise(change.game, at, prompt)
    advice = await _thought(game_id, service.computer.hint(view))
    async with moves.acting(service, game_id, user_id) as (change, at):
        _view_to_advise(change.game, at, prompt)  # the clock may have moved the game on meanwhile
        seat, turn = change.game.seats[at], view.table.turn_number
        seat.hints += seat.hinted_turn != turn
        seat.hinted_turn, seat.hinted_keys = turn, [*(view.turn.choices if view.turn else ()), *advice.keys]
    return change.game, advice


def _view_to_advise(game: Game, at: int, prompt: int) -> SeatView:
    if not game.options.hints:
        raise NotNow(_("This game is played without hints."))
    if prompt != game.seats[at].prompt or at not in game.waiting:
        raise NotNow(_("That hint was for an earlier moment."))
    return seat_view(game.play, at)


async def review(service: Service, game: Game, at: int) -> list[Mistake] | None:
    """Of the turns that the seat's owner played in person. None if there were none."""
    reviews = _REVIEWS.setdefault(service, LRUCache(KEPT_REVIEWS))
    if (game.id, at) not in reviews:
        reviews[game.id, at] = await _review(service, game, at)
    return reviews[game.id, at]


async def _review(service: Service, game: Game, at: int) -> list[Mistake] | None:
    autopilot, frames = game.seats[at].autopilot_turns, await service.frames(game.id)
    turns = [
        (seat_view(start, at), end.played_choices)
        for start, end in pairwise(frames[:-1] if game.cut_short else frames)
        if start.now.seat == at and start.now.number not in autopilot and not engine.must_pass(start)
        if end.played_choices or start.now.number not in game.timeouts
    ]
    return await _thought(game.id, service.computer.review(turns)) if turns else None


async def _thought(game_id: int, thinking: Awaitable[T]) -> T:
    try:
        return await thinking
    except Exception as error:
        log.error("Game %d: the coach failed (%s)", game_id, type(error).__name__)
        raise Refusal(_("The coach is lost for words. Please ask again in a moment.")) from None
