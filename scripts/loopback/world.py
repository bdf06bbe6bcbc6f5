"""What the simulated Discord holds, and how each thing looks on the wire."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

Json = dict[str, Any]

BOT_ID = 100_000_000_000_000_001
EPHEMERAL = 64
PERMISSIONS = "309237763072"  # those of the invite link
MANAGE_SERVER = 32
EPOCH_MS = 1_420_070_400_000
LONG_AGO = "2026-01-01T00:00:00+00:00"

_serial = count()


def snowflake() -> int:
    return (int(time.time() * 1000) - EPOCH_MS) << 22 | next(_serial) % 2**22


class Refused(Exception):
    def __init__(self, status: int, code: int) -> None:
        self.status, self.code = status, code


class User(NamedTuple):
    id: int
    name: str
    moderator: bool = False

    def wire(self) -> Json:
        names = {"username": f"user{self.id % 10_000}", "global_name": self.name, "discriminator": "0"}
        return {"id": str(self.id), "avatar": None, "bot": self.id == BOT_ID, **names}


BOT = User(BOT_ID, "Sagrada")


@dataclass(eq=False)
class Room:
    """A channel, a thread or a DM."""

    id: int
    guild_id: int | None
    watcher: Callable[["Message"], None]  # told of every post and edit
    parent: "Room | None" = None
    recipient: User | None = None
    messages: dict[int, "Message"] = field(default_factory=dict)

    def wire(self) -> Json:
        if self.recipient:
            return {"id": str(self.id), "type": 1, "recipients": [self.recipient.wire()]}
        common = {"id": str(self.id), "guild_id": str(self.guild_id), "name": "games"}
        if not self.parent:
            return common | {"type": 0, "position": 0, "permission_overwrites": []}
        archive = {"archived": False, "auto_archive_duration": 10080, "archive_timestamp": LONG_AGO}
        owners = {"parent_id": str(self.parent.id), "owner_id": str(BOT_ID)}
        return (
            common | owners | {"type": 11, "message_count": 0, "member_count": 1, "thread_metadata": archive}
        )


class Message(NamedTuple):
    """One version of a message. Of a picture, only its name, size and alt text are kept."""

    id: int
    room: Room
    reader: User | None  # None if anyone can see it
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
        """The ids of the enabled buttons with one of these verbs."""
        enabled = (control.get("custom_id", "") for control in self.controls if not control.get("disabled"))
        return [button for button in enabled if button.partition(":")[0] in verbs]

    @property
    def is_result(self) -> bool:
        """At an event's table it offers Standings in place of Rematch, and with no die placed no Replay."""
        of_a_game = self.buttons("replay") or "by resignation" in self.text
        return bool(self.buttons("rematch") or (self.buttons("event-ranks") and of_a_game))

    def wire(self) -> Json:
        return {
            "id": str(self.id),
            "channel_id": str(self.room.id),
            "type": 0,
            "author": BOT.wire(),
            "content": self.text,
            "flags": EPHEMERAL if self.reader and self.room.guild_id else 0,
            **{part: self.body.get(part) or [] for part in ("embeds", "components", "attachments")},
        }


@dataclass(eq=False)
class Interaction:
    """A tap or a command."""

    user: User
    room: Room
    tapped: Message | None
    button: str = ""
    id: int = field(default_factory=snowflake)
    sent_at: float = field(default_factory=time.monotonic)
    answered_after: float | None = None  # seconds, to any answer, "please wait" included
    shown_after: float | None = None  # to the first answer with something in it, or to its settling
    shown: Message | None = None
    original: int | None = None  # the message that its token edits
    thinking: bool = False
    settled: bool = False  # it had its effect with nothing to show, as when its panel is taken away
    news: asyncio.Event = field(default_factory=asyncio.Event)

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

    def wire(self, data: Json) -> Json:
        payload: Json = {
            "id": str(self.id),
            "application_id": str(BOT_ID),
            "token": f"token{self.id}",
            "version": 1,
            "type": 3 if self.tapped else 2,
            "data": data,
            "channel": self.room.wire(),
            "app_permissions": PERMISSIONS,
            "attachment_size_limit": 10 * 2**20,
        }
        if self.tapped:
            payload["message"] = self.tapped.wire()
        if self.room.guild_id is None:
            return payload | {"user": self.user.wire()}
        granted = str(int(PERMISSIONS) | MANAGE_SERVER * self.user.moderator)
        member = {"user": self.user.wire(), "roles": [], "flags": 0, "permissions": granted}
        return payload | {"guild_id": str(self.room.guild_id), "member": member}
