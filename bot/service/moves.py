"""A person's choices in a game under way."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.errors import Refusal
from bot.service.change import Change
from bot.service.core import Service
from bot.service.game import Game, Status
from bot.store import preferences
from rules import engine
from rules.errors import Illegal
from rules.events import Placed
from rules.options import END, Kind
from rules.tools import TOOLS, Tool

TURN_OVER = "That turn is over."


class NotNow(Refusal):
    """The tap changed nothing. Its owner should be shown how things stand."""


async def choose(
    service: Service, game_id: int, user_id: int, prompt: int, key: str
) -> tuple[Game, int | None]:
    """A tap on a private panel, which is good for one prompt only. Also returns the turn that it ended."""
    async with _acting(service, game_id, user_id) as (change, at):
        game, seat = change.game, change.game.seats[at]
        if prompt != seat.prompt:
            over = game.play.round and (at not in game.waiting or prompt < seat.turn_prompt)
            raise NotNow(TURN_OVER if over else "That button was out of date, so nothing changed.")
        turn = game.play.turn
        change.choose(at, key)
        if (
            key.startswith(Kind.CELL)
            and (await preferences.load(change.db, user_id)).quick
            and _dice_placed(game, at)
        ):
            change.choose(at, END.key)
    return game, turn.number if turn and change.frames else None


async def reach_for(
    service: Service, game_id: int, user_id: int, turn: int, key: str | None = None
) -> tuple[Game, Tool | None]:
    """A tap on the turn message, which is good all turn: put down whatever is in hand, and take `key`.

    A tool that is asking for such a die gets it. Any other is put back, and returned too.
    """
    async with _acting(service, game_id, user_id) as (change, at):
        game = change.game
        _require_turn(game, at, turn)
        action = game.play.now.action
        if action and game.play.now.choices[-1] == key:
            return game, None  # a double tap must not outdate the panel that its first half opened
        decision = engine.decision(game.play, at) if action else None
        wanted = decision and key in decision.keys
        put_back = TOOLS[action.tool] if action and action.tool and not (wanted or action.rolled) else None
        if not wanted:
            change.put_down(at)
        if key:
            change.choose(at, key)
    return game, put_back


async def pass_turn(service: Service, game_id: int, user_id: int, turn: int) -> tuple[Game, bool]:
    """End the turn, unless a die could still be placed. Returns whether it ended."""
    async with _acting(service, game_id, user_id) as (change, at):
        _require_turn(change.game, at, turn)
        change.put_down(at)
        decision = engine.decision(change.game.play, at)
        ends = bool(decision and END in decision.options and not decision.of(Kind.POOL_DIE, Kind.WHEEL_DIE))
        if ends:
            change.choose(at, END.key)
    return change.game, ends


async def count_hint(service: Service, game_id: int, user_id: int, prompt: int) -> Game:
    async with _acting(service, game_id, user_id) as (change, at):
        game = change.game
        if not game.options.hints:
            raise NotNow("This game is played without hints.")
        if prompt != game.seats[at].prompt or at not in game.waiting:
            raise NotNow("That hint was for an earlier moment.")
        game.seats[at].hints += 1
    return game


@asynccontextmanager
async def _acting(service: Service, game_id: int, user_id: int) -> AsyncIterator[tuple[Change, int]]:
    async with service.changing(game_id) as change:
        game = change.game
        at = game.seat_of(user_id)
        if at is None:
            raise NotNow(
                "You're watching this game, so those buttons aren't yours. `/sagrada new` opens a table."
            )
        if game.status is not Status.PLAYING:
            raise NotNow("That game is over." if not game.is_open else "That game hasn't started.")
        if game.seats[at].minded:
            raise NotNow("Take your seat back first.")
        if game.pause:
            raise NotNow("Resume the game first.")
        game.seats[at].misses = 0
        change.touch()
        try:
            yield change, at
        except Illegal as illegal:
            raise NotNow(str(illegal)) from None


def _require_turn(game: Game, at: int, number: int) -> None:
    turn = game.play.turn
    if turn is None or turn.number != number:
        raise NotNow(TURN_OVER)
    if turn.seat != at:
        raise NotNow("It isn't your turn yet. You'll get a ping when it is.")


def _dice_placed(game: Game, at: int) -> bool:
    """Whether the player has just placed a die, and has no other that could follow."""
    turn, decision = game.play.now, engine.decision(game.play, at)
    if turn.action or not isinstance(turn.moves[-1], Placed) or decision is None:
        return False
    return not decision.of(Kind.POOL_DIE, Kind.WHEEL_DIE)
