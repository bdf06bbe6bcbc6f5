"""Coming and going: leaving, taking a seat back, pausing, resuming and ending."""

from bot.errors import Refusal
from bot.service import clocks, limits, lobbies
from bot.service.change import Change
from bot.service.core import Service
from bot.service.game import Game, Pause, Place, Status
from bot.service.slots import Notice, Slot


def mind(change: Change, at: int, notice: Notice) -> None:
    """Hand a person's seat to a computer. The order of play is untouched."""
    game, seat = change.game, change.game.seats[at]
    seat.minded = True
    seat.prompt += 1
    game.pass_on_hosting()
    change.notify(notice, at)
    if not any(other.present for other in game.seats):
        change.touch()  # the wait for them to come back begins now
        change.pause(Pause.NOBODY)
        change.notify(Notice.PAUSED)


def step_out(change: Change, at: int) -> None:
    game = change.game
    if game.status is Status.LOBBY:
        lobbies.give_up_seat(change, at)
    elif game.solo:
        game.status = Status.ENDED
    elif not game.seats[at].left:
        game.seats[at].left = True
        mind(change, at, Notice.LEFT)


async def leave(service: Service, game_id: int, user_id: int, lobby_only: bool = False) -> Game:
    async with service.changing(game_id) as change:
        change.game.require_open()
        if lobby_only and change.game.status is not Status.LOBBY:
            raise Refusal("The game has started. To leave it all the same, use `/sagrada leave`.")
        change.touch()
        step_out(change, change.game.own_seat(user_id))
    return change.game


async def take_back(service: Service, game_id: int, user_id: int) -> Game:
    async with service.changing(game_id) as change:
        change.game.require_open()
        await _take_back(service, change, user_id)
        if change.game.pause is Pause.NOBODY:
            change.resume()
    return change.game


async def pause(service: Service, game_id: int, user_id: int, moderator: bool) -> Game:
    async with service.changing(game_id) as change:
        game = _under_way(change, user_id, moderator)
        if game.solo:
            raise Refusal("A solo game has no clock. Come back to it any time with `/sagrada me`.")
        if game.pause:
            raise Refusal("That game is already paused. `/sagrada resume` starts it again.")
        change.touch()
        change.pause(Pause.ASKED)
        change.notify(Notice.PAUSED)
    return game


async def resume(service: Service, game_id: int, user_id: int, moderator: bool, place: Place) -> Game:
    """A game that can't be posted in its own channel moves to where it is resumed."""
    async with service.changing(game_id) as change:
        game = _under_way(change, user_id, moderator)
        if not game.pause:
            raise Refusal("That game isn't paused. `/sagrada table` shows how it stands.")
        if not any(seat.present for seat in game.seats):
            await _take_back(service, change, user_id)
        if game.would_move_to(place):
            game.channel_id, game.thread_id = place.channel_id, None
        change.resume()
        if not game.play.round:  # later, the fresh turn message says it
            change.notify(Notice.RESUMED)
            change.due.append(Slot.OPENING)
    return game


async def end(service: Service, game_id: int, user_id: int, moderator: bool) -> Game:
    async with service.changing(game_id) as change:
        change.game.require_open()
        change.game.require_host(user_id, moderator, "end the game")
        if change.game.solo or change.game.status is Status.LOBBY:
            change.game.status = Status.ENDED
        else:
            change.close(Status.ENDED)
    return change.game


async def _take_back(service: Service, change: Change, user_id: int) -> None:
    game = change.game
    at = game.own_seat(user_id)
    seat = game.seats[at]
    if not seat.minded:
        return
    if seat.left:
        await limits.require_room_for_user(change.db, service.settings, user_id)
    was_timed = clocks.timed(game)
    seat.minded, seat.left, seat.misses = False, False, 0
    if not was_timed:
        change.start_clock()
        game.paused_at = change.now
    seat.prompt += 1
    game.pass_on_hosting()
    change.touch()
    change.notify(Notice.BACK, at)


def _under_way(change: Change, user_id: int, moderator: bool) -> Game:
    game = change.game
    game.require_open()
    if game.status is Status.LOBBY:
        raise Refusal("That game hasn't started, so no clock is running.")
    if not moderator:
        game.own_seat(user_id)
    return game
