"""Watches every request to Discord: limits its time, logs its refusal, and notes an outage.

discord.py's `max_ratelimit_timeout` is left unset. With it, a request is refused unsent whenever its bucket's
window is long, however many requests are left in it.
"""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from types import SimpleNamespace

import aiohttp
import discord

from bot.service.runners import current_work
from bot.ui import codes

log = logging.getLogger(__name__)

REQUEST_SECONDS = 10  # An answer must come within this time. An upload gets more.
SLOWEST_UPLOAD = 8_000  # This is in bytes a second.
LONGEST_SLEEP = 30  # A 429 that asks for more seconds raises `RateLimited`, so that the caller can go on.

_PRIVATE_PARTS = re.compile(r"(?<=/interactions/)\d+/[^/]+|(?<=/webhooks/)\d+/[^/]+|(?<=members/)\d+")
_UPKEEP = re.compile(r"/applications/\d+/")  # Games go on without a sync of commands or an emoji's upload.
_seconds_allowed: ContextVar[float | None] = ContextVar("seconds_allowed", default=None)
_on_success: ContextVar[Callable[[], None]] = ContextVar("on_success", default=lambda: None)


@contextmanager
def on_success(callback: Callable[[], None]) -> Iterator[None]:
    """Call back as soon as Discord has accepted a request that is made within."""
    token = _on_success.set(callback)
    try:
        yield
    finally:
        _on_success.reset(token)


@asynccontextmanager
async def at_most(seconds: float) -> AsyncIterator[None]:
    """Raise `TimeoutError` if the requests within take longer, their waits for a rate limit included.

    A 429 that asks for a longer wait raises `RateLimited` at once. So does any global one, as discord.py
    never sends again if it is cancelled while it sleeps that out.
    """
    token = _seconds_allowed.set(seconds)
    try:
        async with asyncio.timeout(seconds):
            yield
    finally:
        _seconds_allowed.reset(token)


class Contact:
    def __init__(self) -> None:
        self.failing = False  # The latest request found Discord out of order, or out of reach.
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._began)
        self.trace.on_request_chunk_sent.append(self._sending)
        self.trace.on_request_end.append(self._answered)
        self.trace.on_request_exception.append(self._failed)

    async def _began(self, session: object, request: SimpleNamespace, details: object) -> None:
        request.limit = await asyncio.timeout(REQUEST_SECONDS).__aenter__()

    async def _sending(
        self, session: object, request: SimpleNamespace, details: aiohttp.TraceRequestChunkSentParams
    ) -> None:
        # A form's many short pieces aren't worth a new timer each.
        if len(details.chunk) > 1000 and request.limit and not request.limit.expired():
            request.limit.reschedule(request.limit.when() + len(details.chunk) / SLOWEST_UPLOAD)

    async def _answered(
        self, session: object, request: SimpleNamespace, details: aiohttp.TraceRequestEndParams
    ) -> None:
        if not _UPKEEP.search(details.url.path):
            self.failing = _shows_an_outage(details.response)
        if details.response.status >= 400:
            await _note_refusal(details.response)
        else:
            _on_success.get()()
        limit, request.limit = request.limit, None
        await limit.__aexit__(None, None, None)

    async def _failed(
        self, session: object, request: SimpleNamespace, details: aiohttp.TraceRequestExceptionParams
    ) -> None:
        limit, request.limit = request.limit, None
        error = details.exception
        if limit:
            given_up = isinstance(error, asyncio.CancelledError | discord.RateLimited)
            if not _UPKEEP.search(details.url.path):
                self.failing |= limit.expired() or not given_up
            # This raises TimeoutError if the limit ran out.
            await limit.__aexit__(type(error), error, error.__traceback__)


def _shows_an_outage(response: aiohttp.ClientResponse) -> bool:
    """Tell whether Discord is down or has blocked this address, as a 429 without a Via header shows."""
    return response.status >= 500 or (response.status == 429 and "Via" not in response.headers)


async def _note_refusal(response: aiohttp.ClientResponse) -> None:
    """Log Discord's own words, and raise `RateLimited` for a wait that discord.py must not sleep out."""
    body = {}
    if response.content_type == "application/json":  # A proxy's or a firewall's page is not.
        body = await response.json()
    reason = codes.describe(discord.HTTPException(response, body))
    wait = body.get("retry_after")
    if wait:
        reason += f" (retry after {wait:.1f} s)"
    route = _PRIVATE_PARTS.sub("…", re.sub(r"^/api(/v\d+)?", "", response.url.path))
    log.warning("%s: Discord refused %s %s: %s", current_work.get(), response.method, route, reason)

    if not wait:
        return
    allowed = _seconds_allowed.get()
    if body.get("global"):
        if allowed:
            raise discord.RateLimited(wait)
    elif wait > (allowed or LONGEST_SLEEP):
        raise discord.RateLimited(wait)
