"""One store for every sprite, bounded in bytes and shared by all threads."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import ParamSpec

from PIL import Image

P = ParamSpec("P")

BUDGET = 36_000_000
OVERHEAD = 1_000  # an entry's key and Python objects


class SpriteCache:
    """Forgets what was used longest ago. Its images are shared, so nobody may draw on one."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.size = 0
        self._images: OrderedDict[Hashable, Image.Image] = OrderedDict()
        self._lock = Lock()

    def __call__(self, make: Callable[P, Image.Image]) -> Callable[P, Image.Image]:
        @wraps(make)
        def cached(*args: P.args, **kwargs: P.kwargs) -> Image.Image:
            key = (make, args, *kwargs.items())
            with self._lock:
                if (image := self._images.get(key)) is not None:
                    self._images.move_to_end(key)
                    return image
            image = make(*args, **kwargs)  # unlocked, as sprites are made of other sprites
            self._keep(key, image)
            return image

        return cached

    def _keep(self, key: Hashable, image: Image.Image) -> None:
        with self._lock:
            if key not in self._images:
                self._images[key] = image
                self.size += _weight(image)
            while self.size > self.budget:
                self.size -= _weight(self._images.popitem(last=False)[1])


def _weight(image: Image.Image) -> int:
    return image.width * image.height * (1 if image.mode in ("L", "P") else 4) + OVERHEAD


sprite = SpriteCache(BUDGET)
