"""A small, cheap Discord: the routes that a game uses, with nonces, tokens, deadlines and the rate limit."""

import asyncio
import random
import re
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

import msgspec
from aiohttp import web

from scripts.loopback.emojis import Emojis
from scripts.loopback.gateway import Gateway
from scripts.loopback.line import Line
from scripts.loopback.world import (
    BOT,
    BOT_ID,
    EPHEMERAL,
    PERMISSIONS,
    Interaction,
    Json,
    Message,
    Refused,
    Room,
    User,
    snowflake,
)

ANSWER_SECONDS = 3
TOKEN_SECONDS = 15 * 60
REQUESTS_PER_SECOND = 50
STALL_SECONDS = 15
LONG_WAITS = (12, 12, 35)  # seconds; discord.py sleeps out the shorter, and hands the longer to the bot
REPLY, THINK, WAIT, UPDATE = 4, 5, 6, 7  # the kinds of answer
OPTION_TYPES = {User: 6, str: 3, int: 4, bool: 5}


class Discord:
    """Use it with `async with`. `requests_per_second` of None lifts the rate limit."""

    def __init__(self, seed: int = 1, requests_per_second: int | None = REQUESTS_PER_SECOND) -> None:
        self.line = Line()
        self.gateway = Gateway(self.line, self._guilds, self._cut_off)
        self.delay_rate = 0.0  # the share of a game's requests that stall, or are told to wait long
        self.fault_rate = 0.0  # the share of a game's requests that fail
        self.counts: Counter[str] = Counter()
        self.complaints: list[str] = []  # requests that no sound bot makes
        self.commands: list[Json] = []
        self.emojis = Emojis()
        self.rooms: dict[int, Room] = {}
        self.interactions: dict[int, Interaction] = {}
        self._inboxes: dict[int, Room] = {}
        self._by_nonce: dict[str, Message] = {}
        self._rng = random.Random(seed)
        self._limit, self._second, self._used = requests_per_second, 0, 0
        routes: dict[str, Callable[..., Any]] = {
            r"POST /interactions/(\d+)/\w+/callback": self._answer,
            r"POST /channels/(\d+)/messages": self._send,
            r"PATCH /channels/(\d+)/messages/(\d+)": self._edit,
            r"DELETE /channels/(\d+)/messages/(\d+)": self._delete,
            r"POST /channels/(\d+)/messages/(\d+)/threads": self._open_thread,
            r"POST /webhooks/\d+/token(\d+)": self._follow_up,
            r"PATCH /webhooks/\d+/token(\d+)/messages/@original": self._edit_original,
            r"DELETE /webhooks/\d+/token(\d+)/messages/@original": self._delete_original,
            r"POST /users/@me/channels": lambda body: self._inboxes[int(body["recipient_id"])].wire(),
            r"GET /users/@me": lambda body: BOT.wire(),
            r"GET /oauth2/applications/@me": _application,
            r"GET /gateway/bot": self._gateway_address,
            r"GET /applications/\d+/commands": lambda body: self.commands,
            r"PUT /applications/\d+/commands": self._sync,
            r"GET /applications/\d+/emojis": self.emojis.listed,
            r"POST /applications/\d+/emojis": self.emojis.create,
            r"DELETE /applications/\d+/emojis/(\d+)": self.emojis.delete,
        }
        self._routes = [(re.compile(route), handler) for route, handler in routes.items()]

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=10 * 2**20)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_route("*", "/api/{path:.*}", self._request)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port: int = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    # What people do

    def add(self, room: Room) -> Room:
        self.rooms[room.id] = room
        if room.recipient:
            self._inboxes[room.recipient.id] = room
        return room

    def tap(self, user: User, message: Message, button: str) -> Interaction:
        data = {"custom_id": button, "component_type": 2}
        return self._interact(Interaction(user, message.room, message, button), data)

    def command(
        self, user: User, room: Room, name: str, group: str = "sagrada", /, **options: str | int | User
    ) -> Interaction:
        given = [
            {"name": key, "type": OPTION_TYPES[type(v)], "value": str(v.id) if isinstance(v, User) else v}
            for key, v in options.items()
        ]
        users = {str(each.id): each.wire() for each in options.values() if isinstance(each, User)}
        data = {
            "id": "1",
            "name": group,
            "type": 1,
            "options": [{"name": name, "type": 1, "options": given}],
            "resolved": {"users": users, "members": {key: {"roles": [], "flags": 0} for key in users}},
        }
        return self._interact(Interaction(user, room, None), data)

    async def outcome(self, interaction: Interaction, seconds: float = 30) -> Message | None:
        """What the bot shows in answer. After "please wait", it has this long to do so."""
        with suppress(TimeoutError):
            await asyncio.wait_for(interaction.news.wait(), ANSWER_SECONDS)
        if interaction.answered_after is not None:
            with suppress(TimeoutError):
                await asyncio.wait_for(interaction.news.wait(), seconds)
        return interaction.shown

    def delete(self, message: Message) -> None:
        if message.room.messages.pop(message.id, None) and not message.reader:
            self._announce("MESSAGE_DELETE", message)

    def delete_thread(self, thread: Room) -> None:
        del self.rooms[thread.id]
        thread.messages.clear()
        self.gateway.emit("THREAD_DELETE", thread.wire())

    def _interact(self, interaction: Interaction, data: Json) -> Interaction:
        self.interactions[interaction.id] = interaction
        self.gateway.emit("INTERACTION_CREATE", interaction.wire(data))
        if not self.gateway.connected.is_set():
            self._cut_off()
        return interaction

    def _cut_off(self) -> None:
        """The bot has gone away, so nobody waits for its answers any longer."""
        for interaction in reversed(self.interactions.values()):
            if interaction.age > 60:
                break
            interaction.news.set()

    # What the bot does

    async def _request(self, request: web.Request) -> web.Response:
        try:
            raw = await request.read()
        except ConnectionError:  # the bot was killed in mid-request
            return web.Response(status=400)
        self.counts["bytes uploaded"] += len(raw)
        await self.line.up(len(raw))
        route = f"{request.method} /{request.match_info['path']}"
        response = await self._respond(route, _parse(raw, request.content_type))
        await self.line.down(time.monotonic())
        return response

    async def _respond(self, line: str, body: Any) -> web.Response:
        free = "/interactions/" in line or "/webhooks/" in line
        kind = "token" if free else "emoji" if "/emojis" in line else "channel"
        self.counts[f"{kind} requests"] += 1
        if not free and (wait := self._over_the_limit()):
            self.counts["over the limit"] += 1
            return _response({"retry_after": wait, "global": True}, 429)
        if (free or "/channels" in line) and self.delay_rate and self._rng.random() < self.delay_rate:
            if free or self._rng.random() < 0.5:
                self.counts["stalled requests"] += 1
                await asyncio.sleep(STALL_SECONDS)
                return _response({"message": "unavailable", "code": 0}, 503)
            self.counts["long 429s"] += 1
            return _response({"retry_after": self._rng.choice(LONG_WAITS), "global": False}, 429)
        fault = None
        if (free or "/channels" in line) and self._rng.random() < self.fault_rate:
            fault = self._rng.choice(["rate limit", "outage", "lost reply"])
            self.counts["failed requests"] += 1
        if fault == "rate limit":
            return _response({"retry_after": 0.2, "global": False}, 429)
        if fault == "outage":
            return _response({"message": "unavailable", "code": 0}, 503)
        try:
            result = self._dispatch(line, body)
        except Refused as refused:
            return _response({"message": "refused", "code": refused.code}, refused.status)
        if fault == "lost reply":
            return _response({"message": "bad gateway", "code": 0}, 502)
        return web.Response(status=204) if result is None else _response(result)

    def _dispatch(self, line: str, body: Any) -> Any:
        for route, handler in self._routes:
            if found := route.fullmatch(line):
                return handler(body, *map(int, found.groups()))
        self.complaints.append(f"an unknown route: {line}")
        raise Refused(404, 0)

    def _over_the_limit(self) -> float:
        """The seconds to wait, if any."""
        now = time.monotonic()
        if int(now) != self._second:
            self._second, self._used = int(now), 0
        self._used += 1
        return self._second + 1 - now if self._limit and self._used > self._limit else 0

    def _answer(self, body: Json, interaction_id: int) -> Json:
        interaction, kind, data = self.interactions[interaction_id], body["type"], body.get("data") or {}
        if interaction.answered_after is not None:
            raise Refused(400, 40060)
        if interaction.age > ANSWER_SECONDS:
            raise Refused(404, 10062)
        if kind in (REPLY, THINK):
            message = self._post_for(interaction, data)
        else:
            assert interaction.tapped
            message = interaction.tapped
            if kind == UPDATE:
                message = self._change_for(interaction, message.id, data)
        interaction.answered_after = interaction.age
        interaction.original, interaction.thinking = message.id, kind == THINK
        answer: Json = {"interaction": {"id": str(interaction_id), "response_message_id": str(message.id)}}
        if kind in (REPLY, UPDATE):
            interaction.show(message)
            answer["resource"] = {"type": kind, "message": message.wire()}
        return answer

    def _holder(self, token: int) -> Interaction:
        interaction = self.interactions[token]
        if interaction.answered_after is None:
            raise Refused(404, 10015)
        if interaction.age > TOKEN_SECONDS:
            raise Refused(401, 50027)
        return interaction

    def _follow_up(self, body: Json, token: int) -> Json:
        interaction = self._holder(token)
        if interaction.thinking:
            return self._edit_original(body, token)
        interaction.show(message := self._post_for(interaction, body))
        return message.wire()

    def _edit_original(self, body: Json, token: int) -> Json:
        interaction = self._holder(token)
        interaction.thinking = False
        interaction.show(message := self._change_for(interaction, interaction.original or 0, body))
        return message.wire()

    def _delete_original(self, body: None, token: int) -> None:
        interaction = self._holder(token)
        self.delete(_find(interaction.room, interaction.original or 0))
        if interaction.thinking:
            interaction.news.set()  # a repeat overtook its answer, so nobody knows its effect
        else:
            interaction.settle()

    def _send(self, body: Json, room_id: int) -> Json:
        room, nonce = self._room(room_id), body.get("nonce", "") if body.get("enforce_nonce") else ""
        message = self._by_nonce.get(nonce) or self._keep(Message(snowflake(), room, room.recipient, body))
        if nonce:
            self._by_nonce[nonce] = message
        return message.wire()

    def _edit(self, body: Json, room_id: int, message_id: int) -> Json:
        room = self._room(room_id)
        self.counts["DM edits" if room.recipient else "channel edits"] += 1
        return self._change(room, message_id, body).wire()

    def _delete(self, body: None, room_id: int, message_id: int) -> None:
        self.counts["channel deletions"] += 1
        self.delete(_find(self._room(room_id), message_id))

    def _open_thread(self, body: Json, room_id: int, message_id: int) -> Json:
        if message_id in self.rooms:
            raise Refused(400, 160004)
        parent = _find(self._room(room_id), message_id).room
        thread = self.add(Room(message_id, parent.guild_id, parent.watcher, parent)).wire()
        self.gateway.emit("THREAD_CREATE", thread)
        return thread

    def _sync(self, body: list[Json]) -> list[Json]:
        self.commands = [command | {"id": "1", "application_id": str(BOT_ID)} for command in body]
        return self.commands

    def _gateway_address(self, body: None) -> Json:
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": f"ws://127.0.0.1:{self.port}/gateway", "shards": 1, "session_start_limit": limit}

    def _guilds(self) -> list[Json]:
        channels: dict[int, list[Json]] = {}
        for room in self.rooms.values():
            if room.guild_id and not room.parent:
                channels.setdefault(room.guild_id, []).append(room.wire())
        return [
            {"id": str(guild), "name": "server", "unavailable": False, "channels": listed}
            | {"roles": [{"id": str(guild), "name": "@everyone", "permissions": PERMISSIONS, "colors": {}}]}
            | {"members": [{"user": BOT.wire(), "roles": [], "flags": 0}]}
            for guild, listed in channels.items()
        ]

    def _room(self, room_id: int) -> Room:
        if room_id not in self.rooms:
            raise Refused(404, 10003)
        return self.rooms[room_id]

    def _post_for(self, interaction: Interaction, body: Json) -> Message:
        reader = interaction.user if body.get("flags", 0) & EPHEMERAL else interaction.room.recipient
        return self._keep(Message(snowflake(), interaction.room, reader, body))

    def _change_for(self, interaction: Interaction, message_id: int, body: Json) -> Message:
        if message_id not in interaction.room.messages:
            interaction.news.set()  # nobody waits for a message that has gone
        return self._change(interaction.room, message_id, body)

    def _change(self, room: Room, message_id: int, body: Json) -> Message:
        before = _find(room, message_id)
        return self._keep(before._replace(body=before.body | body))

    def _keep(self, message: Message) -> Message:
        if flaw := "a button has an unknown emoji" if self.emojis.unknown_in(message) else _flaw(message):
            self.complaints.append(f"{flaw}: {message.text[:60]!r}")
            raise Refused(400, 50035)
        room = message.room
        if not message.reader:
            self._announce("MESSAGE_UPDATE" if message.id in room.messages else "MESSAGE_CREATE", message)
        room.messages[message.id] = message
        room.watcher(message)
        return message

    def _announce(self, event: str, message: Message) -> None:
        self.gateway.emit(event, message.wire() | {"guild_id": str(message.room.guild_id)})


def _find(room: Room, message_id: int) -> Message:
    if message_id not in room.messages:
        raise Refused(404, 10008)
    return room.messages[message_id]


def _flaw(message: Message) -> str | None:
    ids = [control["custom_id"] for control in message.controls if "custom_id" in control]
    if len(message.text) > 2000 or len(message.body.get("components") or ()) > 5:
        return "a message is too large"
    if len(set(ids)) < len(ids) or any(len(each) > 100 for each in ids):
        return "a button's id is repeated or too long"
    if any(
        not 0 < len(file.get("description", "")) <= 1024 for file in message.body.get("attachments") or ()
    ):
        return "a file lacks an alt text of 1 to 1,024 characters"
    return None


def _parse(raw: bytes, content_type: str) -> Any:
    if not content_type.startswith("multipart/"):
        return msgspec.json.decode(raw) if raw else None
    boundary = raw[: raw.index(b"\r\n")]
    start = raw.index(b"\r\n\r\n")  # discord.py puts the JSON first, and the files after it
    end = raw.index(boundary, start)
    body = msgspec.json.decode(raw[start:end])
    for file in (body.get("data") or body).get("attachments", ()):
        file.update(id=str(snowflake()), size=len(raw) - end, url="", proxy_url="")
    return body


def _application(body: None) -> Json:
    flags = {"bot_public": True, "bot_require_code_grant": False}
    blanks = {"description": "", "icon": None, "verify_key": ""}
    return {"id": str(BOT_ID), "name": BOT.name, "owner": BOT.wire(), **flags, **blanks}


def _response(data: object, status: int = 200) -> web.Response:
    # discord.py reads JSON only under exactly this type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=msgspec.json.encode(data), status=status, headers=headers)
