"""The daily backup, and the expiry of the bot's own copies. It all runs in a thread, in short steps."""

import asyncio
import glob
import logging
import os
import shutil
import sqlite3
import threading
import time
from pathlib import Path

from bot.alarms import Alarm
from bot.errors import Refusal
from bot.hosting import disk
from bot.hosting.disk import LEAST_FREE
from bot.hosting.erasing import erase_the_forgotten
from bot.service.clocks import DAY, HOUR
from bot.service.runners import logged
from bot.settings import BACKUP_DIR, Settings
from bot.store import backup, copies, forgotten
from bot.store.copies import Contents, Copy
from bot.store.files import delete, parts

log = logging.getLogger(__name__)

LOOK_SECONDS = 300
REST_SECONDS = 0.05  # Taps have the disk and the processor to themselves for this long after each step.


class _Stopped(Exception):
    """Raised in the thread when the bot stops during a backup."""


class Backups:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._database = settings.database.resolve()
        self._folder = settings.backup_folder
        self._stopping = threading.Event()
        self._failed_at = 0.0
        self._erasing_failed_at: dict[Path, float] = {}

    async def run(self) -> None:
        """Tend the backups until cancelled."""
        try:
            while True:
                with logged("Tending the backups"):
                    await asyncio.to_thread(self.tend, time.time())
                await asyncio.sleep(LOOK_SECONDS)
        finally:
            self._stopping.set()

    def tend(self, now: float) -> None:
        """Make a backup if one is due, and then delete the copies that have had their time."""
        present = copies.contents_of(self._database, "mode=ro")
        if self._settings.backups and abs(now - self._failed_at) >= HOUR:
            self._back_up_if_due(present, now)
        self._expire(present, now)

    def _back_up_if_due(self, present: Contents | None, now: float) -> None:
        try:
            self._folder, warning = disk.folder_for_backups(self._settings)
            earlier = copies.daily(self._database, [self._folder])
            if not any(_is_todays(copy, present, now) for copy in earlier):
                made = self._back_up(now)
                if warning:
                    Alarm.BACKUPS.sound(warning)
                _warn_of_loss(earlier, copies.contents_of(made))
            disk.remember_mount(self._settings)
            return
        except _Stopped:
            return
        except backup.Damaged as damage:
            Alarm.DAMAGE.sound(str(damage))
        except Refusal as refusal:
            Alarm.BACKUPS.sound(f"The daily backup failed. {refusal}")
        except OSError as error:
            cure = f"Check that folder, or change {BACKUP_DIR}."
            Alarm.BACKUPS.sound(
                f"The daily backup failed. Can't write to {self._folder}: {error.strerror}. {cure}"
            )
        self._failed_at = now

    def _back_up(self, now: float) -> Path:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._require_room(sum(os.path.getsize(part) for part in parts(self._database) if part.exists()))
        # Whoever restores on another machine finds the record of who was forgotten beside the backups.
        marks = forgotten.read(forgotten.file_of(self._database))
        forgotten.write(forgotten.file_of(self._database, self._folder), marks)
        target = self._folder / copies.name_for(self._database, now)
        health = backup.make_checked(self._database, target, self._rest)
        Alarm.BACKUPS.clear(f"Backed up to {target}: {health}")
        return target

    def _rest(self) -> None:
        if self._stopping.wait(REST_SECONDS):
            raise _Stopped
        self._require_room(0)

    def _require_room(self, size: int) -> None:
        free, needed = shutil.disk_usage(self._folder).free, size + LEAST_FREE
        if free < needed:
            raise Refusal(
                f"The disk of {self._folder} is nearly full: a backup needs {needed / 1e6:,.0f} MB free, "
                f"and it has {free / 1e6:,.0f}. Make room, or point {BACKUP_DIR} at another disk."
            )

    def _expire(self, present: Contents | None, now: float) -> None:
        for folder in self._settings.backup_folders:
            for cut_short in folder.glob(f"{glob.escape(self._database.name)}-*.bak.partial*"):
                _delete(cut_short)
        backups = copies.daily(self._database, self._settings.backup_folders)
        most = self._settings.backups
        surplus = copies.surplus(backups, most, now) if most else []
        installed_at = present.installed_at if present else now
        forgettings = [mark.at for mark in forgotten.read(forgotten.file_of(self._database))]
        for copy in (*backups, *copies.left_beside(self._settings.database)):
            ages_from = copies.ages_from(copy, backups, installed_at, now) if most else copy.made_at
            names_the_forgotten = copies.may_name_the_forgotten(copy, forgettings, now)
            if ages_from is None:
                if names_the_forgotten:
                    self._erase_the_forgotten(copy, now)
            elif names_the_forgotten or copy in surplus or copies.is_overdue(ages_from, now):
                _delete(copy.path)

    def _erase_the_forgotten(self, copy: Copy, now: float) -> None:
        """Mend a copy that must stay. A damaged one can be neither mended nor restored, so it goes."""
        if abs(now - self._erasing_failed_at.get(copy.path, 0)) < HOUR:
            return
        try:
            if _is_damaged(copy):
                _delete(copy.path)
                return
            asyncio.run(erase_the_forgotten(copy, self._settings))
        except (Refusal, OSError, sqlite3.Error) as error:
            self._erasing_failed_at[copy.path] = now
            Alarm.BACKUPS.sound(
                f"A forgotten player can't be erased from {copy.path}, which stays until a daily backup "
                f"succeeds. {error}"
            )
        else:
            log.info("Erased the forgotten from %s, as there is no later backup", copy.path)


def _is_damaged(copy: Copy) -> bool:
    try:
        backup.examine(copy.path)
    except backup.Damaged:
        return True
    return False


def _delete(copy: Path) -> None:
    try:
        delete(copy)
    except OSError as error:  # The other copies must still go.
        Alarm.BACKUPS.sound(f"Can't delete the old copy {copy}: {error.strerror}. Delete it yourself.")
    else:
        log.info("Deleted the old copy %s", copy)


def _is_todays(copy: Copy, present: Contents | None, now: float) -> bool:
    """Tell whether a backup will do for today. One from before the first game does only until that game."""
    if not (copy.contents and present and 0 <= now - copy.made_at < DAY):
        return False
    if present.volume and not copy.contents.volume:
        return False
    return copy.contents.installed_at == present.installed_at


def _warn_of_loss(earlier: list[Copy], made: Contents | None) -> None:
    """Tell the host if the database has lost what its last backup has, as it may have gone unnoticed."""
    last = copies.latest(earlier)
    if last and last.contents and made and not made.can_replace(last.contents):
        Alarm.BACKUPS.sound(
            f"The database lacks games that {last.path} has, or can't read them. To get them back, stop the "
            f"bot and run `sagrada restore` with that file, which is kept at most {copies.KEPT_DAYS} days."
        )
