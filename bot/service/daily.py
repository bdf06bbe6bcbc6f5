"""The daily window: one solo deal for everyone each UTC day, and one attempt at it."""

import hmac
import logging
import secrets
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from bot.computer.levels import Level
from bot.service import lobbies
from bot.service.core import NoSuchGame, Service
from bot.service.game import Game, Person, Place, Seat
from bot.service.outcomes import Outcome
from bot.service.solo import Difficulty
from bot.service.thinker import LONG_SECONDS
from bot.store import bests, daily, installation
from bot.store.database import Connection
from rules.chance import SeededChance
from rules.patterns import BLANK, PATTERNS
from rules.setup import deal
from rules.window import Window

log = logging.getLogger(__name__)

ONE_DAY = timedelta(days=1)
OPTIONS = replace(lobbies.solo_options(Difficulty.ARTISAN.value), hints=False)


class Streak(NamedTuple):
    """In days with a finished attempt, won or lost."""

    current: int
    longest: int


class Placing(NamedTuple):
    place: int  # shared by equal outcomes
    person: Person
    outcome: Outcome
    window: Window


def today(service: Service) -> date:
    return datetime.fromtimestamp(service.now(), UTC).date()


def end_of(day: date) -> float:
    return datetime.combine(day + ONE_DAY, time(), UTC).timestamp()


def day_of(game: Game) -> date:
    assert game.daily
    return date.fromisoformat(game.daily)


async def attempt(service: Service, person: Person, place: Place, day: date) -> Game | None:
    """The game of this person's attempt, dealt now if they have none. None if it was erased."""
    async with service.transaction() as db:
        if found := await daily.attempt(db, person.id, day):
            game_id = found.game_id
        elif await daily.is_spent(db, day, await _keyed(db, day, person.id)):
            return None
        else:
            async with lobbies.new_game(service, db, person, place, OPTIONS) as change:
                game, seed = change.game, await _keyed(db, day, "deal")
                game.daily, game.seed, change.chance = str(day), seed, SeededChance(seed)
                lobbies.begin(change)
            game_id = game.id
            await daily.begin(db, person.id, day, game_id)
        if place.guild_id:
            await daily.enter(db, place.guild_id, day, *person)
    try:
        return await service.load(game_id)
    except NoSuchGame:  # it went with its server's data
        return None


async def unfinished(service: Service, user_id: int, day: date) -> int | None:
    """The game of an attempt that is still under way."""
    async with service.reading() as db:
        found = await daily.attempt(db, user_id, day)
    return found.game_id if found and found.open else None


async def has_begun(service: Service, user_id: int, day: date) -> bool:
    async with service.reading() as db:
        return await daily.attempt(db, user_id, day) is not None


async def par(service: Service, day: date) -> Outcome | None:
    """What the hard computer makes of the deal. It is played once; None if that fails this time."""
    async with service.transaction() as db:
        if known := await daily.par(db, day):
            return Outcome(*known)
        chance = SeededChance(await _keyed(db, day, "deal"))
    table = Game(guild_id=None, channel_id=0, host=0, options=OPTIONS, seats=[Seat("Par")], daily=str(day))
    dealt = deal(lobbies.setup_of(table), chance)
    try:
        played = await service.thinker.call("arena.play_out", LONG_SECONDS, dealt, [Level.HARD], chance)
    except Exception as error:
        # The kind of error alone: its text may quote the deal.
        log.error("The par of %s could not be set (%s)", day, type(error).__name__)
        return None
    async with service.transaction() as db:
        await daily.set_par(db, day, *Outcome.of(played))
    return Outcome.of(played)


async def streak(service: Service, user_id: int, day: date) -> Streak:
    async with service.reading() as db:
        return streak_on(day, await daily.days_finished(db, user_id))


def streak_on(day: date, finished: Sequence[date]) -> Streak:
    """A streak stands all through the day after its last window. `finished` is in order."""
    runs: dict[date, int] = {}
    for each in finished:
        runs[each] = runs.get(each - ONE_DAY, 0) + 1
    return Streak(runs.get(day) or runs.get(day - ONE_DAY, 0), max(runs.values(), default=0))


async def ranking(service: Service, guild_id: int | None, day: date) -> list[Placing]:
    async with service.reading() as db:
        entries = await daily.ranking(db, guild_id, day)
    places: dict[Outcome, int] = {}
    placings = []
    for number, (user_id, name, username, finish) in enumerate(entries, 1):
        outcome = Outcome(finish.score, finish.target)
        window = Window.parse(finish.dice, PATTERNS.get(finish.pattern, BLANK))
        placings.append(
            Placing(places.setdefault(outcome, number), Person(user_id, name, username), outcome, window)
        )
    return placings


async def forget(db: Connection, user_id: int) -> None:
    """Attempts, rankings, streak and solo bests. Being forgotten earns no second look at a deal."""
    if day := await daily.latest_day(db, user_id):
        await daily.mark_spent(db, day, await _keyed(db, day, user_id))
    await daily.forget(db, user_id)
    await bests.forget(db, user_id)


async def forget_server(db: Connection, guild_id: int) -> None:
    """Its rankings. An attempt is its player's, wherever it was made."""
    await daily.forget_server(db, guild_id)


async def _keyed(db: Connection, day: date, subject: str | int) -> str:
    """A value that nobody can work out without this installation's secret."""
    secret = await installation.get(db, "daily secret")
    if secret is None:
        await installation.put(db, "daily secret", secret := secrets.token_bytes(32))
    return hmac.new(secret, f"{day}/{subject}".encode(), "sha256").hexdigest()
