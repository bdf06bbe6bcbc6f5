"""Editing an event, repeating it weekly, and adding a player."""

from datetime import datetime
from zoneinfo import ZoneInfo

import discord
import pytest
from msgspec.structs import replace

from bot.errors import Refusal
from bot.features.events.service import entries, organizing, rounds
from bot.features.events.service.event import Entry, Format, Plan, Stage, What
from bot.features.tabletop.service import score_sheets
from bot.service import zones
from bot.service.clocks import DAY, MINUTE
from bot.service.table import Actor, Pace, Person
from tests.support import tabletop
from tests.support.club import GUILD, ORGANIZER
from tests.support.events import crowd, event, games, manage, open_event, settle
from tests.support.moderation import open_log
from tests.support.world import ids, is_silent, labels, text

BERLIN = ZoneInfo("Europe/Berlin")


async def fill(world, panel, label, menus, **values):
    form = await tabletop.open_form(world, world.mod, panel, label)
    return world._answer(await world.mod.submit_modal(form, tabletop.blanks(form) | menus | values))


@pytest.mark.slow
async def test_an_edit_keeps_the_sign_ups_and_is_announced(world):
    await zones.choose(world.service, world.guild.id, "Europe/Berlin")
    a, b, c = people = crowd(world, 3)
    card = await open_event(world, people, start=False, cap=2)
    assert "It is likely to take 1 h 30 min, and 4 h at most." in card.content
    panel = await world.tap(world.mod, await manage(world, card), "Edit")
    assert "organizer" in text(await world.send_id(a, card, "event-switch:1:1:final"))
    await world.tap(world.mod, panel, "Final table")
    assert "needs a start" in text(await world.tap(world.mod, panel, "Weekly"))
    numbers = "Format", {"mode": ["wheels"]}
    assert "whole number" in text(await fill(world, panel, *numbers, rounds="x"))
    assert "1 to 12 rounds" in text(await fill(world, panel, *numbers, rounds="13"))
    warned = await fill(world, panel, *numbers, rounds="2", cap="8", limit="20")
    assert "isn't rated" in text(warned) and (await event(world)).plan.rounds == 3
    panel = await world.tap(world.mod, warned, "Drop the limit")
    assert world.saying("A place has come free")[0].ping_user_ids == [c.id]
    menus = {"format": ["night"], "pace": ["live"]}
    asked = await fill(world, panel, "Name and start", menus, name="*Cup*", start="tomorrow 20:00")
    assert asked is panel and labels(panel) == ["Save", "Cancel"]  # No switch is left for Save to undo.
    await world.tap(world.mod, await world.tap(world.mod, asked, "Save"), "Weekly")
    assert "every week" in card.content
    edited = await event(world)
    assert edited.plan == Plan("*Cup*", rounds=2, mode="wheels", cap=8, final=True, repeats=True)
    assert f"{datetime.fromtimestamp(edited.starts_at, BERLIN):%H:%M}" == "20:00"
    assert edited.users(edited.those(Entry.IN)) == [a.id, b.id, c.id] and "\\*Cup\\*, week 1" in card.content
    assert [is_silent(each) for each in world.saying(" changed **")] == [True, True, False, True]


@pytest.mark.slow
async def test_a_short_limit_is_warned_of_before_it_is_posted_and_a_long_one_is_not(world):
    new = {"group": "sagrada-event", "name": "x"}
    asked = await world.slash(mod := world.moderator(), "new", round_limit=60, **new)
    assert "can need 1 h 20 min" in text(asked) and asked.is_ephemeral and not world.public()
    await world.tap(mod, asked, "Post it")
    await world.slash(mod, "new", round_limit=80, **new)
    assert ["ends early, unrated" in each.content for each in world.public()] == [True, False]


@pytest.mark.slow
async def test_a_default_league_has_tables_of_two_and_tells_its_length_in_weeks(world):
    card = await open_event(world, format="league")
    assert "tables of 2" in card.content and "likely to take 3 weeks, and 21 weeks at most." in card.content
    assert "tables of 4" in (await open_event(world, format="league", table_size=4)).content


@pytest.mark.slow
async def test_start_asks_first_if_the_announced_time_has_not_come(world):
    await zones.choose(world.service, world.guild.id, BERLIN.key)
    card = await open_event(world, crowd(world, 2), start=False)
    await organizing.edit(
        world.service, Actor(world.guild.id, world.mod.id), 1, Plan("Friday"), world.now + DAY
    )
    asked = await world.tap(world.mod, card, "Start")
    assert "expect it at" in text(asked) and not (await event(world)).has_begun
    await world.tap(world.mod, asked, "Start now")
    assert (await event(world)).has_begun


@pytest.mark.slow
async def test_an_event_that_too_few_came_to_can_be_joined_and_started_from_the_notice(world):
    card = await open_event(world, format="table")
    plan = (await event(world)).plan
    await organizing.edit(world.service, Actor(world.guild.id, world.mod.id), 1, plan, world.now + MINUTE)
    await settle(world, MINUTE)
    (notice,) = world.saying("Too few came")
    for person in (world.ana, world.ben):
        await world.tap(person, notice, "Sign up")
    await world.tap(world.mod, notice, "Start")
    await settle(world)
    assert "round 1 of 3" in card.content and "Too few came" in notice.content
    panel = await world.tap(world.mod, await manage(world, card), "Extend by 10 min")
    assert "is extended" in panel.content and "Edit" in labels(panel)


@pytest.mark.slow
async def test_the_log_names_a_cancelled_event_and_its_table_points_to_it(world):
    world.mod = world.moderator()
    logged = await open_log(world, world.mod)
    card = await open_event(world, crowd(world, 2), name="*Cup*")
    panel = await world.press(world.mod, await manage(world, card), "event-cancel:")
    assert labels(panel) == ["Yes, cancel it", "Back"]
    await world.press(world.mod, panel, "event-manage:", "event-cancel:", "event-cancel:")
    await settle(world)
    assert world.saying(" cancelled **")[0].content.startswith(f"<@{world.mod.id}> cancelled")
    listed = await world.slash(world.ana, "list", group="sagrada-event")
    past = await world.tap(world.ana, listed, "Past events")
    assert past is not listed and f"<t:{int((await event(world)).closed_at)}:D>" in text(past)
    assert logged()[0].endswith("cancelled an event.\n🏆 \\*Cup\\*")
    assert world.saying("The event's news is in") and not world.saying("opens another table")


@pytest.mark.slow
async def test_an_events_sheet_takes_no_outsider_and_a_player_who_was_left_off_can_get_back(world):
    a, b = people = crowd(world, 2)
    await open_event(world, people, format="table")
    seated = world.latest("event-sheet:")
    sheet = await world.tap(a, seated, "Enter result")
    assert not ids(sheet, "draft-members:") and not ids(sheet, "draft-guests:")
    with pytest.raises(Refusal, match="one table's players"):
        await score_sheets.change(
            world.service,
            Actor(world.guild.id, a.id),
            1,
            lambda found: found.add([Person(world.ana.id, "Ana")]),
        )
    await world.pick(a, sheet, "draft-remove:", str(labels(sheet).index("P1") + 1))
    assert "P1" not in labels(sheet) and "get back on this sheet" in sheet.content
    await world.tap(b, seated, "Enter result")
    assert labels(sheet)[:2] == ["P0", "P1"]


async def test_what_is_seated_or_settled_cannot_be_edited(club):
    plan = Plan("Room", Format.REAL_TABLE, rounds=2, table_size=2)
    await club.open(plan, 4)
    for changes in ({"rated": False}, {"pace": Pace.ASYNC}, {"format": Format.NIGHT}, {"cap": 3}):
        with pytest.raises(Refusal):
            await organizing.edit(club.service, ORGANIZER, 1, replace(plan, **changes), None)
    await organizing.edit(club.service, ORGANIZER, 1, replace(plan, table_size=4), None)
    club.turn_clock((await club.event()).current.ends_at)
    await club.settle()
    assert [len(each.tables) for each in (await club.event()).rounds] == [2, 1]
    with pytest.raises(Refusal, match="have been seated"):
        await organizing.edit(club.service, ORGANIZER, 1, replace(plan, rounds=1), None)


async def test_moving_the_start_during_check_in_asks_everyone_again(club):
    plan = Plan("Friday")
    await club.open(plan, 2, starts_at=club.now + 10 * MINUTE)
    await entries.sign_up(club.service, 1, Person(1, "P0"))
    moved = await organizing.edit(club.service, ORGANIZER, 1, plan, club.now + 60 * MINUTE)
    assert moved.stage is Stage.SIGN_UP and moved.signed_up == [0, 1] and not moved.entrants[0].checked_in


@pytest.mark.parametrize(
    ("first", "following"),
    [
        ("2027-03-19 19:30", ["03-26 19:30", "04-02 19:30"]),
        ("2027-10-22 19:30", ["10-29 19:30", "11-05 19:30"]),
        ("2027-03-21 02:30", ["03-28 03:30", "04-04 02:30"]),  # The clocks skip that hour once.
    ],
)
async def test_a_weekly_night_keeps_its_local_hour_across_a_clock_change(club, first, following):
    await zones.choose(club.service, GUILD, BERLIN.key)
    start = datetime.fromisoformat(first).replace(tzinfo=BERLIN).timestamp()
    await club.open(Plan("Room", Format.REAL_TABLE, 1, repeats=True), 0, starts_at=start, planned_at=start)
    starts = []
    for week in (1, 2):
        club.turn_clock((await club.event(week)).starts_at - rounds.CHECK_IN_SECONDS)
        await club.settle()
        for user in (1, 2):
            await entries.sign_up(club.service, week, Person(user, "P"))
        while (await club.event(week)).is_open:
            club.turn_clock(await club.next_look(week))
            await club.settle()
        starts.append(f"{datetime.fromtimestamp((await club.event(week + 1)).starts_at, BERLIN):%m-%d %H:%M}")
    assert starts == following and not (await club.event(3)).signed_up


async def test_a_weekly_night_that_too_few_attend_moves_on_until_it_has_been_idle_for_a_month(club):
    start = club.now + 60 * MINUTE
    await club.open(Plan("Friday", repeats=True), 1, starts_at=start, planned_at=start)
    while (await club.event()).is_open:
        club.turn_clock(await club.next_look(1))
        await club.settle()
    told = [each.what for each in (await club.event()).news]
    assert told.count(What.NEXT_WEEK) == 5 and told[-1] is What.EXPIRED


@pytest.mark.slow
async def test_the_organizer_adds_a_player_to_a_full_event_and_one_who_was_removed(world):
    a, _b = people = crowd(world, 2)
    card = await open_event(world, people, start=False, cap=2)
    assert "They're in" in text(await world.tap(world.mod, await manage(world, card, world.ana), "Add them"))
    (told,) = world.saying(" added ")
    assert told.ping_user_ids == [world.ana.id] and labels(told) == ["Withdraw"] and "3 of 3" in card.content
    await world.press(world.mod, await manage(world, card, a), "event-remove", "event-remove")
    await world.tap(world.mod, await manage(world, card, a), "Add them")
    assert len((await event(world)).those(Entry.IN)) == 3
    for nobody in (world.bot.user.id, 12345):
        assert "Only a person" in text(await world.send_id(world.mod, card, f"event-add:1:0:{nobody}"))


@pytest.mark.slow
async def test_whoever_would_abort_an_events_game_is_told_that_they_forfeit(world):
    card = await open_event(world, [world.ana, world.ben])
    assert "You forfeit it, and drop out" in text(await world.send_id(world.ana, card, "resign:1:0:"))
    await world.send_id(world.ana, card, "resign:1:1:")
    await settle(world)
    assert world.saying("That counts as a forfeit") and not world.saying("brings you back")


@pytest.mark.slow
async def test_a_player_who_can_see_private_threads_does_not_get_the_deal_that_they_could_look_at(world):
    role = world.guild.create_role("janitors", permissions=discord.Permissions(manage_threads=True))
    janitor = world.member("Janitor")
    card = await open_event(world, [*crowd(world, 5), janitor], start=False, table_size=2, same_deal=True)
    world.env.backend.add_member_role(world.guild.id, janitor.id, role.id)
    await world.press(world.mod, card, "event-start:")
    await settle(world)
    own, one, two = sorted(await games(world), key=lambda game: janitor.id not in game.people)
    assert one.seed and one.seed == two.seed and own.seed is None and world.saying("deals of their own")
