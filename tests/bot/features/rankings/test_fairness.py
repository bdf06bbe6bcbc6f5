"""Nobody gains a place by a deletion or an absence, and everyone is named as they are now."""

import discord
import pytest
from msgspec.structs import replace

from bot.features.rankings.service import batches, boards, export
from bot.features.rankings.store import results
from bot.features.tabletop.service import retention
from bot.service import presence
from bot.service.clocks import DAY
from bot.service.table import Actor
from bot.ui import progress
from tests.support.alone import play_daily
from tests.support.quickly import play_out
from tests.support.tabletop import alt, enter, finished, ratings_in, record, score
from tests.support.world import ids, is_silent, labels, text


@pytest.mark.slow
async def test_the_loser_deletes_a_confirmed_result_only_if_all_the_others_agree(world):
    ana, ben, cy = world.ana, world.ben, world.cy
    card = await record(world, ana, {ana: 10, ben: 40, cy: 20}, ben)
    rated = await ratings_in(world.service, world.guild.id)

    async def ask():
        await world.tap(ana, await world.tap(ana, card, "Delete"), "Yes, delete it")
        return world.latest("result-agree")

    request = await ask()
    assert f"Waiting for <@{ben.id}> and <@{cy.id}>" in request.content and not is_silent(request)
    assert "to answer" in (await world.tap(ana, request, "Agree")).content
    assert "Only a moderator" in (await world.tap(ana, request, "Apply it now")).content
    await world.tap(cy, request, "Agree")
    assert f"Waiting for <@{ben.id}> to" in request.content
    stale = ids(request, "result-agree")[0]
    await world.tap(ben, request, "Keep it")
    assert f"<@{ben.id}> keeps result 1" in world.public()[-1].content and request not in world.public()
    assert "no longer stands" in (await world.send_id(ben, card, stale)).content

    request = await ask()
    await world.tap(ben, request, "Agree")
    await world.restart()
    assert await ratings_in(world.service, world.guild.id) == rated
    await world.tap(cy, request, "Agree")
    assert not await ratings_in(world.service, world.guild.id)
    kept, announced = world.public()[1:]
    assert card.content == "This result was deleted." and "keeps result 1" in kept.content
    assert f"<@{ana.id}> asked for this, and the other players agreed" in announced.content
    assert not await world.sql("SELECT * FROM amendments")


@pytest.mark.slow
async def test_a_moderator_who_played_overrules_deliberately_and_in_their_rivals_sight(world):
    mod, ben = world.moderator(), world.ben
    await record(world, ben, {mod: 10, ben: 40}, mod)
    staff = world.guild.create_text_channel("staff")
    viewed = await world.tap(mod, await world.slash(mod, "history", staff), "#1")
    await world.tap(mod, await world.tap(mod, viewed, "Delete"), "Yes, delete it")
    assert await ratings_in(world.service, world.guild.id)
    await world.tap(mod, world.latest("result-agree"), "Apply it now")
    assert not await ratings_in(world.service, world.guild.id)
    announced, (by_dm,) = world.public()[-1], world.dms(ben)
    assert announced.channel_id == world.channel.id and not is_silent(announced)
    assert all(f"<@{mod.id}> decided this, and played" in each.content for each in (announced, by_dm))
    assert announced.content.endswith(">, this is for your information.")


@pytest.mark.slow
async def test_a_leader_who_stays_away_holds_no_medal_and_keeps_their_rating(world):
    ana, ben, cy, guild_id = world.ana, world.ben, world.cy, world.guild.id
    await enter(world.service, *(finished(guild_id, [ana.id, ben.id]) for _ in range(5)))
    rating = (await ratings_in(world.service, guild_id))[ana.id]
    await world.wait((boards.ACTIVE_DAYS + 1) * DAY)
    await record(world, cy, {ben: 10, cy: 20}, ben)
    assert list(await ratings_in(world.service, guild_id)) == [cy.id, ben.id]
    assert "inactive" in alt(await world.slash(ana, "stats"))
    assert (await boards.stats(world.service, guild_id, ana.id)).standing.rating == rating
    await record(world, ana, {ana: 30, ben: 20}, ben)
    assert next(iter(await ratings_in(world.service, guild_id))) == ana.id


async def test_ratings_that_are_shown_as_equal_share_a_rank(world):
    await enter(world.service, finished(world.guild.id, [1, 2, 3]))
    await world.sql("UPDATE standings SET rating = 1100.4 - user_id * 0.4")
    board = await boards.leaderboard(world.service, world.guild.id, 0)
    assert [row.rank for row in board.rows] == [1, 1, 3]


@pytest.mark.slow
async def test_names_are_current_distinct_and_visible_in_every_ranking(world):
    ana, sam, other, blank = world.ana, world.member("Sam"), world.member("sam"), world.member("\u3164")
    sheet = await world.slash(ana, "record", player1=ana, player2=sam, player3=other, player4=blank)
    assert labels(sheet)[:4] == ["Ana", "user3", "user4", "user5"]
    await record(world, ana, {ana: 50, sam: 40, other: 30, blank: 20}, sam)
    for person in (ana, sam, other):
        await play_daily(world, person)
    world.env.backend.get_member(world.guild.id, ana.id).nick = "Anabel"
    ranking = await world.tap(ana, await world.slash(ana, "daily"), "Ranking")
    await world.wait(1)
    shown = [await world.slash(world.cy, command) for command in ("leaderboard", "history")]
    for message in (sheet, ranking, *shown, await world.tap(world.cy, shown[1], "#1")):
        assert all(name in text(message) for name in ("Anabel", "user3", "user4")), text(message)
    stats = alt(await world.slash(sam, "stats"))
    assert all(name in stats for name in ("Anabel", "user4", "user5"))


@pytest.mark.slow
async def test_the_history_leaves_out_the_games_of_a_hidden_channel(world):
    await world.start()
    await play_out(world)
    hidden = {world.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    staff = world.guild.create_text_channel("staff", overwrites=hidden)
    await world.sql("UPDATE results SET channel_id = ?", staff.id)
    await record(world, world.ana, {world.ana: 50, world.ben: 40})
    for options in ({}, {"member": world.ana}):
        history = await world.slash(world.cy, "history", **options)
        assert labels(history) == ["#2"] and "1 game" in history.content
        assert labels(await world.slash(world.ben, "history", **options)) == ["#2", "#1"]
    assert "See `/sagrada history`" in (await world.send_id(world.cy, history, "result:1:0:")).content


@pytest.mark.slow
async def test_a_resignation_shows_no_totals_and_sets_no_best(world):
    await world.start(hints=False)
    await world.pass_first_turns()
    await world.send_id(world.ben, await world.slash(world.ben, "me"), "resign:1:1:")
    await world.sql("DELETE FROM games")
    history = await world.slash(world.cy, "history")
    assert text(history).endswith("🏆 Ana · Ben: left")
    assert "Ana wins by resignation" in (await world.tap(world.cy, history, "#1")).content
    own = await world.press(world.ana, await world.slash(world.ana, "play"), "about-me:", "stats:")
    assert own.is_ephemeral and "best" not in alt(own).lower()


@pytest.mark.slow
async def test_a_second_account_gives_its_owner_three_rated_wins_a_day_at_most(world):
    for game_id in range(1, 5):
        await world.start(hints=False)
        await world.pass_first_turns(game_id)
        await presence.resign(world.service, game_id, world.ben.id)
        await world.wait(1)
    assert world.saying("rating 1069? (+69)") and world.saying("unrated: over 3 a day")
    assert "?** · 3 wins in 3" in text(await world.slash(world.cy, "leaderboard"))


@pytest.mark.slow
async def test_a_game_knows_from_its_start_whether_it_is_rated_and_the_day_of_its_end_changes_nothing(world):
    for _ in range(4):
        await world.start(hints=False, pace="async")
    await world.wait(1)
    assert [(await world.game(n)).rated for n in range(1, 5)] == [True, True, True, False]
    assert len(world.saying("isn't rated: the same players")) == 1
    await world.wait(17 * 3600)
    assert (await world.game(await world.start(hints=False))).rated
    for game_id in range(1, 6):
        await world.pass_first_turns(game_id)
        await presence.resign(world.service, game_id, world.ben.id)
    assert await world.sql("SELECT game_id FROM results WHERE NOT rated") == [(4,)]


async def test_undoing_an_import_with_a_rated_result_of_ones_own_is_announced(world):
    mod = Actor(world.guild.id, world.moderator().id, moderator=True)
    for import_id, loser in ((1, world.ana.id), (2, mod.user_id)):
        await enter(
            world.service, replace(finished(mod.guild_id, [world.ben.id, loser]), import_id=import_id)
        )
        assert await batches.undo_import(world.service, mod, world.channel.id, import_id) == 1
        await world.wait(1)
        assert len(world.saying("undid an import")) == (loser == mod.user_id)


async def test_a_scored_window_is_shared_once(world):
    answer = await score(world, world.ana)
    await world.tap(world.ana, answer, "Share")
    assert "already" in (await world.tap(world.ana, answer, "Share")).content and len(world.public()) == 1


@pytest.mark.slow
async def test_a_loser_who_begins_a_correction_and_walks_off_does_not_hide_the_card_for_long(world):
    card = await record(world, world.ana, {world.ana: 40, world.ben: 10})
    await world.tap(world.ben, card, "Correct")
    await world.wait(retention.CORRECTION_KEPT + 1)
    assert "Ana wins" in card.content and "Confirm" in labels(card)


@pytest.mark.slow
async def test_leaving_a_rated_game_of_two_before_both_have_had_a_turn_aborts_it(world):
    await world.start(hints=False)
    asked = await world.slash(world.ben, "leave")
    assert "aborted" in text(asked)
    await world.tap(world.ben, asked, "Leave game")
    assert (await world.game()).no_shows == [1] and not await world.sql("SELECT * FROM results")


async def test_a_new_name_reaches_the_whole_of_a_long_history(world, monkeypatch):
    monkeypatch.setattr(results, "RENAMED_AT_ONCE", 2)
    for points in range(5):
        await record(world, world.ana, {world.ana: 50 + points, world.ben: 40})
    world.env.backend.get_member(world.guild.id, world.ana.id).nick = "Anabel"
    await world.slash(world.ana, "help")
    stored = await world.sql(f"SELECT name FROM finishers WHERE user_id = {world.ana.id}")
    assert [name for (name,) in stored] == ["Anabel"] * 5


async def test_a_long_export_shows_a_bar_that_its_file_then_replaces(world, monkeypatch):
    for points in range(2):
        await record(world, world.ana, {world.ana: 50 + points, world.ben: 40})
    shown, bar = [], progress.bar
    monkeypatch.setattr(progress, "bar", lambda *told: shown.append(told[1:]) or bar(*told))
    monkeypatch.setattr(progress, "FIRST_SECONDS", 0)
    monkeypatch.setattr(export, "AT_ONCE", 1)
    await world.tap(world.ana, await world.slash(world.ana, "stats"), "Export my plays")
    answer = world.private(world.ana)[-1]
    assert shown == [(1, 2)] and not any("⏳" in each.content for each in world.private(world.ana))
    assert answer.attachments[0]["filename"] == "sagrada-results.csv"
