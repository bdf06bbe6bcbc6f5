"""Hint, during a turn, and Review, after the game."""

import logging
from collections.abc import Awaitable
from functools import partial
from itertools import pairwise
from typing import TypeVar

from bot.computer.coach.words import better_text, hint_text, played_text
from bot.errors import Refusal
from bot.service import moves
from bot.service.moves import NotNow
from bot.ui import endings, viewing
from bot.ui.ids import ButtonId
from bot.ui.reply import Reply
from bot.ui.screen import Screen, lines
from render.review import draw_comparison
from rules.state import State
from rules.views import SeatView, seat_view

log = logging.getLogger(__name__)

T = TypeVar("T")


async def _advice(game_id: int, thinking: Awaitable[T]) -> T:
    try:
        return await thinking
    except Exception as error:
        log.error("Game %d: the coach failed (%s)", game_id, type(error).__name__)
        raise Refusal("The coach is lost for words. Please ask again in a moment.") from None


async def on_hint(reply: Reply, tap: ButtonId) -> None:
    try:
        game = await moves.count_hint(reply.service, tap.subject, reply.user_id, tap.number)
    except NotNow as refusal:
        game = await reply.game(tap.subject)
        screen = (await viewing.own_screen(reply, game)).after(str(refusal))
    else:
        view = seat_view(game.play, game.own_seat(reply.user_id))
        hint = await _advice(game.id, reply.service.thinker.hint(view))
        screen = (await viewing.own_screen(reply, game, hinted=hint.keys[0])).after(f"💡 {hint_text(hint)}")
    await viewing.update_panel(reply, game, screen)


def _turns_of(at: int, frames: list[State]) -> list[tuple[SeatView, tuple[str, ...]]]:
    return [
        (seat_view(start, at), end.played_choices) for start, end in pairwise(frames) if start.now.seat == at
    ]


async def on_review(reply: Reply, tap: ButtonId) -> None:
    game = await endings.finished_game(reply, tap.subject)
    at = game.own_seat(reply.user_id)
    await reply.take_time()
    turns = _turns_of(at, await reply.service.frames(game.id))
    own = [(view, keys) for view, keys in turns if view.table.turn_number not in game.seats[at].minded_turns]
    lessons = await _advice(game.id, reply.service.thinker.review(own))
    if not lessons:
        await reply.whisper("The coach found no turn of yours to better. Well played!")
    for number, lesson in enumerate(lessons, 1):
        text = lines(
            "**Your costliest turns,** judged on what you could see at the time." if number == 1 else None,
            f"**{number}. Round {lesson.round}:** about {lesson.loss:.1f} points lost.",
            played_text(lesson),
            better_text(lesson),
        )
        draw = partial(draw_comparison, lesson.before, lesson.played_window, lesson.better_window)
        await reply.whisper(Screen(text, draw=draw))


ROUTES = {"hint": on_hint, "review": on_review}
