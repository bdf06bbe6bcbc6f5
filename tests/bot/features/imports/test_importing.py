"""`/sagrada-admin import`, through simcord."""

import asyncio
import dataclasses
import sys
from unittest.mock import AsyncMock

import pytest

from bot.features.imports import handlers
from bot.features.imports.service import files
from bot.features.rankings.model import Parts
from bot.features.rankings.service import export, results
from bot.service import preferences
from bot.service.table import FORGOTTEN_NAME
from tests.support.importing import (
    ALL_PLAY,
    ONE,
    ROWS,
    change,
    correct_from,
    history,
    link,
    send,
    stored,
    upload,
)
from tests.support.tabletop import fill, ratings_in, record
from tests.support.world import ids, labels, text

pytestmark = pytest.mark.slow


async def test_nothing_is_stored_before_import_and_twice_adds_nothing(world):
    preview = await send(world, mod := world.moderator())
    assert "**3 new plays**" in preview.content and "Row 5: “?” is not a whole" in preview.content
    assert "Ana (guest)" in preview.content and "@everyone" not in preview.content
    await link(world, mod, preview, world.ana, world.ben)
    assert f"Ben = <@{world.ben.id}>" in preview.content and await stored(world) == 0
    twice = ids(preview, "import-go")[0]
    await world.tap(mod, preview, "Import")
    assert "3 plays are imported" in preview.content
    await world.send_id(mod, preview, twice)
    again = await send(world, mod)
    assert "3 are here already" in again.content and "Import" not in labels(again)
    assert "3 games here, 0 rated" in text(await world.slash(world.ana, "stats")) and await stored(world) == 3
    viewed = await world.press(world.ben, await world.slash(world.ben, "history"), "result:")
    assert "Confirm" not in labels(viewed)
    repeated = await send(world, mod, ROWS + "2/6/2024;40;61;\n")
    assert "**1 new play**" in text(await world.tap(mod, repeated, "Import them"))


@pytest.mark.parametrize(
    ("rows", "encoding", "language", "names"),
    [
        ("Date,Player,Score\n2024-05-13,★Max★,52\n2024-05-13,Ben,40\n", "utf-8", "en", {"★Max★", "Ben"}),
        (
            "Data;Gracz;Punkty\r\n13.05.2024;Michał;52\r\n13.05.2024;Żaneta;41\r\n",
            "cp1250",
            "pl",
            {"Michał", "Żaneta"},
        ),
    ],
)
async def test_names_are_stored_as_they_were_written(world, rows, encoding, language, names):
    mod = world.moderator()
    await preferences.change(world.service, mod.id, language=language)
    await world.press(mod, await send(world, mod, rows.encode(encoding)), "import-go")
    assert {name for (name,) in await world.sql("SELECT name FROM finishers")} == names


async def test_a_rated_import_is_undone_whole_after_a_restart(world):
    await record(world, world.ana, {world.ana: 1, world.ben: 2}, world.ben)
    before = await ratings_in(world.service, world.guild.id), await world.sql("SELECT * FROM standings")
    preview = await send(world, mod := world.moderator())
    await link(world, mod, preview, world.ana, mod)
    for label in ("Rated: off", "Import"):
        await world.tap(mod, preview, label)
    assert "4 games here, 4 rated" in text(await world.slash(world.ana, "stats"))
    waiting = await send(world, mod, ROWS + "9/6/2024;41;62;\n")
    await world.restart()
    assert "has lapsed" in text(await world.tap(mod, waiting, "Import"))
    listed = await world.slash(mod, "import", group="sagrada-admin")
    assert "Manage Server" in text(await world.send_id(world.ana, world.public()[0], ids(listed)[0]))
    assert "3 plays are deleted" in text(await world.press(mod, listed, "import-undo", "import-undo"))
    after = await ratings_in(world.service, world.guild.id), await world.sql("SELECT * FROM standings")
    assert after == before and await stored(world) == 1
    assert world.saying(
        "undid an import, which deletes its results.\n**This concerns a rated game of their own"
    )


async def test_a_play_is_rated_once_linked_and_known_again_once_corrected(world):
    preview = await send(world, mod := world.moderator(), data := "Date,Ana,Ben\n13/5/2024,52,47\n")
    await link(world, mod, preview, world.ana)
    for label in ("Rated: off", "Import"):
        await world.tap(mod, preview, label)
    viewed = await world.press(mod, await world.slash(mod, "history"), "result:")
    await world.pick(mod, await world.tap(mod, viewed, "Link a guest"), "guest-pick", world.ben)
    await world.tap(world.ben, world.latest("guest-link"), "Yes, that's me")
    assert "1 game here, 1 rated" in text(await world.slash(world.ben, "stats"))
    assert f"Ben = <@{world.ben.id}>" in text(await send(world, mod, data))
    card = await world.tap(mod, viewed, "Correct")
    await fill(world, mod, card, "Ben", total=48)
    await world.tap(mod, card, "Save")
    assert "1 is here already" in text(await send(world, mod, data))
    await world.press(mod, preview, "import-undo", "import-undo")
    await world.wait(1)
    assert "was deleted" in card.content


async def test_someone_forgotten_during_a_preview_is_imported_without_their_name(world):
    await link(world, mod := world.moderator(), preview := await send(world, mod), world.ana)
    await world.press(world.ana, await world.slash(world.ana, "forget"), "forget:")
    await world.tap(mod, preview, "Import")
    names = {name for (name,) in await world.sql("SELECT name FROM finishers")}
    assert names == {FORGOTTEN_NAME, "Ben", "@everyone"}


async def test_a_doubtful_date_is_asked_about_and_a_large_file_is_refused(world, monkeypatch):
    asked = await send(world, mod := world.moderator(), "Date,Ana,Ben\n3/4/2024,41,52\n")
    assert "Which day is “3/4/2024”" in asked.content and "Import" not in labels(asked)
    await world.tap(mod, asked, next(label for label in labels(asked) if "Mar" in label))
    assert "**4 March 2024** 🏆 Ben 52, Ana 41" in asked.content
    monkeypatch.setattr(files, "MOST_BYTES", 10)
    assert "Split it" in text(await send(world, mod))


async def test_the_zone_is_asked_for_and_an_evening_game_that_was_recorded_is_known(world):
    file = ("plays.csv", b"Date,Ana,Ben\n2027-01-14 21:30,52,47\n")  # That is the next day in UTC.
    asked = await world.slash(mod := world.moderator(), "import", group="sagrada-admin", file=file)
    await world.pick(mod, asked, "zone:", "America/Chicago")
    assert "**14 January 2027**" in world.private(mod)[-1].content
    world.now -= 4 * 3600
    await record(world, world.ana, {world.ana: 52, world.ben: 47})
    assert "1 is here already" in text(await send(world, mod, file[1], zone="America/Chicago"))


async def test_the_reading_can_be_changed_and_answers_are_remembered(world):
    data = "Date,Ana,Ben,Heat,Winner\n2024-05-13,52,47,28,Ben\n"
    preview = await send(world, mod := world.moderator(), data)
    assert "winners don't fit" in preview.content and "Import" not in labels(preview)
    stale = ids(preview, "import-answer")[-1]
    await world.tap(mod, preview, "Go by the scores")
    await world.send_id(mod, preview, stale)
    assert "Ana, Ben, Heat → A player's scores" in preview.content
    await change(world, mod, preview, "Heat", "ignored")
    await world.tap(mod, preview, ALL_PLAY)
    assert "Heat → Left out" in preview.content and "🏆 Ana 52, Ben 47\n" in preview.content
    await world.tap(mod, preview, "Import")
    await world.tap(mod, await send(world, mod, data := data + "2024-05-20,40,61,31,Ana\n"), "Import")
    assert await history(world) == ["Ana 52, Ben 47", "Ben 61, Ana 40"]
    again = await world.press(mod, await send(world, mod, data), "import-reading", "import-reset")
    assert "winners don't fit" in again.content


async def test_no_column_is_a_player_until_the_owner_says_so_once_for_its_header(world):
    data = "Date,Ana,Kesto,Ben\n2024-05-13,52,58,47\n"
    asked = await upload(world, mod := world.moderator(), data)
    assert asked.content.endswith("a player? Ana, Kesto, Ben") and "Import" not in labels(asked)
    await mod.select(world.handle(asked), ["2"], custom_id=ids(asked)[1])
    assert asked.content.endswith("a player? Ana, Ben")
    await world.tap(mod, await world.tap(mod, asked, ALL_PLAY), "Import")
    await world.tap(mod, await upload(world, mod, data + "2024-05-20,40,43,61\n"), "Import")
    assert await history(world) == ["Ana 52, Ben 47", "Ben 61, Ana 40"]


async def test_reading_a_large_file_again_is_told_and_a_refusal_leaves_a_way_back(world, monkeypatch):
    asked = await upload(world, mod := world.moderator(), ONE)
    monkeypatch.setattr(handlers, "SLOW_BYTES", 0)
    monkeypatch.setattr(world.service.computer, "read_file", AsyncMock(side_effect=TimeoutError))
    assert "Split it" in text(await world.tap(mod, asked, ALL_PLAY)) and "reading the file" in asked.content
    assert ALL_PLAY in labels(await world.tap(mod, asked, "Back"))


async def test_vouching_for_an_odd_play_does_not_cover_the_next_and_every_skipped_row_is_listed(world):
    data = "Date,Ana,Ben,Winner\n2024-05-13,52,47,Ben\n" + "soon,41,33,\n" * 3
    preview = await world.tap(
        mod := world.moderator(), await send(world, mod, data), "Go by what the file says"
    )
    listed = await world.tap(mod, preview, "List all skipped")
    assert world.env.backend.cdn.get(listed.attachments[0]["url"]).count(b"soon") == 3
    await world.tap(mod, preview, "Import")
    asked = await send(world, mod, data + "2024-05-20,30,70,Ana\n")
    assert "as in: Ana 30 🏆, Ben 70" in asked.content and "Import" not in labels(asked)


async def test_two_names_in_one_play_are_not_both_a_member(world):
    preview = await send(world, mod := world.moderator(), ONE)
    await link(world, mod, preview, world.cy, world.cy)
    await world.tap(mod, preview, "Import")
    assert await history(world) == ["Ana 52, Ben 47"]


async def test_a_link_is_remembered_reaches_earlier_plays_and_is_forgotten_with_its_member(world):
    benny, mod = world.member("Benny"), world.moderator()
    await world.tap(mod, await send(world, mod, ONE), "Import")
    preview = await send(world, mod, ONE)
    await world.pick(mod, await world.pick(mod, preview, "import-name", "1"), "import-link", benny)
    assert "reach 1 earlier play" in text(await world.tap(mod, preview, "Import"))
    await world.tap(mod, await send(world, mod, data := ONE + "2024-05-20,40,61\n"), "Import")
    assert await history(world) == ["Ana 52, Benny 47", "Benny 61, Ana 40"]
    await world.press(benny, await world.slash(benny, "forget"), "forget:")
    assert not await world.sql("SELECT * FROM import_links")
    assert "2 are here already" in text(await send(world, mod, data))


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


async def test_a_full_disk_is_told_truly_and_the_import_can_be_finished(world):
    more = "".join(f"2024-05-14,{20 + n // 20},{20 + n % 20}\n" for n in range(299))
    preview = await send(world, mod := world.moderator(), ONE + more)
    ((pages,),) = await world.sql("PRAGMA page_count")
    await world.sql(f"PRAGMA max_page_count = {pages + 12}")
    world.service.settings = dataclasses.replace(world.settings, contact="Ana, in #help")
    await world.tap(mod, preview, "Import")
    assert "The bot's host: Ana, in #help" in preview.content
    saved = await stored(world)
    assert 0 < saved < 300 and f"{saved} plays are imported" in preview.content
    assert f"{300 - saved} plays are not imported yet" in preview.content and "Undo" in labels(preview)
    await world.sql("PRAGMA max_page_count = 1000000")
    assert "300 plays are imported" in text(await world.tap(mod, preview, "Import the rest"))
    assert "300 plays are deleted" in text(await world.press(mod, preview, "import-undo", "import-undo"))


async def test_the_readers_process_needs_neither_discord_nor_the_database():
    code = f"import sys, {files.__name__}; sys.exit(bool({{'discord', 'sqlite3'}} & set(sys.modules)))"
    assert await (await asyncio.create_subprocess_exec(sys.executable, "-c", code)).wait() == 0
