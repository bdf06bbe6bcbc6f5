"""The simulated Discord's websocket, for one shard."""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web

from scripts.loopback.world import BOT, BOT_ID, Json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


class Gateway:
    def __init__(self, guilds: Callable[[], Iterable[Json]], on_disconnect: Callable[[], None]) -> None:
        self.connected, self.disconnected = asyncio.Event(), asyncio.Event()
        self.disconnected.set()
        self._guilds, self._on_disconnect = guilds, on_disconnect
        self._events: asyncio.Queue[tuple[str, Json]] | None = None
        self._uptime = self._connected_at = 0.0

    @property
    def uptime(self) -> float:
        """The seconds for which a bot has been connected, over all its lives."""
        return self._uptime + (time.monotonic() - self._connected_at if self._events else 0)

    def emit(self, name: str, payload: Json) -> None:
        """What happens while the bot is away, it never hears of."""
        if self._events:
            self._events.put_nowait((name, payload))

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        events: asyncio.Queue[tuple[str, Json]] = asyncio.Queue()
        pumping = asyncio.create_task(_pump(events, socket))
        try:
            with suppress(ConnectionError):
                await socket.prepare(request)
                await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
                async for frame in socket:
                    op = frame.json()["op"] if frame.type is WSMsgType.TEXT else None
                    if op == HEARTBEAT:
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

    def _greet(self, events: asyncio.Queue[tuple[str, Json]], url: str) -> None:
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


async def _pump(events: asyncio.Queue[tuple[str, Json]], socket: web.WebSocketResponse) -> None:
    with suppress(ConnectionError):
        for sequence in range(1, 2**31):
            name, payload = await events.get()
            frame = msgspec.json.encode({"op": DISPATCH, "t": name, "s": sequence, "d": payload})
            await socket.send_str(frame.decode())
