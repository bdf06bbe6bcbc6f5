"""The simulated Discord as a whole: what people can do in it, and how a request of the bot's is served."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, Self

import msgspec
from aiohttp import web

from scripts.loopback import multipart
from scripts.loopback.chats import Chats
from scripts.loopback.faults import Faults
from scripts.loopback.gateway import Gateway
from scripts.loopback.network import Network
from scripts.loopback.portal import Portal
from scripts.loopback.rate_limits import RateLimits
from scripts.loopback.refusals import BOTS_OWN_FAULT, Refused, http_error, invalid_form
from scripts.loopback.routes import Endpoint, endpoints
from scripts.loopback.validation.body import BodyPart
from scripts.loopback.webhooks import ANSWER_SECONDS, Webhooks
from scripts.loopback.world import TOKEN, Account, Chat, Guild, Install, Interaction, Json, Message, snowflake

QUICK = 0.05  # At this time scale, rate limits still bind simulated people, and a game takes seconds.
LARGEST_REQUEST = 25 * 2**20
LONGEST_WAIT = 60  # Nobody waits more seconds than this for an answer.
OPTION_TYPES = {str: 3, int: 4, bool: 5, Account: 6}
DOUBTFUL = "Discord would take it, but "


class BotRequest(NamedTuple):
    route: str  # This is its method and path, such as "POST /channels/1/messages".
    body: Any

    @property
    def by_token(self) -> bool:
        """Tell whether it answers an interaction, which needs no login and is free of the global limit."""
        return "/interactions/" in self.route or "/webhooks/" in self.route


class Discord:
    """Use it with `async with`. A `time_scale` under 1 shortens the windows of most rate limits.

    A run that measures nothing can raise `answer_seconds`, so that a busy machine loses it no answer.

    To refuse chosen requests, set `refuse` to a function that returns a refusal for those, and else None:

        discord.refuse = lambda request: error(50013) if request.route.endswith("/threads") else None
    """

    def __init__(
        self, seed: int = 1, time_scale: float = 1, shards: int = 2, answer_seconds: float = ANSWER_SECONDS
    ) -> None:
        self.time_scale, self._answer_seconds = time_scale, answer_seconds
        self.refuse: Callable[[BotRequest], Refused | None] = lambda request: None
        self.has_global_limit = True
        self.counts: Counter[str] = Counter()
        self.complaints: list[str] = []  # These describe requests that no sound bot makes.
        self.interactions: dict[int, Interaction] = {}
        self.network, self.portal = Network(), Portal()
        self.faults = Faults(random.Random(seed), self.counts)
        self._limits = RateLimits(time_scale, self.counts)
        self.gateway: Gateway = Gateway(
            shards, self.network, lambda: self.chats.guilds_with_bot(), self.counts
        )
        self.chats: Chats = Chats(self.gateway, self.portal, self._limits, self.counts)
        self.owners_inbox = self.chats.add(
            Chat(snowflake(), None, lambda _: None, recipient=self.portal.owner)
        )
        webhooks = Webhooks(self.chats, self.interactions, answer_seconds)
        self._endpoints = endpoints(
            self.chats, webhooks, self.portal, lambda: self.gateway.address(self.port)
        )

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=LARGEST_REQUEST)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_route("*", "/api/{path:.*}", self._serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port: int = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    # What people do

    def new_guild(self, install: Install = Install.WITH_BOT) -> int:
        """Make a server and return its id. The shards get new servers in turn, starting with the last."""
        shard = (-1 - len(self.chats.guilds)) % self.gateway.shards
        guild_id = snowflake()
        guild_id += (shard - self.gateway.shard_of(guild_id)) << 22
        return self.chats.add_guild(Guild(guild_id, install)).id

    def tap(self, user: Account, message: Message, button: str, *values: str) -> Interaction:
        """Tap a button, or with `values` pick those in a menu."""
        if not message.chat.is_open_to(user):
            self.complaints.append(f"{user.name} has to tap {button} in a private thread that they can't see")
        data: Json = {"custom_id": button, "component_type": 2}
        if values:
            data |= {"component_type": 3, "values": list(values)}
        return self._interact(Interaction(user, message.chat, message, button), data)

    def submit(self, opened: Interaction, **values: str) -> Interaction:
        """Send the form that a tap has opened. A menu's field takes one choice."""
        assert opened.modal
        parts = []
        for part in opened.modal["components"]:
            field = {key: part["component"][key] for key in ("type", "custom_id")}
            value = values[field["custom_id"]]
            given = {"values": [value]} if "options" in part["component"] else {"value": value}
            parts.append({"type": part["type"], "component": field | given})
        target = opened.modal["custom_id"]
        sent = Interaction(opened.user, opened.chat, opened.tapped, target, sends_form=True)
        return self._interact(sent, {"custom_id": target, "components": parts})

    def command(
        self, user: Account, chat: Chat, name: str, group: str = "sagrada", /, **options: str | int | Account
    ) -> Interaction:
        given, users = [], {}
        for option, value in options.items():
            sent = value
            if isinstance(value, Account):
                sent = str(value.id)
                users[sent] = value.wire()
            given.append({"name": option, "type": OPTION_TYPES[type(value)], "value": sent})
        data = {
            "id": "1",
            "name": group,
            "type": 1,
            "options": [{"name": name, "type": 1, "options": given}],
            "resolved": {"users": users, "members": {key: {"roles": [], "flags": 0} for key in users}},
        }
        return self._interact(Interaction(user, chat, None), data)

    async def outcome(self, interaction: Interaction, seconds: float = 30) -> Message | None:
        """Return what the bot shows in answer. After "please wait", it has this long to show it."""
        with suppress(TimeoutError):
            await asyncio.wait_for(interaction.news.wait(), self._answer_seconds)
        if interaction.answered_after is not None:
            with suppress(TimeoutError):
                await asyncio.wait_for(interaction.news.wait(), seconds)
        return interaction.shown

    def _interact(self, interaction: Interaction, data: Json) -> Interaction:
        self.interactions[interaction.id] = interaction
        payload = interaction.wire(data, self.chats.guild_of(interaction.chat))
        if not self.gateway.emit("INTERACTION_CREATE", payload, interaction.chat.guild_id):
            interaction.news.set()
        return interaction

    # What the bot does

    def bot_has_ended(self) -> None:
        """End the bot's sessions, and let nobody wait for its answers any longer."""
        self.gateway.end_sessions()
        for interaction in reversed(self.interactions.values()):
            if interaction.age > LONGEST_WAIT:
                break
            interaction.news.set()

    async def _serve(self, http: web.Request) -> web.Response:
        try:
            raw = await http.read()
        except ConnectionError:  # The bot was killed in mid-request.
            return web.Response(status=400)
        self.counts["bytes uploaded"] += len(raw)
        await self.network.upload(len(raw))
        route = f"{http.method} /{http.match_info['path']}"
        # discord.py takes a 429 without Via for a ban.
        headers = {"Via": "1.1 loopback"}
        try:
            request = BotRequest(route, _parse(raw, http.content_type))
            if not request.by_token and http.headers.get("Authorization") != f"Bot {TOKEN}":
                raise http_error(401, "Unauthorized")
            status, body = 200, await self._respond(request, headers)
        except Refused as refused:
            status, body = refused.status, refused.body
            headers |= refused.headers
        await self.network.download(time.monotonic())
        if body is None:
            return web.Response(status=204, headers=headers)
        headers["Content-Type"] = "application/json"  # discord.py reads JSON only under exactly this type.
        return web.Response(body=msgspec.json.encode(body), status=status, headers=headers)

    async def _respond(self, request: BotRequest, headers: dict[str, str]) -> Any:
        """Return the body of the response, and add its bucket's headers to `headers`."""
        endpoint, ids = self._endpoint_for(request)
        self.counts[f"{_kind_of(request)} requests"] += 1
        if self.has_global_limit and not request.by_token:
            self._limits.spend_global()
        of_a_game = request.by_token or "/channels" in request.route
        reply_is_lost = of_a_game and await self.faults.strike(request.by_token)
        major_id = ids[0] if of_a_game and ids else 0
        try:
            self._limits.spend(endpoint.quota, major_id)
        finally:
            headers |= self._limits.headers(endpoint.quota, major_id)
        refusal = self.refuse(request)
        if refusal:
            raise refusal
        result = self._carry_out(request, endpoint, ids)
        if reply_is_lost:
            raise http_error(502, "Bad Gateway")
        return result

    def _endpoint_for(self, request: BotRequest) -> tuple[Endpoint, list[int]]:
        for endpoint in self._endpoints:
            ids = endpoint.ids_in(request.route)
            if ids is not None:
                return endpoint, ids
        self.complaints.append(f"{request.route}: the simulated Discord has no such route")
        raise http_error(404, "Not Found")

    def _carry_out(self, request: BotRequest, endpoint: Endpoint, ids: list[int]) -> Any:
        body = BodyPart(request.body)
        if endpoint.check:
            endpoint.check(body)
        self.complaints += [f"{request.route}: {DOUBTFUL}{doubt}" for doubt in body.doubts]
        try:
            if body.violations:
                raise invalid_form(body.violations)
            return endpoint.handler(request.body, *ids)
        except Refused as refused:
            if refused.body.get("code") in BOTS_OWN_FAULT and not refused.is_a_race:
                self.complaints.append(f"{request.route}: {refused.body} for {str(request.body)[:200]}")
            raise


def _parse(raw: bytes, content_type: str) -> Any:
    if content_type.startswith("multipart/"):
        return multipart.parse(raw)
    return msgspec.json.decode(raw) if raw else None


def _kind_of(request: BotRequest) -> str:
    if request.by_token:
        return "token"
    return "emoji" if "/emojis" in request.route else "channel"
