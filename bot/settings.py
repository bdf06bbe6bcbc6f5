"""The host's settings, from the environment or a `.env` file in the current folder."""

import os
import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from platformdirs import user_data_path

from bot import envfile
from bot.errors import Refusal

TOKEN, DATABASE = "DISCORD_TOKEN", "SAGRADA_DB"
LOG_LEVEL, CONTACT = "SAGRADA_LOG_LEVEL", "SAGRADA_CONTACT"
LOG_LEVELS = ("debug", "info", "warning", "error")
LONGEST_CONTACT = 100
LIMITS = {
    f"SAGRADA_{name.upper()}": name
    for name in ("taps_per_second", "games_per_user", "games_per_server", "requests_per_second")
}
BACKUPS, BACKUP_DIR = "SAGRADA_BACKUPS", "SAGRADA_BACKUP_DIR"
NAMES = (TOKEN, DATABASE, BACKUPS, BACKUP_DIR, *LIMITS, LOG_LEVEL, CONTACT)
USUAL_BACKUPS = 7


def default_database() -> Path:
    return user_data_path("sagrada", appauthor=False) / "games.db"


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    database: Path = field(default_factory=default_database)
    taps_per_second: int = 5
    games_per_user: int = 20
    games_per_server: int = 500
    requests_per_second: int = 48
    backups: int = USUAL_BACKUPS  # This many daily backups are kept. With 0, none is made.
    backup_dir: Path | None = None
    log_level: str = "info"
    contact: str = ""

    @property
    def usual_backup_folder(self) -> Path:
        # Its name doesn't begin with the database's, so that `rm -r games.db*` spares the backups.
        return self.database.resolve().with_name(f"{self.database.resolve().stem}-backups")

    @property
    def backup_folder(self) -> Path:
        return self.backup_dir or self.usual_backup_folder

    @property
    def backup_folders(self) -> set[Path]:
        """Include the usual folder, which may hold backups from before they were moved."""
        return {self.backup_folder.resolve(), self.usual_backup_folder.resolve()}


def load_settings() -> Settings:
    """Read the settings. The environment overrides the file, and an empty value counts as unset."""
    values = envfile.read()
    for name in values:
        if name.startswith("SAGRADA_") and name not in NAMES:
            likeliest = get_close_matches(name, NAMES, 1, cutoff=0)[0]
            raise Refusal(f".env sets {name}, which isn't a setting. Did you mean {likeliest}?")
    for name in NAMES:
        from_environment = envfile.unwrapped(os.environ.get(name, ""))
        if from_environment:
            values[name] = from_environment
    return Settings(
        clean_token(values.get(TOKEN, "")),
        _database(values[DATABASE]) if DATABASE in values else default_database(),
        backups=_backups(values[BACKUPS]) if BACKUPS in values else USUAL_BACKUPS,
        backup_dir=backup_dir(values[BACKUP_DIR]) if BACKUP_DIR in values else None,
        log_level=_log_level(values.get(LOG_LEVEL, Settings.log_level)),
        contact=_contact(values.get(CONTACT, "")),
        **{limit: _number(name, values[name]) for name, limit in LIMITS.items() if name in values},
    )


def clean_token(pasted: str) -> str:
    """Strip any quotes and a `Bot ` prefix, in either order."""
    unprefixed = re.sub(r"(?i)^bot\s+", "", envfile.unwrapped(pasted))
    token = envfile.unwrapped(unprefixed)
    if not re.fullmatch(r"[\w.=+/-]*", token, re.ASCII):
        raise Refusal(
            f"{TOKEN} has a space, a quote or another character that no token has. "
            "Copy it again from the Bot page of the developer portal, with nothing after it."
        )
    return token


def require_token(settings: Settings) -> None:
    if not settings.token:
        raise Refusal(
            f"{why_no_token()}. Run `sagrada setup`, or try `sagrada sandbox`, which needs no token."
        )


def why_no_token() -> str:
    for misnamed in (".env.txt", "env.txt", "env"):
        if Path(misnamed).is_file() and not envfile.ENV_FILE.is_file():
            return f"{TOKEN} is not set: {misnamed} is read only if you rename it to .env"
    similar = get_close_matches(TOKEN, envfile.read(), 1, cutoff=0.55)
    if similar:
        return f"{TOKEN} is not set: .env has {similar[0]}, which may need that name"
    return f"{TOKEN} is not set, in the environment or in {envfile.ENV_FILE.absolute()}"


def _path(text: str) -> Path:
    return Path(os.path.expanduser(os.path.expandvars(text)))


def _backups(text: str) -> int:
    if text.lower() == "off":
        return 0
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise Refusal(
            f"{BACKUPS} must be how many daily backups to keep, or off, not {text[:12]!r}. "
            f"Their folder is {BACKUP_DIR}."
        )
    return int(text)


def backup_dir(text: str) -> Path:
    path = _path(text)
    if os.path.isfile(path):
        raise Refusal(f"{BACKUP_DIR} names a file. Name a folder, such as {path.parent / 'backups'}.")
    return path


def _database(text: str) -> Path:
    path = _path(text)
    if os.path.isdir(path) or text.endswith(("/", os.sep)):
        raise Refusal(f"{DATABASE} names a folder. Name a file in it, such as {path / 'games.db'}.")
    return path


def _log_level(text: str) -> str:
    if text.lower() not in LOG_LEVELS:
        raise Refusal(f"{LOG_LEVEL} must be one of {', '.join(LOG_LEVELS)}, not {text[:12]!r}.")
    return text.lower()


def _contact(text: str) -> str:
    if len(text) > LONGEST_CONTACT or not text.isprintable():
        raise Refusal(f"{CONTACT} must be one line of at most {LONGEST_CONTACT} characters.")
    return text


def _number(name: str, text: str) -> int:
    if not re.fullmatch(r"0*[1-9][0-9]{0,8}", text):
        raise Refusal(f"{name} must be a whole number of 1 or more, in digits alone, not {text[:12]!r}.")
    return int(text)
