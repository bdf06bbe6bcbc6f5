"""`sagrada backup` and `sagrada restore`."""

import os
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from bot.errors import Refusal
from bot.store import backup
from bot.store.files import sqlite_uri
from bot.store.schema import migrate

ADD = "INSERT INTO games (channel_id, open, record) VALUES (1, 1, hex(randomblob(2000)))"


def connected(path):
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    db.execute("PRAGMA journal_mode = WAL").fetchall()
    db.execute("PRAGMA synchronous = OFF")
    return closing(db)


def games_in(path):
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return db.execute("SELECT count(*) FROM games").fetchone()[0]


@pytest.fixture
def database(home):
    migrate(path := home / "games.db")
    with connected(path) as db:
        db.execute(ADD)
    return path


def test_a_backup_made_among_writes_holds_whole_transactions(sagrada, database):
    done = threading.Event()

    def write(db):
        while not done.wait(0.001):
            db.executescript(f"BEGIN; {ADD}; {ADD}; COMMIT")

    with connected(database) as db:
        (writer := threading.Thread(target=write, args=[db])).start()
        try:
            counts = []
            while len(set(counts)) < 5:
                assert sagrada("backup", "copy.db")[0] == 0
                counts.append(games_in("copy.db"))
        finally:
            done.set()
            writer.join()
    assert all(count % 2 == 1 for count in counts)
    assert [(file.name, file.stat().st_mode & 0o777) for file in Path().glob("copy*")] == [("copy.db", 0o600)]


def test_restoring_after_a_crash_leaves_out_the_wal_and_keeps_what_it_replaces(sagrada, database):
    sagrada("backup", "copy.db")
    with connected(database) as db:
        db.executescript(f"{ADD}; {ADD}")
        crashed = {part: part.read_bytes() for part in (database, Path("games.db-wal"))}
    for part, content in crashed.items():
        part.write_bytes(content)
    status, printed = sagrada("restore", "copy.db")
    assert status == 0 and "1 game, 1 open" in printed and "games.db.replaced-1" in printed
    assert sagrada("restore", "copy.db")[0] == 0
    assert [games_in(f"games.db{end}") for end in ("", ".replaced-1", ".replaced-2")] == [1, 3, 1]


def test_a_database_whose_shared_memory_cannot_be_made_is_still_backed_up(sagrada, database):
    os.symlink("nowhere/at all", "games.db-shm")  # A full disk has the same effect.
    assert sagrada("backup", "copy.db")[0] == 0 and games_in("copy.db") == 1


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="Only root can give a file away.")
def test_a_restore_by_root_leaves_the_database_to_its_owner(sagrada, database):
    sagrada("backup", "copy.db")
    os.chown(database, 12345, 12345)
    assert sagrada("restore", "copy.db")[0] == 0
    assert [Path(name).stat().st_uid for name in ("games.db", "games.db.numbers")] == [12345, 12345]


def test_restoring_on_a_new_machine(sagrada, database):
    shutil.move(database, "copy.db")
    Path(".env").write_text("SAGRADA_DB=new folder/a?b#c.db")
    assert sagrada("restore", "copy.db")[0] == 0 and games_in("new folder/a?b#c.db") == 1
    assert sagrada("backup", "again.db")[0] == 0 and games_in("again.db") == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "file", "cause"),
    [
        ("backup", "games.db", "in use"),
        ("backup", "games.db-wal", "in use"),
        ("backup", ".", "is a folder"),
        ("backup", "notes.txt", "isn't a backup"),
        ("backup", "nowhere/copy.db", "Can't write"),
        ("restore", "games.db", "the database itself"),
        ("restore", "missing.db", "no backup at"),
        ("restore", "notes.txt", "Nothing was changed"),
        ("restore", "cut.db", "Nothing was changed"),
    ],
)
def test_a_wrong_file_name_is_refused_and_changes_nothing(sagrada, database, command, file, cause):
    Path("notes.txt").write_text("mine")
    Path("cut.db").write_bytes(database.read_bytes()[:20_000])
    status, printed = sagrada(command, file)
    assert status == 1 and cause in printed and printed.count("\n") == 1
    assert games_in(database) == 1 and Path("notes.txt").read_text() == "mine"


def test_a_damaged_or_missing_database_never_replaces_a_good_backup(sagrada, database):
    sagrada("backup", "copy.db")
    database.write_bytes(database.read_bytes()[:20_000])
    assert "No backup was made" in sagrada("backup", "copy.db")[1]
    database.unlink()
    assert "no database at" in sagrada("backup", "copy.db")[1]
    assert games_in("copy.db") == 1 and not database.exists()


def test_damage_that_only_a_check_finds_never_replaces_a_good_backup(sagrada, database):
    sagrada("backup", "copy.db")
    good = Path("copy.db").read_bytes()
    with database.open("r+b") as file:
        file.seek(-4096, os.SEEK_END)
        file.write(b"\xff" * 4096)
    assert "No backup was made" in sagrada("backup", "copy.db")[1]
    assert Path("copy.db").read_bytes() == good


@pytest.mark.parametrize("words", [("backup", "copy.db"), ("doctor",)])
def test_only_a_terminal_is_told_of_long_work(sagrada, database, monkeypatch, words):
    assert "every page" not in sagrada(*words)[1]
    for stream in ("stdout", "stderr"):
        monkeypatch.setattr(f"sys.{stream}.isatty", lambda: True)
    assert "every page" in sagrada(*words)[1]


@pytest.mark.skipif(os.name == "nt", reason="here these paths would need a real share")
@pytest.mark.parametrize("name", [r"\\nas\c$\games.db", r"\\?\UNC\nas\x\games.db", r"C:\50% é#1\games.db"])
def test_a_windows_path_reaches_sqlite_as_it_is(database, name):
    """Elsewhere than on Windows, such a path is the name of a file in the current folder."""
    shutil.copy(database, name)
    with closing(sqlite3.connect(sqlite_uri(PureWindowsPath(name), "mode=rw"), uri=True)) as db:
        assert db.execute("SELECT count(*) FROM games").fetchone() == (1,)


def test_a_drive_or_share_that_is_not_connected_is_refused(home, monkeypatch):
    with monkeypatch.context() as unplugged, pytest.raises(Refusal, match="Connect that drive or share"):
        unplugged.setattr(os.path, "isdir", lambda path: False)
        unplugged.setattr(os.path, "exists", lambda path: False)
        backup.require_usable(home / "games.db")
