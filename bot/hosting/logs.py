"""The log: a line an event on standard error, with no token in it."""

import logging
import re

# An interaction's token, in a URL that a library may quote.
_IN_URL = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+")


class RedactingFormatter(logging.Formatter):
    """Blanks tokens in the finished text, so tracebacks and the libraries' own lines are covered."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return _IN_URL.sub(r"\1[token]", super().format(record).replace(self._token, "[token]"))


def start(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(token))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.getLogger("discord").setLevel(logging.WARNING)
