"""The leaderboard, stats, history and export, through simcord."""

import csv

import pytest
from simcord.backend.errors import SetupError

from bot.features.privacy.service import forget
from bot.features.rankings.service import amendments, ratings
from bot.service.table import Actor
from rules import fallback
from tests.support import quickly
from tests.support.tabletop import alt, enter, finished, ratings_in, record
from tests.support.world import ids, labels, text

pytestmark = pytest.mark.slow


async def play_out(world):
    await quickly.play_out(world)
    return await world.game()


async def test_an_online_game_is_rated_and_its_card_and_replay_are_in_the_history(world):
    await world.start(hints=False)
    game = await play_out(world)
    outcome = game.play.result
    assert list(await ratings_in(world.service, world.guild.id)) == [
        game.people[at] for at in outcome.ranking
    ]
    told = alt(await world.slash(world.cy, "stats", member=world.ana))
    assert f"best {outcome.scores[0].total}" in told and f"Private {outcome.scores[0].private}.0" in told

    card = await world.tap(world.cy, await world.slash(world.cy, "history"), "#1")
    assert alt(card) == alt(world.latest("credit:1:"))
    assert (await world.tap(world.cy, card, "Replay")).attachments[0]["filename"].endswith(".gif")
    assert "stays as it is" in (await world.send_id(world.cy, card, "result-delete:1:0:")).content

    async with world.service.transaction() as db:
        await db.execute_fetchall("DELETE FROM games")
    card = await world.tap(world.cy, await world.slash(world.cy, "history"), "#1")
    assert f"Total {outcome.scores[0].total}" in alt(card) and labels(card) == ["Void result"]


async def test_leaving_is_last_place_whatever_the_score(world):
    await world.start(world.ana, world.ben, world.cy, hints=False)
    async with world.changing() as change:
        while change.game.waiting:  # Ana alone places dice, and leaves before the last turn
            at = change.game.waiting[0]
            change.game.seats[0].left = change.game.play.round == 10
            change.play_through(at, fallback.wrap_up if at else fallback.simple_move)
    game = change.game
    best, second, third = game.play.result.ranking
    people = game.people
    assert list(await ratings_in(world.service, world.guild.id)) == [
        people[second],
        people[third],
        people[best],
    ]
    assert "Mean score" not in alt(await world.slash(world.people[best], "stats"))
    assert " left" in text(await world.slash(world.ana, "history"))


async def test_a_game_stays_rated_when_the_only_rival_is_forgotten(world):
    await world.start(hints=False)
    await forget(world.service, world.ben.id)
    await play_out(world)
    board = text(await world.slash(world.ana, "leaderboard"))
    assert "Ana · **1069?** · 1 win in 1" in board and "Former" not in board


async def test_a_game_with_hints_is_unrated_and_an_ended_one_has_no_result(world):
    await world.start(hints=True)
    await play_out(world)
    await world.start(hints=False)
    await world.tap(world.ana, await world.slash(world.ana, "end"), "End game")
    assert not (await world.game(2)).is_open
    history = await world.slash(world.ana, "history")
    assert labels(history) == ["#1"] and "online, unrated" in text(history)
    assert "Nobody here is ranked" in (await world.slash(world.ana, "leaderboard")).content


async def test_history_and_leaderboard_are_paged(world):
    ana = world.ana
    await enter(world.service, *(finished(world.guild.id, [n, ana.id]) for n in range(1, 13)))
    history = await world.slash(ana, "history")
    assert labels(history) == ["#12", "#11", "#10", "#9", "#8", "Older"]
    await world.restart()
    await world.tap(ana, history, "Older")
    await world.tap(ana, history, "Older")
    assert labels(history) == ["#2", "#1", "Newer"] and "page 3 of 3" in history.content
    assert "No finished game" in (await world.slash(ana, "history", member=world.ben)).content

    board = await world.slash(ana, "leaderboard")
    assert text(board).count("1 win in 1") == 10 and "`13`" in text(board) and "0 wins in 12" in text(board)
    assert text(await world.tap(ana, board, "Lower")).count("1 win in 1") == 2


async def test_results_stay_in_their_server(world):
    card = await record(world, world.ana, {world.ana: 50, world.ben: 40}, world.ben)
    await world.slash(world.ana, "record")
    guild = world.env.create_guild("other")
    channel, visitor = guild.create_text_channel("games"), guild.add_member(world.ana.user)
    await world.env.settle()
    for command, said in (("history", "No finished"), ("stats", "no finished"), ("leaderboard", "Nobody")):
        there = await world.slash(visitor, command, channel)
        assert said in there.content
    for button in ("result:1:0:", *ids(card, "result-")):
        assert "another server" in (await world.send_id(visitor, there, button)).content
    assert "score sheet is closed" in (await world.send_id(visitor, there, "draft-score:2:1:")).content
    assert "belongs to a server" in world._answer(await world.ana.user.slash("sagrada history")).content


async def test_an_old_deletion_is_worked_through_in_the_background_even_after_a_restart(world):
    guild_id = world.guild.id
    games = [[1, 2] if n % 3 else [2, 1] for n in range(2 * ratings.AT_ONCE + 5)]
    await enter(world.service, *(finished(guild_id, order) for order in games))
    await enter(world.service, *(finished(7, order) for order in games[1:]))
    await amendments.delete(world.service, Actor(guild_id, 3, moderator=True), 0, 1)
    expected = await ratings_in(world.service, 7)
    assert await ratings_in(world.service, guild_id) != expected
    await world.restart()
    await world.slash(world.ana, "leaderboard")
    await world.env.advance_time(6)
    assert await ratings_in(world.service, guild_id) == expected


async def test_moderators_export_csv_in_which_a_name_stays_text(world):
    sly = world.member("=1+1")
    assert "no results" in (await world.slash(world.moderator(), "export", group="sagrada-admin")).content
    await record(world, world.ana, {world.ana: -3, sly: 40}, sly)
    answer = await world.slash(world.people[-1], "export", group="sagrada-admin")
    assert answer.is_ephemeral
    data = world.env.backend.cdn.get(answer.attachments[0]["url"])
    rows = list(csv.DictReader(data.decode("utf-8-sig").splitlines()))
    assert [(row["player"], row["total"], row["rated"]) for row in rows] == [
        ("'=1+1", "40", "1"),
        ("Ana", "-3", "1"),
    ]
    assert rows[1]["member_id"] == str(world.ana.id)
    with pytest.raises(SetupError, match="not visible"):
        await world.slash(world.ben, "export", group="sagrada-admin")
