"""Leaving a game, resigning, taking a seat back, pausing and resuming."""

from collections.abc import Sequence

from bot.computer.levels import Level
from bot.errors import Command, Refusal
from bot.service import clocks, limits, lobbies
from bot.service.change import Change
from bot.service.core import Service
from bot.service.game import Game
from bot.service.message_slots import News, Opening
from bot.service.table import Location, Pause, Person, Status
from rules.language import _

AUTOPILOT_LEVEL = Level.NORMAL


def start_autopilot(change: Change, at: int, news: News) -> None:
    """Hand a person's seat to a computer. The order of play is untouched."""
    game, seat = change.game, change.game.seats[at]
    seat.autopilot, seat.queued = True, []
    seat.prompt += 1
    change.notify(news, at)
    change.pass_on_hosting()
    if not any(other.present for other in game.seats):
        change.touch()  # the wait for them to come back begins now
        change.pause(Pause.NOBODY)
        change.notify(News.PAUSED)


def step_out(change: Change, at: int) -> None:
    game = change.game
    if game.status is Status.LOBBY:
        lobbies.give_up_seat(change, at)
    elif game.kind.leaving_ends_it:
        change.close(Status.ENDED)
    elif game.kind.organized:
        forfeit(change, [at])
    elif not game.seats[at].left:
        with clocks.standing_still_when_alone(game, change.now):
            game.seats[at].left = True
        start_autopilot(change, at, News.LEFT)


async def resign(service: Service, game_id: int, user_id: int) -> Game:
    async with service.changing(game_id) as change:
        game = under_way(change, user_id)
        if game.seats[at := game.own_seat(user_id)].resigned:
            raise Refusal(_("You have already resigned this game."))
        change.touch()
        _give_up(change, [at])
    return game


def forfeit(change: Change, seats: Sequence[int]) -> None:
    """If that leaves no game before the first turn, it has no result."""
    game = change.game
    for at in (seats := [at for at in seats if not game.seats[at].resigned]):
        game.seats[at].forfeited = True
    staying = [seat for seat in game.seats if not (seat.forfeited or seat.resigned)]
    if not game.play.round and len(staying) < 2:
        game.no_shows, game.acted_by = [at for at, seat in enumerate(game.seats) if seat.forfeited], None
        change.close(Status.ENDED, announced=True)
    elif seats:
        _give_up(change, seats)


def _give_up(change: Change, seats: Sequence[int]) -> None:
    """The game goes on only if it still has a person and a rival."""
    game = change.game
    with clocks.standing_still_when_alone(game, change.now):
        for at in seats:
            game.seats[at].left = game.seats[at].resigned = True
    others = [other for other in game.seats if not other.resigned]
    if len(others) > 1 and any(other.user_id for other in others):
        for at in seats:
            start_autopilot(change, at, News.RESIGNED)
    else:
        change.cut_short()


async def leave(service: Service, game_id: int, user_id: int, lobby_only: bool = False) -> Game:
    async with service.changing(game_id) as change:
        change.game.require_open()
        if lobby_only and change.game.status is not Status.LOBBY:
            raise Refusal(
                _("The game has started. To leave it all the same, use {leave}."), leave=Command("leave")
            )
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


async def pause(service: Service, game_id: int, by: Person, moderator: bool) -> Game:
    async with service.changing(game_id) as change:
        game = under_way(change, by.id, moderator)
        game.acted_by = by
        if game.kind.why_no_pause:
            raise Refusal(_(game.kind.why_no_pause), me=Command("me"))
        if game.pause:
            raise Refusal(
                _("That game is already paused. {resume} starts it again."), resume=Command("resume")
            )
        change.touch()
        change.pause(Pause.ASKED)
        if game.rated and not game.is_judged_by(by.id, moderator):
            _bound_pause(change, game.own_seat(by.id))
        change.notify(News.PAUSED)
    return game


def _bound_pause(change: Change, at: int) -> None:
    game, seat = change.game, change.game.seats[at]
    if seat.left:
        raise Refusal(_("You have left this game, so it isn't yours to pause."))
    if game.staying == [at]:
        return
    if seat.pauses >= clocks.PAUSES_ALLOWED:
        raise Refusal(
            _("You have used all your pauses in this rated game. Another player can still pause it.")
        )
    seat.pauses += 1
    game.pause_until, game.agreed_to_pause = change.now + clocks.PAUSE[game.options.pace], [at]


async def agree_to_pause(service: Service, game_id: int, user_id: int) -> Game:
    """Once all agree, it stays paused until one of them resumes it."""
    async with service.changing(game_id) as change:
        game = under_way(change, user_id)
        if not game.pause:
            raise Refusal(_("That pause is over. {table} shows how the game stands."), table=Command("table"))
        game.agreed_to_pause = sorted({*game.agreed_to_pause, game.own_seat(user_id)})
        if game.pause_until is not None and set(game.staying) <= set(game.agreed_to_pause):
            game.pause_until = None
            change.notify(News.PAUSED)
    return game


async def resume(service: Service, game_id: int, by: Person, moderator: bool, location: Location) -> Game:
    """A game that can't be posted in its own channel moves to where it is resumed."""
    async with service.changing(game_id) as change:
        game = under_way(change, by.id, moderator)
        game.acted_by = by
        if not game.pause:
            raise Refusal(_("That game isn't paused. {table} shows how it stands."), table=Command("table"))
        if not any(seat.present for seat in game.seats):
            await _take_back(service, change, by.id)
        if game.would_move_to(location):
            game.channel_id, game.thread_id = location.channel_id, None
        go_on(change)
    return game


def go_on(change: Change) -> None:
    change.resume()
    change.notify(News.RESUMED)
    if not change.game.play.round:
        change.due.append(Opening())


async def _take_back(service: Service, change: Change, user_id: int) -> None:
    game = change.game
    at = game.own_seat(user_id)
    seat = game.seats[at]
    if not seat.autopilot:
        raise Refusal(_("You already have your seat. Only its owner can take a seat back."))
    if seat.resigned:
        raise Refusal(_("You resigned this game, and that is final."))
    if seat.left:
        await limits.require_room_for_user(service, change.db, user_id)
    with clocks.standing_still_when_alone(game, change.now):
        seat.autopilot, seat.left, seat.misses = False, False, 0
    seat.prompt += 1
    if game.turn_tag and game.play.now.seat == at:
        game.posting += 1  # or Discord would take the new turn message for a repeat of the folded one
    change.touch()
    change.notify(News.BACK, at)
    change.pass_on_hosting()


def under_way(change: Change, user_id: int, moderator: bool = False) -> Game:
    game = change.game
    game.require_open()
    if game.status is Status.LOBBY:
        raise Refusal(_("That game hasn't started, so no clock is running."))
    if not moderator:
        game.own_seat(user_id)
    return game
