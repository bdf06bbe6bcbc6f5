"""Serves the page on loopback, to that page alone."""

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
from render.brushes.lettering import Face
from render.faces import draw_face

PAGE = Path(__file__).with_name("page")
LOOPBACK = "127.0.0.1"
LOOK_SECONDS = 0.03

# Named here, as Windows takes a file's type from its registry, which often has JavaScript's wrong.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_face = cache(draw_face)


@asynccontextmanager
async def serving(simulator: Simulator, port: int | None) -> AsyncIterator[str]:
    """Yields the address."""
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
        yield f"http://{LOOPBACK}:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()


@web.middleware
async def _own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Any site that the visitor has open can send requests here, also under a host name of its own."""
    own = f"http://{request.host}"
    if (
        request.host.partition(":")[0] not in (LOOPBACK, "localhost")
        or request.headers.get("Origin", own) != own
    ):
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
    """The pictures' own, which is as wide as Discord's, so that lines break in the same places."""
    return _file(Face.PLAIN.file.read_bytes(), "font/ttf")


class _Site:
    def __init__(self, simulator: Simulator) -> None:
        self._simulator, self._feed = simulator, Feed(simulator)
        self._pages: set[web.WebSocketResponse] = set()

    async def live(self, request: web.Request) -> web.StreamResponse:
        """Sends one player's view, and then whatever changes in it."""
        people = self._simulator.people
        wanted = (each for each, name in people.items() if name == request.query.get("as"))
        user_id = next(wanted, next(iter(people)))
        await (page := web.WebSocketResponse()).prepare(request)
        self._pages.add(page)
        pushing = asyncio.create_task(self._push(page, user_id))
        try:
            await page.receive()  # the page sends nothing, so this is its goodbye
        finally:
            pushing.cancel()
            self._pages.discard(page)
        return page

    async def _push(self, page: web.WebSocketResponse, user_id: int) -> None:
        revision, shown = None, dict[str, bytes]()
        with logged("Showing the page its news"), suppress(ConnectionError):
            while True:
                if revision != (revision := self._feed.revision):
                    messages = self._feed.messages(user_id)
                    before, shown = shown, {key: msgspec.json.encode(each) for key, each in messages.items()}
                    news = self._feed.overview(user_id) | {
                        "changed": [
                            msgspec.Raw(each) for key, each in shown.items() if before.get(key) != each
                        ],
                        "revision": revision,
                        "deleted": list(before.keys() - shown.keys()),
                    }
                    await page.send_str(msgspec.json.encode(news).decode())
                await asyncio.sleep(LOOK_SECONDS)
        await page.close()  # so that it says so and connects again, and doesn't stand still

    async def hang_up(self, app: web.Application) -> None:
        await asyncio.gather(*(page.close() for page in self._pages))

    async def act(self, request: web.Request) -> web.Response:
        try:
            action = actions.parse(await request.read(), self._simulator)
            # Shielded, as simcord must finish an action even if its page has gone.
            answer = await asyncio.shield(action.run(self._simulator, self._feed))
            return _json(answer | {"revision": self._feed.revision})
        except web.HTTPRequestEntityTooLarge:
            return _json({"error": "That is over 10 MiB, which Discord wouldn't take."}, 413)
        except (Refusal, msgspec.DecodeError) as problem:
            return _json({"error": str(problem)}, 400)

    async def emoji(self, request: web.Request) -> web.Response:
        die = self._simulator.dice.get(int(request.match_info["id"]))
        return _file(_face(die).data if die else None, "image/png")

    async def attachment(self, request: web.Request) -> web.Response:
        """Only a picture is shown. Anything else is a download."""
        kind = mimetypes.guess_type(request.path)[0] or ""
        shown = kind in ("image/jpeg", "image/png", "image/gif", "image/webp")
        return _file(self._simulator.file(request.path), kind if shown else "application/octet-stream")


def _file(data: bytes | None, kind: str) -> web.Response:
    if data is None:
        raise web.HTTPNotFound
    return web.Response(body=data, content_type=kind, headers={"Cache-Control": "max-age=86400, immutable"})


def _json(value: Json, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), status=status, content_type="application/json")
