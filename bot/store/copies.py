"""The copies that the bot makes by itself: finding them, and deleting those that have had their time."""

import glob
import re
import sqlite3
from collections.abc import Collection
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bot.store import numbering
from bot.store.files import parts, sqlite_uri

KEPT_DAYS = 29  # This leaves a day to spare, as the promise to players is 30.
_KEPT_SECONDS = KEPT_DAYS * 86_400
_TIME_IN_NAME = "%Y-%m-%d-%H%M%S"


class Contents(NamedTuple):
    installed_at: float  # This tells one installation from another.
    games: int
    results: int
    unreadable: int  # So many of its games are damaged.
    last_forgetting: float

    @property
    def volume(self) -> int:
        return self.games + self.results

    def can_replace(self, earlier: "Contents") -> bool:
        """Tell whether this is as good a backup. A database that was begun afresh, gutted or harmed isn't."""
        if not earlier.volume:
            return True
        is_whole = 2 * self.volume >= earlier.volume and self.unreadable <= earlier.unreadable
        return self.installed_at == earlier.installed_at and is_whole


class Copy(NamedTuple):
    path: Path
    made_at: float
    size: int
    contents: Contents | None  # It is None if the copy can't be read.


def name_for(database: Path, moment: float) -> str:
    """Return a daily backup's name. It holds the time, in UTC, as copying a folder changes files' dates."""
    return f"{database.resolve().name}-{datetime.fromtimestamp(moment, UTC):{_TIME_IN_NAME}}.bak"


def daily(database: Path, folders: Collection[Path]) -> list[Copy]:
    """Return the daily backups in these folders, newest first. Any other file there is the host's."""
    found = []
    prefix = f"{database.resolve().name}-"
    for file in (file for folder in folders for file in folder.glob(f"{glob.escape(prefix)}*.bak")):
        with suppress(ValueError, FileNotFoundError):
            made = datetime.strptime(file.stem.removeprefix(prefix), _TIME_IN_NAME).replace(tzinfo=UTC)
            found.append(Copy(file, made.timestamp(), file.stat().st_size, contents_of(file)))
    return sorted(found, key=lambda copy: -copy.made_at)


def latest(backups: Collection[Copy]) -> Copy | None:
    """Return the newest backup that can be read."""
    return max((copy for copy in backups if copy.contents), key=lambda copy: copy.made_at, default=None)


def best(backups: Collection[Copy]) -> Copy | None:
    """Return the backup to go back to: the newest, unless it lacks most of what an earlier one has."""
    readable = [(copy, copy.contents.volume) for copy in backups if copy.contents]
    most = max((volume for _, volume in readable), default=0)
    return latest([copy for copy, volume in readable if 2 * volume >= most])


def sign_of_loss(backups: Collection[Copy]) -> str | None:
    """Return a warning for as long as an earlier backup has far more than the latest."""
    fullest = best(backups)
    if fullest is None or fullest == latest(backups):
        return None
    return (
        f"The latest lacks most games of {fullest.path}. If they were lost, restore that before it expires."
    )


def left_beside(database: Path) -> list[Copy]:
    """Return the copies that an upgrade or a restore left, whole or cut short, newest first."""
    found = {}
    # Earlier releases left them beside a symbolic link, and not beside its file.
    for each in {database.parent.resolve() / database.name, database.resolve()}:
        own = rf"({re.escape(each.name)}\.(schema-\d+\.bak|replaced-\d+|restoring)(\.partial)?)(-wal|-shm)?"
        for file in each.parent.glob(f"{glob.escape(each.name)}.*"):
            match = re.fullmatch(own, file.name)
            if match:
                path = file.with_name(match[1])
                stats = [part.stat() for part in parts(path) if part.exists()]
                size = sum(stat.st_size for stat in stats)
                found[path] = Copy(path, stats[0].st_mtime, size, contents_of(path))
    return sorted(found.values(), key=lambda copy: -copy.made_at)


def contents_of(path: Path, mode: str = "immutable=1") -> Contents | None:
    """Read a few figures without checking every page, or return None if the file can't be read."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(sqlite_uri(path.absolute(), mode), uri=True)) as db:
        games = db.execute("SELECT count(*) FROM games").fetchone()[0]
        results = db.execute("SELECT count(*) FROM results").fetchone()[0]
        noted = db.execute("SELECT value FROM installation WHERE name = 'unreadable_games'").fetchone()
        unreadable = int(noted[0]) if noted else 0
        last_forgetting = 0.0
        if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'forgotten'").fetchone():
            last_forgetting = db.execute("SELECT coalesce(max(at), 0) FROM forgotten").fetchone()[0]
        return Contents(numbering.stored(db).installed_at, games, results, unreadable, last_forgetting)
    return None


def note_unreadable(copy: sqlite3.Connection, games: int) -> None:
    """Keep what a new backup's check found, as finding it again would read every game."""
    copy.execute("INSERT OR REPLACE INTO installation VALUES ('unreadable_games', ?)", (games,))


def surplus(backups: Collection[Copy], most: int, now: float) -> list[Copy]:
    """Return the backups that have this many later ones, each as good."""
    return [copy for copy in backups if _successors(copy, backups, now) >= most]


def _successors(copy: Copy, backups: Collection[Copy], now: float) -> int:
    return sum(not copy.contents or each.can_replace(copy.contents) for each in _later(copy, backups, now))


def _later(copy: Copy, backups: Collection[Copy], now: float) -> list[Contents]:
    # A backup that is dated in the future was made under a wrong clock, and may be the earlier one.
    return [each.contents for each in backups if each.contents and copy.made_at < each.made_at <= now]


def ages_from(copy: Copy, backups: Collection[Copy], installed_at: float, now: float) -> float | None:
    """Return the time from which a copy's age counts, or None if no later backup can stand in for it.

    The last copy of a lost database ages from `installed_at`, when the present one was begun.
    """
    later = {each.installed_at for each in _later(copy, backups, now)}
    if not copy.contents or copy.contents.installed_at in later:
        return copy.made_at
    if installed_at in later:
        return max(copy.made_at, installed_at)
    return None


def is_overdue(since: float, now: float) -> bool:
    return now >= since + _KEPT_SECONDS


def may_name_the_forgotten(copy: Copy, forgettings: Collection[float], now: float) -> bool:
    """Tell whether a copy lacks a forgetting that it may no longer lack."""
    known_until = copy.contents.last_forgetting if copy.contents else copy.made_at
    return any(moment > known_until and is_overdue(moment, now) for moment in forgettings)
