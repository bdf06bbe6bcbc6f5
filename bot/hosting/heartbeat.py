"""How the bot tells `sagrada status` that it is alive: a lock, and a file that it rewrites each second.

The file is apart from the database, so that it still speaks when that is damaged, locked or full.
"""

import os
import time
from contextlib import suppress
from enum import StrEnum, auto
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from bot.errors import Refusal
from bot.hosting.times import moment

BEAT_SECONDS = 1
FROZEN_SECONDS = 4  # A bot that misses its beats for so long also misses Discord's 3 s for a tap.
NEWS_SECONDS = 86_400  # Refusals and alarms are shown so long. Trouble that lasts sounds its alarm again.
_FILE_SIZE = 8192


class State(StrEnum):
    SERVING = auto()
    DISCONNECTED = auto()
    STUCK = auto()  # It is connected, but can't save a move.
    FROZEN = auto()
    STOPPED = auto()
    KILLED = auto()
    NEVER_RUN = auto()


_SAID = {
    State.SERVING: "The bot is running, and has been connected since {since}.",
    State.DISCONNECTED: "The bot is running, but hasn't been connected to Discord since {since}. {reason} "
    "It keeps trying; if this lasts, see its log.",
    State.STUCK: "The bot is running, but hasn't been able to save since {since}. "
    "Its disk is full or failing, or another program has locked its database.",
    State.FROZEN: "The bot is frozen: it has done nothing since {since}. Kill it, and start it again.",
    State.STOPPED: "The bot isn't running: it stopped at {since}. {reason} `sagrada run` starts it.",
    State.KILLED: "The bot isn't running: it was killed, or the machine went down, at {since}. "
    "`sagrada run` starts it.",
    State.NEVER_RUN: "The bot isn't running, and has left no sign of a run here. `sagrada run` starts it.",
}


class Told(StrEnum):
    """Whether the owner has heard of an alarm."""

    NOT_YET = auto()
    YES = auto()
    DMS_CLOSED = auto()


_TOLD = {
    Told.YES: "The owner was told.",
    Told.NOT_YET: "The owner hasn't been told yet.",
    Told.DMS_CLOSED: "The owner can't be told: they must share a server with the bot, and allow its DMs.",
}


class Call(Struct):
    """The latest alarm of one kind."""

    at: float
    text: str
    told: Told = Told.NOT_YET
    over: bool = False  # The trouble has ended, or hasn't been met again since a restart.

    def __str__(self) -> str:
        return f"{moment(self.at)} {self.text} ({_TOLD[self.told]})"


class Refused(Struct):
    at: float
    text: str


class Taps(Struct):
    count: int
    median_seconds: float
    p95_seconds: float
    longest_seconds: float


class Heartbeat(Struct):
    state: State = State.NEVER_RUN
    since: float | None = None  # It has been in that state since then.
    reason: str = ""
    beat_at: float | None = None
    started_at: float | None = None
    pid: int | None = None
    version: str | None = None
    name: str | None = None
    servers: int | None = None
    taps: Taps | None = None
    refusals: list[Refused] = []  # These are Discord's latest few. They outlast a restart, as alarms do.
    alarms: dict[str, Call] = {}

    def __str__(self) -> str:
        """Say how the bot is, and what to do about it."""
        since = moment(self.since) if self.since else "its start"
        return _SAID[self.state].format(since=since, reason=self.reason).replace("  ", " ")


def lock_of(database: Path, timeout: float) -> FileLock:
    """The bot holds this for its whole life. The operating system drops it however the process dies."""
    return FileLock(f"{database.resolve()}.running", timeout=timeout, mode=0o600)


def _file_of(database: Path) -> Path:
    return Path(f"{database.resolve()}.status")


def write(database: Path, encoded: bytes, durably: bool = False) -> None:
    """Overwrite the file in place, which a full disk still has room for."""
    with open(os.open(_file_of(database), os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
        file.write(encoded.ljust(_FILE_SIZE))
        file.truncate()
        if durably:
            os.fsync(file.fileno())


def last_written(database: Path) -> Heartbeat | None:
    with suppress(FileNotFoundError, msgspec.DecodeError, UnicodeDecodeError):  # It may be half written.
        return msgspec.json.decode(_file_of(database).read_bytes(), type=Heartbeat)
    return None


def listen(database: Path) -> Heartbeat:
    """Find out how the bot is now. Only a beat that comes after this call counts, so no clock is trusted."""
    try:
        beat = _next_beat(database)
    except OSError as error:
        raise Refusal(
            f"Can't read {error.filename}: {error.strerror}. Run this as the bot's own user."
        ) from None
    since = time.time() - NEWS_SECONDS
    beat.refusals = [each for each in beat.refusals if each.at > since]
    beat.alarms = {kind: call for kind, call in beat.alarms.items() if call.at > since}
    return beat


def _next_beat(database: Path) -> Heartbeat:
    first = last_written(database)
    deadline = time.monotonic() + FROZEN_SECONDS
    while is_running(database):
        latest = last_written(database)
        if first and latest and latest.beat_at != first.beat_at:
            return latest
        first = first or latest
        if time.monotonic() > deadline:
            return _gone_silent(first or Heartbeat(), State.FROZEN)
        time.sleep(0.05)
    last = last_written(database) or Heartbeat()
    return last if last.state in (State.STOPPED, State.NEVER_RUN) else _gone_silent(last, State.KILLED)


def _gone_silent(last: Heartbeat, state: State) -> Heartbeat:
    return msgspec.structs.replace(last, state=state, since=last.beat_at, reason="")


def is_running(database: Path) -> bool:
    lock = lock_of(database, timeout=0.1)  # Another `sagrada status` may hold it for a moment.
    if not os.path.exists(lock.lock_file):  # Trying it would make the file, perhaps as the wrong user.
        return False
    try:
        with lock:
            return False
    except Timeout:
        return True
