"""Whoever scrolls to the bottom knows how the table stands."""

from unittest.mock import AsyncMock, patch

import pytest

from bot.service.table import Pause, Status
from tests.support.world import controls, ids, is_silent, labels, links


async def test_a_pause_and_a_resumption_say_who_and_the_pause_then_loses_its_buttons(world):
    await world.start()
    table = world.turn_message()
    await world.slash(world.ben, "pause")
    paused = world.public()[-1]
    assert "**Ben** paused" in paused.content and "paused during Ana's turn" in table.content
    assert {"Leave game", "End game"} <= set(labels(await world.tap(world.ana, paused, "More")))
    await world.tap(world.ana, paused, "Resume")
    resumed, turn = world.public()[-2:]
    assert "**Ana** resumed" in resumed.content and turn is world.turn_message()
    assert not paused.components and not resumed.components and "is paused" not in paused.content


async def test_only_the_latest_pause_can_be_resumed_and_none_after_the_end(world):
    await world.start()
    for command in ("pause", "resume", "pause"):
        await world.slash(world.ben, command)
    assert [m for m in world.public() if ids(m, "resume:")] == world.public()[-1:]
    await world.tap(world.ana, await world.slash(world.ana, "end"), "End game")
    assert not world.latest("resume:")


async def test_after_a_pause_before_the_patterns_the_bottom_asks_for_them(world):
    await world.start(patterns_chosen=False)
    for command in ("pause", "resume"):
        await world.slash(world.ben, command)
    resumed = world.public()[-1]
    assert labels(resumed) == ["Choose your pattern"]
    for person in (world.ana, world.ben):
        await world.press(person, resumed, "me:", "pattern:")
    assert not resumed.components and not any("Choose your pattern" in labels(m) for m in world.public())


@pytest.mark.slow
@pytest.mark.parametrize("pace, pinged", [("live", False), ("async", True)])
async def test_an_early_end_says_who_and_tells_slow_players(world, pace, pinged):
    await world.start(pace=pace)
    table, moderator = world.turn_message(), world.moderator()
    await world.tap(moderator, await world.slash(moderator, "end"), "End game")
    (ended,) = world.saying("**Mod** ended game 1")
    assert ended is world.public()[-1] and "ended during Ana's turn" in table.content
    assert is_silent(ended) != pinged


@pytest.mark.slow
@pytest.mark.parametrize("command", ["leave", "end"])
async def test_leaving_and_ending_ask_first_with_a_cancel(world, command):
    await world.start()
    before = await world.game()
    question = await world.slash(world.ana, command)
    assert "Nothing was changed" in (await world.tap(world.ana, question, "Cancel")).content
    assert await world.game() == before and labels(question) == ["My view"]


async def test_a_host_who_leaves_is_named_with_the_new_host_and_the_computers_moves_are_marked(world):
    await world.start(world.ana, world.ben, world.cy)
    table = world.turn_message()
    await world.leave(world.ana)
    (left,), (host,) = world.saying("**Ana** left"), world.saying("became the host")
    assert host.ping_user_ids == [world.ben.id] and world.ben.mention in host.content
    assert "computer" in table.content and "goes on below" not in table.content
    assert "🤖 The computer for Ana placed" in world.turn_message().content

    assert "Welcome back" not in (await world.tap(world.ben, left, "Take my seat back")).content
    assert (await world.game()).seats[0].left and left.components
    assert "Welcome back" in (await world.tap(world.ana, left, "Take my seat back")).content
    assert world.saying("**Ana** came back") and not left.components


async def test_a_return_to_an_empty_table_takes_the_buttons_off_its_pause(world):
    await world.start()
    await world.leave(world.ben)
    await world.press(world.ana, await world.leave(world.ana), "me:", "back:")
    assert world.public()[-1] is world.turn_message() and not world.latest("resume:")
    assert [m for m in world.public() if ids(m, "back:")] == world.saying("**Ben** left")


async def test_the_more_menu_offers_each_only_what_they_may_do(world):
    await world.start()
    ways = {"Pause", "Leave game", "End game"}
    for person, offered in ((world.ana, ways), (world.ben, {"Pause", "Leave game"}), (world.cy, set())):
        menu = set(labels(await world.tap(person, world.turn_message(), "More")))
        assert menu & ways == offered and "Help and rules" in menu


async def test_a_seated_host_does_not_see_a_bright_join_first(world):
    first = controls(await world.lobby(world.ana))[0]
    assert first["label"] != "Join" or first["style"] == 2


@pytest.mark.slow
async def test_with_several_games_a_command_asks_which_with_buttons(world):
    games = [await world.start(), await world.start()]
    await world.tap(world.ana, await world.slash(world.ana, "pause"), "Game 2")
    assert [(await world.game(game)).running for game in games] == [True, False]
    question = await world.tap(world.ana, await world.slash(world.ana, "end"), "Game 1")
    assert (await world.game(1)).is_open
    await world.tap(world.ana, question, "End game")
    assert [(await world.game(game)).status for game in games] == [Status.ENDED, Status.PLAYING]


async def test_a_seat_taken_back_within_its_turn_gets_a_turn_message_that_is_no_repeat(world, monkeypatch):
    """Discord answers a repeated nonce with the first message, which has lost its buttons by then."""
    sender, identities = world.bot.app.sender, []
    send = sender.send

    async def noting(channel_id, screen, identity, *more):
        identities.append(identity)
        return await send(channel_id, screen, identity, *more)

    monkeypatch.setattr(sender, "send", noting)
    await world.start()
    first = world.turn_message()
    with patch.dict(world.bot.app.background._timers, game=AsyncMock()):  # the computer is slow to move
        await world.leave(world.ana)
        assert not first.components
        await world.press(world.ana, world.latest("back:"), "back:")
    assert (await world.game()).play.now.number == 1 and world.mover() is world.ana
    assert len(set(identities)) == len(identities)


async def test_a_resignation_during_a_pause_has_resume_below_it_until_the_game_goes_on(world):
    await world.start(world.ana, world.ben, world.cy)
    await world.slash(world.ben, "pause")
    await world.press(world.cy, world.public()[-1], "more:", "resign:", "resign:")
    resigned, footer = world.public()[-2:]
    assert "**Cy** resigned" in resigned.content and "goes on" not in resigned.content
    assert "still paused" in footer.content
    await world.tap(world.ana, footer, "Resume")
    assert world.public()[-1] is world.turn_message() and not world.saying("still paused")


async def test_a_notice_below_the_turn_is_followed_by_a_link_to_it_for_as_long_as_the_turn_lasts(world):
    await world.start(world.ana, world.ben, world.cy)
    await world.leave(world.cy)
    footer = world.public()[-1]
    assert footer.content == "It is **Ana**'s turn." and is_silent(footer)
    assert links(footer)[0].endswith(f"/{footer.channel_id}/{world.turn_message().id}")
    await world.play_turn()
    assert not world.saying("It is **")


@pytest.mark.parametrize("rated", [False, True])
async def test_whoever_resigned_can_neither_pause_nor_resume_nor_end(world, rated):
    await world.start(world.cy, world.ana, world.ben, hints=not rated)
    await world.leave(world.ana)
    await world.press(world.cy, world.latest("more:"), "more:", "resign:", "resign:")
    assert "isn't yours to pause" in (await world.slash(world.cy, "pause")).content
    assert "Pause" not in labels(await world.press(world.cy, world.latest("more:"), "more:"))
    async with world.changing() as change:
        change.pause(Pause.ASKED)
        change.game.host = world.cy.id  # The host stays if nobody is there to take over.
    for command in ("resume", "end"):
        assert "You resigned" in (await world.slash(world.cy, command)).content
    assert not {"Resume", "End game"} & set(
        labels(await world.press(world.cy, world.latest("more:"), "more:"))
    )


async def test_private_answers_have_no_button_that_can_die(world):
    await world.start()
    for answer in (await world.slash(world.ana, "pause"), await world.leave(world.ben)):
        assert labels(answer) == ["My view"]


async def test_a_private_button_that_has_died_gives_way_to_the_reason(world):
    await world.start()
    await world.slash(world.ana, "pause")
    menu = await world.tap(world.ben, world.public()[-1], "More")
    await world.slash(world.ana, "resume")
    await world.tap(world.ben, menu, "Resume")
    assert "isn't paused" in menu.content and labels(menu) == ["My view"]
