"""The measures of the pictures of a turn, which a phone shows 302 pixels wide."""

from collections.abc import Sequence
from itertools import pairwise

from render.brushes.lettering import Face, wrap
from render.brushes.pieces import Box

WIDTH = 756
GAP = 6
INNER = WIDTH - 2 * GAP
SMALL = 23  # the size of a label: 9 pixels on a phone


def two_lines(label: str, size: int, width: int) -> list[str]:
    """A label in the narrow face, on one line if it fits."""
    first, *rest = wrap(label, size, width, Face.NARROW)
    return [first, " ".join(rest)] if rest else [first]


def across(box: Box, count: int) -> list[Box]:
    """The box cut into equal columns."""
    step = (box.width + GAP) // count
    left = box.x + (box.width + GAP - count * step) // 2
    return [Box(left + n * step, box.y, step - GAP, box.height) for n in range(count)]


def down(box: Box, shares: Sequence[int]) -> list[Box]:
    """The box cut into rows, whose heights are in this proportion."""
    edges = [box.y + (box.height + GAP) * sum(shares[:n]) // sum(shares) for n in range(len(shares) + 1)]
    return [Box(box.x, top, box.width, end - top - GAP) for top, end in pairwise(edges)]
