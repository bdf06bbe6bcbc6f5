"""What the simulated Discord holds, and how each thing looks on the wire."""

import asyncio
import base64
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from itertools import count
from typing import Any, NamedTuple

Json = dict[str, Any]

BOT_ID = 100_000_000_000_000_001
TOKEN = ".".join([base64.b64encode(str(BOT_ID).encode()).decode(), "x" * 6, "x" * 38])  # It is made up.
EPHEMERAL = 64
DM, TEXT_CHANNEL, PUBLIC_THREAD, PRIVATE_THREAD = 1, 0, 11, 12
INVITE_PERMISSIONS, MANAGE_SERVER, CREATE_PRIVATE_THREADS = 309237763072, 1 << 5, 1 << 36
LARGEST_FILE = 10 * 2**20
EPOCH_MS = 1_420_070_400_000
LONG_AGO = "2026-01-01T00:00:00+00:00"

_serial = count()


def snowflake(seconds_ago: float = 0) -> int:
    milliseconds = int((time.time() - seconds_ago) * 1000) - EPOCH_MS
    return milliseconds << 22 | next(_serial) % 2**22


def age_of(any_id: int) -> float:
    """Return the seconds since the thing with this id was made."""
    return time.time() - ((any_id >> 22) + EPOCH_MS) / 1000


class AnswerType(IntEnum):
    """The ways in which a bot can first answer an interaction."""

    REPLY = 4
    THINK = 5
    WAIT = 6
    UPDATE = 7
    MODAL = 9


class Install(Enum):
    """How the app came to a server."""

    WITH_BOT = auto()
    COMMANDS_ONLY = auto()  # The server added it without the `bot` scope.


@dataclass
class Guild:
    id: int
    install: Install = Install.WITH_BOT
    # Most servers let everyone open private threads, so the invite link doesn't ask for that.
    permissions: int = INVITE_PERMISSIONS | CREATE_PRIVATE_THREADS

    @property
    def has_bot(self) -> bool:
        return self.install is Install.WITH_BOT

    def wire(self, chats: list["Chat"]) -> Json:
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(self.permissions)}
        return {
            "id": str(self.id),
            "name": "server",
            "unavailable": False,
            "channels": [chat.wire() for chat in chats if not chat.parent],
            "threads": [chat.wire() for chat in chats if chat.parent and not chat.archived],
            "roles": [everyone | {"colors": {}}],
            "members": [{"user": BOT.wire(), "roles": [], "flags": 0}],
        }


class Account(NamedTuple):
    """A Discord user."""

    id: int
    name: str
    moderator: bool = False

    def wire(self) -> Json:
        names = {"username": f"user{self.id % 10_000}", "global_name": self.name, "discriminator": "0"}
        return {"id": str(self.id), "avatar": None, "bot": self.id == BOT_ID, **names}


BOT = Account(BOT_ID, "Sagrada")


@dataclass(eq=False)
class Chat:
    """A channel, a thread or a DM."""

    id: int
    guild_id: int | None
    watcher: Callable[["Message"], None]  # It is called with every post and edit.
    parent: "Chat | None" = None
    recipient: Account | None = None
    name: str = "games"
    private: bool = False
    invitable: bool = True
    archived: bool = False
    members: set[int] = field(default_factory=set)  # Only a thread has these.
    messages: dict[int, "Message"] = field(default_factory=dict)

    def is_open_to(self, user: Account) -> bool:
        return not self.private or user.id in self.members

    def wire(self) -> Json:
        if self.recipient:
            return {"id": str(self.id), "type": DM, "recipients": [self.recipient.wire()]}
        common = {"id": str(self.id), "guild_id": str(self.guild_id), "name": self.name}
        if not self.parent:
            return common | {"type": TEXT_CHANNEL, "position": 0, "permission_overwrites": []}
        return common | {
            "type": PRIVATE_THREAD if self.private else PUBLIC_THREAD,
            "parent_id": str(self.parent.id),
            "owner_id": str(BOT_ID),
            "message_count": len(self.messages),
            "member_count": len(self.members),
            "thread_metadata": {
                "archived": self.archived,
                "invitable": self.invitable,
                "auto_archive_duration": 10080,
                "archive_timestamp": LONG_AGO,
            },
        }


class Message(NamedTuple):
    """One version of a message. A file's name, size and alt text are kept, but not its bytes."""

    id: int
    chat: Chat
    reader: Account | None  # This is the only one who can see it, or None if it is public.
    body: Json

    @property
    def text(self) -> str:
        return self.body.get("content") or ""

    @property
    def controls(self) -> list[Json]:
        return [control for row in self.body.get("components") or () for control in row["components"]]

    @property
    def pinged(self) -> list[int]:
        return [int(user) for user in (self.body.get("allowed_mentions") or {}).get("users", ())]

    def buttons(self, *verbs: str) -> list[str]:
        """Return the ids of the enabled buttons that have one of these verbs."""
        enabled = (control.get("custom_id", "") for control in self.controls if not control.get("disabled"))
        return [button for button in enabled if button.partition(":")[0] in verbs]

    @property
    def is_result(self) -> bool:
        """Tell whether this is a game's result. An event's table offers Standings in place of Rematch."""
        if self.buttons("rematch"):
            return True
        # A game in which no die was placed has no replay.
        ends_a_game = bool(self.buttons("replay")) or "by resignation" in self.text
        return ends_a_game and bool(self.buttons("event-ranks"))

    def wire(self) -> Json:
        flags = self.body.get("flags") or 0
        if self.reader and self.chat.guild_id:
            flags |= EPHEMERAL
        return {
            "id": str(self.id),
            "channel_id": str(self.chat.id),
            "type": 0,
            "author": BOT.wire(),
            "content": self.text,
            "flags": flags,
            **{part: self.body.get(part) or [] for part in ("embeds", "components", "attachments")},
        }


@dataclass(eq=False)
class Interaction:
    """A tap or a command, and what has come of it."""

    user: Account
    chat: Chat
    tapped: Message | None
    button: str = ""
    sends_form: bool = False
    id: int = field(default_factory=snowflake)
    sent_at: float = field(default_factory=time.monotonic)
    answered_after: float | None = None  # These are the seconds to any answer, "please wait" included.
    shown_after: float | None = None  # These are the seconds until it showed something, or settled.
    shown: Message | None = None
    modal: Json | None = None
    original: int | None = None  # This is the id of the message that its token edits.
    follow_ups: int = 0
    thinking: bool = False
    settled: bool = False  # It had its effect with nothing to show, as when its panel is taken away.
    news: asyncio.Event = field(default_factory=asyncio.Event)  # It is set when its user stops waiting.

    @property
    def age(self) -> float:
        return time.monotonic() - self.sent_at

    def show(self, message: Message) -> None:
        if self.shown is None:
            self.shown, self.shown_after = message, self.age
            self.news.set()

    def settle(self) -> None:
        if self.shown_after is None:
            self.settled, self.shown_after = True, self.age
            self.news.set()

    def wire(self, data: Json, guild: Guild | None) -> Json:
        payload: Json = {
            "id": str(self.id),
            "application_id": str(BOT_ID),
            "token": f"token{self.id}",
            "version": 1,
            "type": 3 if self.tapped else 2,
            "data": data,
            "channel": self.chat.wire(),
            "channel_id": str(self.chat.id),
            "locale": "en-US",
            "entitlements": [],
            "attachment_size_limit": LARGEST_FILE,
        }
        if self.tapped:
            payload["message"] = self.tapped.wire()
        if self.sends_form:
            payload["type"] = 5
        return payload | (self._in_guild(guild) if guild else self._in_dm())

    def _in_dm(self) -> Json:
        return {
            "context": 1,
            "authorizing_integration_owners": {"0": "0"},
            "app_permissions": str(INVITE_PERMISSIONS),
            "user": self.user.wire(),
        }

    def _in_guild(self, guild: Guild) -> Json:
        granted = guild.permissions | (MANAGE_SERVER if self.user.moderator else 0)
        return {
            "context": 0,
            "authorizing_integration_owners": {"0": str(guild.id)},
            "app_permissions": str(guild.permissions),
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": "en-US", "features": []},
            "guild_locale": "en-US",
            "member": {"user": self.user.wire(), "roles": [], "flags": 0, "permissions": str(granted)},
        }
