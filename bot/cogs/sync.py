"""Sending the slash commands to Discord.

`CommandTree.sync` is not used. It leaves out an application's Entry Point command, and asks for ways of
installing that the application may have switched off, and Discord refuses both.
"""

import hashlib
import json
import logging
import math
from collections.abc import Sequence
from functools import cache
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where
from discord.app_commands import TranslationContextTypes, Translator, locale_str
from discord.http import Route

from bot import locales
from bot.service.core import Service
from bot.store import installation
from bot.ui import codes
from bot.ui.app import App

log = logging.getLogger(__name__)

Payload = dict[str, Any]

ENTRY_POINT = 4  # This type of command launches an Activity.
IN_SERVERS, FOR_USERS = 0, 1  # These are the ways of installing an application.
OTHER_PEOPLES_DMS = 2  # Only a user's install reaches this context.
RETRY_SECONDS = 60
LONGEST_RETRY = 6 * 3600


class CommandTranslator(Translator):
    """The commands in each language. Their names stay English, as messages quote them."""

    def __init__(self) -> None:
        self._catalog_for = cache(locales.read_catalog)  # All of them take 5 MB, which is freed with this.

    async def translate(
        self, string: locale_str, locale: discord.Locale, context: TranslationContextTypes
    ) -> str | None:
        catalog, english = self._catalog_for(locale.value), string.message
        if catalog is None or context.location in (Where.command_name, Where.group_name):
            return None
        if context.location is Where.parameter_name:
            return catalog.pgettext(locales.OPTION, english)
        if context.location is Where.choice_name and context.data.value == english:
            return catalog.pgettext(locales.CHOICE, english)
        return catalog.gettext(english)


class CommandSync:
    """The attempts to give Discord the commands. Until one succeeds, those from before are served."""

    def __init__(self, tree: app_commands.CommandTree[Any]) -> None:
        self._tree = tree
        self._not_before = 0.0
        self._wait: float = RETRY_SECONDS

    async def attempt(self, app: App) -> None:
        if app.service.now() < self._not_before:
            return
        try:
            await self._sync_if_changed(app.service)
        except codes.ANY_FAILURE as error:
            if isinstance(error, discord.RateLimited):
                self._wait = max(self._wait, error.retry_after)
            log.warning(
                "The slash commands were not synced (%s). Any from before still work; trying again in %.0f s",
                codes.describe(error),
                self._wait,
            )
            self._not_before = app.service.now() + self._wait
            self._wait = min(2 * self._wait, LONGEST_RETRY)
        else:
            self._not_before = math.inf

    async def _sync_if_changed(self, service: Service) -> None:
        """Send the commands only if they changed, as Discord rations syncs."""
        ours = in_english(self._tree)
        digest = hashlib.sha256(json.dumps([self._tree.client.application_id, ours], sort_keys=True).encode())
        for catalog in locales.catalogs().values():  # Hashing them spares loading each at every start.
            digest.update(catalog.read_bytes())
        async with service.reading() as db:
            synced = await installation.get(db, "commands") == digest.hexdigest()
        theirs = await fetch(self._tree)
        if synced and are_current(self._tree, theirs):
            return
        await send(self._tree, theirs)
        async with service.transaction() as db:
            await installation.put(db, "commands", digest.hexdigest())
        log.info("Synced the slash commands")


def in_english(tree: app_commands.CommandTree[Any]) -> list[Payload]:
    """Return the commands that Discord should have, without their translations."""
    return _installable(tree, [command.to_dict(tree) for command in tree.get_commands()])


def are_current(tree: app_commands.CommandTree[Any], theirs: list[Payload]) -> bool:
    """Tell whether Discord has the tree's commands. Another release may have sent its own since."""
    without_entry_point = [command for command in theirs if command.get("type") != ENTRY_POINT]
    return _outline(in_english(tree)) == _outline(without_entry_point)


def _outline(commands: Sequence[Payload]) -> dict[str, object]:
    """Reduce commands to what a user would notice, as Discord adds fields and drops defaults."""
    return {
        each["name"]: (
            each.get("description"),
            [choice["value"] for choice in each.get("choices") or ()],
            _outline(each.get("options") or ()),
        )
        for each in commands
    }


async def fetch(tree: app_commands.CommandTree[Any]) -> list[Payload]:
    """Return the commands that Discord has."""
    return list(await tree.client.http.request(_route("GET", tree), params={"with_localizations": "true"}))


async def send(tree: app_commands.CommandTree[Any], theirs: list[Payload]) -> None:
    """Replace the commands that Discord has with the tree's, keeping an Entry Point command."""
    translator = CommandTranslator()
    ours = [await command.get_translated_payload(tree, translator) for command in tree.get_commands()]
    kept = [command for command in theirs if command.get("type") == ENTRY_POINT]
    await tree.client.http.request(_route("PUT", tree), json=[*_installable(tree, ours), *kept])


def _route(method: str, tree: app_commands.CommandTree[Any]) -> Route:
    return Route(method, "/applications/{application_id}/commands", application_id=tree.client.application_id)


def ways_of_installing(application: discord.AppInfo) -> set[int]:
    """Return how an application can be installed. One that has never chosen is for servers alone."""
    configs = {
        IN_SERVERS: application.guild_integration_config,
        FOR_USERS: application.user_integration_config,
    }
    return {way for way, config in configs.items() if config} or {IN_SERVERS}


def _installable(tree: app_commands.CommandTree[Any], commands: list[Payload]) -> list[Payload]:
    assert tree.client.application
    allowed = ways_of_installing(tree.client.application)
    for command in commands:
        command["integration_types"] = [way for way in command["integration_types"] if way in allowed]
        if FOR_USERS not in allowed:
            command["contexts"] = [each for each in command["contexts"] if each != OTHER_PEOPLES_DMS]
    return [command for command in commands if command["integration_types"]]
