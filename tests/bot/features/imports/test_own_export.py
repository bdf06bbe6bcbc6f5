"""The bot's own export, sent back through `/sagrada-admin import`."""

import csv
from io import StringIO

import pytest

from bot.features.rankings.service import export
from bot.service.table import FORGOTTEN_NAME
from tests.support.importing import history, send
from tests.support.tabletop import fill, record, score
from tests.support.world import text

pytestmark = pytest.mark.slow


def rows_of(data):
    return list(csv.DictReader(StringIO(data.decode("utf-8-sig"))))


async def test_an_export_imported_into_an_empty_server_is_the_same_history(world):
    await record(world, world.ana, {world.ana: 1, world.ben: 2, world.cy: 2}, world.ben)
    card = await world.slash(world.ana, "record", player1=world.ben, player2=world.ana, guests="=1+1")
    await world.press(world.ben, await score(world, world.ben, pattern="Sol"), "sheet-add")
    await fill(world, world.ana, card, "Ana", public=20, private=18, tokens=2)
    await fill(world, world.ana, card, "=1+1", total=-3)
    await world.tap(world.ana, card, "Save")
    await world.start(hints=False)
    await world.pass_first_turns(3)
    await world.press(world.ana, world.turn_message(3), "more:", "resign:", "resign:")
    await world.press(world.cy, await world.slash(world.cy, "forget"), "forget:")
    (ours,) = await export.Exporter().export(world.service, world.guild.id)

    world.guild = world.env.create_guild()
    channel, mod = world.guild.create_text_channel("games"), world.moderator()
    preview = await send(world, mod, ours.data, channel)
    for label in ("Rated: off", "Import"):
        await world.tap(mod, preview, label)
    (theirs,) = await export.Exporter().export(world.service, world.guild.id)
    numberless = [
        [row | {"game": 0, "number": 0, "stand_in": bool(row["stand_in"])} for row in rows_of(each.data)]
        for each in (ours, theirs)
    ]
    assert numberless[0] == numberless[1] and len(numberless[0]) == 8
    assert "3 are here already" in text(await send(world, mod, ours.data, channel))


async def test_a_window_on_a_home_made_pattern_keeps_it_through_an_export(world):
    card = await world.slash(world.ana, "record", player1=world.ben, player2=world.ana)
    await world.press(world.ben, await score(world, world.ben, pattern="Sol"), "sheet-add")
    await fill(world, world.ana, card, "Ana", total=20)
    await world.tap(world.ana, card, "Save")
    (sent,) = await export.Exporter().export(world.service, world.guild.id)
    home_made = "home-made: R.B.Y 4.3.2 .1.5. G.6.P"
    world.guild = world.env.create_guild()
    channel, mod = world.guild.create_text_channel("games"), world.moderator()
    await world.tap(
        mod, await send(world, mod, sent.data.decode().replace("Sol", home_made), channel), "Import"
    )
    (again,) = await export.Exporter().export(world.service, world.guild.id)
    assert {row["pattern"] for row in rows_of(again.data)} == {home_made, ""}


async def test_a_member_exports_their_own_plays_alone(world):
    await record(world, world.ana, {world.ana: 1, world.ben: 2})
    await record(world, world.cy, {world.cy: 3, world.ben: 4})
    sent = await world.tap(world.ana, await world.slash(world.ben, "stats"), "Export my plays")
    rows = rows_of(world.env.backend.cdn.get(sent.attachments[0]["url"]))
    assert sent.is_ephemeral and [row["player"] for row in rows] == ["Ben", "Ana"]


def rounded(data, *members):
    """Return the export as a spreadsheet saves it."""
    for member in members:
        data = data.replace(f'"{member.id}"', f"{member.id:.5E}")
    return data


async def test_an_export_that_a_spreadsheet_saved_keeps_its_members_and_brings_back_nobody(world):
    people = world.ana, world.ben, world.cy
    await record(world, world.ana, dict(zip(people, (52, 47, 30), strict=True)))
    (sent,) = await export.Exporter().export(world.service, world.guild.id)
    await world.press(world.cy, await world.slash(world.cy, "forget"), "forget:")
    world.guild = world.env.create_guild()
    channel, mod = world.guild.create_text_channel("games"), world.moderator()
    preview = await send(world, mod, rounded(sent.data.decode(), *people), channel)
    assert "rounded" not in text(preview)
    await world.tap(mod, preview, "Import")
    assert await history(world) == [f"Ana 52, Ben 47, {FORGOTTEN_NAME} 30"] * 2
    sql = "SELECT user_id FROM finishers WHERE result_id = 2 AND user_id > 0"
    assert await world.sql(sql) == [(world.ana.id,), (world.ben.id,)]


async def test_an_older_export_with_rounded_ids_says_so_and_still_corrects_the_right_members(world):
    await record(world, world.ana, {world.ana: 52, world.ben: 47})
    (sent,) = await export.Exporter().export(world.service, world.guild.id)
    data = sent.data.decode().replace(",47,", ",48,").replace("mention", "")
    preview = await send(world, mod := world.moderator(), rounded(data, world.ana, world.ben))
    assert "rounded the members' ids" in text(await world.tap(mod, preview, "Correct it to the file's"))
    await world.tap(mod, preview, "Import")
    assert await world.sql("SELECT user_id FROM finishers WHERE total = 48") == [(world.ben.id,)]


async def test_a_total_edited_in_an_export_is_asked_about_if_it_changes_the_winner(world):
    await world.wait(0.5)  # An export has whole seconds.
    await record(world, mod := world.moderator(), {mod: 52, world.ben: 47}, confirmer=world.ben)
    (sent,) = await export.Exporter().export(world.service, world.guild.id)
    preview = await send(world, mod, sent.data.decode().replace(",47,", ",74,"))
    assert "places don't fit the scores" in text(preview)
    for label in ("Go by the scores", "Correct it to the file's", "Import"):
        await world.tap(mod, preview, label)
    assert await history(world) == ["Ben 74, Mod 52"]
    (notice,) = world.saying("is corrected")
    assert "74" in notice.content and "Played on" not in notice.content


async def test_an_old_export_brings_back_nobody_who_was_forgotten(world):
    await record(world, world.ana, {world.ana: 52, world.ben: 47})
    (old,) = await export.Exporter().export(world.service, world.guild.id)
    await world.press(world.ben, await world.slash(world.ben, "forget"), "forget:")
    assert "1 is here already" in text(await send(world, world.moderator(), old.data))
    world.guild = world.env.create_guild()
    preview = await send(world, mod := world.moderator(), old.data, world.guild.create_text_channel("games"))
    shown = f"{preview.content} {preview.components}"
    assert "Ben" not in shown and str(world.ben.id) not in shown
    await world.tap(mod, preview, "Import")
    assert await history(world) == [f"Ana 52, {FORGOTTEN_NAME} 47"] * 2
