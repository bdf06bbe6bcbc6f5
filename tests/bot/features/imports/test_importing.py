"""`/sagrada-admin import`, through simcord."""

import asyncio
import dataclasses
import sys
from unittest.mock import AsyncMock

import pytest

from bot.features.imports import handlers
from bot.features.imports.service import files
from bot.service import preferences
from bot.service.table import FORGOTTEN_NAME
from tests.support.importing import (
    ALL_PLAY,
    ONE,
    ROWS,
    change,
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
