"""From `/sagrada new` to the deal."""

import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from itertools import count
from typing import Any

from msgspec.structs import replace

from bot.computer.levels import Level
from bot.errors import Refusal
from bot.service import clocks, limits
from bot.service.change import Change
from bot.service.core import Service
from bot.service.game import Game, Options, Pace, Person, Place, Seat, Status
from bot.service.slots import Notice, Slot
from bot.store.database import Connection
from rules.modes import MOST_PLAYERS, Mode, Setup
from rules.setup import deal
from rules.tools import FLUX_REMOVER

log = logging.getLogger(__name__)


async def open_lobby(
    service: Service, host: Person, place: Place, options: Options, computers: Sequence[Level] = ()
) -> Game:
    """The caller posts the lobby's card."""
    async with service.transaction() as db, new_game(service, db, host, place, options) as change:
        for level in computers:
            _seat_computer(change.game, level)
    return change.game


async def start_solo(service: Service, player: Person, place: Place, tool_count: int) -> Game:
    async with service.transaction() as db:
        async with new_game(service, db, player, place, solo_options(tool_count)) as change:
            begin(change)
        return change.game


def solo_options(tool_count: int) -> Options:
    return Options(mode=Mode.SOLO, pace=Pace.UNTIMED, in_thread=False, tool_count=tool_count)


@asynccontextmanager
async def new_game(
    service: Service, db: Connection, host: Person, place: Place, options: Options
) -> AsyncIterator[Change]:
    await limits.require_room_for_user(db, service.settings, host.id)
    await limits.require_room_in_server(db, service.settings, place.guild_id)
    game = Game(
        guild_id=place.guild_id,
        channel_id=place.channel_id,
        host=host.id,
        options=options,
        seats=[_seat(host)],
    )
    async with service.creating(db, game) as change:
        yield change


async def join(service: Service, game_id: int, person: Person) -> Game:
    async with _lobby(service, game_id) as change:
        game, options = change.game, change.game.options
        if game.seat_of(person.id) is not None:
            raise Refusal("You already have a seat. The host taps **Start** when everyone is here.")
        if options.invite_only and person.id not in options.invited:
            raise Refusal("This table is invite-only. Ask the host, or open your own with `/sagrada new`.")
        _require_free_seat(game)
        await limits.require_room_for_user(change.db, service.settings, person.id)
        game.seats.append(_seat(person))
    return game


def give_up_seat(change: Change, at: int) -> None:
    game = change.game
    gone = game.seats.pop(at)
    if gone.user_id == game.options.starter:
        game.options = replace(game.options, starter=None)
    game.pass_on_hosting()
    if not game.people:
        game.status = Status.ENDED


async def remove(service: Service, game_id: int, by: int, moderator: bool, seat_key: str) -> Game:
    async with _lobby(service, game_id) as change:
        game = change.game
        game.require_host(by, moderator, "remove a player")
        keys = [key_of(seat) for seat in game.seats]
        if seat_key not in keys:
            raise Refusal("That player has already left the table.")
        invited = tuple(user for user in game.options.invited if str(user) != seat_key)
        game.options = replace(game.options, invited=invited)
        give_up_seat(change, keys.index(seat_key))
    return game


def key_of(seat: Seat) -> str:
    """Names a seat in a way that outlasts others coming and going."""
    return str(seat.user_id or seat.name)


async def add_computer(service: Service, game_id: int, by: int, moderator: bool, level: Level) -> Game:
    async with _lobby(service, game_id) as change:
        change.game.require_host(by, moderator, "add a computer")
        _seat_computer(change.game, level)
    return change.game


async def set_options(service: Service, game_id: int, by: int, moderator: bool, **changes: Any) -> Game:
    async with _lobby(service, game_id) as change:
        game = change.game
        game.require_host(by, moderator, "change the options")
        if "pace" in changes:
            changes.setdefault("turn_seconds", None)  # a live turn's length makes no sense for slow play
        for user_id in set(changes.get("invited", ())) - {*game.options.invited, *game.people}:
            change.notify(Notice.INVITED, user_id)  # the card's edit pings nobody
        game.options = replace(game.options, **changes)
    return game


async def start(service: Service, game_id: int, by: int, moderator: bool = False) -> Game:
    async with _lobby(service, game_id) as change:
        game = change.game
        game.require_host(by, moderator, "start the game")
        if len(game.seats) < 2:
            raise Refusal(
                "It takes two. Wait for a friend to **Join**, tap **Add computer**, or try `/sagrada solo`."
            )
        begin(change)
    return game


def setup_of(game: Game) -> Setup:
    options = game.options
    return Setup(
        mode=options.mode,
        players=len(game.seats) if game.solo else max(2, len(game.seats)),
        deck=options.deck,
        free_patterns=options.free_patterns,
        starter=game.seat_of(options.starter) if options.starter else None,
        tool_count=options.tool_count,
        # It changes the bag, and a daily deal's rolls must be the same for all.
        left_out_tools=(FLUX_REMOVER.number,) if game.daily else (),
    )


def would_be_rated(game: Game) -> bool:
    return not game.solo and not game.options.hints and all(seat.level is None for seat in game.seats)


def begin(change: Change) -> None:
    game = change.game
    game.state = deal(setup_of(game), change.chance)
    game.status, game.rated = Status.PLAYING, would_be_rated(game)
    for seat in game.seats:
        seat.reserve = clocks.RESERVE[game.options.pace]
    change.start_clock()
    log.info("Game %d started: %s, %d at the table", game.id, game.options.mode, len(game.seats))


async def rematch(service: Service, game_id: int, person: Person) -> Game:
    """Open a lobby like the last, inviting the same people; or join it, if someone was quicker."""
    async with service.changing(game_id) as old:
        old.game.own_seat(person.id)
        lobby = await service.read(old.db, old.game.rematch) if old.game.rematch else None
        if lobby is None or not lobby.is_open:
            options = replace(old.game.options, invited=tuple(old.game.people))
            if old.game.daily:  # there is one attempt, so what follows is an ordinary solo game
                options = solo_options(options.tool_count)
            async with new_game(service, old.db, person, old.game.place, options) as change:
                for seat in old.game.seats:
                    if seat.level:
                        _seat_computer(change.game, seat.level)
                if old.game.solo:
                    begin(change)
                else:
                    change.due.append(Slot.LOBBY)
            lobby, old.game.rematch = change.game, change.game.id
    service.on_change(lobby, True)
    return lobby if lobby.seat_of(person.id) is not None else await join(service, lobby.id, person)


@asynccontextmanager
async def _lobby(service: Service, game_id: int) -> AsyncIterator[Change]:
    async with service.changing(game_id) as change:
        change.game.require_open()
        if change.game.status is not Status.LOBBY:
            raise Refusal(f"That game has already started, in <#{change.game.room_id}>.")
        change.touch()
        yield change


def _seat(person: Person) -> Seat:
    return Seat(person.name, person.username, person.id)


def _seat_computer(game: Game, level: Level) -> None:
    _require_free_seat(game)
    taken, name = {seat.name for seat in game.seats}, f"{level.title()} Bot"
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    game.seats.append(Seat(next(name for name in names if name not in taken), level=level))


def _require_free_seat(game: Game) -> None:
    if len(game.seats) >= MOST_PLAYERS:
        raise Refusal("All six seats are taken. Open another table with `/sagrada new`.")
