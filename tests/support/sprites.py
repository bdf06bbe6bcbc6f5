"""The tests draw every size of everything, so their caches are larger than a host's."""

from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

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
        lettering.has_glyph.cache_clear()  # it was wrong while a test kept Pillow from drawing


@contextmanager
def as_on_a_host():
    with forgotten(), patch.object(SPRITES, MAXSIZE, BUDGET):
        yield
