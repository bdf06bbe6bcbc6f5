"""A file that corrects stored results, and the undoing of its corrections."""

import pytest

from bot.features.rankings.model import Parts
from bot.features.rankings.service import export, results
from bot.service.table import FORGOTTEN_NAME
from tests.support.importing import (
    ONE,
    correct_from,
    history,
    link,
    send,
    stored,
)
from tests.support.tabletop import ratings_in, record
from tests.support.world import labels, text

pytestmark = pytest.mark.slow


async def test_a_changed_play_is_offered_as_a_correction_and_another_groups_is_added(world):
    data = ONE + "2024-05-20,40,61\n2024-05-27,33,44\n"
    await world.tap(mod := world.moderator(), await send(world, mod, data), "Import")
    await world.tap(mod, await send(world, mod, ONE.replace("Ana,Ben", "Cy,Dee")), "Import")
    preview = await send(world, mod, data := data.replace("47", "57").replace("05-27", "07-27"))
    assert "2 plays are like ones that are here" in preview.content and "Import" not in labels(preview)
    assert "Ana 52, Ben 47" in preview.content and "Ben 57, Ana 52" in preview.content
    await world.pick(mod, preview, ":0:", "correct")
    await world.tap(mod, preview, "Import")
    assert await history(world) == ["Ben 57, Ana 52", "Ben 61, Ana 40", "Ben 44, Ana 33", "Cy 52, Dee 47"]
    assert world.saying("corrected 2 results from a file: #1, #3")
    assert "3 are here already" in text(await send(world, mod, data))
    rematch = await send(world, mod, ONE.replace("52,47", "30,31"))
    await world.tap(mod, await world.tap(mod, rematch, "Add it as another play"), "Import")
    assert await stored(world) == 5


WITH_PARTS = (
    "Date,Player,Score,Public,Private,Tokens,Empty cells\n"
    "2024-05-13,Ana,52,30,22,2,2\n2024-05-13,Ben,52,34,18,1,1\n2024-05-13,Cy,40,25,15,0,0\n"
)
TOTALS_ALONE = "Date,Player,Score\n2024-05-13,Ben,52\n2024-05-13,Cy,41\n2024-05-13,Ana,52\n"


async def private_points(world):
    result = await world.service.query(results.read, world.guild.id, 1)
    return {one.name: (one.place, one.total, one.parts.private) for one in result.finishers}


@pytest.mark.parametrize("changed", [TOTALS_ALONE, WITH_PARTS.replace("Cy,40", "Cy,41")])
async def test_a_correction_keeps_the_parts_that_still_fit_and_first_says_which_it_drops(world, changed):
    first = await send(world, mod := world.moderator(), WITH_PARTS)
    assert "⚠️" not in first.content
    await world.tap(mod, first, "Import")
    preview = await send(world, mod, changed)
    assert preview.content.endswith("so correcting drops them for Cy.")
    await world.tap(mod, preview, "Correct it to the file's")
    assert "will be dropped from: #1\n" in preview.content
    assert (await private_points(world))["Cy"] == (3, 40, 15)
    await world.tap(mod, preview, "Import")
    assert await private_points(world) == {"Ana": (1, 52, 22), "Ben": (2, 52, 18), "Cy": (3, 41, None)}
    await world.press(mod, preview, "import-undo", "import-undo")
    assert (await private_points(world))["Cy"] == (3, 40, 15)


async def test_the_preview_says_when_a_files_own_parts_do_not_fit_and_a_new_name_drops_none(world):
    preview = await send(world, mod := world.moderator(), WITH_PARTS.replace("Cy,40", "Cy,41"))
    assert "In 1 play, the file's parts of a score don't fit its total" in preview.content
    await world.tap(mod, preview, "Import")
    preview = await send(world, mod, "Date,Ana,Benny,Cy\n2024-05-13,52,52,41\n")
    assert "⚠️" not in preview.content
    assert "⚠️" not in text(await world.tap(mod, preview, "Correct it to the file's"))
    await world.tap(mod, preview, "Import")
    assert await private_points(world) == {"Ana": (1, 52, 22), "Benny": (2, 52, 18), "Cy": (3, 41, None)}


async def test_two_new_names_with_one_total_are_not_given_each_others_parts(world):
    await world.tap(mod := world.moderator(), await send(world, mod, WITH_PARTS), "Import")
    preview = await send(world, mod, "Date,Benny,Anna,Cy\n2024-05-13,52,52,40\n")
    assert "🏆 Benny 52, 🏆 Anna 52" in preview.content and preview.content.endswith("for Ana, Ben.")


async def test_a_correction_in_another_order_leaves_two_forgotten_players_their_own_scores(world):
    rows = WITH_PARTS.replace("Ben,52,34", "Ben,50,32") + "2024-05-13,Di,30,20,10,0,0\n"
    preview = await send(world, mod := world.moderator(), rows)
    await link(world, mod, preview, world.ana, world.ben)
    await world.tap(mod, preview, "Import")
    for member in (world.ana, world.ben):
        await world.press(member, await world.slash(member, "forget"), "forget:")
    before = await world.service.query(results.read, world.guild.id, 1)
    await correct_from(world, mod, "Date,Ben,Ana,Cy,Di\n2024-05-13,50,52,40,31\n")
    after = await world.service.query(results.read, world.guild.id, 1)
    assert after.members == before.members and after.finishers[-1].total == 31


async def test_a_file_with_other_parts_adds_them_to_the_stored_ones(world):
    rows = "Date,Player,Score,{}\n2024-05-13,Ana,52,{}\n2024-05-13,Ben,52,{}\n2024-05-13,Cy,{},\n"
    first = await send(world, mod := world.moderator(), rows.format("Private", 22, 18, 40))
    await world.tap(mod, first, "Import")
    await correct_from(world, mod, rows.format("Tokens", 0, 2, 41))
    ana, ben, _cy = (await world.service.query(results.read, world.guild.id, 1)).finishers
    assert (ana.place, ana.parts) == (1, Parts(private=22, tokens=0))
    assert (ben.place, ben.parts) == (2, Parts(private=18, tokens=2))


async def test_a_files_winner_is_not_said_to_have_a_tie_break_that_the_parts_deny(world):
    await world.tap(mod := world.moderator(), await send(world, mod, WITH_PARTS), "Import")
    changed = "Date,Player,Score,Winner\n2024-05-13,Ana,52,\n2024-05-13,Ben,52,x\n2024-05-13,Cy,40,\n"
    await correct_from(world, mod, changed)
    assert "Ben wins with 52!" in text(await world.press(mod, await world.slash(mod, "history"), "result:"))


async def test_undo_takes_corrections_back_but_keeps_what_was_changed_since(world):
    data = ONE + "2024-05-20,40,61\n"
    first = await world.tap(mod := world.moderator(), await send(world, mod, data), "Import")
    second = await correct_from(world, mod, data := data.replace("47", "57").replace("61", "31"))
    third = await correct_from(world, mod, data.replace("31", "32") + "2024-05-27,33,44\n")
    listed = await world.slash(mod, "import", group="sagrada-admin")
    assert "1 play · 1 correction\n" in listed.content and "> · 2 corrections\n" in listed.content
    await world.press(mod, second, "import-undo", "import-undo")
    assert "1 correction is taken back" in second.content and second.content.endswith("as they are: #2")
    assert await history(world) == ["Ana 52, Ben 47", "Ana 40, Ben 32", "Ben 44, Ana 33"]
    assert world.saying("as they were before it: #1")
    assert "like one that is here" in text(await send(world, mod, ONE.replace("47", "57")))
    await world.press(mod, first, "import-undo", "import-undo")
    assert not await world.sql("SELECT * FROM import_corrections")
    assert text(await world.press(mod, third, "import-undo", "import-undo")) == "1 play is deleted."


@pytest.mark.parametrize("linked_first", [True, False])
async def test_what_a_correction_replaced_is_forgotten_with_its_player(world, linked_first):
    mod = world.moderator()

    async def link_ana():
        preview = await send(world, mod, "Date,Ana,Cy\n2024-06-01,30,40\n")
        await link(world, mod, preview, world.ana)
        await world.tap(mod, preview, "Import")

    if linked_first:
        await link_ana()
    await world.tap(mod, await send(world, mod, ONE), "Import")
    corrected = await correct_from(world, mod, ONE.replace("47", "57"))
    if not linked_first:
        await link_ana()
    assert "Ana" in (await world.sql("SELECT former FROM import_corrections"))[0][0]
    await world.press(world.ana, await world.slash(world.ana, "forget"), "forget:")
    assert await world.sql("SELECT former FROM import_corrections") == [(None,)]
    await world.press(mod, corrected, "import-undo", "import-undo")
    assert f"Ben 57, {FORGOTTEN_NAME} 52" in await history(world)


@pytest.mark.parametrize("rival", ["Ben", "Cy", "a guest"])
async def test_undo_leaves_a_result_rated_just_as_it_was(world, rival):
    async def state():
        stored = await world.sql("SELECT rated, rated_at, recorder, imported_as, source_id FROM results")
        return stored, await ratings_in(world.service, world.guild.id), await history(world)

    await record(world, world.ana, {world.ana: 52, world.ben: 47}, world.ben)
    (sent,) = await export.Exporter().export(world.service, world.guild.id)
    edits = {"Ben": (",47,", ",48,"), "Cy": (f'"Ben","{world.ben.id}"', f'"Cy","{world.cy.id}"')}
    data = sent.data.decode().replace(*edits.get(rival, (f'"Ben","{world.ben.id}"', "Dee,")))
    before = await state()
    await world.wait(1)
    done = await correct_from(world, mod := world.moderator(), data)
    assert await history(world) != before[-1]
    await world.press(mod, done, "import-undo", "import-undo")
    assert await state() == before


async def test_undo_keeps_a_correction_that_a_player_has_confirmed_since(world):
    card = await record(world, world.ana, {world.ana: 52, world.ben: 47})
    (sent,) = await export.Exporter().export(world.service, world.guild.id)
    done = await correct_from(world, mod := world.moderator(), sent.data.decode().replace(",47,", ",48,"))
    await world.tap(world.ben, card, "Confirm")
    await world.press(mod, done, "import-undo", "import-undo")
    assert done.content.endswith("as they are: #1") and await history(world) == ["Ana 52, Ben 48"]


async def test_a_link_to_the_wrong_member_is_put_right_in_the_plays_that_it_reached(world):
    for member in (world.cy, world.ana):
        await link(world, mod := world.moderator(), preview := await send(world, mod, ONE), member)
        if member is world.ana:
            await world.tap(mod, preview, "Correct it to the file's")
        await world.tap(mod, preview, "Import")
        assert await world.sql("SELECT user_id FROM finishers WHERE total = 52") == [(member.id,)]


async def test_an_apps_id_tells_a_changed_play_from_a_second_one(world):
    def page(play_id, day, score):
        players = f'<player name="Ana" score="{score}"/><player name="Ben" score="47"/>'
        return f'<plays><play id="{play_id}" date="{day}"><item objectid="199561"/>{players}</play></plays>'

    await world.tap(mod := world.moderator(), await send(world, mod, page(1, "2024-05-13", 52)), "Import")
    assert "**1 new play**" in text(await send(world, mod, page(2, "2024-05-13", 60)))
    assert "Here, as result 1" in text(await send(world, mod, page(1, "2024-08-01", 60)))


async def test_a_wrong_winner_that_an_earlier_release_stored_is_offered_for_correction(world):
    await world.tap(mod := world.moderator(), await send(world, mod, ONE), "Import")
    await world.sql("UPDATE results SET imported_as = NULL")
    assert "1 is here already" in text(await send(world, mod, ONE))
    await world.sql("UPDATE finishers SET place = 3 - place")
    assert "🏆 Ben 47, Ana 52" in text(await send(world, mod, ONE))
