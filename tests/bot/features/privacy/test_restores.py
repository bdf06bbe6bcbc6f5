"""Whoever was forgotten stays so, whatever is restored."""

import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from bot.features.rankings.service.export import Exporter
from bot.store import backup, forgotten
from tests.support.importing import send
from tests.support.tabletop import record
from tests.support.traces import forget, tables_with, traces_of

pytestmark = pytest.mark.slow


@pytest.fixture
async def zelda(world):
    person = world.member("Zelda")
    await world.start(person, world.ana)
    await record(world, person, {world.ben: 50, world.ana: 40})  # Only its recorder's column names her.
    return person


def on_disk(database):
    return b"".join(file.read_bytes() for file in database.parent.glob(f"{database.name}*") if file.is_file())


async def restart_after(world, mishap):
    await world.bot._cleanup.aclose()
    mishap()
    await world.env.restart_bot(world._bot())


@pytest.mark.parametrize("lost", ["nothing", "the database", "all but the backups"])
async def test_a_restore_does_not_bring_them_back(world, zelda, lost):
    database, folder = world.settings.database, world.settings.backup_folder
    folder.mkdir()
    backup.back_up(database, folder / "copy.db")
    await forget(world, zelda)

    def by_hand():
        shutil.copy(folder / "copy.db", database)

    def on_a_new_disk():
        for file in database.parent.glob("games.db*"):
            if file.is_file():
                file.unlink()
        moved = folder.rename(folder.with_name("rescued"))
        backup.restore(moved / "copy.db", database)

    if lost == "the database":
        await restart_after(world, database.unlink)
    await restart_after(world, on_a_new_disk if lost == "all but the backups" else by_hand)
    assert not tables_with(world, *traces_of(zelda))
    assert b"Zelda" not in on_disk(database) and str(zelda.id).encode() not in on_disk(database)
    assert (await world.game()).people == [world.ana.id]
    assert await world.service.query(forgotten.times, [zelda.id, world.ana.id]) == {zelda.id: world.now}


async def test_someone_who_returns_keeps_what_came_after(world, zelda, tmp_path):
    database = world.settings.database
    await forget(world, zelda)
    await world.lobby(zelda)
    backup.back_up(database, tmp_path / "copy.db")
    await restart_after(world, lambda: backup.restore(tmp_path / "copy.db", database))
    games = await world.service.load_all([1, 2, 3])
    assert [zelda.id in game.people for game in games] == [False, True]

    world.now += 60
    await forget(world, zelda)
    await restart_after(world, lambda: backup.restore(tmp_path / "copy.db", database))
    assert not tables_with(world, *traces_of(zelda))


async def test_an_export_into_a_new_database_brings_back_only_what_they_played_after_returning(world):
    zelda, exports = world.member("Zelda"), []
    for total in (51, 52):
        await record(world, zelda, {zelda: total, world.ana: 40})
        exports += await Exporter().export(world.service, world.guild.id, zelda.id)
        if total == 51:
            await forget(world, zelda)
        world.now += 86_400
    await restart_after(world, world.settings.database.unlink)
    moderator = world.moderator()
    for each in exports:
        await world.tap(moderator, await send(world, moderator, each.data), "Import")
    rows = await world.sql("SELECT total, name, user_id = ? FROM finishers WHERE total > 50", zelda.id)
    assert sorted(rows) == [(51, "Former player", False), (52, "Zelda", True)]


async def test_forgetting_during_a_backup_clears_the_wal_afterwards(world, zelda):
    database = world.settings.database
    with closing(sqlite3.connect(database)) as copier:
        copier.execute("BEGIN")
        copier.execute("SELECT count(*) FROM games").fetchall()
        await forget(world, zelda)
        assert b"Zelda" in on_disk(database)
    await world.wait(5)
    assert b"Zelda" not in on_disk(database)


def test_a_torn_line_spoils_no_other_mark(tmp_path):
    file = tmp_path / "marks"
    first, second = (forgotten.Mark(b"key", digest, time.time()) for digest in (b"1", b"2"))
    forgotten.write(file, {first})
    file.write_bytes(file.read_bytes() + b'\n{"key":"\xff')
    forgotten.write(file, {first, second})
    assert forgotten.read(file) == {first, second}
