"""A review through its buttons. What the coach finds is tested with the computer."""

import asyncio
from unittest.mock import AsyncMock

import pytest

from bot.errors import Refusal
from bot.features.coach.screens.verbs import CoachVerb, PuzzleKey
from bot.features.coach.service import puzzles, reviewing
from bot.service.kinds import TABLE
from bot.ui import progress
from bot.ui.handlers import endings
from bot.ui.painter import Painter
from bot.ui.reply import Reply
from bot.ui.responder import Responder
from tests.support.quickly import play_out
from tests.support.world import controls, ids, labels

pytestmark = pytest.mark.slow


async def finished(world, *people):
    await world.start(*people, mode="wheels")
    return await play_out(world)


async def reviewed(world):
    page = await world.tap(world.ana, await finished(world), "Review")
    return page, await reviewing.kept(world.service, await world.game())


async def make(world, panel, keys):
    """A move, on the first puzzle's panel."""
    game = await world.game()
    judged = (await reviewing.kept(world.service, game)).mistakes_of(0)[0]
    view, path = await reviewing.view_of(world.service, game, judged), ""
    for key in keys:
        path = puzzles.onward(puzzles.follow(view, path), key)
        if f"retry:1:0:{PuzzleKey(path)}" not in ids(panel):
            await world.tap(
                world.ana, panel, {"tool": "Tools", "wheel": "Wheel", "end": "Pass"}[key.split(":")[0]]
            )
        await world.tap(world.ana, panel, custom_id=f"retry:1:0:{PuzzleKey(path)}")


async def test_it_opens_with_accuracy_the_turning_point_and_luck(world):
    page, review = await reviewed(world)
    assert f"Your accuracy was {review.accuracy(0):.0%}" in page.content
    assert "Turning point" in page.content and "Luck" in page.content
    assert "The chart assumes play as accurate as in this game." in page.content
    assert f"Ben: accuracy {review.accuracy(1):.0%}" in page.attachments[0]["description"]
    assert not any("⏳" in message.content for message in world.private(world.ana))
    await world.tap(world.ana, page, "Turning point")
    assert f"round {review.rounds[review.turning_point(0) - 1]} of 10" in page.content
    assert "aren't playing" in (await world.tap(world.cy, world.latest("credit:"), "Review")).content


async def test_it_steps_through_the_pattern_and_every_turn_of_any_player(world):
    page, _review = await reviewed(world)
    await world.tap(world.ana, page, "My turns")
    headings = [page.content.split("\n")[0]]
    while "▸" in labels(page):
        await world.tap(world.ana, page, "▸")
        assert "Played: " in page.content and page.attachments
        headings.append(page.content.split("\n")[0])
    assert headings == ["**Ana** · the pattern", *(f"**Ana** · round {n} of 10" for n in range(1, 11))]
    await world.tap(world.ana, page, "Review")
    (menu,) = [control for control in controls(page) if "options" in control]
    await world.ana.select(world.handle(page), [menu["options"][0]["value"]], custom_id=menu["custom_id"])
    assert page.content.startswith("**Ben** · the pattern") and "Try again" not in labels(page)
    (menu,) = [control for control in controls(page) if "options" in control]
    await world.ana.select(world.handle(page), [menu["options"][3]["value"]], custom_id=menu["custom_id"])
    assert page.content.startswith("**Ben** · round 3")


async def test_it_is_worked_out_once_for_all_with_progress_and_outlives_a_restart(world, monkeypatch):
    result, shown, revise = await finished(world), [], Responder.revise

    async def noting(self, screen, private):
        shown.append(screen.text)
        await revise(self, screen, private)

    monkeypatch.setattr(Responder, "revise", noting)
    monkeypatch.setattr(progress, "EDIT_SECONDS", 0)
    fortune = AsyncMock(wraps=world.service.computer.fortune)
    monkeypatch.setattr(world.service.computer, "fortune", fortune)
    game = await world.game()
    (reviewer,) = world.bot.app.routes[CoachVerb.REVIEW].args
    with world.env._bot_scope():
        other = asyncio.create_task(reviewer.finish(world.service, game))
    page = await world.tap(world.ana, result, "Review")
    assert await other == await reviewing.kept(world.service, game) and fortune.await_count == 1
    await world.sql("UPDATE reviews SET body = 'damaged'")
    assert (await world.tap(world.ana, result, "Review")).content == page.content
    assert "73%" in {text.split()[-1] for text in shown}
    assert all("If this stops, tap **Review**." in text for text in shown if "⏳" in text)
    await world.restart()
    monkeypatch.setattr(world.service.computer, "verdicts", None)
    assert (await world.tap(world.ana, result, "Review")).content == page.content


async def own_part(world, monkeypatch, *people):
    """Ana's first screen, and what lets the coach go on to Ben's turns."""
    result, go_on = await finished(world, *people), asyncio.Event()
    (reviewer,) = world.bot.app.routes[CoachVerb.REVIEW].args
    finish = reviewer.finish

    async def later(*arguments):
        await world.env.external_wait(go_on.wait(), reason="the test holds it back")
        return await finish(*arguments)

    async def let_it_finish():
        go_on.set()
        await world.env.settle()

    monkeypatch.setattr(reviewer, "finish", later)
    return await world.tap(world.ana, result, "Review"), let_it_finish


async def test_ones_own_turns_come_first_and_the_others_are_filled_in(world, monkeypatch):
    page, let_it_finish = await own_part(world, monkeypatch)
    own = await reviewing.kept(world.service, await world.game())
    assert {one.seat for one in own.turns} == {0}
    assert f"Your accuracy was {own.accuracy(0):.0%}" in page.content and "⏳" in page.content
    assert not page.attachments
    await world.tap(world.ana, page, "My turns")
    await world.tap(world.ana, page, "Review")
    assert "⏳" in page.content
    await let_it_finish()
    assert "⏳" not in page.content and "Ben: accuracy" in page.attachments[0]["description"]
    assert (await reviewing.kept(world.service, await world.game())).turns_of(0) == own.turns_of(0)


async def test_at_a_larger_table_the_chart_does_not_wait_for_the_others_turns(world, monkeypatch):
    page, let_it_finish = await own_part(world, monkeypatch, world.ana, world.ben, world.cy)
    chart = page.attachments[0]["description"]
    assert "Ana: accuracy" in chart and "Ben: luck" in chart and "others' turns" in page.content
    await let_it_finish()
    assert "Cy: accuracy" in page.attachments[0]["description"]


@pytest.mark.parametrize("players", [2, 3])
async def test_a_review_that_a_kill_left_unfinished_says_what_to_tap_and_that_finishes_it(world, players):
    result = await finished(world, *(world.ana, world.ben, world.cy)[:players])
    (reviewer,) = world.bot.app.routes[CoachVerb.REVIEW].args
    reviewer.finish = AsyncMock(side_effect=asyncio.CancelledError)
    page = await world.tap(world.ana, result, "Review")
    await world.restart()
    assert "⏳ The coach has still to" in page.content and page.content.endswith("stops, tap **Review**.")
    page = await world.tap(world.ana, result, "Review")
    assert "⏳" not in page.content and "stops" not in page.content
    assert "Ben: accuracy" in page.attachments[0]["description"]


async def test_the_finished_review_does_not_replace_a_turn_that_is_being_read(world, monkeypatch):
    page, let_it_finish = await own_part(world, monkeypatch)
    await world.tap(world.ana, page, "My turns")
    await let_it_finish()
    assert page.content.startswith("**Ana** · the pattern")
    assert not (await reviewing.kept(world.service, await world.game())).unfinished


async def test_the_finished_review_does_not_cross_a_tap_that_is_being_answered(world, monkeypatch):
    page, let_it_finish = await own_part(world, monkeypatch)
    answered, try_edit, wait = asyncio.Event(), Painter.try_edit, Reply.wait_for_earlier_taps

    async def slow_to_return(self, painted, request):
        message = await try_edit(self, painted, request)
        if "the pattern" in painted.screen.text:
            await world.env.external_wait(answered.wait(), reason="Discord's answer is on its way")
        return message

    async def waiting_for_it(*arguments):
        answered.set()
        await wait(*arguments)

    monkeypatch.setattr("bot.ui.responder.PATIENCE", 600)
    monkeypatch.setattr(Painter, "try_edit", slow_to_return)
    await world.tap(world.ana, page, "My turns")
    monkeypatch.setattr(Reply, "wait_for_earlier_taps", waiting_for_it)
    await let_it_finish()
    assert page.content.startswith("**Ana** · the pattern")


async def test_a_tap_that_was_acknowledged_late_still_gets_one_message(world, monkeypatch):
    result = await finished(world)

    async def too_late(reply, game_id, load=endings.finished_game):
        await reply.acknowledge()
        return await load(reply, game_id)

    monkeypatch.setattr(endings, "finished_game", too_late)
    monkeypatch.setattr(progress, "EDIT_SECONDS", 0)
    before = len(world.private(world.ana))
    await world.tap(world.ana, result, "Review")
    (page,) = world.private(world.ana)[before:]
    assert "⏳" not in page.content and "Ben: accuracy" in page.attachments[0]["description"]


async def test_the_coach_begins_while_the_bar_is_on_its_way_and_the_bar_never_lands_last(world, monkeypatch):
    result, judged = await finished(world), asyncio.Event()
    review, send = reviewing.Reviewer.review, Responder.send

    async def noting(*arguments):
        found = await review(*arguments)
        judged.set()
        return found

    async def slowly(*arguments):
        await judged.wait()
        return await send(*arguments)

    monkeypatch.setattr(reviewing.Reviewer, "review", noting)
    monkeypatch.setattr(Responder, "send", slowly)
    before = len(world.private(world.ana))
    await world.tap(world.ana, result, "Review")
    (page,) = world.private(world.ana)[before:]
    assert "⏳" not in page.content and ids(page, "review-turn")


async def test_a_review_that_was_cut_off_goes_on_from_where_it_was(world, monkeypatch):
    result, judge, asked = await finished(world), world.service.computer.verdicts, []

    async def dying(turns):
        if len(asked) == 2 * reviewing.TURNS_AT_ONCE:
            raise OSError
        asked.extend(turns)
        return await judge(turns)

    world.errors_expected = True
    monkeypatch.setattr(world.service.computer, "verdicts", dying)
    with pytest.raises(Refusal), world.env._bot_scope():
        await reviewing.Reviewer().finish(world.service, await world.game())
    monkeypatch.undo()
    await world.restart()
    verdicts = AsyncMock(wraps=world.service.computer.verdicts)
    monkeypatch.setattr(world.service.computer, "verdicts", verdicts)
    await world.tap(world.ana, result, "Review")
    asked += [turn for call in verdicts.await_args_list for turn in call.args[0]]
    review = await reviewing.kept(world.service, await world.game())
    assert sorted(one.verdict.played for one in review.turns) == sorted(keys for _view, keys in asked)
    assert not await world.sql("SELECT * FROM review_drafts")


async def test_a_mistake_is_a_puzzle_on_the_real_panel(world):
    page, review = await reviewed(world)
    first, second = (one.verdict for one in review.mistakes_of(0)[:2])
    before = await world.game()
    await world.press(world.ana, page, "retry:")
    assert "🧩" in page.content and "Best" not in page.content and not ids(page, "do:")
    assert "Your accuracy was" in (await world.tap(world.ana, page, "Back")).content
    await world.press(world.ana, page, "retry:")
    await make(world, page, first.played)
    assert "That's what you played" in page.content and "Best" not in page.content
    await world.tap(world.ana, page, "Try again")
    await world.restart()
    await make(world, page, first.best)
    assert "That's the best move" in page.content
    await world.tap(world.ana, page, "Next puzzle")
    await world.tap(world.ana, page, "Solution")
    assert f"about {second.loss:.1f} points" in page.content
    assert (await world.game()).revision == before.revision


async def test_buttons_that_lead_nowhere_are_refused(world):
    page, _review = await reviewed(world)
    for button in (
        "retry:1:99:",
        "retry:1:0:Z",
        "retry:1:0:.nope.0",
        "retry:1:0:.main.-1",
        "review-turn:1:0:0.99.",
        "review-turn:1:0:7.1.",
        "review-turn:1:1:0.on",
    ):
        assert "out of date" in (await world.send_id(world.ana, page, button)).content


async def test_turns_that_were_played_for_someone_are_not_held_against_them(world):
    await world.start(mode="wheels")
    await world.leave(world.ben)
    page = await world.tap(world.ben, await play_out(world), "Review")
    assert "You played no turn" in page.content and "Well played" not in page.content
    assert await world.sql("SELECT user_id FROM accuracies") == [(world.ana.id,)]


async def test_a_game_from_before_offers_were_kept_has_no_pattern_to_judge(world):
    result = await finished(world)
    await world.sql("UPDATE games SET record = json_remove(record, '$.seats[0].offered')")
    page = await world.tap(world.ana, await world.tap(world.ana, result, "Review"), "My turns")
    assert page.content.startswith("**Ana** · round 1")


async def test_a_deal_that_others_are_still_playing_is_not_reviewed(world, monkeypatch):
    result = await finished(world)
    monkeypatch.setattr(TABLE, "is_sealed", lambda game: True)
    assert "still playing this deal" in (await world.tap(world.ana, result, "Review")).content


async def test_catching_up_reviews_the_latest_games_and_forgetting_erases_the_accuracy(world):
    await finished(world)
    page = await world.tap(world.ana, await world.slash(world.ana, "stats"), "My habits")
    assert "So far you have 0" in page.content
    page = await world.tap(world.ana, page, "Review 1 more game")
    assert "So far you have 1" in page.content and not labels(page)
    await world.tap(world.ana, await world.slash(world.ana, "forget"), "Erase me")
    assert await world.sql("SELECT user_id FROM accuracies") == [(world.ben.id,)]
    page = await world.tap(world.ben, world.latest("credit:"), "Review")
    assert "Former player: accuracy" in page.attachments[0]["description"]


async def test_a_review_that_failed_says_so_in_place_of_its_progress(world, monkeypatch):
    world.errors_expected = True
    result = await finished(world)
    monkeypatch.setattr(world.service.computer, "verdicts", AsyncMock(side_effect=TimeoutError))
    await world.tap(world.ana, result, "Review")
    assert "lost for words" in world.private(world.ana)[-1].content
    assert not any("⏳" in message.content for message in world.private(world.ana))


async def test_accuracy_leaves_out_turns_with_a_hint_and_those_that_the_clock_ended(world):
    await world.start(mode="wheels")
    await world.press(world.ana, world.turn_message(), "me:", "hint:")
    await world.play_turn()
    await world.place()
    await world.run_out()
    await world.tap(world.ana, await play_out(world), "Review")
    review = await reviewing.kept(world.service, await world.game())
    assert review.turns_of(0)[1].hinted and review.turns_of(0)[1].verdict not in review.choices_of(0)
    assert [one.turn for one in review.turns_of(1)][:2] == [0, 3]
