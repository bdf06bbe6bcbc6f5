"""The disks of the database and its backups: whether they have room, and whether they are there."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from bot.settings import BACKUP_DIR, Settings

LEAST_FREE = 100_000_000  # A disk with fewer bytes free is nearly full, and no backup takes it below that.


def shortage(database: Path) -> str | None:
    """Return a warning if the database's disk is nearly full, or has no room for the database to double."""
    with suppress(OSError):  # The first start may still be making it.
        free = shutil.disk_usage(database).free
        if free < max(LEAST_FREE, database.stat().st_size):
            left = f"The disk of {database} has only {free // 10**6} MB free."
            return f"{left} Make room: once it is full, no move can be saved."
    return None


def folder_for_backups(settings: Settings) -> tuple[Path, str | None]:
    """Return where a backup can go now, with a warning if that isn't where the host wants it.

    The host's folder is never created here, as it would land on the local disk while its own is away.
    """
    folder, usual = settings.backup_folder, settings.usual_backup_folder
    if os.path.realpath(folder) == str(usual):
        return usual, None
    mount = _remembered_mount(settings)
    if mount and folder.resolve().is_relative_to(mount) and not os.path.ismount(mount):
        trouble = f"The disk of {folder} isn't mounted at {mount}. Mount it"
        trouble += f" (if it has gone for good, delete {_mount_file(settings)})"
    elif not os.path.isdir(folder):
        trouble = f"There is no folder {folder}. Mount its disk, create it"
    elif not os.access(folder, os.W_OK):
        trouble = f"The bot may not write to {folder}. Allow that"
    else:
        return folder, None
    return usual, f"{trouble}, or change {BACKUP_DIR}. Until then, backups go to {usual}."


def own_mount(folder: Path, database: Path) -> Path | None:
    """Return where a folder's disk is mounted, or None if that disk is the system's or the database's."""
    folder = folder.resolve()
    mount = next((each for each in (folder, *folder.parents) if os.path.ismount(each)), None)
    return None if mount in database.resolve().parents else mount


def remember_mount(settings: Settings) -> None:
    """Note where the backups' own disk is mounted, as it leaves an ordinary folder there when it goes."""
    mount = own_mount(settings.backup_folder, settings.database)
    if mount and mount != _remembered_mount(settings):
        with suppress(OSError):  # The next look at the backups tries again.
            _mount_file(settings).write_bytes(os.fsencode(mount))


def _remembered_mount(settings: Settings) -> Path | None:
    with suppress(OSError):
        return Path(os.fsdecode(_mount_file(settings).read_bytes()))
    return None


def _mount_file(settings: Settings) -> Path:
    return Path(f"{settings.database.resolve()}.mount")
