"""A row of a score card, as `score_card` and `score_pad` draw it."""

from collections.abc import Sequence
from typing import NamedTuple


class Row(NamedTuple):
    label: str  # in the reader's language
    values: Sequence[int | None]  # by column; None if it is not known
