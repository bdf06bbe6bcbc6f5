"""The simulated Discord's websocket, for one shard."""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web

from scripts.loopback.line import Line
from scripts.loopback.world import BOT, BOT_ID, Json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


Events = asyncio.Queue[tuple[float, str, Json]]  # each with the moment it was sent


class Gateway:
    def __init__(
        self, line: Line, guilds: Callable[[], Iterable[Json]], on_disconnect: Callable[[], None]
    ) -> None:
        self.heartbeat_seconds = 41.25
        self._line = line
        self._silent: Events | None = None
        self.connected, self.disconnected = asyncio.Event(), asyncio.Event()
        self.disconnected.set()
        self._guilds, self._on_disconnect = guilds, on_disconnect
        self._events: Events | None = None
        self._uptime = self._connected_at = 0.0

    @property
    def uptime(self) -> float:
        """The seconds for which a bot has been connected, over all its lives."""
        return self._uptime + (time.monotonic() - self._connected_at if self._events else 0)

    def emit(self, name: str, payload: Json) -> None:
        """What happens while the bot is away, it never hears of."""
        if self._events and self._events is not self._silent:
            self._events.put_nowait((time.monotonic(), name, payload))

    def fall_silent(self) -> None:
        """This connection stays open, but carries no more events and answers no heartbeat."""
        self._silent = self._events

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        events = Events()
        pumping = asyncio.create_task(self._pump(events, socket))
        try:
            with suppress(ConnectionError):
                await socket.prepare(request)
                await socket.send_json(
                    {"op": HELLO, "d": {"heartbeat_interval": self.heartbeat_seconds * 1000}}
                )
                async for frame in socket:
                    op = frame.json()["op"] if frame.type is WSMsgType.TEXT else None
                    if op == HEARTBEAT and events is not self._silent:
                        await socket.send_json({"op": HEARTBEAT_ACK})
                    elif op == RESUME:
                        await socket.send_json({"op": INVALID_SESSION, "d": False})
                    elif op == IDENTIFY:
                        self._greet(events, f"ws://{request.host}{request.path}")
        finally:
            pumping.cancel()
            if self._events is events:
                self._uptime, self._events = self.uptime, None
                self.connected.clear()
                self.disconnected.set()
                self._on_disconnect()
        return socket

    def _greet(self, events: Events, url: str) -> None:
        self._uptime, self._events, self._connected_at = self.uptime, events, time.monotonic()
        guilds = list(self._guilds())
        ready = {
            "user": BOT.wire(),
            "session_id": "loopback",
            "shard": [0, 1],
            "guilds": [{"id": guild["id"], "unavailable": True} for guild in guilds],
            "resume_gateway_url": url,
            "application": {"id": str(BOT_ID), "flags": 0},
        }
        self.emit("READY", ready)
        for guild in guilds:
            self.emit("GUILD_CREATE", guild)
        self.disconnected.clear()
        self.connected.set()

    async def _pump(self, events: Events, socket: web.WebSocketResponse) -> None:
        with suppress(ConnectionError):
            for sequence in range(1, 2**31):
                sent_at, name, payload = await events.get()
                await self._line.down(sent_at)
                frame = msgspec.json.encode({"op": DISPATCH, "t": name, "s": sequence, "d": payload})
                await socket.send_str(frame.decode())
