"""The host's settings, from the environment or a `.env` file in the current folder."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path

from bot.errors import Refusal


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


def load_settings() -> Settings:
    values = {name: value for name, value in {**dotenv_values(".env"), **os.environ}.items() if value}

    def number(name: str, default: int) -> int:
        text = values.get(name, str(default))
        if not text.isdecimal() or int(text) < 1:
            raise Refusal(f"{name} must be a whole number of 1 or more, not {text!r}.")
        return int(text)

    return Settings(
        token=values.get("DISCORD_TOKEN", ""),
        database=Path(values.get("SAGRADA_DB", default_database())).expanduser(),
        taps_per_second=number("SAGRADA_TAPS_PER_SECOND", Settings.taps_per_second),
        games_per_user=number("SAGRADA_GAMES_PER_USER", Settings.games_per_user),
        games_per_server=number("SAGRADA_GAMES_PER_SERVER", Settings.games_per_server),
        requests_per_second=number("SAGRADA_REQUESTS_PER_SECOND", Settings.requests_per_second),
    )
