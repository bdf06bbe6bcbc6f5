"""The tests draw every size of everything, so their caches are larger than a host's."""

from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from PIL import ImageDraw

from render.brushes import lettering
from render.brushes.cache import BUDGET, SPRITES

MAXSIZE = "_Cache__maxsize"


def keep_more():
    setattr(SPRITES, MAXSIZE, 10 * BUDGET)
    lettering._font = cache(lettering._font.__wrapped__)


def is_lettering(key):
    return key[0].__name__ == "text_mask"


@contextmanager
def forgotten(which=lambda key: True):
    """Takes these sprites out, and afterwards leaves the cache as it was."""
    before = dict(SPRITES)
    for key in filter(which, before):
        del SPRITES[key]
    try:
        yield
    finally:
        SPRITES.clear()
        SPRITES.update(before)


def words_left_undrawn():
    """A spy on Pillow. Single letters are still drawn, as `has_glyph` remembers how they came out."""
    draw = ImageDraw.ImageDraw.text

    def only_letters(pen, at, text, *style):
        if len(text) == 1:
            draw(pen, at, text, *style)

    return patch.object(ImageDraw.ImageDraw, "text", autospec=True, side_effect=only_letters)


@contextmanager
def as_on_a_host():
    with forgotten(), patch.object(SPRITES, MAXSIZE, BUDGET):
        yield
