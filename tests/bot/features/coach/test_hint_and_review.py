"""The coach's buttons. What it advises is tested with the computer."""

from tests.support.alone import finish, passing, set_par
from tests.support.quickly import play_out
from tests.support.world import controls, ids, labels


async def test_a_hint_marks_its_first_step_and_is_counted_on_the_score_card(world):
    await world.start(world.ana, mode="wheels", computer="easy")
    panel = await world.tap(world.ana, world.turn_message(), "My view")
    await world.tap(world.ana, panel, "Hint")
    assert panel.content.startswith("💡") and any(c["style"] == 3 for c in controls(panel))
    assert "used 1 hint" in (await play_out(world)).content and not (await world.game()).rated


async def test_a_review_shows_a_player_their_three_costliest_turns(world):
    await world.start(world.ana, mode="wheels", computer="easy")
    result = await play_out(world)
    before = len(world.private(world.ana))
    await world.tap(world.ana, result, "Review")
    mistakes = world.private(world.ana)[before:]
    assert len(mistakes) == 3 and all("points lost" in m.content and m.attachments for m in mistakes)
    assert "aren't playing" in (await world.tap(world.ben, result, "Review")).content


async def test_a_solo_game_has_both_and_its_best_tells_of_the_hint(world):
    panel = await world.slash(world.ana, "solo")
    await world.tap(world.ana, panel, custom_id=ids(panel, "pattern:")[0])
    await world.tap(world.ana, panel, "Hint")
    assert "💡" in panel.content
    await finish(world, 1, passing)
    ending = await world.slash(world.ana, "me", game="1")
    assert "with 1 hint" in ending.content
    assert "Better:" in (await world.tap(world.ana, ending, "Review")).content


async def test_the_daily_window_has_no_hints(world):
    await set_par(world)
    panel = await world.slash(world.ana, "daily")
    assert "Hint" not in labels(panel)
    prompt = (await world.game()).seats[0].prompt
    assert "without hints" in (await world.send_id(world.ana, panel, f"hint:1:{prompt}:")).content
