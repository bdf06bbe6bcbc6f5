import logging
from collections.abc import Awaitable
from itertools import pairwise
from typing import NamedTuple, TypeVar

from bot.computer.coach.advice import Hint, Mistake
from bot.errors import Refusal
from bot.service import moves
from bot.service.core import Service
from bot.service.game import Game
from bot.service.moves import NotNow
from rules.language import _
from rules.options import Option
from rules.views import seat_view

log = logging.getLogger(__name__)

T = TypeVar("T")


class Hinted(NamedTuple):
    game: Game
    hint: Hint
    first_step: Option


async def hint(service: Service, game_id: int, user_id: int, prompt: int) -> Hinted:
    async with moves.acting(service, game_id, user_id) as acting:
        game, at = acting.change.game, acting.at
        if not game.options.hints:
            raise NotNow(_("This game is played without hints."))
        if prompt != game.seats[at].prompt or at not in game.waiting:
            raise NotNow(_("That hint was for an earlier moment."))
        game.seats[at].hints += 1
    view = seat_view(game.play, at)
    advice = await _thought(game.id, service.computer.hint(view))
    assert view.decision
    return Hinted(game, advice, next(each for each in view.decision.options if each.key == advice.keys[0]))


async def review(service: Service, game: Game, at: int) -> list[Mistake]:
    """Of the turns that the seat's owner played in person."""
    turns = [
        (seat_view(start, at), end.played_choices)
        for start, end in pairwise(await service.frames(game.id))
        if start.now.seat == at and start.now.number not in game.seats[at].autopilot_turns
    ]
    return await _thought(game.id, service.computer.review(turns))


async def _thought(game_id: int, thinking: Awaitable[T]) -> T:
    try:
        return await thinking
    except Exception as error:
        log.error("Game %d: the coach failed (%s)", game_id, type(error).__name__)
        raise Refusal(_("The coach is lost for words. Please ask again in a moment.")) from None
