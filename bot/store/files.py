"""A database is up to three files, which belong together."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path, PurePath
from urllib.parse import quote

_PARTS = ("", "-wal", "-shm")  # The latest moves may be only in the -wal file.


def parts(path: Path) -> list[Path]:
    return [Path(f"{path}{suffix}") for suffix in _PARTS]


def identity(path: Path) -> list[int | None]:
    """Return the inodes of the database and of its -wal file, with None for one that is missing."""
    return [part.stat().st_ino if part.exists() else None for part in parts(path)[:2]]


def delete(path: Path) -> None:
    for part in parts(path):
        part.unlink(missing_ok=True)


def make_private(path: Path) -> None:
    """Take a database's rights from all but its owner. One that was copied into place may grant more."""
    for part in parts(path):
        with suppress(OSError):  # It may be missing, or on a disk that keeps no rights.
            part.chmod(part.stat().st_mode & 0o700)


def move_aside(path: Path) -> Path | None:
    """Rename the database and return its new path, or None if there was none.

    Its -wal file goes along, or SQLite would replay that into the next database.
    """
    if not any(part.exists() for part in parts(path)):
        return None
    names = (Path(f"{path}.replaced-{number}") for number in count(1))
    kept = next(name for name in names if not any(part.exists() for part in parts(name)))
    for part, aside in zip(parts(path), parts(kept), strict=True):
        if part.exists():
            part.replace(aside)
            aside.touch()  # It expires by this date.
    return kept


def sqlite_uri(path: PurePath, option: str) -> str:
    """Escape the whole path. `as_uri` would make a Windows share's server a host, which SQLite refuses."""
    return f"file:{quote(os.fsencode(path), safe='')}?{option}"
