"""What a player hears when the coach fails."""

import logging
from collections.abc import Awaitable
from typing import TypeVar

from bot.errors import Refusal
from rules.language import _

log = logging.getLogger(__name__)

T = TypeVar("T")


async def or_apology(game_id: int, thinking: Awaitable[T]) -> T:
    try:
        return await thinking
    except Exception as error:
        # The kind of error alone: its text may quote a seat's secrets.
        log.error("Game %d: the coach failed (%s)", game_id, type(error).__name__)
        raise Refusal(_("The coach is lost for words. Please ask again in a moment.")) from None
