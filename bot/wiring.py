"""The one list of features, and how they and the core are put together."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from importlib import import_module
from pkgutil import iter_modules
from typing import TypeVar

import discord

from bot.cogs.core import CoreCog
from bot.computer.worker import ComputerWorker
from bot.drawing import Studio
from bot.feature import Feature
from bot.service import digest, game_messages, game_timer
from bot.service.core import SEES_PRIVATE_THREADS, Service
from bot.service.game import GAME
from bot.service.hooks import Hooks
from bot.service.kinds import TABLE
from bot.service.limits import TapLimits
from bot.settings import Settings
from bot.store.database import Database
from bot.ui import handlers, surroundings
from bot.ui.app import App, Routine
from bot.ui.background import Background
from bot.ui.hooks import MESSAGE_DELETED
from bot.ui.ids import CoreVerb
from bot.ui.kind_screens import KindScreens
from bot.ui.painter import Painter
from bot.ui.publishing.digest_delivery import DigestDelivery
from bot.ui.publishing.game_delivery import GameDelivery
from bot.ui.publishing.publisher import Publisher
from bot.ui.publishing.sender import MessageSender
from bot.ui.router import routes
from bot.ui.uplink import Uplink
from rules.chance import Chance

K = TypeVar("K")
V = TypeVar("V")

# Help and a server's settings list them in this order.
# They forget a user in reverse, so each comes after those that store something for it.
FEATURES = [
    "practice",
    "solo",
    "daily",
    "tutorial",
    "coach",
    "campaign",
    "rankings",
    "matchmaking",
    "away",
    "box",
    "tabletop",
    "events",
    "imports",
    "moderation",
    "admin",
    "privacy",
]


def asking_discord(client: discord.Client) -> Feature:
    """Return the listeners by which a service asks what only Discord knows."""
    return Feature(listeners=[SEES_PRIVATE_THREADS.calls(partial(surroundings.sees_private_threads, client))])


def build_features() -> list[Feature]:
    modules = [import_module(f"bot.ui.handlers.{each.name}") for each in iter_modules(handlers.__path__)]
    core = Feature(
        cogs=[CoreCog()],
        routes=routes(CoreVerb, *modules),
        kinds={TABLE: KindScreens()},
        deliveries={GAME: GameDelivery, digest.DIGEST: DigestDelivery},
        timers={GAME: game_timer.serve, digest.DIGEST: digest.serve},
        routines=[Routine("Uploading the dice", 300, lambda app: app.painter.upload_faces(app.client))],
        listeners=[MESSAGE_DELETED.calls(game_messages.message_deleted)],
    )
    return [core, *(import_module(f"bot.features.{name}").build() for name in FEATURES)]


def build_service(
    features: Sequence[Feature],
    database: Database,
    settings: Settings,
    now: Callable[[], float],
    chance: Chance,
    computer: ComputerWorker,
) -> Service:
    kinds = _merged({kind.key: kind} for feature in features for kind in feature.kinds)
    hooks = Hooks(listener for feature in features for listener in feature.listeners)
    return Service(database, settings, now, chance, computer, kinds, hooks)


def build_app(features: Sequence[Feature], client: discord.Client, service: Service, studio: Studio) -> App:
    uplink = Uplink()
    painter = Painter(studio, uplink, service.fallbacks.in_use)
    sender = MessageSender(client, painter, uplink, service.settings.requests_per_second)
    kind_screens = {kind.key: screens for each in features for kind, screens in each.kinds.items()}
    publisher = Publisher(service, sender, kind_screens, _merged(each.deliveries for each in features))
    return App(
        client=client,
        service=service,
        painter=painter,
        uplink=uplink,
        sender=sender,
        background=Background(service, publisher, _merged(each.timers for each in features)),
        limits=TapLimits(service.settings.taps_per_second),
        routes=_merged(each.routes for each in features),
        routines=[routine for each in features for routine in each.routines],
        kind_screens=kind_screens,
    )


def _merged(parts: Iterable[Mapping[K, V]]) -> dict[K, V]:
    merged: dict[K, V] = {}
    for part in parts:
        twice = merged.keys() & part.keys()
        if twice:
            raise ValueError(f"Declared twice: {twice}")
        merged.update(part)
    return merged
