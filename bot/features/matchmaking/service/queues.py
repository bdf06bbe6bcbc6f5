"""Waiting for a quick match. One transaction seats people and unqueues them, so none is seated twice."""

from collections.abc import Callable, Collection
from contextlib import suppress

from bot.errors import Channel, Refusal
from bot.features.events.service import entries
from bot.features.matchmaking import store
from bot.features.matchmaking.service import avoiding, pairing, queue_card, walkouts
from bot.features.matchmaking.service.pairing import Candidate
from bot.features.matchmaking.store import Queue, Seeker, Wish
from bot.features.rankings.service import ratings
from bot.service import conduct, limits, lobbies, lookup
from bot.service.change import Change
from bot.service.clocks import DAY, MINUTE
from bot.service.core import Service
from bot.service.game import Game
from bot.service.kinds import TABLE, GameKind
from bot.service.table import Location, Options, Pace, Person, Status, Table
from bot.store import schedule, servers
from bot.store.database import Connection
from bot.store.subjects import Subject
from rules.language import N_, _
from rules.modes import MOST_PLAYERS, Mode


class MatchKind(GameKind):
    """A game among strangers, in which the host has no say."""

    key = "match"
    name = N_("quick match")

    def patterns_timed_out(self, change: Change) -> None:
        if change.game.options.pace is Pace.LIVE:
            change.void(change.game.waiting)
        else:
            change.time_out()

    def host_changed(self, change: Change) -> None:
        """Announce nothing, as the host of a quick match has no say."""

    def ends_by_agreement(self, game: Table, round_number: int) -> bool:
        return True

    def rematch(self, options: Options) -> tuple[GameKind, Options]:
        return TABLE, options


KIND = MatchKind()
PACES = (Pace.LIVE, Pace.ASYNC)
MODES = (Mode.CLASSIC, Mode.EXPANSION, Mode.WHEELS)
SEATS = range(2, MOST_PLAYERS + 1)
LONGEST_SEARCH: dict[str, float] = {Pace.LIVE: 10 * MINUTE, Pace.ASYNC: 3 * DAY}
# A player waits this long for a rival of close rating, and the queue is checked several times meanwhile.
PATIENCE: dict[str, float] = {Pace.LIVE: 30, Pace.ASYNC: 30 * MINUTE}
CHECKS = 6
MOST_SHOWN = 2  # A player is shown this many searches of others.


def expiry(queue: Queue, seeker: Seeker) -> float:
    return seeker.since + LONGEST_SEARCH[queue.wish.pace]


async def keep_wish(service: Service, user_id: int, wish: Wish) -> None:
    async with service.transaction() as db:
        await store.keep_wish(db, user_id, wish)


async def others_waiting(
    service: Service, guild_id: int, user_id: int, can_see: Callable[[int], bool]
) -> list[Queue]:
    """Return the searches in the channels that a player can see, those most like their own wish first.

    Someone who is searching too is shown only those that differ a little: in the mode or the table's size.
    """
    async with service.reading() as db:
        own = await store.queue_of(db, user_id)
        wish = own.wish if own else await store.wish_of(db, user_id)
        found = [each for each in await store.busy_queues(db, guild_id) if each != own]
        if own:
            found = [each for each in found if _distance(each.wish, wish) <= 1]
        found.sort(key=lambda each: _distance(each.wish, wish))
        shown: list[Queue] = []
        for queue in found:
            if len(shown) < MOST_SHOWN and can_see(queue.channel_id):
                seen = await avoiding.as_seen_by(db, queue, user_id)
                if seen.seekers:
                    shown.append(seen)
        return shown


def _distance(one: Wish, other: Wish) -> int:
    return 2 * (one.pace != other.pace) + (one.mode != other.mode) + (one.seats != other.seats)


async def match_to_attend(service: Service, user_id: int, wish: Wish) -> Game | None:
    """Return the match that must come before a new search: a live one, or a slow one just dealt."""
    for game in await lookup.mine(service, user_id):
        if game.kind is KIND and game.options.pace == wish.pace and game.own_seat(user_id) in game.staying:
            just_dealt = not game.play.round and lookup.waits_for(game, user_id)
            if wish.pace == Pace.LIVE or just_dealt:
                return game
    return None


async def _require_free(service: Service, db: Connection, guild_id: int, user_id: int, wish: Wish) -> None:
    """Refuse someone who can't be given such a match now."""
    await conduct.require_not_barred(service, db, guild_id, user_id)
    await walkouts.require_no_wait(db, user_id, service.now())
    await limits.require_room_for_user(service, db, user_id)
    if wish.pace == Pace.LIVE:
        for game in await lookup.live_games(service, db, user_id):
            told = _("You are playing live game {game} in {channel}. Finish it before you look for another.")
            raise Refusal(told, game=game.id, channel=Channel(game.room_id))
        if await entries.is_due_at_live_event(db, user_id):
            raise Refusal(_("Your event may start its next round at any moment, so a live match must wait."))


async def seek(service: Service, person: Person, location: Location, wish: Wish, takes_anyone: bool) -> None:
    """Put a player in the queue for a wish, and take them out of any other."""
    assert location.guild_id
    async with service.transaction() as db:
        await _require_free(service, db, location.guild_id, person.id, wish)
        await limits.require_room_in_server(service, db, location.guild_id)
        queue_id = await store.open_queue(db, location.guild_id, location.channel_id, wish, service.now())
        earlier = await store.queue_of(db, person.id)
        if earlier is None or earlier.id != queue_id:
            await store.add(db, queue_id, Seeker(*person, service.now(), takes_anyone))
        for each in {queue_id, earlier.id if earlier else queue_id}:
            await _settle(service, db, each, [person.id])


async def cancel(service: Service, user_id: int) -> bool:
    """Take a player out of their queue. Return False if they weren't waiting."""
    async with service.transaction() as db:
        queue = await store.queue_of(db, user_id)
        if queue:
            await store.remove(db, user_id)
            await _settle(service, db, queue.id, [user_id])
    return queue is not None


async def serve(service: Service, due: Subject) -> None:
    async with service.transaction() as db:
        await _settle(service, db, due.id)


async def rename(db: Connection, guild_id: int, person: Person) -> None:
    queue = await store.queue_of(db, person.id)
    if queue and queue.guild_id == guild_id:
        seeker = queue.seeker(person.id)
        if _person(seeker) != person:
            await store.add(db, queue.id, Seeker(*person, seeker.since, seeker.takes_anyone))
            await queue_card.follow(db, queue, [person.id])


async def game_begun(change: Change) -> None:
    """End its players' searches for a live match, as nobody can play two live games at once."""
    if change.game.is_live:
        for user_id in change.game.people:
            await _drop(change.db, user_id, lambda queue: queue.wish.pace == Pace.LIVE)


async def game_closed(change: Change) -> None:
    game = change.game
    if game.kind is KIND and game.no_shows and not game.anyone_was_removed:
        await walkouts.note(change)


async def member_barred(service: Service, db: Connection, guild_id: int, user_id: int) -> None:
    await _drop(db, user_id, lambda queue: queue.guild_id == guild_id)


async def forget_user(db: Connection, user_id: int) -> None:
    await _drop(db, user_id, lambda queue: True)


async def _drop(db: Connection, user_id: int, chosen: Callable[[Queue], bool]) -> None:
    queue = await store.queue_of(db, user_id)
    if queue and chosen(queue):
        await store.remove(db, user_id)
        await queue_card.follow(db, queue, [user_id])


async def _settle(service: Service, db: Connection, queue_id: int, moved: Collection[int] = ()) -> None:
    """Drop those who can wait no longer, seat whoever can be, and say when to look again.

    `moved` has the users who have just come or gone.
    """
    queue = await store.load(db, queue_id)
    now = service.now()
    assert queue, "a queue goes only with its server, and so do its timers"
    waiting: dict[int, Seeker] = {}
    for each in queue.seekers:
        if expiry(queue, each) > now:
            with suppress(Refusal):
                await _require_free(service, db, queue.guild_id, each.user_id, queue.wish)
                waiting[each.user_id] = each
    patience = PATIENCE[queue.wish.pace]
    candidates = []
    for each in waiting.values():
        head_start = 1 if each.takes_anyone else 0
        rating = await ratings.of(db, queue.guild_id, each.user_id)
        waited = head_start + (now - each.since) / patience
        candidates.append(
            Candidate(each.user_id, rating, waited, await avoiding.among(db, each.user_id, waiting))
        )
    while table := pairing.best_table(candidates, queue.wish.seats):
        try:
            await limits.require_room_in_server(service, db, queue.guild_id)
        except Refusal:
            break
        await _begin(service, db, queue, [waiting.pop(each.user_id) for each in table])
        candidates = [each for each in candidates if each not in table]
    gone = {each.user_id for each in queue.seekers} - waiting.keys()
    for user_id in gone:
        await store.remove(db, user_id)
    checks = [expiry(queue, each) for each in waiting.values()]
    if len(waiting) >= queue.wish.seats:
        checks.append(now + patience / CHECKS)
    await schedule.put(db, queue_card.subject(queue), min(checks, default=None))
    if moved or gone:
        await queue_card.follow(db, queue, [*moved, *gone])


async def _begin(service: Service, db: Connection, queue: Queue, seekers: list[Seeker]) -> None:
    pace, mode, seats = queue.wish
    in_thread = (await servers.load(db, queue.guild_id)).in_thread
    options = Options(mode=Mode(mode), pace=Pace(pace), seats=seats, hints=False, in_thread=in_thread)
    first, *others = (_person(each) for each in sorted(seekers, key=lambda each: each.since))
    location = Location(queue.guild_id, queue.channel_id)
    async with lobbies.new_game(service, db, KIND, first, location, options) as change:
        for person in others:
            await lobbies.seat_person(service, change, person)
        change.begin()
    if pace == Pace.LIVE:
        for user_id in change.game.people:
            await lobbies.leave_all(service, db, user_id, is_live_lobby)


def is_live_lobby(game: Table) -> bool:
    """Tell whether a live match costs its player their seat here, as this game could start meanwhile."""
    return game.status is Status.LOBBY and game.options.pace is Pace.LIVE


def _person(seeker: Seeker) -> Person:
    return Person(seeker.user_id, seeker.name, seeker.username)
