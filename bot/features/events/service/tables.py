"""An event's tables as games in Discord: dealing them, steering them, and reading their outcome."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.features.box.model import TableChoice
from bot.features.box.service import choice as choices
from bot.features.events.service import records, standings, timing
from bot.features.events.service.event import Entry, Event, EventTable, Plan, Round, Stage
from bot.features.events.service.kind import KIND, Fixture, forfeit, note_forfeits
from bot.features.rankings.model import Pairing
from bot.features.rankings.service import ledger, results
from bot.service import game_messages, outbox
from bot.service.change import Change
from bot.service.core import NoSuchGame, Service, Unreadable
from bot.service.game import Game, Seat
from bot.service.message_slots import LobbyCard, News, Opening, Postscript
from bot.service.table import Pause, Status
from bot.store import messages
from bot.store.database import Connection
from rules import fallback
from rules.language import _
from rules.modes import ROUNDS
from rules.tools import FLUX_REMOVER

SECONDS_APART = 2  # Tables open this far apart, as a channel takes about one message a second.


async def deal(service: Service, db: Connection, event: Event, seed: str | None) -> None:
    """Deal the games of the round that has just been seated. With a seed, all are sealed and get one deal."""
    plan, round_number = event.plan, len(event.rounds)
    event.choice = await choices.up_to_date(db, event.guild_id, event.choice)
    for number, table in enumerate(event.rounds[-1].tables, 1):
        seats = [Seat(e.name, e.username, e.user_id) for e in (event.entrants[n] for n in table.players)]
        game = Game(
            kind=KIND,
            guild_id=event.guild_id,
            channel_id=event.channel_id,
            host=seats[0].user_id or 0,
            options=replace(timing.options(plan, len(seats)), starter=seats[0].user_id),
            seats=seats,
            seed=None if table.own_deal else seed,
        )
        game.keep(_up_to_date(Fixture(event.id, "", round_number, number, False, seed is not None), event))
        async with service.creating(db, game) as change:
            game.keep(event.choice)
            change.begin(**await choices.for_setup(db, game, _choice(event.choice, seed is not None)))
            game.rated = plan.rated
        await messages.hold(db, game.subject, change.now + number * SECONDS_APART)
        table.game_id = game.id


def _choice(choice: TableChoice, same_deal: bool) -> TableChoice:
    """With one deal for all, leave out the tool that changes the bag, and so later rolls."""
    if not same_deal or FLUX_REMOVER.number in choice.left_out_tools:
        return choice
    return replace(choice, left_out_tools=(*choice.left_out_tools, FLUX_REMOVER.number))


def require_playable(plan: Plan, choice: TableChoice) -> None:
    """Refuse a plan and a table's choice that don't go together."""
    if not plan.online:
        return
    if plan.rated and choice.has_home_made:
        raise Refusal(_("An event with home-made patterns can't be rated. The Rated switch is under Edit."))
    if plan.same_deal and FLUX_REMOVER.number in choice.picked_tools:
        told = _("{tool} changes the bag, so it can't be picked with the same deal.")
        raise Refusal(told, tool=_(FLUX_REMOVER.name))
    choices.require_playable(_choice(choice, plan.same_deal).in_mode(plan.mode), plan.mode)


async def game_of(service: Service, db: Connection, table: EventTable) -> Game | None:
    """Return the table's game, or None if it has none that can be read."""
    try:
        return await service.read(db, table.game_id)
    except (Unreadable, NoSuchGame):
        return None


async def game_closed(change: Change) -> None:
    """Wake the game's event without changing it, as it may be in the middle of a change itself."""
    if change.game.kind is KIND:
        await records.wake(change.db, change.game.extra(Fixture).event_id, change.game.guild_id)
        await _note_pairing(change)


async def points_in(service: Service, game_id: int) -> list[float]:
    """Return each seat's points for a finished game, or nothing unless the game counts for an event."""
    async with service.reading() as db:
        game = await service.read(db, game_id)
        if game.kind is not KIND:
            return []
        fixture = game.extra(Fixture)
        if (await records.read(db, fixture.event_id)).stage is Stage.CANCELLED:
            return []
    return [
        0 if at in fixture.forfeited else standings.points_for(game.places, at)
        for at in range(len(game.seats))
    ]


def needs_steering(event: Event, played: Round, table: EventTable, game: Game, now: float) -> bool:
    if game.sealed and played.over:
        return True
    if not game.is_open:
        return False
    fixture = game.extra(Fixture)
    if fixture != _up_to_date(fixture, event):
        return True
    if played.over:
        return not _plays_on(event, table, game)
    if table.recalled or _gone(event, table, game):
        return True
    if game.pause:
        return now >= played.ends_at
    return game.last_round != _last_round(played, game, now)


def _up_to_date(fixture: Fixture, event: Event) -> Fixture:
    last, cancelled = fixture.round == event.plan.last_round, event.stage is Stage.CANCELLED
    return replace(fixture, name=event.numbered_name, last=last, cancelled=cancelled)


def _last_round(played: Round, game: Game, now: float) -> int:
    """Return the round of dice with which the game must end. At the limit that is the present one."""
    return max(1, game.play.round) if played.calls_time and now >= played.ends_at else ROUNDS


async def steer(change: Change, event: Event, played: Round, table: EventTable) -> None:
    """Bring a game into line with its event."""
    game = change.game
    gone, fixture = _gone(event, table, game), game.extra(Fixture)
    if game.sealed and played.over:
        game.keep(replace(fixture, sealed=False))
        change.unseen = True
        await ledger.enter_game(change)
        await _note_pairing(change)
        if game.rated and game.status is Status.FINISHED:
            change.due.append(Postscript())
    elif fixture != _up_to_date(fixture, event):
        game.keep(_up_to_date(fixture, event))
    elif played.over:
        game.acted_by = None
        change.close(Status.ENDED, announced=True)
    elif table.recalled:
        table.recalled = False
        await _recall(change, event)
    elif gone:
        forfeit(change, gone)
    elif not game.pause:
        game.last_round = _last_round(played, game, change.now)
        change.notify(News.LAST_ROUND)
    elif game.play.round:  # The bot can't post it, so its players have no way to go on.
        _finish_round(change)
    else:
        were_told = await game_messages.is_announced(change.db, game)
        change.void(note_forfeits(game, game.waiting) if were_told else [])


def _finish_round(change: Change) -> None:
    """End a game, unrated. A computer plays out its round of dice, so that all have had equal turns."""
    game = change.game
    if game.too_early_to_score:
        change.cut_short()
        return
    game.rated, game.last_round = False, game.play.round
    while game.is_open:
        change.play_through(game.play.now.seat, fallback.simple_move)


async def _recall(change: Change, event: Event) -> None:
    """Let a game go on after a move, in a new thread if it was left behind or has lost its own."""
    game = change.game
    blocked = game.pause is Pause.BLOCKED
    if game.channel_id == event.moved_from or (blocked and not game.thread_id):
        game.channel_id, game.thread_id, game.thread_tried = event.channel_id, None, False
        await outbox.withdraw(change.db, game.subject, [LobbyCard()])  # Its new thread needs a card there.
    elif not blocked:
        return
    if blocked:
        change.resume()
    game.posting += 1
    change.due.append(Opening())


def note_outcome(event: Event, table: EventTable, game: Game | None) -> None:
    """Copy a closed game's outcome to its table. Without a result, those who came share the places."""
    if game:
        table.forfeits = [table.players[at] for at in game.extra(Fixture).forfeited]
    else:
        table.forfeits = [n for n in table.players if n in table.absent]
    table.places = table.shared_places
    if game and game.status is Status.FINISHED and game.play.result:
        table.places = list(game.places)
        for at, (n, score) in enumerate(zip(table.players, game.play.result.scores, strict=True)):
            counts = not (game.won_by_resignation or game.seats[at].left)
            table.scores.append(score.total if counts else None)
            if counts:
                window = ledger.itemize(game.play.players[at].window, game.play.objectives, score)[1]
                event.entrants[n].keep_if_best(score.total, window)


def _plays_on(event: Event, table: EventTable, game: Game) -> bool:
    """Say whether the game outlives its event, so that nobody escapes a rated game by cancelling that."""
    own = event.stage is Stage.CANCELLED and event.cancelled_by in table.players
    return own and game.kind.ends_by_agreement(game, game.play.round)


def _gone(event: Event, table: EventTable, game: Game) -> list[int]:
    """Return the seats of those who are out of the event, but still in the game."""
    entries = (event.entrants[n].entry for n in table.players)
    return [at for at, entry in enumerate(entries) if entry is not Entry.IN and not game.seats[at].resigned]


async def _note_pairing(change: Change) -> None:
    fixture = change.game.extra(Fixture)
    pairing = Pairing(fixture.event_id, fixture.name, fixture.round, fixture.table, change.game.rated)
    await results.set_pairing(change.db, change.game.id, pairing)
