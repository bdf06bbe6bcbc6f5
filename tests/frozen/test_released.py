"""A database that release 1.0.0 wrote. Every expected value and button id is what that release gave."""

import sqlite3
from contextlib import closing
from datetime import date

import pytest

from bot.features.daily import service as daily
from bot.features.privacy.service import expire_servers
from bot.features.solo import service as solo
from bot.service import preferences, views
from bot.service.table import Status
from rules import engine, fallback
from tests.support.alone import pass_midnight
from tests.support.released import ANA, BEN, CHANNEL, CY, GUILD, OLD_TEXT, THREAD, copy_of, upgraded
from tests.support.tabletop import alt, fill, ratings_in
from tests.support.world import errors_in, ids, labels, text

DAY = date(2027, 1, 15)

# By id: the kind and its reference, the mode, the status, the people, the frames, and the final scores.
GAMES = {
    1: ("table", None, "classic", "finished", [ANA, BEN, CY], 61, [31, 34, 31]),
    2: ("solo", None, "solo", "finished", [ANA], 21, [7]),
    3: ("daily", "2027-01-15", "solo", "finished", [ANA], 21, [4]),
    4: ("daily", "2027-01-15", "solo", "playing", [BEN], 6, None),
    5: ("table", None, "wheels", "playing", [BEN, ANA], 6, None),
    6: ("table", None, "expansion", "lobby", [CY], 0, None),
}


@pytest.fixture
async def world(tmp_path, caplog):
    async with upgraded(copy_of("released-1.0.0.db", tmp_path)) as running:
        yield running
    assert not errors_in(caplog)


async def tap_through(world, game_id, policy):
    """To the end, by ids that are spelled here as the release spelled them."""
    panels = {person.id: (person, world.old_panel(person)) for person in world.people}
    for person in world.people:
        await preferences.change(world.service, person.id, text_only=True)
    while (game := await world.game(game_id)).waiting:
        seat = game.seats[at := game.waiting[0]]
        key = policy(game.play, engine.decision(game.play, at))
        await world.send_id(*panels[seat.user_id], f"do:{game_id}:{seat.prompt}:{key}")
        assert (await world.game(game_id)).seats[at].prompt > seat.prompt
    assert game.status is Status.FINISHED
    return game


async def test_its_games_open_whole_with_their_kinds(world):
    found = {}
    for game in await world.service.load_all(GAMES):
        result, frames = game.state and game.state.result, await world.service.frames(game.id)
        scores = [score.total for score in result.scores] if result else None
        what = game.kind.key, game.reference, game.options.mode, game.status
        found[game.id] = (*what, game.people, len(frames), scores)
    assert found == GAMES

    table = await world.game(5)
    assert (table.waiting, table.turn_tag, views.public(table).deadline) == ((1,), (6, 0), 1800273600)
    assert [str(player.window).split("\n")[:2] for player in table.play.players] == [
        ["Y2 G1 R5 .. ..", ".. .. .. .. .."],
        [".. .. G3 .. ..", ".. G4 .. .. .."],
    ]
    assert [message.content for message in world.old.values()] == [OLD_TEXT] * len(world.old)


@pytest.mark.slow
async def test_its_ratings_and_history_stand(world):
    assert await ratings_in(world.service, GUILD) == pytest.approx(
        {BEN: 1082.389358578722, CY: 1050.9712927007042, ANA: 929.4650117218658}
    )
    history = text(await world.slash(world.ana, "history"))
    for told in (
        "at a table, to be confirmed\n🏆 Ben: **41** · Cy: **39**",
        "at a table, rated\n🏆 Ben: **55** · 🏆 Cy: **55** · Ana: **48**",
        "online, rated\n🏆 Ben: **34** · Cy: **31** · Ana: **31**",
    ):
        assert told in history
    stats = alt(await world.slash(world.ben, "stats"))
    for told in ("3 wins in 3 games", "Mean score 43.3, best 55", "2 won, 1 tied, 0 lost", "A1 purple 2"):
        assert told in stats


async def test_its_preferences_settings_and_bests_stand(world):
    chosen = [await preferences.of(world.service, user_id) for user_id in (ANA, CY)]
    assert [(each.text_only, each.quick, each.turn_dms) for each in chosen] == [
        (False, False, False),
        (True, False, False),
    ]
    settings = text(await world.slash(world.moderator(), "settings", group="sagrada-admin"))
    for told in ("any channel", "a thread each", "classic, async", f"posted in <#{CHANNEL}>"):
        assert told in settings
    assert await solo.bests_of(world.service, ANA) == {solo.Difficulty.NOVICE: (1, 0, 7, 79, 0, 2)}


@pytest.mark.slow
async def test_its_open_daily_gets_the_same_rolls_and_its_podium_is_posted(world):
    assert await daily.par(world.service, DAY) == (45, 50)
    assert await daily.streak_of(world.service, ANA) == (1, 1)
    panel = await world.slash(world.ben, "daily")
    assert ids(panel, "do:") == ["do:4:22:pool:G1", "do:4:22:pool:B6", "do:4:22:pool:P1"]

    await tap_through(world, 4, fallback.simple_move)

    ranking = await daily.ranking(world.service, GUILD, DAY)
    assert [(each.person.name, each.outcome) for each in ranking] == [("Ana", (4, 89)), ("Ben", (4, 89))]
    await pass_midnight(world)
    podium = world.public()[-1]
    assert podium.channel_id == CHANNEL and f"<@{ANA}>" in podium.content and f"<@{BEN}>" in podium.content


@pytest.mark.slow
async def test_its_game_under_way_is_finished_by_its_old_buttons(world):
    turn = world.old["turn 5"]
    panel = await world.send_id(world.ana, turn, "die:5:6:pool:B2")
    assert {"do:5:11:cell:A4", "do:5:11:undo", "hint:5:11:"} <= set(ids(panel))
    for button in ("do:5:11:cell:A4", "do:5:12:end"):
        await world.send_id(world.ana, panel, button)
    assert "Ana placed" in turn.content and not turn.components and not turn.attachments
    assert world.turn_message(5).channel_id == THREAD

    await tap_through(world, 5, fallback.simple_move)

    assert not world.turn_message(5) and world.latest("credit:5:")
    assert world.dms(world.ana) == [world.old["Ana's secrets 5"]]
    assert world.old["Ana's secrets 5"].content != OLD_TEXT
    assert "**Ana**: 3 games here" in (await world.slash(world.ana, "stats")).content


@pytest.mark.slow
async def test_the_rest_of_its_turn_messages_controls_still_answer(world):
    turn = world.old["turn 5"]
    for button, offered in (("wheel:5:6:", ":wheel:"), ("me:5:0:", ":pool:"), ("more:5:0:", "leave:")):
        assert ids(await world.send_id(world.ana, turn, button), offered)
    assert "tool" in (await world.send_id(world.ana, turn, "tools:5:6:")).content
    assert ids(await world.send_id(world.ana, turn, "pass:5:6:"), ":end")

    choices = [{"label": name, "value": str(at)} for at, name in enumerate(["Ben", "Ana"])]
    turn.components = [
        {"type": 1, "components": [{"type": 3, "custom_id": "window:5:0:", "options": choices}]}
    ]
    game = await world.game(5)  # The old menu's value is no longer read, so it shows the mover's window.
    shown = await world.pick(world.cy, turn, "window:", "0")
    assert shown.is_ephemeral and "\nD4 needs 3" in shown.content  # Cy reads text only.
    assert shown.content.startswith(f"**{game.seats[game.play.now.seat].name}**")


@pytest.mark.slow
async def test_its_lobby_is_started_and_finished_by_its_old_buttons(world):
    card = world.old["lobby 6"]
    await world.send_id(world.ana, card, "join:6:0:")
    assert "Cy" in card.content and "Ana" in card.content
    await world.send_id(world.cy, card, "start:6:0:")
    await tap_through(world, 6, lambda state, decision: "end" if state.turn else decision.keys[0])
    assert world.latest("credit:6:") and not ids(card, "join:")


async def test_its_clocks_still_run(world):
    before = world.public()
    await world.wait(1800244800 - world.now - 1)
    assert world.public() == before
    await world.wait(1)
    assert world.public()[-1].ping_user_ids == [ANA]  # the reminder
    await world.wait(1800273600 - world.now)
    assert (await world.game(5)).timeouts == [6] and (await world.game(6)).status is Status.EXPIRED


@pytest.mark.slow
async def test_its_drafts_card_follows_a_change_made_elsewhere_and_becomes_the_result(world):
    card, elsewhere = world.old["draft 3"], world.old_panel(world.cy)
    await world.tap(world.cy, await world.send_id(world.cy, elsewhere, "sheet-for:4:3:1"), "Replace it")
    assert "Cy: **40**" in text(card) and "Ana: **46**" in text(card)
    await fill(world, world.cy, card, "Ana", total=39)
    await world.send_id(world.cy, card, "draft-save:3:0:")
    assert "Cy wins with 40" in card.content and "Confirm" in labels(card)


async def test_its_drafts_expire_a_week_after_they_were_touched(world):
    await world.wait(7 * 86400 - 1)
    assert await world.sql("SELECT id FROM drafts") == [(3,), (4,)]
    await world.wait(1)
    assert not await world.sql("SELECT id FROM drafts")
    await world.wait(0)  # the next poll finds the edit
    assert world.old["draft 3"].content == "The score sheet was discarded."


async def test_its_games_in_a_server_that_the_bot_was_never_in_expire(tmp_path):
    path = copy_of("released-1.0.0.db", tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE games SET guild_id = 77 WHERE id = 2")
    async with upgraded(path) as world:
        await expire_servers(world.service, lambda: [GUILD])
        assert len(await world.service.load_all(GAMES)) == len(GAMES)
        await world.wait(31 * 86400)
        await expire_servers(world.service, lambda: [GUILD])
        assert {game.id for game in await world.service.load_all(GAMES)} == GAMES.keys() - {2}


async def test_a_result_card_that_it_posted_is_adopted_on_its_first_tap(world):
    card = world.old_message()  # the release didn't store where a result's card is
    await world.send_id(world.cy, card, "result-confirm:3:0:")
    assert "Ben wins with 41" in card.content and "Confirmed" in card.content
    history = await world.slash(world.ben, "history")
    assert sorted(labels(history)) == ["#1", "#7", "#8"]  # results 2 and 3 had the numbers of games
    viewed = await world.press(world.ben, history, "result:3:")
    await world.tap(world.ben, await world.tap(world.ben, viewed, "Delete"), "Yes, delete it")
    await world.tap(world.cy, world.latest("result-agree"), "Agree")
    assert "was deleted" in card.content
