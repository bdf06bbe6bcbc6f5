"""A database is up to three files, which belong together."""

from itertools import count
from pathlib import Path

_PARTS = ("", "-wal", "-shm")  # the latest moves may be only in the -wal


def parts(path: Path) -> list[Path]:
    return [Path(f"{path}{suffix}") for suffix in _PARTS]


def move_aside(path: Path) -> Path | None:
    """Renames the database with its -wal file, which SQLite would otherwise replay into the next one."""
    if not any(part.exists() for part in parts(path)):
        return None
    names = (Path(f"{path}.replaced-{number}") for number in count(1))
    kept = next(name for name in names if not any(part.exists() for part in parts(name)))
    for part, aside in zip(parts(path), parts(kept), strict=True):
        if part.exists():
            part.replace(aside)
    return kept
