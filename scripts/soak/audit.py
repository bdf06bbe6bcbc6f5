"""The audit holds a table's diary against the game that the database holds."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import pairwise

from bot.service.game import Game
from rules import engine
from rules.events import Placed
from rules.state import State
from scripts.loopback.solo import solo_turn
from scripts.soak.diary import Diary, QueueTap, TurnNotes
from scripts.soak.queues import keys_due, possible_queues
from scripts.soak.reading import Placement


class Harm(StrEnum):
    LOST = "confirmed moves lost"
    TWICE = "moves applied twice"
    UNASKED = "moves played unasked"
    STUCK = "games stuck"
    SECRET = "secrets shown"
    UNSEEN = "turns timed out unseen"
    RESULTS = "standings wrong or results changed unannounced"


Finding = tuple[Harm, str]


def audit(diary: Diary, game: Game, frames: Sequence[State]) -> Iterator[Finding]:
    if game.cut_short:
        frames = frames[:-1]  # The last frame of such a game belongs to no turn.
    yield from _resignations(diary, game)
    yield from ((Harm.TWICE, f"{button} was accepted again") for button in diary.repeats)
    yield from ((Harm.LOST, f"{button} was for a prompt already answered") for button in diary.reoffered)
    yield from _lost(diary, game, frames)
    yield from _unexplained(diary, game, frames)
    yield from _secrets(diary, game, frames)
    yield from _plans_shown(diary, game, frames)
    for number in sorted({*game.timeouts} - diary.turns_shown):
        yield Harm.UNSEEN, f"turn {number} timed out, and its message never came"


def _resignations(diary: Diary, game: Game) -> Iterator[Finding]:
    for at, seat in enumerate(game.seats):
        confirmed = diary.resignations.get(seat.user_id or 0)
        if confirmed and not seat.resigned:
            yield Harm.LOST, f"seat {at}'s resignation was confirmed"
        # Leaving a rated game of two before both have had a turn aborts it, as resigning does.
        left_at_once = game.rated and game.aborted and seat.user_id in diary.departures
        if seat.resigned and confirmed is None and not left_at_once:
            yield Harm.UNASKED, f"seat {at} resigned"
        if seat.resigned and game.places and game.places[at] != max(game.places):
            yield Harm.LOST, f"seat {at} resigned, but came in place {game.places[at]}"


def _lost(diary: Diary, game: Game, frames: Sequence[State]) -> Iterator[Finding]:
    for user, name in diary.patterns:
        if game.play.players[game.own_seat(user)].window.pattern.name != name:
            yield Harm.LOST, f"the pattern {name} was confirmed"
    after = {_turn_of(before): frame for before, frame in pairwise(frames)}
    for number, notes in diary.turns.items():
        frame = after.get(number)
        if game.cut_short and not frame:
            continue
        choices: Sequence[str] = ()
        placed = []
        if frame:
            choices, placed = frame.played_choices, _placements(frame)
        elif game.play.turn and _turn_of(game.play) == number:
            choices = game.play.turn.choices
        if not _within(notes.standing, choices):
            yield Harm.LOST, f"turn {number} had {notes.standing} confirmed, but holds {choices}"
        if notes.ended and (not frame or _by_proxy(game, frame)):
            yield Harm.LOST, f"the end of turn {number} was confirmed"
        elif not _within(notes.told, placed):
            yield Harm.LOST, f"turn {number} was said to place {notes.told}, but placed {placed}"


def _unexplained(diary: Diary, game: Game, frames: Sequence[State]) -> Iterator[Finding]:
    """A person's turn begins with what they queued, if that is legal. Each later choice needs a tap."""
    pools = {frame.now.number: frame.pool for frame in frames if frame.turn}
    for before, frame in pairwise(frames):
        assert frame.played
        number, seat = _turn_of(before), game.seats[frame.played.seat]
        if seat.level is not None or number in seat.autopilot_turns or engine.must_pass(before):
            continue
        tapped, made = diary.turns.get(number, TurnNotes()).tapped, (*frame.played_choices, "end")
        taps = _queue_taps_for(before, diary, game, frames)
        due = {keys_due(queue, before) for queue in possible_queues(taps, before.mover.window, pools)}
        # A queued move that leaves the turn open can be undone.
        if not any(made[: len(keys)] == keys or ("undo" in tapped and "end" not in keys) for keys in due):
            yield Harm.LOST, f"turn {number} had {min(due)} queued, but holds {made}"
        if not _by_proxy(game, frame) and not any(_within(made, [*keys, *tapped]) for keys in due):
            planned = [tap.plan.keys for tap in diary.queue_taps if tap.plan and tap.user_id == seat.user_id]
            harm = Harm.UNASKED if number in game.queued_turns or made[:2] in planned else Harm.TWICE
            yield harm, f"turn {number} holds {made} from {tapped}, with {sorted(due)} queued"


def _queue_taps_for(turn: State, diary: Diary, game: Game, frames: Sequence[State]) -> list[QueueTap]:
    """Return the mover's taps on their queue since their last turn.

    If the table moved on by itself while they tapped, a tap may be for either of two turns, and so is unsure.
    """
    at, number = turn.now.seat, turn.now.number
    own_turns = [frame.now.number for frame in frames if frame.turn and frame.now.seat == at]
    *_, turn_before_last, last_turn = 0, 0, *(each for each in own_turns if each < number)
    unhurried, taps = _ended_in_person(game, frames), []
    for tap in diary.queue_taps:
        if tap.user_id != game.seats[at].user_id or not turn_before_last < tap.during < number:
            continue
        if tap.during not in unhurried:
            taps.append(tap._replace(confirmed=False))
        elif tap.during > last_turn:
            taps.append(tap)
    return taps


def _plans_shown(diary: Diary, game: Game, frames: Sequence[State]) -> Iterator[Finding]:
    """Others may hear of a placement only once it has been made, by whomever."""
    made: dict[Placement, int] = {}
    for frame in (each for each in frames if each.played):
        assert frame.played
        window = frame.players[frame.played.seat].window
        standing = [(str(die), str(at)) for at, die in window.placed.items()]
        for placement in (*_placements(frame), *standing):
            made.setdefault(placement, frame.played.number)
    if game.cut_short:  # The dice that stood in its last turn were kept.
        for player in game.play.players:
            for at, die in player.window.placed.items():
                made.setdefault((str(die), str(at)), len(frames))
    unhurried = _ended_in_person(game, frames)
    for reader, placement, during in diary.sightings:
        if placement not in made or (during and during in unhurried and made[placement] >= during):
            yield Harm.SECRET, f"{'a rival' if reader else 'everyone'} saw {placement} while it was queued"


def _secrets(diary: Diary, game: Game, frames: Sequence[State]) -> Iterator[Finding]:
    for at, seat in enumerate(game.seats):
        versions = [state.players[at] for state in (*frames, game.play)]
        own = {objective.name for objective in versions[0].private}
        for player in () if game.play.setup.open_wheels else versions:
            # Buttons repeat no die.
            own |= {" ".join(sorted(map(str, dice))) for dice in (player.wheel, set(player.wheel))}
        for reader, secret in diary.seen:
            if secret in own and (reader is None or reader != seat.user_id):
                yield Harm.SECRET, f"{'a rival' if reader else 'everyone'} saw seat {at}'s {secret}"


def _turn_of(state: State) -> int:
    return solo_turn(state.round, state.now.second) if state.setup.solo else state.now.number


def _by_proxy(game: Game, frame: State) -> bool:
    """Tell whether a computer or the clock ended the turn that led to this frame."""
    assert frame.played
    seat, number = game.seats[frame.played.seat], frame.played.number
    return seat.level is not None or number in seat.autopilot_turns or number in game.timeouts


def _ended_in_person(game: Game, frames: Sequence[State]) -> set[int]:
    """Return the turns that stood still until their mover ended them."""
    return {
        before.now.number
        for before, frame in pairwise(frames)
        if not _by_proxy(game, frame) and not engine.must_pass(before)
    }


def _placements(frame: State) -> list[Placement]:
    assert frame.played
    return [(str(move.die), str(move.cell)) for move in frame.played.moves if isinstance(move, Placed)]


def _within(part: Sequence[object], whole: Sequence[object]) -> bool:
    """Tell whether `whole` has the items of `part` in the same order, though perhaps not side by side."""
    rest = iter(whole)
    return all(item in rest for item in part)
