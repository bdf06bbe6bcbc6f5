"""Discord's refusals, with the status, the text and the headers that the real one gives them."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from scripts.loopback.world import Json

BY_CODE = {
    10003: (404, "Unknown Channel"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10014: (404, "Unknown Emoji"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    30008: (400, "Maximum number of emojis reached (2000)"),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached."),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    40094: (400, "This interaction has hit the maximum number of follow up messages"),
    50001: (403, "Missing Access"),
    50006: (400, "Cannot send an empty message"),
    50007: (403, "Cannot send messages to this user"),
    50013: (403, "Missing Permissions"),
    50024: (400, "Cannot execute action on this channel type"),
    50027: (401, "Invalid Webhook Token"),
    50033: (400, "Invalid Recipient(s)"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50240: (
        400,
        "You cannot remove this app's Entry Point command in a bulk update operation. "
        "Please include the Entry Point command in your update request or delete it separately.",
    ),
    160004: (400, "A thread has already been created for this message"),
}
# A sound bot never draws one of these, whatever people or the network do.
BOTS_OWN_FAULT = (40005, 50006, 50024, 50035, 50240)


class Refused(Exception):
    """Raised to answer a request with an error."""

    def __init__(self, status: int, body: Json, headers: dict[str, str] | None = None) -> None:
        super().__init__(body)
        self.status, self.body, self.headers = status, body, headers or {}
        self.is_a_race = False  # The request was sound when it was sent.


class Violation(NamedTuple):
    """One field of a request that breaks a limit."""

    path: tuple[str | int, ...]
    code: str
    message: str


def error(code: int) -> Refused:
    """Return the refusal that has one of Discord's JSON error codes."""
    status, message = BY_CODE[code]
    return Refused(status, {"message": message, "code": code})


def http_error(status: int, reason: str) -> Refused:
    """Return a refusal that has no code of its own, such as "401: Unauthorized"."""
    return Refused(status, {"message": f"{status}: {reason}", "code": 0})


def invalid_form(violations: Sequence[Violation]) -> Refused:
    """Return error 50035, whose `errors` are nested as the request's own fields are."""
    refused = error(50035)
    for path, code, message in violations:
        node = refused.body.setdefault("errors", {})
        for step in path:
            node = node.setdefault(str(step), {})
        node.setdefault("_errors", []).append({"code": code, "message": message})
    return refused


def rate_limited(
    seconds: float, scope: Literal["user", "shared", "global"] = "user", code: int | None = None
) -> Refused:
    """Return a 429 that asks the bot to wait this long."""
    seconds = math.ceil(seconds * 1000) / 1000
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": scope == "global"}
    headers = {"Retry-After": str(math.ceil(seconds)), "X-RateLimit-Scope": scope}
    if scope == "global":
        headers["X-RateLimit-Global"] = "true"
    if code:
        body |= error(code).body
    return Refused(429, body, headers)
