"""The daily backup, and the expiry of the bot's own copies."""

import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from filelock import FileLock

from bot.alarms import Alarm
from bot.errors import Refusal
from bot.hosting import backups
from bot.service.clocks import DAY, HOUR
from bot.settings import load_settings
from bot.store import backup, copies, forgotten, schema
from bot.store.database import Database
from tests.support.released import ANA, copy_of

ADD = "INSERT INTO games (channel_id, open, record) VALUES (1, 1, json_quote(hex(randomblob(2000))))"
LOSSES = {
    "gutted": "DELETE FROM games WHERE id > 1",
    "set aside": "UPDATE games SET damaged = 1",
    "garbled, and not yet read": "UPDATE games SET record = '{' WHERE id = 2",
}


class Host:
    """A database of four games in the current folder, and the days that pass."""

    def __init__(self, caplog):
        self.now, self.caplog = float(int(time.time())), caplog
        self.path = Path("games.db").absolute()

    def begin(self, games=4):
        schema.migrate(self.path)
        self.sql(f"{ADD};" * games)
        self.configure("")

    def configure(self, env):
        Path(".env").write_text(env)
        self.settings = load_settings()
        self.backups = backups.Backups(self.settings)

    def sql(self, script):
        with closing(sqlite3.connect(self.path)) as db:
            db.executescript(script)

    def wait(self, seconds=DAY, times=1):
        for _ in range(times):
            self.now += seconds
            self.backups.tend(self.now)

    def note_forgetting(self, user_id=1):
        mark = forgotten.Mark(b"key", forgotten.digest(b"key", user_id), self.now)
        forgotten.write(forgotten.file_of(self.path), {mark})

    def damage(self, path=None):
        with (path or self.path).open("r+b") as file:
            file.seek(-4096, os.SEEK_END)
            file.write(b"\xff" * 4096)

    @property
    def kept(self):
        return copies.daily(self.path, self.settings.backup_folders)

    @property
    def games_kept(self):
        return [copy.contents.games for copy in self.kept]

    @property
    def alarms(self):
        return [record.alarm for record in self.caplog.records if hasattr(record, "alarm")]


@pytest.fixture
def host(home, caplog, monkeypatch):
    host = Host(caplog)
    monkeypatch.setattr("time.time", lambda: host.now)
    monkeypatch.setattr(backups, "REST_SECONDS", 0)
    monkeypatch.setattr(os, "fsync", lambda file: None)
    host.begin()
    return host


def test_one_is_made_a_day_and_seven_are_kept(host):
    host.wait(6 * HOUR, times=36)
    assert [(host.now - copy.made_at) // DAY for copy in host.kept] == list(range(7))
    assert backup.examine(host.kept[0].path).games == 4 and not host.alarms
    assert {file.stat().st_mode & 0o777 for file in Path("games-backups").iterdir()} == {0o600}


def test_a_new_bots_first_game_is_backed_up_without_waiting_a_day(host):
    host.sql("DELETE FROM games")
    host.wait(300, times=2)
    host.sql(ADD)
    host.wait(300, times=2)
    assert host.games_kept == [1, 0]


@pytest.mark.slow
@pytest.mark.parametrize("loss", ["started afresh", *LOSSES])
def test_a_database_that_lost_its_games_pushes_out_no_good_backup(host, loss):
    host.configure("SAGRADA_BACKUPS=2")
    host.wait(times=2)
    good = host.kept
    if loss == "started afresh":
        host.path.unlink()
        host.begin(games=5)
        host.configure("SAGRADA_BACKUPS=2")
    else:
        host.sql(LOSSES[loss])
    host.wait(times=5)
    assert host.kept[2:] == good and host.alarms == [Alarm.BACKUPS]
    host.wait(25 * DAY)
    assert not set(good) & set(host.kept)


def test_the_last_backup_outlives_a_month_with_the_bot_off_and_its_database_lost(host):
    host.wait(times=2)
    host.now += 60 * DAY
    host.path.unlink()
    host.begin(games=0)
    host.wait(0)
    assert host.games_kept == [0, 4]


def test_a_damaged_database_is_not_copied_and_its_last_backup_stays_even_after_a_forgetting(host):
    host.wait(times=3)
    good = host.kept
    host.damage()
    host.wait()
    host.wait(300)
    assert host.kept == good and host.alarms == [Alarm.DAMAGE]
    assert len(list(Path("games-backups").iterdir())) == 3
    host.wait(60 * DAY)
    host.note_forgetting()
    host.wait(28 * DAY)
    assert host.kept == good[:1]
    host.wait()
    assert [copy.path for copy in host.kept] == [good[0].path]
    assert host.kept[0].contents.last_forgetting == host.now - 29 * DAY


def name_is_in(folder):
    traces = (str(ANA).encode(), ANA.to_bytes(8), b'"Ana"')
    return any(trace in file.read_bytes() for file in folder for trace in traces)


@pytest.mark.parametrize("name", ["games-backups/games.db-2020-01-01-000000.bak", "games.db.schema-4.bak"])
def test_the_only_copy_is_kept_and_loses_a_forgotten_player(host, tmp_path, name):
    Path("games-backups").mkdir()
    only = copy_of("released-1.0.0.db", tmp_path).rename(name)
    made_at = only.stat().st_mtime
    host.damage()
    host.note_forgetting(ANA)
    host.wait(28 * DAY)
    assert name_is_in([only])
    host.wait(times=2)
    left = list(only.parent.glob(f"{only.name}*"))
    assert left == [only] and not name_is_in(left) and only.stat().st_mtime == made_at
    health, _ = backup.restore(only, Path("restored.db"))
    assert (health.games, health.set_aside) == (4, [])  # Her two private games have gone with her.


def test_a_copy_that_cannot_be_mended_yet_stays_and_one_that_is_damaged_goes(host):
    host.wait(0)
    (only,) = host.kept
    host.note_forgetting()
    host.path.unlink()
    with FileLock(f"{only.path}.lock"):
        host.wait(29 * DAY)
    assert host.kept == [only] and "A forgotten player can't be erased" in host.caplog.text
    host.damage(only.path)
    host.wait(HOUR)
    assert not host.kept


def test_an_upgrade_that_fails_does_not_cost_the_only_copy(host, monkeypatch):
    host.wait(0)
    only = host.kept
    host.note_forgetting()
    host.path.unlink()
    failing = [*schema.migrations(), "INSERT INTO games SELECT * FROM games;"]
    monkeypatch.setattr(schema, "migrations", lambda: failing)
    host.wait(29 * DAY)
    assert host.kept == only and "A forgotten player can't be erased" in host.caplog.text


def test_the_copy_from_an_upgrade_stays_until_a_daily_backup_succeeds(host, monkeypatch):
    shutil.copy(host.path, "games.db.schema-4.bak")
    with monkeypatch.context() as full:
        full.setattr(backups, "LEAST_FREE", 2**62)
        host.wait(100 * DAY)
    assert copies.left_beside(host.path) and not host.kept
    host.wait()
    assert host.kept and not copies.left_beside(host.path)


def test_a_backup_that_has_rotted_neither_counts_nor_stands_for_today(host):
    host.configure("SAGRADA_BACKUPS=2")
    host.wait(times=2)
    host.kept[0].path.write_bytes(b"rubbish" * 999)
    host.wait(300)
    assert [bool(copy.contents) for copy in host.kept] == [True, False, True]


def test_a_clock_that_was_far_ahead_stops_no_backup(host):
    host.configure("SAGRADA_BACKUPS=1")
    host.wait(1000 * DAY)
    host.wait(-1000 * DAY)
    assert host.kept[-1].made_at == host.now


@pytest.mark.parametrize("room_at_first", [False, True])
def test_they_stop_before_the_disk_is_full_and_go_on_when_there_is_room(host, monkeypatch, room_at_first):
    host.wait()
    good = host.kept
    free = iter([10**9] if room_at_first else [backups.LEAST_FREE + 1000])
    with monkeypatch.context() as full:
        full.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=next(free, 5 * 10**7)))
        host.wait()
    assert host.alarms == [Alarm.BACKUPS] and "is nearly full" in host.caplog.text
    assert list(host.settings.backup_folder.iterdir()) == [good[0].path]
    host.wait(HOUR)
    assert len(host.kept) == 2


def test_a_stop_during_a_backup_leaves_nothing(host):
    host.backups._stopping.set()
    host.wait()
    assert not list(Path("games-backups").iterdir()) and not host.alarms


def test_they_can_be_moved_or_switched_off_and_the_old_ones_still_go(host):
    host.wait()
    Path("other disk/[bot]").mkdir(parents=True)
    host.configure("SAGRADA_BACKUP_DIR=other disk/[bot]")
    host.wait()
    assert [copy.path.parent.name for copy in host.kept] == ["[bot]", "games-backups"]
    host.configure("SAGRADA_BACKUP_DIR=other disk/[bot]\nSAGRADA_BACKUPS=off")
    host.wait()
    assert len(host.kept) == 2
    host.wait(28 * DAY)
    assert not host.kept


def test_a_missing_folder_is_not_made_and_the_backup_goes_beside_the_database(host, sagrada):
    Path("usb").mkdir()
    host.configure("SAGRADA_BACKUP_DIR=usb/bot")
    host.wait(HOUR, times=2)
    assert [copy.path.parent.name for copy in host.kept] == ["games-backups"]
    assert not Path("usb/bot").exists() and host.alarms == [Alarm.BACKUPS]
    assert "There is no folder usb/bot. Mount its disk" in sagrada("doctor")[1]


def test_nothing_is_written_where_a_disk_was_mounted_until_it_is_back(host, monkeypatch):
    usb = Path("usb").resolve()
    usb.mkdir()
    mounted = {usb}
    monkeypatch.setattr(os.path, "ismount", mounted.__contains__)
    host.configure("SAGRADA_BACKUP_DIR=usb")
    host.wait()
    mounted.clear()
    host.wait()
    assert host.alarms == [Alarm.BACKUPS] and f"isn't mounted at {usb}" in host.caplog.text
    mounted.add(usb)
    host.wait(300)
    assert [copy.path.parent.name for copy in host.kept] == ["usb", "games-backups", "usb"]


def test_a_folder_that_cannot_be_made_sounds_the_alarm(host):
    host.configure("SAGRADA_BACKUP_DIR=games.db/backups")
    host.wait()
    assert host.alarms == [Alarm.BACKUPS] and "change SAGRADA_BACKUP_DIR" in host.caplog.text


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("SAGRADA_BACKUPS=/mnt/usb", "Their folder is SAGRADA_BACKUP_DIR"),
        ("SAGRADA_BACKUPS=-1", "how many"),
        ("SAGRADA_BACKUP_DIR=.env", "names a file"),
    ],
)
def test_a_wrong_setting_is_explained(sagrada, line, said):
    Path(".env").write_text(line)
    status, printed = sagrada("restore")
    assert status == 1 and said in printed


def test_what_upgrades_restores_and_crashes_left_expires_and_the_hosts_files_stay(host, tmp_path):
    host.wait(0)
    shutil.copy(copy_of("released-1.0.0.db", tmp_path), "games.db.schema-4.bak")
    ours = ["replaced-1", "replaced-1-wal", "replaced-2-shm", "restoring", "schema-12.bak.partial"]
    theirs = ["games.db.bak", "games.db.schema-4.bak.mine", "games-backups/games.db-monday.bak"]
    for name in (*(f"games.db.{end}" for end in ours), *theirs):
        Path(name).write_text("anything")
    cut_short = Path(f"{host.kept[0].path}.partial")
    cut_short.touch()
    host.wait(28 * DAY)
    assert len(copies.left_beside(host.path)) == 5 and not cut_short.exists()
    host.wait(DAY + HOUR)
    assert {file.name for file in Path().glob("games.db*")} == {"games.db", *theirs[:2]}
    assert Path(theirs[2]).exists()


def test_a_copy_that_cannot_be_deleted_is_told_and_saves_no_other(host):
    host.wait(0)
    Path("games.db.schema-4.bak").write_text("a forgotten name")
    Path(f"{host.kept[0].path}.partial").mkdir()
    host.wait(30 * DAY)
    assert not copies.left_beside(host.path) and host.alarms == [Alarm.BACKUPS]


def test_a_missing_database_is_not_blamed_on_the_folder_of_backups(host):
    host.path.unlink()
    host.wait()
    assert "The daily backup failed. There is no database at" in host.caplog.text


@pytest.mark.parametrize("restored_as", ["games.db", "new/renamed.db"])
def test_a_restore_takes_its_own_record_of_the_forgotten_and_not_another_bots(host, restored_as):
    host.note_forgetting()
    host.wait()
    forgotten.write(host.settings.backup_folder / "test.db.forgotten", {forgotten.Mark(b"other", b"", 0)})
    backup.restore(host.kept[0].path, Path(restored_as))
    assert [mark.key for mark in forgotten.read(forgotten.file_of(Path(restored_as)))] == [b"key"]


def test_a_new_copy_of_old_data_expires_by_when_someone_in_it_was_forgotten(host, tmp_path):
    host.now -= 20 * DAY
    host.note_forgetting()
    host.now += 20 * DAY
    backup.restore(copy_of("released-1.0.0.db", tmp_path), host.path)
    schema.migrate(host.path)
    assert Path("games.db.schema-4.bak").exists()
    host.wait(9 * DAY)
    assert not copies.left_beside(host.path)


def test_restore_lists_the_copies_and_suggests_the_last_one_with_the_games(host, sagrada):
    assert "There is no backup in" in sagrada("restore")[1]
    host.wait(times=2)
    good = host.kept[0].path
    host.path.unlink()
    host.begin(games=1)
    host.wait()
    Path("games.db.replaced-1").write_text("rubbish")
    status, printed = sagrada("restore")
    _, *listed, advice = printed.splitlines()
    assert status == 0 and [line.split()[2] for line in listed] == ["1", "4", "4", "unreadable"]
    assert advice.endswith(f"sagrada restore {good}")
    assert f"The latest lacks most games of {good}" in sagrada("status")[1]


async def test_a_symbolic_link_is_the_same_database(host):
    host.wait()
    link = Path("link.db")
    os.symlink(host.path, link)
    database = await Database.open(host.path)
    with pytest.raises(Refusal, match="Another bot is already running"):
        await Database.open(link)
    with pytest.raises(Refusal, match="Stop it first"):
        backup.restore(host.kept[0].path, link)
    await database.close()
    backup.restore(host.kept[0].path, link)
    assert copies.daily(link, host.settings.backup_folders) == host.kept and os.readlink(link)
