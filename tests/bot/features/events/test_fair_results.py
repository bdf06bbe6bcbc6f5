"""Absence, corrections, cancelling and forgetting leave results as they were earned."""

import pytest
from msgspec.structs import replace

from bot.errors import Refusal
from bot.features.events.service import entries, organizing, real_tables
from bot.features.events.service.event import GRACE
from bot.features.privacy.service import forget
from bot.features.rankings.model import Finisher, GameResult, Pairing
from bot.features.rankings.service import amendments, results
from bot.service import presence
from bot.service.table import Actor, Person
from rules import fallback
from tests.support.events import crowd, event, finish, games, manage, open_event, points, settle
from tests.support.tabletop import fill
from tests.support.world import labels, text


def organizer(world):
    return Actor(world.guild.id, world.mod.id, True)


async def play_to_round(world, number):
    async with world.changing() as change:
        while change.game.play.round < number:
            change.play_through(change.game.waiting[0], fallback.simple_move)


async def record(world, totals):
    """The result of the first real table, from its players' totals, best first."""
    finishers = [Finisher(each.id, "", "", at, False, totals[each]) for at, each in enumerate(totals, 1)]
    result = GameResult(guild_id=world.guild.id, played_at=world.now, online=False, finishers=finishers)
    result.pairing = Pairing(1, "Friday", 1, 1, (await event(world)).plan.rated)
    async with world.service.transaction() as db:
        await results.record(world.service, db, result)
    await settle(world)


async def test_a_rival_who_didnt_come_to_a_real_table_forfeits_unless_a_sheet_has_them(world):
    a, b = people = crowd(world, 2)
    await open_event(world, people, format="table", rounds=1, rated=False)
    (seated,) = world.saying("**Table 1:**")
    assert "No table of yours" in text(await world.tap(world.ana, seated, "Someone didn't come"))
    assert "five minutes" in text(await world.tap(a, seated, "Someone didn't come"))
    assert "five minutes" in text(await world.send_id(a, seated, "event-absent:1:1:1"))
    await world.wait(GRACE)
    asked = await world.tap(a, seated, "Someone didn't come")
    assert labels(asked) == ["P1", "Cancel"]
    assert "Only someone at" in text(await world.send_id(world.ana, seated, "event-absent:1:1:1"))
    await world.send_id(a, asked, "event-absent:1:1:1")
    await world.wait(GRACE - 1)
    assert (await event(world)).current
    await world.wait(1)
    assert await points(world) == {"P0": 60, "P1": 0} and world.saying("P0 wins!")
    assert world.saying("didn't come to table 1")[0].ping_user_ids == [b.id]
    await record(world, {b: 50, a: 40})
    assert await points(world) == {"P1": 60, "P0": 0}
    (told,) = world.saying("with it the podium")
    assert set(told.ping_user_ids) == {a.id, b.id} and f"🥇 <@{b.id}>" in told.content


@pytest.mark.slow
async def test_a_table_has_one_named_sheet_and_its_loser_cannot_rewrite_the_podium(world):
    a, b = people = crowd(world, 2)
    await open_event(world, people, format="table", rounds=1)
    (seated,) = world.saying("**Table 1:**")
    sheet = await world.tap(b, seated, "Enter result")
    again = await world.tap(a, seated, "Enter result")
    assert "round 1 · table 1" in sheet.content and again.is_ephemeral and str(sheet.id) in again.content
    for name, total in (("P0", 50), ("P1", 40)):
        await fill(world, b, sheet, name, total=total)
    assert f"Waiting for <@{a.id}>" in text(await world.tap(b, sheet, "Save"))
    await world.tap(a, sheet, "Save")
    await settle(world)
    assert "Confirmed" in sheet.content and not world.saying("please check")
    earned = await points(world), await world.sql("SELECT user_id FROM titles")
    assert earned == ({"P0": 60, "P1": 0}, [(a.id,)])

    await world.tap(b, await world.tap(b, sheet, "Delete"), "Yes, delete it")
    await world.tap(b, sheet, "Correct")
    await fill(world, b, sheet, "P1", total=60)
    await world.tap(b, sheet, "Save")
    request = world.latest("result-agree")
    for label in ("Agree", "Apply it now"):
        await world.tap(b, request, label)
    await settle(world)
    assert (await points(world), await world.sql("SELECT user_id FROM titles")) == earned

    await world.sql("UPDATE events SET record = json_set(record, '$.organizer', ?)", world.cy.id)
    await world.tap(world.cy, request, "Apply it now")
    await settle(world)
    assert await points(world) == {"P1": 60, "P0": 0} and world.saying(f"<@{world.cy.id}> decided this")


@pytest.mark.slow
async def test_resigning_an_event_game_at_once_is_a_forfeit_and_earns_no_rating(world):
    _a, b = people = crowd(world, 2)
    await open_event(world, people, rounds=1)
    await presence.resign(world.service, 1, b.id)
    await settle(world)
    played = await event(world)
    assert played.rounds[0].tables[0].forfeits == [played.number_of(b.id)]
    assert await points(world) == {"P0": 60, "P1": 0} and not await world.sql("SELECT * FROM results")


async def test_someone_who_is_called_absent_has_time_to_object(world):
    a, b = people = crowd(world, 2)
    card = await open_event(world, people, format="table", rounds=1)
    await world.wait(GRACE)
    await world.send_id(a, card, "event-absent:1:1:1")
    (told,) = world.saying("didn't come to table 1")
    assert "Nobody has said" in text(await world.tap(a, told, "I'm here"))
    await world.tap(b, told, "I'm here")
    await world.wait(GRACE)
    assert world.saying("is here after all") and not (await event(world)).current.tables[0].absent
    assert "Ask the organizer" in text(await world.send_id(a, card, "event-absent:1:1:1"))


async def test_whoever_withdraws_or_is_removed_forfeits_at_a_real_table(world):
    a, _b, c, _d = people = crowd(world, 4)
    card = await open_event(world, people, format="table", rounds=1)
    await world.press(a, card, "event-out:", "event-out:")
    await organizing.remove(world.service, organizer(world), 1, 1)
    await world.wait(0)
    sheet = await real_tables.sheet_for(world.service, Actor(world.guild.id, c.id), 1, 1)
    assert (await event(world)).current and {each.name for each in sheet.players} == {"P2", "P3"}
    await world.tap(world.mod, await manage(world, card, c), "They didn't come")
    await world.wait(0)
    assert await points(world) == {"P3": 60, "P0": 0, "P1": 0, "P2": 0} and world.saying("P3 wins!")


async def test_the_forgotten_keep_their_places_when_a_sheet_is_corrected(world):
    a, b, c = people = crowd(world, 3)
    await open_event(world, people, format="table", rounds=1, rated=False)
    await record(world, {c: 50, a: 40, b: 30})
    (podium,) = world.saying("P2 wins!")
    assert f"🥉 <@{b.id}> · 0 points" in podium.content
    before = (await event(world)).rounds[0].tables[0]
    for person in (b, c):
        await forget(world.service, person.id)
    async with world.service.transaction() as db:
        (result,) = await results.of_event(db, world.guild.id, 1)
        result.finishers[1] = replace(result.finishers[1], total=41)
        await amendments.correct(world.service, db, organizer(world), world.channel.id, result.id, 0, result)
    await settle(world)
    after = (await event(world)).rounds[0].tables[0]
    assert 41 in after.scores and (after.places, after.forfeits) == (before.places, [])
    assert not await world.sql("SELECT * FROM titles")


@pytest.mark.slow
async def test_a_correction_keeps_a_forfeit_unless_it_raises_that_player(world):
    await open_event(world, crowd(world, 4), rounds=1, mode="wheels")
    for seat in (await world.game()).seats[2:]:
        await presence.leave(world.service, 1, seat.user_id)
    await finish(world, 1)
    await world.wait(0)
    for places, forfeiting in (
        ([2, 1, 4, 4], slice(2, 4)),
        ([1, 1, 2, 2], slice(2, 4)),
        ([1, 3, 2, 4], slice(3, 4)),
    ):
        (table,) = (
            (await organizing.correct(world.service, organizer(world), 1, (1, 1), places)).rounds[0].tables
        )
        assert table.forfeits == table.players[forfeiting]


@pytest.mark.slow
async def test_cancelling_and_being_forgotten_voids_no_rated_game(world):
    world.mod = world.moderator()
    await open_event(world, [world.mod, world.ana, world.ben])
    await play_to_round(world, 2)
    await organizing.cancel(world.service, organizer(world), 1)
    await forget(world.service, world.mod.id)
    await world.wait(0)
    assert (await games(world))[0].running and world.saying("The organizer cancelled")
    await finish(world, 1)
    assert "event was cancelled" in world.latest("replay:1:").content


@pytest.mark.slow
@pytest.mark.parametrize("is_forgotten", [False, True])
async def test_a_removal_holds_for_the_next_season(world, is_forgotten):
    *_, removed = people = crowd(world, 3)
    await open_event(world, people, format="league", table_size=4, rounds=1, seasons=True, mode="wheels")
    await organizing.remove(world.service, organizer(world), 1, 2)
    if is_forgotten:
        await forget(world.service, removed.id)
    with pytest.raises(Refusal, match="removed you"):
        await entries.sign_up(world.service, 1, Person(removed.id, "Back"))
    await finish(world, 1)
    await settle(world)
    assert "removed you" in text(await world.tap(removed, world.latest("event-in:2:"), "Sign up"))
