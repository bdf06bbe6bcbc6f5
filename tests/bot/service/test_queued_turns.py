"""What is played of a queue when its turn comes, and how its player is told."""

import json
from dataclasses import replace

import pytest

from bot.service.table import Status
from rules.dice import parse_dice
from tests.support.positions import window
from tests.support.queueing import placed, play, queue, queued, set_up, three_choices
from tests.support.world import ids, spoken, text

pytestmark = pytest.mark.slow


PLAYED = "Your queued move was played in round 1: [green 4] on A1."


async def test_a_queued_move_is_played_and_both_its_panel_and_a_dm_say_so(world):
    await set_up(world, world.ana, world.ben, world.cy)
    panel, table = await queue(world, world.ben), world.turn_message()
    assert "You queued for round 1:** [green 4] on A1." in spoken(panel) and not await placed(world)
    await play(world)
    assert await placed(world) == {"A1": "G4"} and world.mover() is world.cy
    assert PLAYED in spoken(panel)
    assert [PLAYED in spoken(dm) for dm in world.dms(world.ben)] == [False, True]
    assert spoken(table).splitlines() == [
        "-# Round 1 · Ana placed [red 2] on D5.",
        "-# Round 1 · Ben placed [green 4] on A1.",
    ]
    assert not world.saying(f"{world.ben.mention} **your turn")


async def test_it_survives_a_restart_and_is_then_told_by_dm(world):
    await set_up(world, world.ana, world.ben, world.cy)
    await queue(world, world.ben)
    await world.restart()
    await play(world)
    assert await placed(world) == {"A1": "G4"}
    assert PLAYED in spoken(world.dms(world.ben)[-1])
    assert not world.saying("queued")


async def test_with_no_panel_and_closed_dms_it_is_told_by_a_ping(world):
    await set_up(world, world.ana, world.ben, world.cy)
    await queue(world, world.ben)
    await world.restart()
    letters = f"/channels/{world.ben.user.dm_channel.id}/messages"
    world.env.inject_error("POST", letters, status=403, code=50007, times=None)
    await play(world)
    (ping,) = world.saying("your queued move was played")
    assert ping.ping_user_ids == [world.ben.id] and world.mover() is world.cy


async def test_a_queued_turn_with_another_right_after_it_is_told_on_the_panel_and_pinged(world):
    await set_up(world)
    panel = await queue(world, world.ben)
    await play(world)
    assert await placed(world) == {"A1": "G4"} and world.turn_message().ping_user_ids == [world.ben.id]
    assert "queued move was played" in panel.content and "Your turn came" in panel.content
    assert PLAYED in spoken(world.dms(world.ben)[-1])


async def test_if_the_die_is_gone_its_player_is_pinged_and_no_later_round_plays_it(world):
    await set_up(world)
    panel = await queue(world, world.ben)
    await play(world, "G4")
    assert not await placed(world) and world.turn_message().ping_user_ids == [world.ben.id]
    assert "no longer possible: [green 4] on A1" in spoken(panel)
    await world.rig(lambda state: state, pool=parse_dice("G4 G4 G4"))
    async with world.changing() as change:
        while change.game.play.round < 3:
            change.game.state = replace(change.game.play, pool=parse_dice("G4 G4"))
            change.choose(change.game.waiting[0], "end")
    assert not await placed(world)


@pytest.mark.parametrize(
    "pool, played, told",
    [
        ("G4 B3 P5", {"A1": "G4"}, PLAYED + "\n-# Game 1"),
        ("B3 P5", {"D1": "B3"}, "second choice was played in round 1: [blue 3] on D1.\n-# Queued, but no"),
        ("P5", {"A1": "P5"}, "third choice was played in round 1: [purple 5] on A1."),
        ("Y1", {}, "could be played in round 1.\n-# Queued, but no longer possible: [green 4] on A1, [blue"),
    ],
)
async def test_the_first_choice_that_is_left_is_played_and_a_dm_says_which(world, pool, played, told):
    """The panel is open as far as the bot can tell, as it is after Dismiss."""
    await set_up(world, world.ana, world.ben, world.cy)
    panel = await three_choices(world, world.ben)
    assert "[green 4] on A1, or else [blue 3] on D1, or else [purple 5] on A1." in spoken(panel)
    await world.rig(lambda state: state, pool=parse_dice(f"R2 Y6 {pool}"))
    await play(world)
    assert await placed(world) == played and not await queued(world)
    assert told in spoken(world.dms(world.ben)[-1]) and len(world.dms(world.ben)) == 2


async def test_with_no_panel_and_closed_dms_a_failure_is_told_at_the_first_tap_and_never_in_public(world):
    await set_up(world)
    await queue(world, world.ben)
    await world.restart()
    letters = f"/channels/{world.ben.user.dm_channel.id}/messages"
    world.env.inject_error("POST", letters, status=403, code=50007, times=None)
    await play(world, "G4")
    assert world.turn_message().ping_user_ids == [world.ben.id] and not world.saying("ueued")
    panel = await world.press(world.ben, world.turn_message(), "pool:B3")
    assert "no longer possible: [green 4] on A1" in spoken(panel)
    assert "no longer possible" not in (await world.press(world.ben, panel, "cell:A1")).content


async def only_g4_fits_for_ben(world, **options):
    """Ben queues it, with closed DMs and no panel, and Ana takes it."""
    await set_up(world, world.ana, world.ben, world.cy, **options)
    greens = window(pattern="GGGGG GGGGG GGGGG GGGGG")
    await world.rig(lambda state: state.with_player(1, window=greens, tokens=0, wheel=()))
    await queue(world, world.ben)
    await world.restart()
    letters = f"/channels/{world.ben.user.dm_channel.id}/messages"
    world.env.inject_error("POST", letters, status=403, code=50007, times=None)


async def test_with_closed_dms_a_failure_in_a_turn_that_passes_itself_is_told_by_a_ping(world):
    await only_g4_fits_for_ben(world)
    await play(world, "G4")
    (ping,) = world.saying("nothing that you queued could be played")
    assert ping.ping_user_ids == [world.ben.id] and "green" not in spoken(ping) and world.mover() is world.cy


async def test_with_wheels_that_is_a_secret_which_the_panel_tells_until_a_turn_is_played(world):
    await only_g4_fits_for_ben(world, mode="wheels")
    await play(world, "G4")
    await world.wait(15)
    while world.mover() is not world.ben:
        await world.press(world.mover(), world.turn_message(), "pass:", ":end")
    await world.rig(lambda state: state, pool=parse_dice("G1 G2"))
    async with world.changing() as change:
        change.game.pass_at = None
    panel = await world.press(world.ben, world.turn_message(), "pool:G1")
    assert "could be played in round 1" in spoken(panel) and not world.saying("queued")
    await world.press(world.ben, panel, "cell:A1", ":end")
    assert "ueued" not in (await world.slash(world.ben, "me")).content


async def test_with_wheels_it_is_told_at_the_table_if_that_turn_ended_the_game(world):
    await only_g4_fits_for_ben(world, mode="wheels")
    await world.rig(lambda state: state, round=10, upcoming=(1,))
    await play(world, "G4")
    await world.wait(15)
    assert world.latest("credit:") and len(world.saying("nothing that you queued could be played")) == 1


@pytest.mark.parametrize("cell, played", [("A3", {"A3": "B3", "B2": "R5"}), ("D5", {"D5": "B3"})])
async def test_the_wheel_die_goes_with_a_second_choice_if_it_fits(world, cell, played):
    await set_up(world, world.ana, world.ben, world.cy, mode="wheels")
    panel = await world.press(world.ben, await queue(world, world.ben), ":wheel", "wheel:R5", "@B2")
    await world.press(world.ben, panel, "pool:B3", f"@{cell}")
    await play(world, "G4")
    assert await placed(world) == played and world.mover() is (world.cy if len(played) == 2 else world.ben)
    assert ("possible: [green 4] on A1 and [red 5] on B2" in spoken(panel)) == (len(played) == 1)


async def test_a_wheel_die_can_be_queued_for_the_next_round_and_stays_secret(world):
    await set_up(world, mode="wheels")
    await play(world)
    panel = await world.tap(world.ana, world.turn_message(), "My view")
    assert "queue a die for round 2" in panel.content
    await world.press(world.ana, panel, ":wheel", "wheel:G1", "@C5")
    assert "You queued for round 2:** [green 1] on C5." in spoken(panel)
    while world.mover() is world.ben:
        await world.press(world.ben, world.turn_message(), "pass:", ":end")
    assert (await world.game()).play.round == 2 and await placed(world, 0) == {"C5": "G1", "D5": "R2"}
    assert "played in round 2: [green 1] on C5" in spoken(world.dms(world.ana)[-1])
    assert not any("on C5" in text(message) for message in [*world.public(), *world.dms(world.ben)])


async def test_a_queue_that_release_1_1_0_stored_is_played(world):
    """Its pool die could come second, and need the wheel die as its neighbor."""
    await set_up(world, world.ana, world.ben, world.cy, mode="wheels")
    stored = [
        {"source": "wheel", "face": "R5", "cell_name": "A1"},
        {"source": "pool", "face": "G4", "cell_name": "B2"},
    ]
    await world.sql(
        "UPDATE games SET record = json_set(json_remove(record, '$.seats[1].queue_outcome'), "
        "'$.seats[1].queued', json(?))",
        json.dumps(stored),
    )
    await play(world)
    assert await placed(world) == {"A1": "R5", "B2": "G4"} and world.mover() is world.cy


async def test_with_wheels_one_queued_die_leaves_the_turn_open_and_can_be_undone(world):
    await set_up(world, mode="wheels")
    panel = await queue(world, world.ben)
    await world.press(world.ana, world.turn_message(), "pass:", ":end")
    assert world.turn_message().ping_user_ids == [world.ben.id] and "A1" not in world.turn_message().content
    assert PLAYED in spoken(panel) and "left to you" in world.dms(world.ben)[-1].content
    panel = await world.press(world.ben, world.turn_message(), "pool:B3")
    assert PLAYED in spoken(panel)  # It says why no other pool die can be taken.
    assert ids(panel, ":wheel:") and await placed(world) == {"A1": "G4"}
    await world.tap(world.ben, panel, "Undo")
    assert not await placed(world)


@pytest.mark.parametrize("taken, played", [("R2", {"A1": "G4", "B2": "R5"}), ("G4", {})])
async def test_with_wheels_two_queued_dice_end_the_turn_and_one_may_need_the_other(world, taken, played):
    await set_up(world, world.ana, world.ben, world.cy, mode="wheels")
    await world.press(world.ben, await queue(world, world.ben), ":wheel", "wheel:R5", "@B2")
    await play(world, taken)
    assert await placed(world) == played and world.mover() is (world.cy if played else world.ben)


async def test_with_wheels_a_queued_die_that_has_gone_does_not_hold_back_the_next(world):
    await set_up(world, world.ana, world.ben, world.cy, mode="wheels")
    panel = await queue(world, world.cy)
    await play(world, "G4")
    panel = await world.tap(world.cy, panel, "Refresh")
    await world.press(world.cy, panel, ":wheel", "wheel:R5", "@A5")
    await play(world)
    assert await placed(world, 2) == {"A5": "R5"}


@pytest.mark.parametrize("mode", ["classic", "wheels"])
async def test_with_no_panel_open_a_mover_is_told_by_dm_of_what_was_just_played_for_them(world, mode):
    await set_up(world, mode=mode)
    await queue(world, world.ben)
    await world.restart()
    await play(world)
    assert world.mover() is world.ben and PLAYED in spoken(world.dms(world.ben)[-1])


async def test_a_chain_of_queued_turns_can_end_the_game(world):
    await set_up(world, world.ana, world.ben, world.cy)
    async with world.changing() as change:
        while change.game.play.now.number < 58:
            change.choose(change.game.waiting[0], "end")
    await world.rig(lambda state: state, pool=parse_dice("R2 G4 B3"))
    assert world.mover() is world.cy
    panels = [await queue(world, world.ana), await queue(world, world.ben, "B3")]
    await play(world)
    assert (await world.game()).status is Status.FINISHED and world.latest("credit:")
    assert [await placed(world, seat) for seat in range(3)] == [{"A1": "G4"}, {"A1": "B3"}, {"D5": "R2"}]
    assert all("queued move was played" in panel.content for panel in panels)
    assert len(world.saying("Ben placed")) == 1


async def test_a_move_is_played_after_a_turn_that_the_clock_or_a_computer_ended(world):
    await set_up(world, world.ana, world.ben, world.cy)
    await queue(world, world.ben)
    await world.run_out()
    game = await world.game()
    assert await placed(world) == {"A1": "G4"} and (game.timeouts, game.seats[1].misses) == ([1], 0)
    await queue(world, world.ben, "B3", "A2")
    await world.rig(lambda state: state, pool=parse_dice("B3 B3 B3"))
    await world.leave(world.cy)
    assert await placed(world) == {"A1": "G4", "A2": "B3"}
