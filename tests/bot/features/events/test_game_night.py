"""Whole events, through simcord."""

import csv

import discord
import pytest

from bot.features.events.service import rounds, tables
from bot.features.events.service.event import Entry, Stage
from bot.features.events.service.kind import Fixture
from bot.features.privacy.service import forget
from bot.service import clocks, zones
from bot.service.clocks import MINUTE
from bot.service.core import Damaged
from bot.service.table import Status
from rules import fallback
from tests.support import tabletop
from tests.support.events import crowd, event, finish, finish_round, games, manage, open_event, points, settle
from tests.support.tabletop import alt
from tests.support.world import ids, is_silent, labels, text

pytestmark = pytest.mark.slow


async def test_a_night_runs_from_its_card_to_a_podium_and_a_title(world):
    people = crowd(world, 7)
    assert "Only moderators" in text(await world.slash(world.ana, "new", group="sagrada-event", name="x"))
    card = await open_event(world, people, start=False, name="@everyone *Fri*", final=True, mode="wheels")
    assert labels(card) == ["Sign up", "Withdraw", "Start", "Manage"] and "@everyone" not in card.content
    assert "Only this event's organizer" in text(await world.tap(people[0], card, "Start"))
    await world.tap(world.mod, card, "Start")
    await settle(world)
    first = await games(world)
    assert [len(game.seats) for game in first] == [4, 3] and all(
        game.thread_id and game.rated for game in first
    )
    assert set(world.latest("me:2:").ping_user_ids) == set(first[1].people)
    mine = await world.tap(people[0], await world.slash(people[0], "play"), "My table")
    assert ids(await world.tap(people[0], mine, "Play"), "pattern:")

    for _ in range(4):
        await finish_round(world, favorite=people[3])
    assert next(iter((await points(world)).items())) == ("P3", 240)
    (podium,) = world.saying("is over.\n")
    assert podium.content.startswith("🏆 **P3 wins!**")
    assert "remove" not in text(await manage(world, card))
    assert people[3].id in podium.ping_user_ids and "The winner's window" in alt(podium)
    assert "final standings" in card.content and "1. P3: 240 points" in alt(card)
    assert "Won 1 event" in (await world.slash(people[3], "stats")).content
    assert "P3 · **4 wins in 4**" in text(
        board := await world.slash(world.ana, "leaderboard", period="month")
    )
    assert "🥇 P3" in text(await world.tap(world.ana, board, "Past events"))
    export = await world.slash(world.mod, "export", group="sagrada-admin")
    rows = csv.DictReader(
        world.env.backend.cdn.get(export.attachments[0]["url"]).decode("utf-8-sig").splitlines()
    )
    assert {(row["event"], row["round"]) for row in rows} == {("'@everyone *Fri*", n) for n in "1234"}

    before = list((await points(world)).values())
    await forget(world.service, people[3].id)
    await world.wait(1)
    assert list((await points(world)).values()) == before and "1. Former player: 240" in alt(card)
    assert str(people[3].id) not in podium.content


async def test_a_start_is_shown_back_first_and_then_people_check_in(world):
    mod, (a, b, c, d) = world.moderator(), crowd(world, 4)
    role = world.guild.create_role("hosts")
    world.mod = world.member("Host", roles=[role])
    assert "Madrid" in text(await world.slash(mod, "events", group="sagrada-admin", zone="madrid", role=role))
    asked = await world.slash(
        world.mod, "new", group="sagrada-event", name="a, b", start="tomorrow at 8", cap=2
    )
    assert (
        labels(asked) == ["Sat 16 Jan 08:00 CET", "Sat 16 Jan 20:00 CET", "Cancel"]
        and "<t:1800126000:F>" in asked.content
    )
    assert not await world.sql("SELECT * FROM events")
    await world.restart()
    second = ids(asked, "event-new")[1]
    await world.tap(world.mod, asked, custom_id=second)
    assert "open already" in text(await world.send_id(world.mod, asked, second))
    (card,) = world.public()
    answers = [await world.tap(person, card, "Sign up") for person in (a, b, c, d)]
    assert "number 2 on the waiting list" in text(answers[-1])
    await world.wait(1800126000 - world.now - 15 * MINUTE)
    (call,) = world.saying("to keep your place")
    assert len(call.ping_user_ids) == 4
    for person in (a, d):
        await world.tap(person, call, "Check in")
    await world.wait(15 * MINUTE)
    await settle(world)
    assert [set(game.people) for game in await games(world)] == [{a.id, d.id}]
    assert world.saying("You didn't check in")[0].ping_user_ids == [b.id] and not world.saying("forfeited")


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"start": "whenever"}, "can't read that"),
        ({"start": "Friday evening"}, "Add a time of day"),
        ({"start": "1 Jan 2020 19:00"}, "has passed"),
        ({"seasons": True}, "Only a league"),
        ({"format": "table", "same_deal": True}, "can't deal"),
        ({"format": "league", "round_limit": 200}, "1 to 60 days"),
        ({"name": "\u200b"}, "a name"),
    ],
)
async def test_an_unsound_plan_is_refused(world, options, told):
    await zones.choose(world.service, world.guild.id, "UTC")
    answer = await world.slash(world.moderator(), "new", group="sagrada-event", **{"name": "x"} | options)
    assert told in text(answer) and not await world.sql("SELECT * FROM events")


async def test_the_absent_forfeit_the_late_join_and_time_is_called(world):
    a, b, c, d, late = crowd(world, 5)
    card = await open_event(world, [a, b, c, d], rounds=2, round_limit=10)
    for person in (a, b, c):
        await world.press(person, world.dms(person)[-1], "pattern:")
    assert "can't be paused" in text(await world.slash(a, "pause"))
    assert "isn't yours to end" in text(await world.slash(a, "end"))
    await world.wait(clocks.deadline(await world.game()) - world.now - 5)
    assert world.saying("choose a pattern, or you forfeit")
    await world.run_out()
    assert world.saying("forfeits") and world.turn_message()
    assert "next round" in text(await world.tap(late, card, "Sign up"))
    await world.tap(c, await world.tap(c, card, "Withdraw"), "Withdraw")
    await world.tap(world.mod, await manage(world, card), "Extend by 10 min")
    assert world.saying("extended")
    await world.pass_first_turns()
    async with world.changing() as change:
        change.game.started_at += 10**6  # so that the round's limit comes before any turn's
    ends_at = (await event(world)).current.ends_at
    await world.wait(ends_at - world.now - MINUTE)
    assert world.saying("Time limit of this round") and (await world.game()).is_open
    await world.wait(MINUTE)
    assert world.saying("The game ends after round 1")
    await finish(world, 1)
    await settle(world)
    earned = await points(world)
    assert world.saying("Time was called") and (earned["P2"], earned["P3"], earned["P0"] + earned["P1"]) == (
        0,
        0,
        100,
    )
    assert [set(game.people) for game in await games(world)] == [{a.id, b.id, late.id}]


async def test_the_organizer_corrects_removes_and_cancels(world):
    a, b, c = crowd(world, 3)
    card = await open_event(world, [a, b, c])
    await finish_round(world, favorite=a)
    panel = await manage(world, card, a)
    assert "change only numbers" in text(
        await tabletop.fill(world, world.mod, panel, "Round 1", places="P0: 1")
    )
    await tabletop.fill(world, world.mod, panel, "Round 1", places=" p2 = 1\n\nP1 1.\nP0: 3")
    assert await points(world) == {"P1": 45, "P2": 45, "P0": 0} and world.saying("corrected table 1")
    await world.press(world.mod, await manage(world, card, b), "event-remove", "event-remove")
    assert (
        world.saying("removed")
        and (await world.game(2)).own_seat(b.id) in (await world.game(2)).extra(Fixture).forfeited
    )
    assert "removed you" in text(await world.tap(b, card, "Sign up"))
    await world.press(world.mod, await manage(world, card), "event-cancel", "event-cancel")
    await settle(world)
    assert (await world.game(2)).status is Status.ENDED and not is_silent(
        world.saying("cancelled **Friday")[0]
    )
    assert labels(card) == ["Standings"] and not await world.sql(
        "SELECT * FROM schedule WHERE kind = 'event'"
    )


async def test_an_organizer_cannot_cancel_or_remove_their_way_out_of_a_rated_game(world):
    world.mod = world.moderator()
    card = await open_event(world, [world.mod, world.ana])
    async with world.changing() as change:
        while change.game.play.round < 3:
            change.play_through(change.game.waiting[0], fallback.simple_move)
    answer = await world.press(
        world.mod, await manage(world, card, world.ana), "event-remove", "event-remove"
    )
    assert "rated game against them" in text(answer)
    await world.press(world.mod, await manage(world, card), "event-cancel", "event-cancel")
    await settle(world)
    assert (await world.game()).running


async def test_with_the_same_deal_no_table_shows_until_the_round_ends(world):
    card = await open_event(world, crowd(world, 4), table_size=2, rounds=1, same_deal=True)
    one, two = await games(world)
    assert one.play == two.play
    spy = next(person for person in world.people if person.id == two.host)
    world.env.backend.delete_channel(one.thread_id)
    await world.wait(1)
    await finish(world, one.id)
    await settle(world)
    threads = [world.env.backend.get_channel(game.thread_id) for game in await games(world)]
    assert [each.type for each in threads] == [discord.ChannelType.private_thread.value] * 2
    assert not [each for each in world.public() if each.channel_id == world.channel.id and each.attachments]
    for command in ("table", "replay"):
        assert "can't find that game" in text(await world.slash(spy, command, game=str(one.id)))
    assert "No finished game" in text(await world.slash(spy, "history")) and set(
        (await points(world)).values()
    ) == {0}
    assert not ids(await world.press(world.ana, await world.slash(world.ana, "play"), "tables:"), "table:")
    await finish_round(world)
    one, two = await games(world)
    told = world.saying("this game now counts")
    assert {each.channel_id for each in told} == {one.thread_id, two.thread_id}
    assert all("· rating " in each.content for each in told)
    assert [each.name for each in threads] == [f"Friday · round 1 · table {n} · game {n}" for n in (1, 2)]
    assert one.play.track == two.play.track and card.attachments
    assert labels(await world.slash(spy, "history")) == ["#2", "#1"]
    assert (await world.slash(spy, "table", game=str(one.id))).attachments


async def test_sixteen_tables_open_a_few_seconds_apart_and_no_clock_runs_meanwhile(world):
    await open_event(world, crowd(world, 32), start=False, table_size=2)
    await world.tap(world.mod, world.public()[0], "Start")
    opened = []
    for _ in range(8):
        await world.wait(4)
        opened.append(len(world.channel.threads))
    assert opened == [2, 4, 6, 8, 10, 12, 14, 16]
    assert (await world.game(16)).started_at == world.now


async def test_a_thread_that_must_wait_is_waited_for(world):
    world.env.inject_error("POST", "/channels/*/messages/*/threads", status=429, times=1)
    await open_event(world, crowd(world, 2))
    await world.wait(1)
    assert (await world.game()).thread_id == world.latest("me:1:").channel_id


async def test_a_failure_while_seating_leaves_no_half_round(world, monkeypatch):
    deal, world.errors_expected = tables.deal, True

    async def failing(*arguments):
        await deal(*arguments)
        raise RuntimeError

    with monkeypatch.context() as broken:
        broken.setattr(tables, "deal", failing)
        await open_event(world, crowd(world, 5))
    assert not await world.sql("SELECT * FROM games")
    await world.restart(down_for=100)
    await settle(world)
    assert len(await world.sql("SELECT * FROM games")) == 2 and len(world.saying("**Table 1**")) == 1
    ends_at = (await event(world)).current.ends_at
    await world.restart(down_for=3 * 3600)
    assert (await event(world)).current.ends_at == ends_at + 3 * 3600


async def test_a_deleted_card_comes_back_and_a_deleted_channel_holds_the_event(world):
    card = await open_event(world, crowd(world, 2), rounds=1)
    world.env.backend.delete_message(card.channel_id, card.id)
    await world.wait(1)
    assert world.latest("event-manage:1:")
    other = world.guild.create_text_channel("other")
    world.env.backend.delete_channel((await world.game()).thread_id)
    world.env.backend.delete_channel(world.channel.id)
    world.channel = other
    await world.wait(1)
    await world.wait(5 * 3600)
    listed = await world.slash(world.mod, "list", group="sagrada-event")
    await world.tap(
        world.mod, await world.press(world.mod, listed, "event-view", "event-manage"), "Move it here"
    )
    await settle(world)
    game = await world.game()
    assert game.running and world.latest("me:1:").channel_id == game.thread_id == other.threads[0].id
    await finish_round(world)
    assert world.saying("is over")[0].channel_id == other.id


async def test_real_tables_enter_their_results_on_score_sheets(world):
    a, b, _absent = people = crowd(world, 3)
    card = await open_event(world, people, format="table", rounds=2, rated=False)
    (seated,) = world.saying("**Table 1:**")
    assert len(seated.ping_user_ids) == 3 and not await world.sql("SELECT * FROM games")
    assert "no table" in text(await world.tap(world.ana, seated, "Enter result"))
    sheet = await world.tap(a, seated, "Enter result")
    await world.pick(a, sheet, "draft-remove", str(labels(sheet).index("P2") + 1))
    for name, total in (("P0", 40), ("P1", 50)):
        await tabletop.fill(world, b, sheet, name, total=total)
    assert f"Waiting for <@{a.id}>" in text(await world.tap(b, sheet, "Save"))
    await world.tap(a, sheet, "Save")
    await settle(world)
    assert await points(world) == {"P1": 60, "P0": 30, "P2": 0} and "Confirm" not in labels(sheet)
    assert (await event(world)).entrants[2].entry is Entry.OUT
    await world.tap(b, sheet, "Correct")
    await tabletop.fill(world, b, sheet, "P0", total=60)
    await world.tap(b, sheet, "Save")
    await world.tap(a, world.latest("result-agree"), "Agree")
    await world.wait(90 * MINUTE)
    await settle(world)
    assert await points(world) == {"P0": 90, "P1": 60, "P2": 0} and "final standings" in card.content


async def test_an_event_that_nobody_starts_or_attends_ends_by_itself(world):
    await open_event(world)
    await open_event(world, crowd(world, 2), name="Empty")
    await world.run_out()
    await settle(world)
    assert world.saying("has no winner")
    await world.wait(rounds.IDLE_LIFE)
    assert (await event(world)).stage is Stage.CANCELLED


async def test_a_table_whose_own_part_of_the_record_is_damaged_is_set_aside(world):
    world.errors_expected = True
    await open_event(world, crowd(world, 2), rounds=1)
    await world.sql("UPDATE games SET record = json_set(record, '$.extras.events.round', 'x')")
    with pytest.raises(Damaged):
        await world.service.load(1)
    assert await world.sql("SELECT damaged FROM games") == [(1,)]
