"""What handlers and features work with."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol
from weakref import WeakValueDictionary

import discord
from discord.ext.commands import Cog

from bot.service.core import Service
from bot.service.limits import TapLimits
from bot.service.table import Location
from bot.service.views import PrivateGame, PublicGame
from bot.ui.additions import Additions
from bot.ui.background import Background
from bot.ui.components import Button, Screen
from bot.ui.painter import Painter
from bot.ui.publishing.sender import MessageSender
from bot.ui.uplink import Uplink


class KindScreens(NamedTuple):
    """How one kind of game differs on screen from an ordinary table."""

    panel: Callable[[PrivateGame, Screen], Screen]  # adds to the ordinary panel
    ending: Callable[["App", PublicGame, Location], Awaitable[Screen]]
    sure_to_quit: str  # a message id: asked before leaving or ending it
    after_quitting: Callable[[PublicGame], list[Button]] = lambda game: []


class SettingLine(NamedTuple):
    """A feature's line among a server's settings."""

    text: str
    channel_id: int | None = None  # where the feature posts


DescribeSetting = Callable[[Service, int], Awaitable[SettingLine]]


class Routine(NamedTuple):
    """A job that runs every so many seconds while the bot is connected."""

    name: str
    seconds: float
    job: Callable[["App"], Awaitable[None]]


@dataclass
class Line:
    """One user's taps on one subject, answered in order so that no slow picture overwrites a newer one."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: list[object] = field(default_factory=list)  # what each waiting tap is, to tell a repeat


@dataclass
class App:
    client: discord.Client
    service: Service
    painter: Painter
    uplink: Uplink
    sender: MessageSender
    background: Background
    limits: TapLimits
    additions: Additions
    kind_screens: Mapping[str, KindScreens]
    server_settings: Sequence[DescribeSetting]
    lines: WeakValueDictionary[tuple[int, object], Line] = field(default_factory=WeakValueDictionary)


class HasApp(Protocol):
    app: App


class AppCog(Cog):
    """A cog whose listeners can reach the app. Commands reach it through their `Reply`."""

    def __init__(self, client: HasApp) -> None:
        self._client = client

    @property
    def app(self) -> App:
        return self._client.app
