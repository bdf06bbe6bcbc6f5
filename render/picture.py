"""A finished picture, ready to attach to a message."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any

from PIL import Image

ALT_LIMIT = 1024  # Discord's, for an attachment's description
JPEG: dict[str, Any] = {"format": "JPEG", "quality": 85, "subsampling": "4:4:4"}


@dataclass(frozen=True)
class Picture:
    data: bytes
    filename: str
    alt: str


def encode(image: Image.Image, stem: str, alt: str) -> Picture:
    """JPEG at full color resolution: the cheapest encoding that keeps lead lines and letters clean."""
    file = BytesIO()
    image.save(file, **JPEG)
    return Picture(file.getvalue(), f"{stem}.jpg", within_limit(alt))


def within_limit(alt: str) -> str:
    """Alt texts put what matters most first, so a long one loses its last words."""
    return alt if len(alt) <= ALT_LIMIT else alt[: ALT_LIMIT - 1].rsplit(" ", 1)[0] + "…"
