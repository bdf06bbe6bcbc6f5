"""The database file from outside the bot: examining it, backing it up and restoring it."""

import os
import platform
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from filelock import FileLock, Timeout

from bot.errors import Refusal
from bot.store import copies, forgotten, numbering, schema, trouble
from bot.store.connection import connect
from bot.store.database import Database
from bot.store.files import move_aside, parts, sqlite_uri
from bot.store.numbering import Numbers

OLDEST_SQLITE = (3, 35)  # RETURNING came with this version.
CHECK_STEP = 100_000  # SQLite runs this many of its instructions between two rests of a check.
CHECK_CACHE_KB = 64_000  # With this much memory, a check seldom reads a page of an index twice.
_WHICH_FILE = "Give a backup's whole path. `sagrada restore` alone lists the bot's own."


class Damaged(Refusal):
    pass


class Health(NamedTuple):
    outdated: bool
    games: int
    open_games: int
    set_aside: list[int]
    numbers: Numbers

    def __str__(self) -> str:
        return f"{self.games} game{'' if self.games == 1 else 's'}, {self.open_games} open"


def require_usable(path: Path) -> None:
    """Refuse a path where the bot could not keep its games."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest = ".".join(map(str, OLDEST_SQLITE))
        raise Refusal(f"This Python has SQLite {sqlite3.sqlite_version}. Install one with {oldest} or later.")
    for each in (_nearest_folder(path), *parts(path), numbering.file_of(path)):
        if os.path.exists(each) and not os.access(each, os.R_OK | os.W_OK):
            raise Refusal(f"This user may not write to {each}. Change its owner, or SAGRADA_DB.")


def require_not_gone(path: Path) -> None:
    """Refuse to begin afresh unasked, as the lost database's backups would then age and be deleted."""
    if numbering.is_gone(path):
        cure = "Restore a backup with `sagrada restore`, or begin without one by `sagrada run --afresh`."
        raise Refusal(f"{path} is gone. {cure}")


def _nearest_folder(path: Path) -> Path:
    """Return the innermost folder on the way to the file that exists already."""
    for parent in path.absolute().parents:
        if os.path.isdir(parent):
            return parent
        if os.path.exists(parent):
            raise Refusal(f"{parent} is a file, not a folder. Point SAGRADA_DB elsewhere.")
    raise Refusal(f"Can't reach {path.absolute().anchor}. Connect that drive or share, or change SAGRADA_DB.")


async def try_opening(path: Path) -> None:
    """Connect as the bot does, without migrating. It is safe while the bot runs.

    Connecting would change a file that the bot has never run on, so a scratch database on the same
    disk stands in for such a file, and for a missing one.
    """
    try:
        if _is_in_wal_mode(path):
            async with connect(path) as db:
                await db.keyed("PRAGMA user_version")
        else:
            with TemporaryDirectory(dir=_nearest_folder(path)) as scratch:
                database = await Database.open(Path(scratch, path.name))
                await database.close()
    except Exception as error:  # Whatever this is, it would stop the bot too.
        versions = f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
        cure = "Keep it on a local disk, or try another Python."
        raise Refusal(f"The bot can't open {path} ({versions}). {cure} The error was: {error}") from None


def _is_in_wal_mode(path: Path) -> bool:
    if not path.exists():
        return False
    with _opened(path, trouble.RESTORE) as db:
        (mode,) = db.execute("PRAGMA journal_mode").fetchone()
    return bool(mode == "wal")


def examine(path: Path) -> Health:
    """Check every page."""
    with _opened(path, trouble.RESTORE) as db:
        db.execute(f"PRAGMA cache_size = -{CHECK_CACHE_KB}")
        return _health(db, path)


def back_up(path: Path, target: Path) -> Health:
    """Copy the database. One that is damaged, emptied or begun afresh never replaces a good backup."""
    schema.require_content(path)
    earlier = _earlier_backup(target, path)
    with _opened(path, f"No backup was made. {trouble.RESTORE}") as db:
        present = _summary(db, path)
        if earlier and earlier.games:
            cure = (
                f"If {path} was lost or emptied, use `sagrada restore {target}`. If not, name another file."
            )
            if present.numbers.installed_at != earlier.numbers.installed_at:
                raise Refusal(f"{target} is a backup of another database, so it stays. {cure}")
            if not present.games:
                raise Refusal(f"{target} has games and the database has none, so it stays. {cure}")
        return _copy_checked(db, path, target, lambda: None)


def make_checked(path: Path, target: Path, rest: Callable[[], None]) -> Health:
    """Copy a database in short steps, and call `rest` after each. That may raise, to give the copy up."""
    with _opened(path, f"No backup was made. {trouble.RESTORE}") as db:
        return _copy_checked(db, path, target, rest)


def _copy_checked(db: sqlite3.Connection, path: Path, target: Path, rest: Callable[[], None]) -> Health:
    """Make a copy, which gets its name only once all its pages have passed the check."""
    began = time.time()

    def interrupted() -> bool:
        try:
            rest()
        except Exception:  # SQLite would swallow it, so `rest` is asked again below.
            return True
        return False

    with _writing(target), schema.copying(db, target, rest) as copy:
        copy.set_progress_handler(interrupted, CHECK_STEP)
        try:
            health = _health(copy, path)
        finally:
            rest()
        with copy:
            numbering.note_copy(copy, began)
            copies.note_unreadable(copy, len(health.set_aside))
    return health


@asynccontextmanager
async def changing(copy: Path) -> AsyncIterator[Database]:
    """Open a copy in place, which takes little room. It is upgraded, keeps its date, and gains no files."""
    with _keeping_its_place(copy):
        with _opened(copy, "") as db:
            schema.upgrade(db, schema.version(db))
        database = await Database.open(copy)
        try:
            yield database
        finally:
            await database.close()


@contextmanager
def _keeping_its_place(copy: Path) -> Iterator[None]:
    made_at = copy.stat().st_mtime
    try:
        yield
    finally:
        numbering.file_of(copy).unlink(missing_ok=True)
        Path(f"{copy}.lock").unlink(missing_ok=True)
        os.utime(copy, (made_at, made_at))


def restore(backup: Path, path: Path) -> tuple[Health, Path | None]:
    """Put a backup in the database's place. Return its health, and where the replaced database now is."""
    if not os.path.isfile(backup) or not backup.stat().st_size:
        raise Refusal(f"There is no backup at {backup}. {_WHICH_FILE}")
    path = path.resolve()
    if backup.resolve() == path:
        raise Refusal(f"{backup} is the database itself. {_WHICH_FILE}")
    staged = Path(f"{path}.restoring")
    # Unless it is opened as immutable, SQLite writes beside a backup, which may be on a read-only disk.
    immutable = not Path(f"{backup}-wal").exists()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path}.lock", timeout=0, mode=0o600):
            with _opened(backup, "Nothing was changed. Try another backup.", immutable) as db:
                health = _health(db, backup)
                with _writing(staged):
                    schema.copy(db, staged)
            numbers = _renumber(staged, path)
            numbering.note(path, numbers)
            _carry_marks_over(backup, path)
            _hand_over(staged, path)
            kept = move_aside(path)
            staged.replace(path)
    except schema.Emptied:
        raise Refusal(
            f"{backup} is empty, or no database. Nothing was changed. Try another backup."
        ) from None
    except Timeout:
        raise Refusal(f"The bot is running on {path}. Stop it first.") from None
    except (OSError, sqlite3.OperationalError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Refusal(f"Can't replace {path}: {cause}. Run this as the bot's own user.") from None
    return health._replace(numbers=numbers), kept


def _carry_marks_over(backup: Path, path: Path) -> None:
    """Take the record of the forgotten from beside a backup. Another bot's may be there too, and is left."""
    for record in backup.parent.glob(f"*{forgotten.SUFFIX}"):
        if record.stem == path.name or backup.name.startswith((f"{record.stem}-", f"{record.stem}.")):
            forgotten.write(forgotten.file_of(path), forgotten.read(record))


def _hand_over(staged: Path, path: Path) -> None:
    """Give what root has made to the owner of the database or its folder, or the bot couldn't open it."""
    if os.name != "posix" or os.geteuid() != 0:
        return
    owner = (path if path.exists() else path.parent).stat()
    for made in (staged, numbering.file_of(path), forgotten.file_of(path), Path(f"{path}.lock")):
        with suppress(OSError):  # Some are not always made, and some disks have no owners.
            os.lchown(made, owner.st_uid, owner.st_gid)


def _renumber(staged: Path, path: Path) -> Numbers:
    """Skip the numbers that are known to have been given out after the backup was made."""
    used = [numbering.noted(path)]
    # The old database is opened as immutable, or SQLite would change the files that are to be kept.
    with suppress(Refusal, OSError), _opened(path, "", immutable=True) as replaced:
        used.append(numbering.stored(replaced))
    with closing(sqlite3.connect(staged)) as db, db:
        numbering.note_restore(db, time.time())
        return numbering.go_on_after(db, used)


@contextmanager
def _opened(path: Path, advice: str, immutable: bool = False) -> Iterator[sqlite3.Connection]:
    schema.require_content(path)
    address = sqlite_uri(path.absolute(), "immutable=1" if immutable else "mode=rw")
    try:
        with closing(_connect(address)) as db:
            yield db
    except sqlite3.OperationalError as error:
        raise trouble.unreadable(path, error) from None
    except sqlite3.DatabaseError as error:
        raise Damaged(f"{path} is damaged, or no database ({error}). {advice}") from None


def _connect(address: str) -> sqlite3.Connection:
    """A full disk has no room for the -shm file. If no bot runs, an exclusive lock does without it."""
    with suppress(sqlite3.OperationalError), ExitStack() as on_failure:
        db = on_failure.enter_context(closing(sqlite3.connect(address, uri=True)))
        schema.version(db)
        on_failure.pop_all()
        return db
    db = sqlite3.connect(address, uri=True)
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return db


def _health(db: sqlite3.Connection, path: Path) -> Health:
    """Check every page, and every game's text."""
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("it fails SQLite's own check")
    summary = _summary(db, path)
    # SQLite's check doesn't see garbled text, and the bot sets a game aside only when it next reads it.
    unreadable = """SELECT id FROM games WHERE damaged OR NOT json_valid(CAST(record AS TEXT))
                    OR NOT json_valid(CAST(coalesce(snapshot, 'null') AS TEXT))"""
    return summary._replace(set_aside=[game_id for (game_id,) in db.execute(unreadable)])


def _summary(db: sqlite3.Connection, path: Path) -> Health:
    """Return what can be told without a check."""
    schema.require_ours(db, path)
    games, open_games = db.execute("SELECT count(*), count(nullif(open, 0)) FROM games").fetchone()
    outdated = schema.version(db) < len(schema.migrations())
    return Health(outdated, games, open_games, [], numbering.stored(db))


def _earlier_backup(target: Path, path: Path) -> Health | None:
    """Return a summary of the backup at `target`, if there is one. Refuse any other kind of file."""
    if os.path.isdir(target):
        raise Refusal(f"{target} is a folder. Name a file in it, such as {target / 'sagrada.db'}.")
    in_use = [
        *parts(path.resolve()),
        numbering.file_of(path),
        forgotten.file_of(path),
        Path(f"{path.resolve()}.lock"),
    ]
    if target.resolve() in in_use or os.path.exists(f"{target}-wal"):
        raise Refusal(f"{target} belongs to a database that is in use. Name another file.")
    if os.path.exists(target):
        refusal = Refusal(f"{target} exists and isn't a backup, so it stays. Name another file.")
        if not target.is_file():
            raise refusal
        try:
            with _opened(target, "", immutable=True) as db:
                return _summary(db, target)
        except schema.Emptied:
            if 0 < target.stat().st_size < schema.SMALLEST_PAGE:  # It is a short file of another kind.
                raise refusal from None
        except Refusal:
            raise refusal from None
    return None


@contextmanager
def _writing(target: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Refusal(f"Can't write {target}: {cause}. Check its folder, and the room on its disk.") from None
