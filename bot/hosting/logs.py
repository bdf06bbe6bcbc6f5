"""The log: a line an event on standard error, with no token in it."""

import logging
import re

from bot.store.trouble import Corrupt

# An interaction's token, in a URL that a library may quote.
_IN_URL = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+")


class RedactingFormatter(logging.Formatter):
    """Blanks tokens in the finished text, so tracebacks and the libraries' own lines are covered."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return _IN_URL.sub(r"\1[token]", super().format(record).replace(self._token, "[token]"))


def is_news(record: logging.LogRecord) -> bool:
    """Damage is logged where it is found. discord.py would add a traceback for each event that meets it."""
    return not (record.exc_info and isinstance(record.exc_info[1], Corrupt))


def start(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(token))
    handler.addFilter(is_news)
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.getLogger("discord").setLevel(logging.WARNING)
