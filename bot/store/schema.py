"""The schema's version is SQLite's `user_version`: the number of the last migration applied."""

import logging
import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from bot.errors import Refusal

log = logging.getLogger(__name__)


def migrations() -> list[str]:
    """The scripts in order. A released one is never edited: a change is a new file."""
    found = sorted((files("bot.store") / "migrations").iterdir(), key=lambda file: file.name)
    return [file.read_text(encoding="utf-8") for file in found if file.name.endswith(".sql")]


def version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def copy(source: sqlite3.Connection, target: Path) -> None:
    """A consistent copy, even while another process writes. It appears whole or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(partial)) as destination:
            source.backup(destination)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def migrate(path: Path) -> None:
    scripts = migrations()
    if not path.exists():
        path.touch(mode=0o600)  # it holds players' secrets
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        found = version(connection)
        if found > len(scripts):
            raise Refusal(
                f"{path} was written by a newer release (schema {found}; this one knows {len(scripts)}). "
                "It is untouched. Upgrade the bot, or restore a backup."
            )
        if found == len(scripts):
            return
        if found:
            backup = path.with_name(f"{path.name}.schema-{found}.bak")
            copy(connection, backup)
            log.info("Upgrading the database; a copy of the old one is in %s", backup)
        elif connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise Refusal(f"{path} is another program's database. Point SAGRADA_DB at a new file.")
        connection.execute("PRAGMA secure_delete = ON")  # a dropped table holds people's ids
        # One transaction for all: closing the connection rolls back a failure.
        steps = "\n".join(scripts[found:])
        connection.executescript(f"BEGIN IMMEDIATE;\n{steps}\nPRAGMA user_version = {len(scripts)};\nCOMMIT;")
