"""`/sagrada record`, and what can be done with its result, through simcord."""

import pytest

from tests.support.tabletop import alt, blanks, fill, open_form, ratings_in, record, score, submit
from tests.support.world import ids, is_silent, labels, text


async def order(world):
    return list(await ratings_in(world.service, world.guild.id))


@pytest.mark.slow
async def test_a_game_is_recorded_across_a_restart_and_rated_once_confirmed(world):
    ana, ben, cy = world.ana, world.ben, world.cy
    card = await world.slash(ana, "record")
    await world.pick(ana, card, "draft-members", ben, cy)
    await fill(world, ana, card, "Add guests", guests="Gran, `@everyone`")
    await world.pick(ana, await world.tap(ana, card, "Players"), "draft-remove", "3")
    assert "Save" in labels(card, enabled=False) and "@everyone" not in text(card)
    await fill(world, ana, card, "Ana", public="10 4 12", private=17, empty=3)
    await world.restart()
    await fill(world, ben, card, "Ben", total=40, public=20, private=18, tokens=2)
    await fill(world, ana, card, "Gran", total=-2)
    await fill(world, ana, card, "`@everyone`", total=35)
    await world.tap(ana, card, "Save")

    assert "Ben wins a tie at 40 by more private objective points" in card.content
    assert "Ana, place 2: Total 40, Empty cells -3, Public objectives 26, Private objective 17" in alt(card)
    assert "Gran, place 4: Total -2." in alt(card) and "@everyone" not in card.content
    for bystander in (ana, cy, world.moderator()):
        assert f"Ask <@{ben.id}>" in (await world.tap(bystander, card, "Confirm")).content
    assert await order(world) == []
    confirm = ids(card, "confirm")[0]
    await world.tap(ben, card, "Confirm")
    rated = await ratings_in(world.service, world.guild.id)
    assert list(rated) == [ben.id, ana.id] and labels(card) == [
        "Correct",
        "Void result",
        "Delete",
        "Link a guest",
    ]
    await world.send_id(ben, card, confirm)
    assert await ratings_in(world.service, world.guild.id) == rated


async def test_figures_that_disagree_are_kept_for_fix_it(world):
    card = await world.slash(world.ana, "record", player1=world.ben)
    fault = await fill(world, world.ana, card, "Ben", total=41, public=26, private=17, empty=3)
    assert "its parts make 40" in fault.content and "Ben: no score yet" in text(card)
    await world.restart()
    form = await open_form(world, world.ana, fault, "Fix it")
    assert blanks(form) == {"total": "41", "public": "26", "private": "17", "tokens": "", "empty": "3"}
    await submit(world, world.ana, form, tokens=1)
    assert "Ben: **41**" in text(card) and not labels(fault)


async def test_only_the_recorder_runs_a_draft_and_it_holds_six(world):
    card = await world.slash(world.ana, "record", player1=world.ben)
    for person, label in (
        (world.ben, "Ana"),
        (world.cy, "Ben"),
        (world.ben, "Discard"),
        (world.ben, "Add guests"),
    ):
        assert "Only the recorder" in (await world.tap(person, card, label)).content
    assert "at most 6" in (await fill(world, world.ana, card, "Add guests", guests="a,b,c,d,e")).content
    assert "same name" in (await fill(world, world.ana, card, "Add guests", guests="ben")).content
    await fill(world, world.ana, card, "Add guests", guests="a,b,c,d")
    assert len(card.components) <= 5 and not ids(card, "draft-members")
    assert "no score yet" in (await world.send_id(world.ana, card, "draft-save:1:0:")).content
    await fill(world, world.ana, card, "a", total=1)
    await world.tap(world.ana, await world.tap(world.ana, card, "Discard"), "Yes, discard it")
    assert card.content == "The score sheet was discarded."


async def test_a_tie_without_parts_is_shared_and_a_double_save_is_one_result(world):
    card = await record(world, world.ana, {world.ana: 50, world.ben: 50, world.cy: 20}, world.cy)
    assert "Ana and Ben share the win with 50" in card.content and "3\\. Cy" in card.content
    rated = await ratings_in(world.service, world.guild.id)
    assert rated[world.ana.id] == rated[world.ben.id] > rated[world.cy.id]
    assert "score sheet is closed" in (await world.send_id(world.ana, card, "draft-save:1:0:")).content
    assert text(await world.slash(world.cy, "leaderboard")).count("🥇") == 2


@pytest.mark.slow
@pytest.mark.parametrize("command", ["record", "tabletop"])
async def test_a_tie_is_pointed_out_and_what_breaks_it_is_asked_for(world, command):
    ana = world.ana
    card = await world.slash(ana, command, player1=world.ben)
    if command == "tabletop":
        starter = "Ana" if "**Ana starts" in card.content else "Ben"
        await world.tap(ana, card, "Scores")
    for figure, asked in (("total", "private points"), ("private", "favor tokens")):
        for name in ("Ana", "Ben"):
            await fill(world, ana, card, name, **{figure: 20})
        assert "are tied" in card.content and asked in card.content and "Save" not in labels(card)
    for name in ("Ana", "Ben"):
        await fill(world, ana, card, name, tokens=1)
    if command == "record":
        assert "say who started" in card.content
        await world.tap(ana, await world.tap(ana, card, "Seats"), starter := "Ben")
    await world.tap(ana, card, "Save")
    assert f"{starter} wins a tie at 20 by playing later" in card.content


async def test_one_member_with_guests_is_kept_but_not_rated(world):
    card = await world.slash(world.ana, "record", guests="Gran")
    await fill(world, world.ana, card, "Ana", total=30)
    await fill(world, world.ana, card, "Gran", total=20)
    await world.tap(world.ana, card, "Save")
    assert "takes two members" in card.content and "Confirm" not in labels(card)
    assert "1 win in 1 game" in alt(await world.slash(world.ana, "stats"))


async def correct(world, person, card, name, total):
    await world.tap(person, card, "Correct")
    await fill(world, person, card, name, total=total)
    await world.tap(person, card, "Save")


@pytest.mark.slow
async def test_ratings_follow_a_correction(world):
    ana, ben = world.ana, world.ben
    card = await record(world, ana, {ana: 50, ben: 40})
    first_confirm = ids(card, "confirm")[0]
    assert world.saying("please check result 1")
    assert "Only those who played" in (await world.tap(world.cy, card, "Correct")).content
    await correct(world, ana, card, "Ben", 55)
    request = world.latest("result-agree")
    assert "1\\. Ben · 40 → **55** · was in place 2" in request.content and not is_silent(request)
    assert "Ana wins with 50" in card.content and await order(world) == []
    await world.tap(ben, request, "Agree")
    assert "Ben wins with 55" in card.content and "Confirm" not in labels(card)
    assert await order(world) == [ben.id, ana.id]
    assert world.public()[1:] == world.saying("Result 1 is corrected") != []
    await world.send_id(ben, card, first_confirm)
    assert await order(world) == [ben.id, ana.id]

    await correct(world, world.moderator(), card, "Ana", 60)
    assert await order(world) == [ana.id, ben.id]
    await world.tap(ana, card, "Correct")
    await fill(world, ana, card, "Ana", total=1)
    await world.tap(ana, card, "Cancel")
    assert "Ana wins with 60" in card.content


async def test_of_two_corrections_at_once_the_second_is_refused(world):
    card = await record(world, world.ana, {world.ana: 50, world.ben: 40})
    mod = world.moderator()
    viewed = await world.tap(mod, await world.slash(mod, "history"), "#1")
    second = await world.tap(mod, viewed, "Correct")
    await correct(world, world.ana, card, "Ben", 41)
    await world.tap(world.ben, world.latest("result-agree"), "Agree")
    assert not second.is_ephemeral and "just corrected" in (await world.tap(mod, second, "Save")).content


async def test_ratings_follow_a_deletion(world):
    ana, ben = world.ana, world.ben
    await record(world, ana, {ana: 50, ben: 40}, ben)
    before = await ratings_in(world.service, world.guild.id)
    card = await record(world, ben, {ana: 10, ben: 40}, ana)
    assert "Only those who played" in (await world.tap(world.cy, card, "Delete")).content
    sure = await world.tap(mod := world.moderator(), card, "Delete")
    assert await ratings_in(world.service, world.guild.id) != before
    await world.tap(mod, sure, "Yes, delete it")
    assert await ratings_in(world.service, world.guild.id) == before
    assert card.content == "This result was deleted." and not card.attachments


async def test_a_draft_that_a_moderator_saves_is_still_its_recorders(world):
    ana, ben = world.ana, world.ben
    card = await world.slash(ana, "record", player1=ben)
    await fill(world, ana, card, "Ana", total=50)
    await fill(world, ana, card, "Ben", total=40)
    await world.tap(world.moderator(), card, "Save")
    assert f"recorded by <@{ana.id}>" in card.content
    assert f"Ask <@{ben.id}>." in (await world.tap(ana, card, "Confirm")).content


async def test_a_double_tap_on_correct_leaves_no_draft_behind(world):
    ana = world.ana
    card = await record(world, ana, {ana: 50, world.ben: 40})
    tapped = ids(card, "result-correct")[0]
    await world.tap(ana, card, "Correct")
    await world.send_id(ana, card, tapped)
    await world.tap(ana, card, "Save")
    assert (
        "aren't on a score sheet" in (await world.tap(ana, await score(world, ana), "Add to sheet")).content
    )


async def test_six_guests_are_a_whole_table(world):
    card = await world.slash(world.ana, "record", guests="a,b,c,d,e,f")
    assert labels(card)[:6] == list("abcdef") and "Ana" not in labels(card)
