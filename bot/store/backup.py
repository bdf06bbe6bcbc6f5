"""The database file from outside the bot: examining it, backing it up and restoring it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from bot.errors import Refusal
from bot.store import schema

OLDEST_SQLITE = (3, 35)  # for RETURNING
_PARTS = ("", "-wal", "-shm")  # SQLite's files; the latest moves may be only in the -wal


class Health(NamedTuple):
    outdated: bool
    games: int
    open_games: int
    set_aside: list[int]

    def __str__(self) -> str:
        return f"{self.games} game{'' if self.games == 1 else 's'}, {self.open_games} open"


def require_usable(path: Path) -> None:
    """Refuses a path where the bot could not keep its games."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest = ".".join(map(str, OLDEST_SQLITE))
        raise Refusal(f"This Python has SQLite {sqlite3.sqlite_version}. Install one with {oldest} or later.")
    folder = next(parent for parent in path.absolute().parents if os.path.exists(parent))
    if not folder.is_dir():
        raise Refusal(f"{folder} is a file, not a folder. Point SAGRADA_DB elsewhere.")
    for each in (folder, *_parts(path)):
        if os.path.exists(each) and not os.access(each, os.R_OK | os.W_OK):
            raise Refusal(f"This user may not write to {each}. Change its owner, or SAGRADA_DB.")


def examine(path: Path) -> Health:
    with _opened(path, "Restore a backup with `sagrada restore FILE`.") as db:
        return _health(db, path)


def back_up(path: Path, target: Path) -> Health:
    """A damaged database is refused, so that it never replaces a good backup."""
    if not os.path.isfile(path):
        raise Refusal(f"There is no database at {path}. Use the bot's own folder and SAGRADA_DB.")
    _require_replaceable(target, path)
    with _opened(path, "No backup was made.") as db:
        health = _health(db, path)
        _copy(db, target)
    return health


def restore(backup: Path, path: Path) -> tuple[Health, Path | None]:
    """Also returns where the database that was replaced now is."""
    if not os.path.isfile(backup) or not backup.stat().st_size:
        raise Refusal(f"There is no backup at {backup}. Name a file that `sagrada backup` made.")
    if backup.resolve() == path.resolve():
        raise Refusal(f"{backup} is the database itself. Name a file that `sagrada backup` made.")
    staged = Path(f"{path}.restoring")
    # Unless it is opened as immutable, SQLite writes beside a backup, which may be on a read-only disk.
    immutable = not Path(f"{backup}-wal").exists()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path}.lock", timeout=0):
            with _opened(backup, "Nothing was changed. Try another backup.", immutable) as db:
                health = _health(db, backup)
                _copy(db, staged)
            kept = _move_aside(path)
            staged.replace(path)
    except Timeout:
        raise Refusal(f"The bot is running on {path}. Stop it first.") from None
    except OSError as error:
        raise Refusal(f"Can't replace {path}: {error.strerror}. Run this as the bot's own user.") from None
    return health, kept


@contextmanager
def _opened(path: Path, advice: str, immutable: bool = False) -> Iterator[sqlite3.Connection]:
    address = f"{path.absolute().as_uri()}?{'immutable=1' if immutable else 'mode=rw'}"
    try:
        with closing(sqlite3.connect(address, uri=True)) as db:
            yield db
    except sqlite3.OperationalError as error:
        raise Refusal(f"Can't read {path}: {error}. Run this as the bot's own user.") from None
    except sqlite3.DatabaseError as error:
        raise Refusal(f"{path} is damaged, or no database ({error}). {advice}") from None


def _health(db: sqlite3.Connection, path: Path) -> Health:
    if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("it fails SQLite's own check")
    found, known = schema.version(db), len(schema.migrations())
    if found > known:
        raise Refusal(
            f"{path} was written by a newer release (schema {found}, not {known}). Upgrade the bot."
        )
    tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    if not tables:
        return Health(False, 0, 0, [])
    if not found or not {"games", "installation"} <= tables:
        raise Refusal(f"{path} is another program's database. Check the file's name.")
    games, open_games = db.execute("SELECT count(*), count(nullif(open, 0)) FROM games").fetchone()
    set_aside = [game_id for (game_id,) in db.execute("SELECT id FROM games WHERE damaged")]
    return Health(found < known, games, open_games, set_aside)


def _require_replaceable(target: Path, path: Path) -> None:
    if os.path.isdir(target):
        raise Refusal(f"{target} is a folder. Name a file in it, such as {target / 'sagrada.db'}.")
    in_use = [*_parts(path.resolve()), Path(f"{path.resolve()}.lock")]
    if target.resolve() in in_use or os.path.exists(f"{target}-wal"):
        raise Refusal(f"{target} belongs to a database that is in use. Name another file.")
    if os.path.exists(target):
        refusal = Refusal(f"{target} exists and isn't a backup, so it stays. Name another file.")
        if not target.is_file():
            raise refusal
        try:
            with _opened(target, "", immutable=True) as db:
                _health(db, target)
        except Refusal:
            raise refusal from None


def _copy(db: sqlite3.Connection, target: Path) -> None:
    try:
        schema.copy(db, target)
    except (OSError, sqlite3.OperationalError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Refusal(f"Can't write {target}: {cause}. Check its folder, and the room on its disk.") from None


def _move_aside(path: Path) -> Path | None:
    """Renames the database with its -wal file, which SQLite would otherwise replay into the restored one."""
    if not any(part.exists() for part in _parts(path)):
        return None
    names = (Path(f"{path}.replaced-{number}") for number in count(1))
    kept = next(name for name in names if not any(part.exists() for part in _parts(name)))
    for part, aside in zip(_parts(path), _parts(kept), strict=True):
        if part.exists():
            part.replace(aside)
    return kept


def _parts(path: Path) -> list[Path]:
    return [Path(f"{path}{suffix}") for suffix in _PARTS]
