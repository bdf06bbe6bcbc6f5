"""The campaign through its buttons."""

import pytest
from msgspec.structs import replace

from bot.features.campaign.service import attempts, progress
from bot.features.campaign.service.answers import stored
from bot.features.campaign.service.levels import LEVELS
from bot.features.coach.service import habits, reviewing
from bot.service import views
from tests.support.alone import in_dm
from tests.support.campaign import begin, lose, own_keys, reach, take_hint, tap_keys
from tests.support.world import controls, ids, labels, spoken, text

FIRST, SECOND, THIRD, FOURTH, *_LATER = LEVELS


async def done(world, person=None):
    return await progress.of(world.service, (person or world.ana).id)


@pytest.mark.slow
async def test_a_briefing_begins_and_a_win_lights_the_window_that_was_built(world):
    ana = world.ana
    panel = await world.slash(ana, "campaign")
    assert panel.is_ephemeral and "0 of 31 windows" in panel.attachments[0]["description"]
    await world.tap(ana, panel, "Begin")
    assert f"\n{LEVELS[FIRST].idea}\n★ fill every cell\n" in text(panel)
    picture = panel.attachments[0]["id"]
    await world.tap(ana, panel, "Start")
    assert "\n★\u00a0fill every cell" in text(panel) and ids(panel, ":pool:")
    await world.tap(ana, panel, "Hint")
    assert "★★ at most" in text(panel) and labels(panel) == ["Yes", "Cancel"]
    await world.tap(ana, panel, "Cancel")
    assert not (await world.game()).seats[0].hints and "★★★" in text(panel)
    await take_hint(world, ana, panel)
    assert text(panel).startswith("💡") and "That keeps ★★\u00a0(beat the target) in reach." in text(panel)
    assert "\n★\u00a0fill every cell" in text(panel) and "\nThe last round brings" in text(panel)
    assert panel.attachments[0]["id"] == picture
    await world.tap(ana, panel, "Retry")
    await tap_keys(world, ana, panel, own_keys(FIRST)[:3])
    assert "★★★\u00a0win by" in text(panel) and "The last round brings" in spoken(panel)
    await world.restart()
    await tap_keys(world, ana, panel, own_keys(FIRST)[3:])
    assert "lit! ★★★\nYou scored 51 against a target of 42.\n✅ fill every cell" in text(panel)
    assert "Your window for 1 · The Last Four" in panel.attachments[0]["description"]
    in_place = await world.tap(ana, panel, "Cathedral")
    assert "The Last Four** has taken its place" in text(in_place) and "Continue" in labels(in_place)
    assert "3 stars. Window 1 has a golden edge" in in_place.attachments[0]["description"]
    assert (await done(world)).window_of(LEVELS[FIRST]).dice == (await world.game(2)).play.players[
        0
    ].window.dice
    assert not world.public() and not await world.sql("SELECT * FROM results")
    await world.tap(ana, panel, "Next level")
    assert LEVELS[SECOND].idea in text(panel)
    assert "1 of 31 windows, 3 of 93 stars" in text(await world.slash(ana, "stats"))


@pytest.mark.slow
async def test_it_follows_a_player_from_a_server_to_a_dm_and_is_erased_with_them(world):
    ana = world.ana
    await tap_keys(world, ana, await begin(world, ana, FIRST), own_keys(FIRST)[:3])
    panel = await in_dm(world, ana, "campaign")
    assert "Under way" in text(panel) and "Share" not in labels(panel)
    await world.tap(ana, panel, "Continue")
    await tap_keys(world, ana, panel, own_keys(FIRST)[3:])
    assert (await done(world)).stars == 3 and (await done(world, world.ben)).stars == 0
    await world.tap(ana, await world.slash(ana, "campaign"), "Share")
    await world.tap(ana, panel, "Next level")
    await world.press(ana, await world.slash(ana, "forget"), "forget:")
    assert not await world.sql(
        "SELECT user_id FROM campaign_records UNION SELECT user_id FROM campaign_shares"
    )
    assert "Begin" in labels(await world.slash(ana, "campaign"))


@pytest.mark.slow
async def test_a_puzzles_hints_lead_to_its_answer_and_cost_the_third_star(world):
    panel = await begin(world, world.ana, "other-side")
    for _step in range(40):
        if "is lit" in text(panel):
            break
        if "Hint" in labels(panel):
            await take_hint(world, world.ana, panel)
        marked = [
            one["custom_id"]
            for one in controls(panel)
            if one["style"] == 3 and "why:" not in one["custom_id"]
        ]
        await world.tap(world.ana, panel, custom_id=marked[0])
    assert "lit! ★★☆" in text(panel) and "but you took a hint" in text(panel)
    assert (
        attempts.final_facts(views.public(await world.game())).lead >= LEVELS["other-side"].stars[2][0].amount
    )
    await world.tap(world.ana, panel, "Retry")
    await tap_keys(world, world.ana, panel, own_keys("other-side"))
    assert "lit! ★★★" in text(panel)


@pytest.mark.slow
async def test_a_loss_offers_a_retry_a_review_and_a_skip_and_takes_no_star_away(world):
    panel = await begin(world, world.ana, FIRST)
    await lose(world, world.ana, panel)
    assert "no star" in text(panel) and labels(panel)[:3] == ["Retry", "Skip", "Review"]
    review = await world.tap(world.ana, panel, "Review")
    assert "with 1 mistake" in text(review) and "for the stars" in text(review)
    await world.press(world.ana, review, "retry:")
    assert "🧩" in text(review) and "The last round brings" in text(review)
    assert "Pass. That puts ★\u00a0(fill every cell) out of reach." in text(review)
    await world.tap(world.ana, review, "Pass")
    await world.tap(world.ana, review, "Yes, pass")
    assert "Not that one" in text(review) and "points" not in text(review)
    await world.tap(world.ana, panel, "Retry")
    await tap_keys(world, world.ana, panel, own_keys(FIRST))
    won = await done(world)
    await world.send_id(world.ana, panel, f"glaze:0:0:{FIRST}")
    await lose(world, world.ana, panel)
    assert (await done(world)).bests[FIRST][:2] == won.bests[FIRST][:2] and "Next level" in labels(panel)


@pytest.mark.slow
async def test_two_levels_can_be_skipped_and_no_more(world):
    async def opens(level_id):
        answer = await world.send_id(
            world.ana, await world.slash(world.ana, "campaign"), f"glaze:0:0:{level_id}"
        )
        return "isn't open" not in text(answer)

    for level_id, following in ((FIRST, SECOND), (SECOND, THIRD), (THIRD, FOURTH)):
        assert await opens(level_id) and not await opens(following)
        await tap_keys(world, world.ana, await world.slash(world.ana, "me"), ["end"])
        await world.leave(world.ana)
    assert not await opens(FOURTH)
    page = await world.tap(world.ana, await world.slash(world.ana, "campaign"), "All levels")
    assert text(page).count("☆☆☆") == 3 and text(page).count("🔒") == 4
    await world.pick(world.ana, page, "glaze:", THIRD)
    await tap_keys(world, world.ana, page, own_keys(THIRD))
    assert await opens(FOURTH)


async def test_a_double_tap_deals_once_and_retry_in_a_puzzle_starts_it_afresh(world):
    panel = await begin(world, world.ana, FIRST)
    await world.send_id(world.ana, panel, f"glaze:0:0:{FIRST}")
    await world.tap(world.ana, panel, "Start")
    opening = text(panel)
    await tap_keys(world, world.ana, panel, own_keys(FIRST)[:3])
    (retry,) = ids(panel, "glaze:")
    await world.tap(world.ana, panel, "Retry")
    await world.send_id(world.ana, panel, retry)
    assert text(panel) == opening and await world.sql("SELECT open FROM games") == [(0,), (1,)]


@pytest.mark.slow
async def test_a_level_that_was_only_looked_at_is_closed_and_continue_goes_by_the_latest_play(world):
    ana = world.ana
    await reach(world, ana, FOURTH)
    page = await world.slash(ana, "campaign")
    await world.send_id(ana, page, f"glaze:0:0:{SECOND}")
    await world.send_id(ana, page, f"glaze:0:0:{FIRST}")
    await tap_keys(world, ana, page, ["end"])
    await world.wait(5)
    await world.send_id(ana, page, f"glaze:0:0:{THIRD}")
    await tap_keys(world, ana, page, own_keys(THIRD))
    assert "Next: **4 ·" in text(await world.slash(ana, "campaign"))
    assert labels(await world.slash(ana, "games")) == [LEVELS[FIRST].name]


@pytest.mark.slow
async def test_a_hint_knows_every_order_of_a_puzzles_answer_and_says_when_it_is_missed(world):
    panel = await begin(world, world.ana, FIRST)
    await tap_keys(
        world, world.ana, panel, next(way[0] for way in stored()[FIRST] if way[0] != stored()[FIRST][0][0])
    )
    await take_hint(world, world.ana, panel)
    assert "That keeps ★★" in text(panel)
    await tap_keys(world, world.ana, panel, ["end"])
    await world.tap(world.ana, panel, "Hint")  # The star is spent already, so nothing is asked.
    assert "No star can be won from here" in text(panel)


@pytest.mark.slow
async def test_a_review_faults_the_turn_that_was_ended_too_soon(world):
    panel = await begin(world, world.ana, "both-hands")
    await tap_keys(world, world.ana, panel, ["pool:B6", "cell:A5", "end"])  # The answer goes on with a tool.
    await lose(world, world.ana, panel)
    review = await world.tap(world.ana, panel, "Review")
    await world.tap(world.ana, review, "My turns")
    assert "A mistake." in text(review) and "That puts ★\u00a0(win) out of reach" in text(review)


@pytest.mark.slow
async def test_no_level_counts_toward_habits(world, monkeypatch):
    monkeypatch.setattr(reviewing, "FEWEST_CHOICES", 1)
    panel = await begin(world, world.ana, FIRST)
    await lose(world, world.ana, panel)
    assert not await habits.to_catch_up_on(world.service, world.ana.id)
    await world.tap(world.ana, panel, "Review")
    assert await world.sql("SELECT game_id FROM reviews") and not await world.sql("SELECT * FROM accuracies")


async def test_an_old_retry_cannot_give_up_anothers_game(world):
    await begin(world, world.ana, FIRST)
    await world.send_id(world.ben, await world.slash(world.ben, "campaign"), f"glaze:1:0:{FIRST}")
    assert await world.sql("SELECT open FROM games") == [(1,), (1,)]


@pytest.mark.slow
@pytest.mark.parametrize("level_id", ["both-hands", "own-dice"])
async def test_the_rivals_answer_in_the_bot_as_they_do_in_the_stored_line(world, level_id):
    await world.prefer(world.ana, text_only=True)
    panel = await begin(world, world.ana, level_id)
    await tap_keys(world, world.ana, panel, own_keys(level_id))
    assert "lit! ★★★" in text(panel) and not await world.sql("SELECT * FROM results")
    assert "Computer: Normal" in labels(await world.slash(world.ana, "play"))


@pytest.mark.slow
async def test_progress_outlives_changes_to_the_levels(world, monkeypatch):
    panel = await begin(world, world.ana, THIRD)
    added = replace(LEVELS[FIRST], id="added")
    later = {"added": added} | {level_id: level for level_id, level in LEVELS.items() if level_id != FIRST}
    monkeypatch.setattr(progress, "LEVELS", later)
    changed = await done(world)
    assert [level.id for level in changed.open_levels] == ["added", SECOND, THIRD] and changed.won == 1
    monkeypatch.undo()
    assert (await done(world)).won == 2

    keys = own_keys(THIRD)
    monkeypatch.setattr(attempts, "LEVELS", {})  # retired while it was under way
    await tap_keys(world, world.ana, panel, keys)
    assert "You win" in text(panel)
    assert "Solo" in text(await world.tap(world.ana, panel, "Rematch"))


@pytest.mark.slow
async def test_sharing_posts_the_picture_once_a_minute_and_leads_others_to_their_own(world):
    world.ana = ana = world.member("**@everyone**")
    await reach(world, ana, FOURTH)
    mine = await world.slash(ana, "campaign")
    await world.tap(ana, mine, "Share")
    assert "just shared" in text(await world.tap(ana, mine, "Share"))
    (post,) = world.public()
    assert "3 of 31" in post.attachments[0]["description"] and "@everyone" not in post.content
    assert "Begin" in labels(await world.tap(world.ben, post, "My cathedral"))


@pytest.mark.slow
async def test_the_home_screen_leads_to_it_and_a_whole_cathedral_says_so(world):
    await reach(world, world.ana, None, stars=2)
    page = await world.press(world.ana, await world.slash(world.ana, "play"), "alone:", "cathedral")
    assert "Every window is lit" in text(page) and "Continue" in labels(page)
    await reach(world, world.ana, None, stars=3)
    page = await world.slash(world.ana, "campaign")
    assert "complete" in text(page) and labels(page) == ["All levels", "Share"]
