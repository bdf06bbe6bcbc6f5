"""Works out what each player's page shows: their rooms, their messages, and what they have yet to read."""

from collections import defaultdict
from contextlib import suppress
from io import BytesIO
from typing import Any

import discord
from cachetools import LRUCache, cachedmethod
from PIL import Image

from bot import locales
from bot.sandbox import fields
from bot.sandbox.simulator import ListedRoom, Payload, Simulator
from rules.dice import Color, Die

Json = dict[str, Any]

WELCOME_DICE = {Die(color, value) for color, value in zip(Color, (5, 3, 6, 2, 4), strict=True)}


class Feed:
    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator
        self._newest_read: dict[tuple[int, int], int] = defaultdict(int)  # The key is a user and a room.
        self._dismissed: set[int] = set()
        self._picture_sizes: LRUCache[str, tuple[int, int] | None] = LRUCache(1000)
        self._changes = 0
        self.languages = _languages()

    @property
    def revision(self) -> int:
        return self._simulator.revision + self._changes

    def mark_read(self, user_id: int, room_id: int, message_id: int) -> None:
        self._newest_read[user_id, room_id] = max(self._newest_read[user_id, room_id], message_id)
        self._changes += 1

    def dismiss(self, message_id: int) -> None:
        """Hide a private message. As in Discord, the bot doesn't hear of it."""
        self._dismissed.add(message_id)
        self._changes += 1

    def set_language(self, user_id: int, locale: str) -> None:
        self._simulator.locale_by_user[user_id] = locale
        self._changes += 1

    def overview(self, user_id: int) -> Json:
        """Return all but the messages. Ids are text, as JavaScript's numbers are too small."""
        simulator = self._simulator
        rooms = {
            person: [self._room(person, room) for room in simulator.rooms(person)]
            for person in simulator.people
        }
        return {
            "me": str(user_id),
            "languages": self.languages,
            "dice": [str(emoji_id) for emoji_id, die in simulator.dice.items() if die in WELCOME_DICE],
            "rooms": rooms[user_id],
            "people": [
                {"id": str(person), "name": name, "pings": sum(room["pings"] for room in rooms[person])}
                for person, name in simulator.people.items()
            ],
            "roles": {str(role_id): name for role_id, name in simulator.roles.items()},
            "locale": simulator.locale_by_user.get(user_id),
        }

    def messages(self, user_id: int) -> dict[str, Json]:
        """Return the messages that the user can see, by id, with the oldest first in each room."""
        return {
            message["id"]: self.message(message)
            for room in self._simulator.rooms(user_id)
            for message in self._simulator.messages(user_id, room.id)
            if int(message["id"]) not in self._dismissed
        }

    def _room(self, user_id: int, room: ListedRoom) -> Json:
        unread = self._simulator.messages(user_id, room.id, after=self._newest_read[user_id, room.id])
        unread = [message for message in unread if int(message["author"]["id"]) != user_id]
        pings = [message for message in unread if room.kind == "dm" or message["pings"]]
        return {**room._asdict(), "id": str(room.id), "unread": bool(unread), "pings": len(pings)}

    def message(self, message: Payload) -> Json:
        """Turn one of Discord's messages into what page/message.js draws."""
        flags = message["flags"]
        return {
            "id": message["id"],
            "room": message["channel_id"],
            "author": message["author"]["username"],
            "bot": int(message["author"]["id"]) == self._simulator.bot_id,
            "sent": message["timestamp"],
            "content": message["content"],
            "pings": message["pings"],
            "private": bool(flags & discord.MessageFlags.ephemeral.flag),
            "thinking": bool(flags & discord.MessageFlags.loading.flag),
            "command": self._command_behind(message),
            "files": [self._file(attachment) for attachment in message["attachments"]],
            "embeds": message["embeds"],
            "rows": [[self._control(each) for each in row["components"]] for row in message["components"]],
        }

    def _command_behind(self, message: Payload) -> Json | None:
        cause = message.get("interaction_metadata") or {}
        if "name" not in cause:
            return None
        return {
            "by": self._simulator.people[int(cause["user"]["id"])],
            "name": self._simulator.command_by_interaction.get(cause["id"], cause["name"]),
        }

    def _file(self, attachment: Payload) -> Json:
        path = self._simulator.path_of(attachment)
        return {
            "path": path,
            "name": attachment["filename"],
            "bytes": attachment["size"],
            "alt": attachment.get("description") or attachment["filename"],
            "size": self._picture_size(path),
        }

    @cachedmethod(lambda self: self._picture_sizes)
    def _picture_size(self, path: str) -> tuple[int, int] | None:
        """Return a picture's width and height, so that the page can keep room for it while it loads."""
        with suppress(OSError):
            return Image.open(BytesIO(self._simulator.file(path) or b"")).size
        return None

    def _control(self, control: Payload) -> Payload:
        if control["type"] != discord.ComponentType.button.value:
            return {**control, "field": fields.of_component(self._simulator, control)}
        return fields.with_exact_emoji(control)


def _languages() -> dict[str, str]:
    """Return the name of each language that the bot speaks, by one of Discord's locales for it."""
    discord_locales = {locales.SOURCE: "en-US"}
    for each in sorted(discord.Locale, key=str):
        discord_locales.setdefault(locales.choice_for(each.value), each.value)
    return {discord_locales[language]: name for language, name in locales.choices().items()}
