"""An order for a picture, and how a drawing process fills it."""

import hashlib
import io
import pickle
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from bot.locales import language_for
from render.picture import Picture, saving_bytes
from rules.language import current, speaking
from rules.objectives import OBJECTIVES, Objective
from rules.patterns import Pattern
from rules.tools import TOOLS, Tool
from rules.window import Window


class Order(NamedTuple):
    """An order is a pickled call of a `draw_*` function, together with the reader's language."""

    pickled: bytes
    digest: bytes

    @staticmethod
    def of(draw: Callable[[], Picture]) -> "Order":
        file = io.BytesIO()
        pickler = pickle.Pickler(file, pickle.HIGHEST_PROTOCOL)
        pickler.dispatch_table = _IN_BRIEF
        pickler.fast = True  # Without pickle's memo, equal orders give equal bytes.
        pickler.dump((draw, current().locale))
        return Order(file.getvalue(), hashlib.blake2b(file.getbuffer(), digest_size=16).digest())


@lru_cache(maxsize=256)
def _pattern(name: str, tokens: int, rows: str, number: int) -> Pattern:
    return Pattern.parse(name, tokens, rows, number)


@lru_cache(maxsize=256)
def _window(pattern: Pattern, dice: str) -> Window:
    return Window.parse(dice, pattern)


def _objective(card_id: str) -> Objective:
    return OBJECTIVES[card_id]


def _tool(number: int) -> Tool:
    return TOOLS[number]


# A card is pickled as its id, so that the drawing process finds the sprites that it has cached for it.
# A window is pickled as text, without its cached properties, with which equal orders would differ.
_IN_BRIEF: dict[type, Callable[[Any], Any]] = {
    Objective: lambda card: (_objective, (card.id,)),
    Tool: lambda card: (_tool, (card.number,)),
    Pattern: lambda card: (_pattern, (card.name, card.tokens, card.rows, card.number)),
    Window: lambda window: (_window, (window.pattern, str(window))),
}


def as_webp(draw: Callable[[], Picture]) -> Picture:
    """Draw a still as WebP, however fast the host's line is."""
    with saving_bytes():
        return draw()


def warm_up() -> None:
    from render import warming

    warming.warm_up()


def fill(pickled: bytes, light: bool) -> Picture:
    draw, locale = pickle.loads(pickled)
    with speaking(language_for(locale)), saving_bytes(light):
        picture: Picture = draw()
    return picture
