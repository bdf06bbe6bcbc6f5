"""Whether Discord can be heard and answered, and the time limit on every request to it."""

import asyncio
import math
from collections.abc import Iterable
from types import SimpleNamespace

import aiohttp

REQUEST_SECONDS = 10  # for an answer; an upload gets more
ANSWER_SECONDS = 3  # a tap that takes longer to reach us can't be answered
SLOWEST_UPLOAD = 8_000  # bytes a second


class Contact:
    def __init__(self) -> None:
        self.failing = False  # whether the latest request found Discord out of order, or out of reach
        self._latencies: dict[int, float] = {}
        self._heard_at: dict[int, float] = {}
        # The limit is set here, on the request alone. discord.py must not be cancelled while it sleeps out
        # a global rate limit, as it would then never send again.
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._began)
        self.trace.on_request_chunk_sent.append(self._sending)
        self.trace.on_request_end.append(self._answered)
        self.trace.on_request_exception.append(self._failed)

    def heard_from(self, shard_id: int, now: float) -> None:
        self._heard_at[shard_id] = now

    def last_heard(self, latencies: Iterable[tuple[int, float]], now: float) -> float:
        """When the quietest shard last showed that it is alive. An answered heartbeat changes its latency."""
        for shard_id, latency in latencies:
            if not math.isfinite(latency) or not latency or latency != self._latencies.get(shard_id):
                self._latencies[shard_id], self._heard_at[shard_id] = latency, now
        return min((self._heard_at[shard_id] for shard_id in self._latencies), default=now)

    def was_held_up(self, latencies: Iterable[tuple[int, float]]) -> bool:
        """Whether a heartbeat has just been answered late: the line was dead, and has healed by itself."""
        return any(
            ANSWER_SECONDS < latency < math.inf and latency != self._latencies.get(shard_id)
            for shard_id, latency in latencies
        )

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
        self.failing = details.response.status >= 500
        limit, request.limit = request.limit, None
        await limit.__aexit__(None, None, None)

    async def _failed(
        self, session: object, request: SimpleNamespace, details: aiohttp.TraceRequestExceptionParams
    ) -> None:
        limit, request.limit, error = request.limit, None, details.exception
        if limit:
            self.failing |= limit.expired() or not isinstance(error, asyncio.CancelledError)
            await limit.__aexit__(
                type(error), error, error.__traceback__
            )  # raises TimeoutError if it ran out
