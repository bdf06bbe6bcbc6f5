"""The soak's audit passes a true diary, and finds each kind of harm in a false one."""

import asyncio
from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.service import presence, queueing
from bot.service.keys import QueuedMove
from bot.ui import words
from bot.ui.dice_faces import NAMES, SQUARES
from render.words.alt import dice_part
from render.words.text import dice_text, die_text
from rules.dice import ALL_DICE, Die, writing_dice
from rules.options import Kind
from rules.window import Window
from scripts.loopback.table import SimulatedTable
from scripts.loopback.world import Account, Chat, Interaction, Message
from scripts.soak.audit import Harm, audit
from scripts.soak.diary import Diary, PlannedMove, QueueTap, Sighting, TurnNotes
from scripts.soak.queues import possible_queues
from scripts.soak.reading import all_text, placements_in, secrets_in

WRITINGS = {
    "emoji": lambda die: f"<:{NAMES[die]}:123456789>",
    "square": lambda die: f"{SQUARES[die.color]}{die.value}",
    "words": die_text,
    "letters": str,
}


@pytest.fixture
async def played(world):
    """Play two turns with wheels, and return a diary that agrees with them, the game and its frames."""
    await world.start(mode="wheels")
    await world.play_turn()
    await world.play_turn()
    game, frames, diary = await world.game(), await world.service.frames(1), Diary()
    for number, frame in enumerate(frames[1:], 1):
        keys = list(frame.played_choices)
        told = [(str(move.die), str(move.cell)) for move in frame.played.moves]
        diary.turns[number] = TurnNotes([*keys, "end"], keys[1:2], True, told)
    diary.seen.add((world.ana.id, game.play.players[0].private[0].name))
    return diary, game, frames


async def test_a_die_that_stood_when_its_player_resigned_is_no_secret(world):
    await world.start()
    await world.pass_first_turns()
    await world.place()
    await presence.resign(world.service, 1, world.ben.id)
    game, frames, diary = await world.game(), await world.service.frames(1), Diary()
    ((cell, die),) = game.play.players[1].window.placed.items()
    diary.sightings.add(Sighting(None, (str(die), str(cell)), 3))
    assert Harm.SECRET not in dict(audit(diary, game, frames))
    diary.sightings.add(Sighting(None, (str(die), "B3"), 1))
    assert Harm.SECRET in dict(audit(diary, game, frames))


async def test_a_rated_game_that_is_left_at_once_was_given_up_only_by_whoever_tapped_leave(world):
    await world.start(rated=True)
    game, frames = await presence.leave(world.service, 1, world.ben.id), await world.service.frames(1)
    assert Harm.UNASKED not in dict(audit(Diary(departures={world.ben.id}), game, frames))
    assert Harm.UNASKED in dict(audit(Diary(departures={world.ana.id}), game, frames))


@pytest.mark.parametrize("thinking", [False, True])
async def test_a_pass_that_got_thinking_for_an_answer_is_not_confirmed_by_the_turns_end(thinking):
    async def outcome(tap, seconds):
        await looked.wait()

    def is_past(turn):
        looked.set()
        return True

    looked = asyncio.Event()
    table = SimulatedTable.__new__(SimulatedTable)
    table.discord, table.is_past = SimpleNamespace(outcome=outcome), is_past
    tap = Interaction(Account(1, "Ana"), None, None, "pass:1:7:", answered_after=0.1, thinking=thinking)
    diary = Diary()
    diary.note_answers(7, [await table.answered(tap)])
    assert diary.turns[7].ended is not thinking


async def test_each_kind_of_harm_is_found(world, played):
    diary, game, frames = played
    ana = game.play.players[0]

    def harms(**false):
        return {harm for harm, _ in audit(Diary(**vars(diary) | false), game, frames)}

    def with_turn(number, **notes):
        return {**diary.turns, number: TurnNotes(**vars(diary.turns.get(number, TurnNotes())) | notes)}

    assert harms() == set()
    assert harms(turns=with_turn(1, standing=["roll"])) == {Harm.LOST}
    assert harms(turns=with_turn(1, told=[("R1", "B3")])) == {Harm.LOST}
    assert harms(turns=with_turn(3, ended=True)) == {Harm.LOST}
    assert harms(resignations={world.ana.id: True}) == {Harm.LOST}
    assert harms(patterns={(world.ana.id, "Blank")}) == {Harm.LOST}
    assert harms(turns=with_turn(2, tapped=diary.turns[2].tapped[:-1])) == {Harm.TWICE}
    for text in (words.objective(ana.private[0]), words.dice(ana.wheel), dice_text(ana.wheel)):
        for reader in (None, world.ben.id):
            assert harms(seen={(reader, secret) for secret in secrets_in(text)}) == {Harm.SECRET}


async def test_a_timeout_is_harm_only_if_its_turn_was_never_shown(played):
    diary, game, frames = played
    game.timeouts.append(3)
    assert [harm for harm, _ in audit(diary, game, frames)] == [Harm.UNSEEN]
    button = {"custom_id": "pass:1:3:"}
    diary.read(Message(1, Chat(1, 1, print), None, {"components": [{"components": [button]}]}))
    assert not list(audit(diary, game, frames))


@pytest.mark.parametrize("write", WRITINGS.values(), ids=WRITINGS)
def test_wheels_and_moves_are_read_however_dice_are_written(write):
    wheel = ALL_DICE[::4]
    with writing_dice(write):
        assert secrets_in(f"Wheel: {words.dice(wheel)}") == {" ".join(sorted(map(str, wheel)))}
    assert placements_in(f"Queued: {write(wheel[0])} on B3.") == [(str(wheel[0]), "B3")]


def test_a_wheel_is_read_on_buttons_and_in_a_brief_alt_text():
    wheel = ALL_DICE[::4]
    faces = [{"emoji": {"name": NAMES[die], "id": "1"}} for die in wheel]
    squares = [{"emoji": {"name": SQUARES[die.color]}, "label": str(die.value)} for die in wheel]
    bodies = [{"components": [{"components": row}]} for row in (faces, squares)]
    for body in (*bodies, {"attachments": [{"description": dice_part("Wheel: {dice}.", wheel)[0]}]}):
        message = Message(1, Chat(1, 1, print), None, body)
        assert secrets_in(all_text(message)) == {" ".join(sorted(map(str, wheel)))}


@pytest.fixture
async def queued(world):
    """Play turn 2 from the queue. Return its tap, another that was as legal, and a function that audits."""
    await world.start()
    game = await world.game()
    at = game.play.upcoming[0]
    seat, window = game.seats[at], game.play.players[at].window
    await world.rig(lambda state: replace(state, pool=state.pool * 2))  # No face runs out then.
    die = next(die for die in game.play.pool if len(window.cells_for(die)) > 1)
    tap, other = (
        QueueTap(seat.user_id, 1, PlannedMove("pool", str(die), str(cell)), True)
        for cell in window.cells_for(die)[-2:]
    )
    await queueing.add(world.service, 1, seat.user_id, seat.prompt, QueuedMove(Kind.POOL_DIE, *tap.plan[1:]))
    await world.play_turn()
    game, frames = await world.game(), await world.service.frames(1)
    assert game.queued_turns == [2]

    def harms(*taps, seen=()):
        turns = {1: TurnNotes([*frames[1].played_choices, "end"])}
        diary = Diary(turns=turns, queue_taps=list(taps), sightings=set(seen))
        return {harm for harm, _ in audit(diary, game, frames)}

    return tap, other, harms


async def test_a_queued_die_must_go_to_the_last_cell_confirmed_or_a_later_one(queued):
    tap, other, harms = queued
    cancel = tap._replace(plan=None)
    assert harms(tap) == harms(other, tap) == harms(cancel, tap) == set()
    assert harms(other, tap._replace(confirmed=False)) == set()
    assert harms(tap, cancel._replace(confirmed=False)) == set()
    assert harms() == harms(tap, cancel) == harms(tap, tap._replace(removes=True)) == {Harm.UNASKED}
    assert harms(tap, other) == {Harm.LOST, Harm.UNASKED}


async def test_a_queued_move_is_a_secret_until_it_is_played(queued):
    tap, _, harms = queued
    assert harms(tap, seen=[Sighting(None, tap.plan.placement, 3)]) == set()
    assert harms(tap, seen=[Sighting(None, tap.plan.placement, 1)]) == {Harm.SECRET}
    assert harms(tap, seen=[Sighting(None, ("R1", "B3"), None)]) == {Harm.SECRET}


def test_queuing_again_drops_a_move_whose_die_was_taken():
    pool, wheel = PlannedMove("pool", "R1", "A1"), PlannedMove("wheel", "B2", "D5")
    taps = [QueueTap(1, 1, pool, True), QueueTap(1, 2, wheel, True)]
    assert possible_queues(taps, Window(), {2: (Die.parse("R1"),)}) == {(pool, wheel)}
    assert possible_queues(taps, Window(), {2: (Die.parse("G3"),)}) == {(wheel,)}


def test_a_queue_holds_three_choices_and_a_fourth_replaces_the_third():
    plans = [PlannedMove("pool", die, "A1") for die in ("R1", "G2", "B3", "Y4")]
    taps = [QueueTap(1, 1, plan, True) for plan in plans]
    assert possible_queues(taps, Window(), {}) == {(plans[0], plans[1], plans[3])}
