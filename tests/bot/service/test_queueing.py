"""Trying a die between turns, and making, changing and dropping a queue of moves."""

import hashlib
import json

import pytest

from rules.dice import parse_dice
from tests.support.positions import window
from tests.support.queueing import POOL, placed, play, queue, queued, set_up, three_choices
from tests.support.world import World, ids, spoken, text

pytestmark = pytest.mark.slow


async def test_trying_a_die_shows_its_cells_and_their_points_and_changes_nothing(world):
    await set_up(world)
    await world.rig(lambda state: state.with_player(1, window=window("R1 .. .. .. ..")))
    before = await world.game()
    die = next(die for die in parse_dice(POOL) if die.value > 1 and die.color == secret_color(before))
    panel = await world.press(world.ben, world.turn_message(), f"pool:{die}")
    assert "B2" in [each.partition("@")[2] for each in ids(panel, "queue:")]
    foreseen = legend(panel)
    await world.press(world.ben, panel, "main", "pool:G4")
    assert [each.partition("@")[2] for each in ids(panel, "queue:")] == ["A2", "B1", "B2"]
    assert "[green 4]" in spoken(panel) and await world.game() == before

    await play(world, "Y1")
    assert legend(await world.press(world.ben, world.turn_message(), f"pool:{die}")) == foreseen


def secret_color(game):
    return game.play.players[1].private[0].rule.color


def legend(panel):
    (line,) = (line for line in panel.content.splitlines() if "scores" in line.lower())
    return line.partition(" · 🔒")[0]


async def test_a_wrong_cell_says_why_and_queues_nothing(world):
    await set_up(world)
    panel = await queue(world, world.ben, cell="B2")
    assert panel.content.startswith("🚫") and "edge" in panel.content and ids(panel, "queue:")
    assert not (await world.game()).seats[1].queued


async def test_no_pool_die_can_be_queued_for_the_next_round(world):
    await set_up(world)
    for die, cell in (("R2", "D5"), ("G4", "A1"), ("B3", "A2")):
        await play(world, die, cell)
    panel = await world.press(world.ben, world.turn_message(), "pool:P5")
    assert "no turn left in round 1" in panel.content and not ids(panel, "queue:")
    prompt = (await world.game()).seats[1].prompt
    await world.send_id(world.ben, panel, f"queue:1:{prompt}:pool:P5@A3")
    assert not (await world.game()).seats[1].queued


async def test_a_choice_can_be_moved_replaced_and_unqueued_and_the_panel_says_what_went(world):
    await set_up(world)
    panel = await three_choices(world, world.ben)
    assert "Another die replaces [purple 5]" in spoken(panel)
    await world.press(world.ben, panel, "pool:G4", "@A2")
    assert await queued(world) == ["G4@A2", "B3@D1", "P5@A1"]
    assert "in place of [purple 5]" in spoken(await world.press(world.ben, panel, "pool:Y6"))
    assert "No longer queued: [purple 5] on A1." in spoken(await world.press(world.ben, panel, "@A3"))
    await world.tap(world.ben, await world.press(world.ben, panel, "pool:G4"), "Unqueue")
    assert "No longer queued: [green 4] on A2." in spoken(panel) and await queued(world) == ["B3@D1", "Y6@A3"]


async def test_a_choice_that_was_taken_is_marked_and_makes_room(world):
    await set_up(world, world.ana, world.ben, world.cy)
    panel = await three_choices(world, world.cy)
    await play(world, "G4")
    assert "~~[green 4] on A1~~ (gone)" in spoken(await world.tap(world.cy, panel, "Refresh"))
    assert "third choice" in (await world.press(world.cy, panel, "pool:Y6")).content
    await world.press(world.cy, panel, "@A3")
    assert await queued(world, 2) == ["B3@D1", "P5@A1", "Y6@A3"]


async def test_moving_a_die_says_what_became_of_the_one_that_needed_it(world):
    await set_up(world, mode="wheels")
    panel = await world.press(world.ben, await queue(world, world.ben), ":wheel", "wheel:R5", "@B2")
    assert "[green 4] on A1. From your wheel: [red 5] on B2." in spoken(panel)
    await world.press(world.ben, panel, "pool:G4", "@D5")
    assert "No longer queued: [green 4] on A1 and [red 5] on B2." in spoken(panel)
    assert await queued(world) == ["G4@D5"]


async def test_no_wheel_die_can_be_queued_after_ones_last_turn(world):
    await set_up(world, mode="wheels")
    await play(world)
    await world.rig(lambda state: state, round=10)
    panel = await world.press(world.ana, world.turn_message(), "me:", ":wheel", "wheel:G1")
    prompt = (await world.game()).seats[0].prompt
    assert not ids(panel, "queue:")
    await world.send_id(world.ana, panel, f"queue:1:{prompt}:wheel:G1@C5")
    assert not await queued(world, 0)


@pytest.mark.parametrize("paused", [False, True])
async def test_a_cancelled_move_is_not_played(world, paused):
    await set_up(world)
    panel = await queue(world, world.ben)
    if paused:
        await world.slash(world.ana, "pause")
    assert "No longer queued" in (await world.tap(world.ben, panel, "Cancel queue")).content
    if paused:
        await world.slash(world.ana, "resume")
    await play(world)
    assert not await placed(world) and world.mover() is world.ben


async def test_a_cancel_that_comes_too_late_does_not_claim_to_have_worked(world):
    await set_up(world)
    panel = await queue(world, world.ben)
    await play(world)
    answer = await world.send_id(world.ben, panel, "unqueue:1:0:")
    assert "nothing to cancel" in answer.content and await placed(world) == {"A1": "G4"}


async def test_leaving_drops_the_queue_for_good(world):
    await set_up(world)
    panel = await world.press(world.ben, world.turn_message(), "pool:G4")
    stale = ids(panel, "@A1")[0]
    await world.tap(world.ben, panel, custom_id=stale)
    left = await world.leave(world.ben)
    assert "Take your seat back" in (await world.send_id(world.ben, left, stale)).content
    await world.tap(world.ben, left, "Take my seat back")
    assert "out of date" in (await world.send_id(world.ben, left, stale)).content
    await play(world)
    assert not await placed(world) and world.mover() is world.ben


async def test_a_button_from_before_ones_last_turn_queues_nothing(world):
    await set_up(world, world.ana, world.ben, world.cy)
    panel = await world.press(world.ben, world.turn_message(), "pool:G4")
    stale = ids(panel, "@A1")[0]
    await play(world)
    assert "your turn already" in (await world.send_id(world.ben, panel, stale)).content
    await world.press(world.ben, world.turn_message(), "pass:", ":end")
    assert "out of date" in (await world.send_id(world.ben, world.turn_message(), stale)).content
    assert not (await world.game()).seats[1].queued and not await placed(world)


@pytest.mark.parametrize(
    "key", ["pool:G4@B2", "pool:G5@A1", "wheel:G4@A1", "pool:G4@Z9", "pool:G4", "@A1", "tool:1@A1"]
)
async def test_what_is_not_legal_now_is_not_queued(world, key):
    await set_up(world)
    prompt = (await world.game()).seats[1].prompt
    answer = await world.send_id(world.ben, world.turn_message(), f"queue:1:{prompt}:{key}")
    assert answer.is_ephemeral and not (await world.game()).seats[1].queued


async def test_forgetting_a_player_erases_their_queue(world):
    await set_up(world, world.ana, world.ben, world.cy)
    await queue(world, world.ben)
    await play(world)
    await queue(world, world.ben, "B3", "A2")
    await world.tap(world.ben, await world.slash(world.ben, "forget"), "Erase me")
    seat = (await world.game()).seats[1]
    assert not seat.queued and not seat.queue_outcome


async def public_output(path, *moves):
    """Up to Cy's turn, for which the moves are queued."""
    async with World(path) as world:
        await set_up(world, world.ana, world.ben, world.cy)
        seen = []
        for move in moves:
            await queue(world, world.cy, *move)
        for die in ("R2", "G4"):
            await play(world, die)
            for message in [*world.public(), await world.slash(world.ana, "table")]:
                files = [
                    (each["description"], hashlib.sha256(world.env.backend.cdn.get(each["url"])).hexdigest())
                    for each in message.attachments
                ]
                shown = text(message), json.dumps(message.components), files, message.ping_user_ids
                seen.append(repr(shown))
        return seen


async def test_nothing_public_tells_of_queued_moves_that_were_not_played(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.ui.uplink.Uplink.slow", True)  # A picture's format follows the line's speed.
    with_a_queue = await public_output(tmp_path / "a.db", ("G4", "A1"), ("R2", "A2"))
    assert with_a_queue == await public_output(tmp_path / "b.db")
