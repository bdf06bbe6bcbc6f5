"""numpy, loaded at its first use. The bot's process only orders pictures, so it is spared 6 MB."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["Field", "np"]


class _Numpy:
    def __getattr__(self, name: str) -> Any:
        setattr(self, name, getattr(import_module("numpy"), name))
        return getattr(self, name)


if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Field = NDArray[Any]  # It holds float32, which numpy's stubs lose track of in arithmetic.
else:
    np, Field = _Numpy(), Any
