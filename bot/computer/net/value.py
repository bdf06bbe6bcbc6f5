"""The value net: the final score that a window can expect."""

from collections.abc import Sequence
from functools import cache
from importlib import resources

import numpy as np
from numpy.typing import NDArray

from bot.computer.grid import BYTE, NONE
from bot.computer.net import layout
from bot.computer.net.features import Cards, Ints, Purse, Survey, circumstances

Floats = NDArray[np.float64]
Board = tuple[bytes, bytes, Purse]  # a grid, a wheel, and what is left to spend

WHEEL_SIZE = 10
BATCH = 256  # keeps the working arrays small
GATHER = 32  # windows whose first-layer rows fit the processor's cache together


class Net:
    def __init__(self, family: str) -> None:
        path = resources.files(__package__) / "weights" / f"{family}.npz"
        with path.open("rb") as file, np.load(file, allow_pickle=False) as saved:
            first = np.multiply(saved["first"], saved["scale"], dtype=np.float32)
            self.layers: dict[str, NDArray[np.float32]] = {name: saved[name] for name in saved.files}
        self.layers["first"] = first

    def values(self, cards: Cards, left: int, place: int, boards: Sequence[Board]) -> Floats:
        """With `left` placements to come. With none, this is the exact score."""
        batches = (boards[start : start + BATCH] for start in range(0, len(boards), BATCH))
        return np.concatenate([self._values(cards, left, place, batch) for batch in batches])

    def _values(self, cards: Cards, left: int, place: int, boards: Sequence[Board]) -> Floats:
        grids, wheels, purses = zip(*boards, strict=True)
        padded = [wheel.ljust(WHEEL_SIZE, BYTE[NONE]) for wheel in wheels] if cards.wheels else wheels
        survey = Survey(cards, left, _columns(grids), _columns(padded))
        points: Floats = survey.points + np.array([purse.tokens for purse in purses], float)
        if not left:
            return points
        layers = self.layers
        first = layers["first"][layout.PHASE[left] * layout.FEATURES_PER_PHASE :]
        shared = {purse: first[circumstances(cards, left, place, purse)].sum(axis=0) for purse in set(purses)}
        wide, rows = np.array([shared[purse] for purse in purses]), survey.rows
        for at in range(0, len(wide), GATHER):
            wide[at : at + GATHER] += first.take(rows[:, at : at + GATHER], axis=0).sum(axis=0)
        # einsum avoids BLAS, which starts threads and whose rounding depends on the batch size.
        linear, wide = wide[:, 0], np.maximum(wide, 0)
        narrow = np.maximum(np.einsum("bw,wn->bn", wide, layers["second"]) + layers["bias"], 0)
        out = linear + (wide * layers["wide_out"]).sum(axis=1) + (narrow * layers["narrow_out"]).sum(axis=1)
        points += layout.POINTS_PER_UNIT * out
        return points


@cache
def _load(family: str) -> Net:
    return Net(family)


def net_for(cards: Cards) -> Net:
    return _load("solo" if cards.players == 1 else "wheels" if cards.wheels else "draft")


def _columns(rows: Sequence[bytes]) -> Ints:
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1).T.astype(np.intp, order="C")
