"""Serves the page on loopback, and answers requests from that page alone."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache
from pathlib import Path

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from bot.errors import Refusal
from bot.sandbox import actions
from bot.sandbox.feed import Feed, Json
from bot.sandbox.fields import LARGEST_FILE
from bot.sandbox.simulator import Simulator
from bot.service.runners import logged
from bot.ui.dice_faces import ART
from render.brushes.lettering import Face

PAGE = Path(__file__).with_name("page")
LOOPBACK = "127.0.0.1"
POLL_SECONDS = 0.03

# The types are listed here because Windows takes them from its registry, which often has JavaScript's wrong.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@cache
def _emoji(name: str) -> bytes:
    return ART[name]().data


@asynccontextmanager
async def serving(simulator: Simulator, port: int | None) -> AsyncIterator[str]:
    """Serve the page, on any free port if none is given, and yield its address."""
    site = _Site(simulator)
    app = web.Application(middlewares=[_own_page_only], client_max_size=LARGEST_FILE * 3 // 2)
    app.add_routes(
        [
            web.get("/live", site.live),
            web.post("/act", site.act),
            web.get(r"/emojis/{id:\d+}", site.emoji),
            web.get("/font", _font),
            web.get("/attachments/{path:.+}", site.attachment),
            web.get(r"/{name:(\w+\.\w+)?}", _page),
        ]
    )
    app.on_shutdown.append(site.hang_up)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, LOOPBACK, port or 0).start()
        ((host, bound_port),) = runner.addresses
        yield f"http://{host}:{bound_port}/"
    finally:
        await runner.cleanup()


@web.middleware
async def _own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Any site that the visitor has open can send requests here, also under a host name of its own."""
    own = f"http://{request.host}"
    host_name = request.host.partition(":")[0]
    if host_name not in (LOOPBACK, "localhost") or request.headers.get("Origin", own) != own:
        raise web.HTTPForbidden(
            text="The sandbox answers only its own page. Open the address that it printed."
        )
    response = await handler(request)
    response.headers.update(_HEADERS)
    return response


async def _page(request: web.Request) -> web.StreamResponse:
    file = PAGE / (request.match_info["name"] or "index.html")
    if file.suffix not in _TYPES:
        raise web.HTTPNotFound
    headers = {"Content-Type": f"{_TYPES[file.suffix]}; charset=utf-8", "Cache-Control": "no-cache"}
    return web.FileResponse(file, headers=headers)


async def _font(request: web.Request) -> web.Response:
    """Serve the font of the bot's pictures, whose letters are those that bot/ui/fit.py measures."""
    return _file(Face.PLAIN.file.read_bytes(), "font/ttf")


class _Site:
    def __init__(self, simulator: Simulator) -> None:
        self._simulator, self._feed = simulator, Feed(simulator)
        self._pages: set[web.WebSocketResponse] = set()

    async def live(self, request: web.Request) -> web.StreamResponse:
        """Send one player's view, and then whatever changes in it."""
        people = self._simulator.people
        wanted = (each for each, name in people.items() if name == request.query.get("as"))
        user_id = next(wanted, next(iter(people)))
        await (page := web.WebSocketResponse()).prepare(request)
        self._pages.add(page)
        pushing = asyncio.create_task(self._push(page, user_id))
        try:
            await page.receive()  # The page sends nothing, so this returns when it closes.
        finally:
            pushing.cancel()
            self._pages.discard(page)
        return page

    async def _push(self, page: web.WebSocketResponse, user_id: int) -> None:
        revision: int | None = None
        sent: dict[str, bytes] = {}
        with logged("Showing the page its news"), suppress(ConnectionError):
            while True:
                latest = self._feed.revision
                if latest != revision:
                    messages = self._feed.messages(user_id)
                    encoded = {key: msgspec.json.encode(each) for key, each in messages.items()}
                    changed = [msgspec.Raw(each) for key, each in encoded.items() if each != sent.get(key)]
                    deleted = list(sent.keys() - encoded.keys())
                    news = {"changed": changed, "deleted": deleted, "revision": latest}
                    await page.send_str(msgspec.json.encode(self._feed.overview(user_id) | news).decode())
                    revision, sent = latest, encoded
                await asyncio.sleep(POLL_SECONDS)
        await page.close()  # After a failure this makes the page say so and connect again.

    async def hang_up(self, app: web.Application) -> None:
        await asyncio.gather(*(page.close() for page in self._pages))

    async def act(self, request: web.Request) -> web.Response:
        try:
            action = actions.parse(await request.read(), self._simulator)
            # The action is shielded, because simcord must finish it even if its page has gone.
            answer = await asyncio.shield(action.run(self._simulator, self._feed))
            return _json(answer | {"revision": self._feed.revision})
        except web.HTTPRequestEntityTooLarge:
            return _json({"error": "That is over 10 MiB, which Discord wouldn't take."}, 413)
        except (Refusal, msgspec.DecodeError) as problem:
            return _json({"error": str(problem)}, 400)

    async def emoji(self, request: web.Request) -> web.Response:
        name = self._simulator.emoji_names.get(int(request.match_info["id"]))
        if name is None:
            raise web.HTTPNotFound
        return _file(_emoji(name), "image/png")

    async def attachment(self, request: web.Request) -> web.Response:
        """Only a picture is shown. Anything else is a download."""
        kind = mimetypes.guess_type(request.path)[0] or ""
        if kind not in ("image/jpeg", "image/png", "image/gif", "image/webp"):
            kind = "application/octet-stream"
        return _file(self._simulator.file(request.path), kind)


def _file(data: bytes | None, kind: str) -> web.Response:
    if data is None:
        raise web.HTTPNotFound
    return web.Response(body=data, content_type=kind, headers={"Cache-Control": "max-age=86400, immutable"})


def _json(value: Json, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), status=status, content_type="application/json")
