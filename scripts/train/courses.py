"""The courses that the nets take, and the training and saving of one net."""

import argparse
import ctypes
import random
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.computer.levels import Level
from bot.computer.net import layout
from bot.computer.net.value import Net
from scripts.train import native

Arrays = dict[str, NDArray[np.float32]]

FAMILIES = ("draft", "wheels", "solo")  # These are in the order of games.c's enum.
SPREADS = {"first": 0.02, "second": 0.1, "bias": 0, "narrow_out": 0.1, "wide_out": 0.05}
STEPS = 40  # The learning rate falls in this many steps.
WELL_USED = 5000  # A trained row is credited with this many uses, so that it takes short steps.


class Course(NamedTuple):
    family: str
    games: int
    percent_with_tools: int
    replays: int  # This many samples are replayed from memory for each new one.
    first_rate: float
    last_rate: float = 0
    decay: float = 0.5  # This is the lambda of TD learning.
    denial: float = 0  # This is what a point less for the next rival is worth to each player.


# Games without tools are four times as quick, so all three of hard's nets start from what those teach.
GROUNDING = Course("draft", 80_000, 0, 2, 3e-4, 1e-4)
COURSES = {
    Level.HARD: (
        Course("draft", 220_000, 70, 3, 1.5e-4),
        Course("wheels", 100_000, 60, 5, 1.5e-4),
        Course("solo", 400_000, 100, 3, 1.5e-4),
    ),
    # Each goes on from hard's shipped net.
    Level.EXPERT: (
        Course("draft", 240_000, 90, 2, 7e-5, decay=0.3, denial=0.7),
        Course("solo", 400_000, 100, 2, 7e-5, decay=0.3),
        Course("wheels", 110_000, 80, 4, 8e-5, decay=0.3, denial=0.7),
    ),
}
# This goes on from expert's draft net, once that is trained.
DUEL = Course("duel", 180_000, 100, 6, 4e-5, denial=0.8)


def fresh(seed: int) -> Arrays:
    rng = np.random.default_rng(seed)
    return {name: rng.normal(0, SPREADS[name], shape).astype("f4") for name, shape in native.shapes().items()}


def from_hard(family: str) -> Arrays:
    layers = Net(Level.HARD, family).layers
    return layers | {"uses": layers["first"].any(axis=1).astype("f4") * WELL_USED}


def study(course: Course, start: Arrays, arguments: argparse.Namespace) -> Arrays:
    with tempfile.TemporaryDirectory() as folder:
        trainer = native.build(Path(folder))
    arrays = native.layers(trainer)
    arrays["uses"] = np.ctypeslib.as_array(trainer.feature_uses(), (len(arrays["first"]),))
    for name, array in start.items():
        arrays[name][:] = array
    _practice(trainer, course, FAMILIES.index(course.family), arguments)
    save(arrays, arguments.out / arguments.level / f"{course.family}.npz", arguments.level is Level.EXPERT)
    return {name: array.copy() for name, array in arrays.items()}


def study_duels(course: Course, draft: Arrays, arguments: argparse.Namespace) -> Arrays:
    """Train the duel net. It starts as the draft net, whose further units and features count for nothing."""
    with tempfile.TemporaryDirectory() as folder:
        trainer = native.build(Path(folder), native.DUEL_SOURCE)
    arrays = native.duel_layers(trainer)
    _widen(draft, arrays)
    _widen(draft, native.duel_layers(trainer, "mid_round"))
    arrays["uses"] = np.ctypeslib.as_array(trainer.feature_uses(), (len(arrays["first"]),))
    arrays["uses"][:] = arrays["first"].any(axis=1) * WELL_USED
    rng = np.random.default_rng(arguments.seed)
    for further in (arrays["first"][:, layout.WIDE :], arrays["second"][layout.WIDE :]):
        further[:] = rng.normal(0, SPREADS["first"], further.shape)
    _practice(trainer, course, FAMILIES.index("draft"), arguments)
    save(arrays, arguments.out / Level.EXPERT / "duel.npz", with_sources=False)
    return {name: array.copy() for name, array in arrays.items()}


def _widen(draft: Arrays, into: Arrays) -> None:
    by_phase = into["first"].reshape(layout.PHASES, -1, layout.DUEL_WIDE)
    by_phase[:, : layout.FEATURES_PER_PHASE, : layout.WIDE] = np.split(draft["first"], layout.PHASES)
    for name in into.keys() - {"first"}:
        into[name][: len(draft[name])] = draft[name]


def _practice(trainer: ctypes.CDLL, course: Course, family: int, arguments: argparse.Namespace) -> None:
    rng = random.Random(f"{arguments.seed}/{course}")
    began = time.process_time()
    games = max(1, round(course.games * arguments.scale / STEPS))
    for step in range(STEPS):
        rate = course.first_rate + (course.last_rate - course.first_rate) * (step + 0.5) / STEPS
        stint = native.Stint(
            family, course.percent_with_tools, course.replays, rate, course.decay, course.denial
        )
        mean = trainer.train(stint, games, rng.getrandbits(64))
        spent = time.process_time() - began
        print(
            f"{course.family}: {(step + 1) * games} games, mean {mean:.1f}, {spent:.0f} s of CPU", flush=True
        )


def save(arrays: Arrays, path: Path, with_sources: bool) -> None:
    """Save a net. A layer with a row for each feature takes one byte a weight, with a scale for each row."""
    saved: dict[str, Any] = {name: arrays[name] for name in native.shapes()}
    saved["first"], saved["scale"] = _in_bytes(arrays["first"] * (arrays["uses"] > 0)[:, None])
    if with_sources:
        saved["by_unit"] = arrays["by_unit"]
        saved["by_feature"], saved["by_feature_scale"] = _in_bytes(arrays["by_feature"])
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(path, **saved)


def _in_bytes(layer: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float16]]:
    scale = (np.abs(layer).max(axis=1, keepdims=True) / 127).astype("f2")
    levels = np.divide(layer, scale, out=np.zeros_like(layer), where=scale > 0).round().clip(-127, 127)
    return levels.astype("i1"), scale
