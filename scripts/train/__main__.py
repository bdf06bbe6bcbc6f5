"""Train the three value nets by self-play, on two cores: `python -m scripts.train`."""

import argparse
import random
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.computer.net import layout
from scripts.train import native

Arrays = dict[str, NDArray[np.float32]]

FAMILIES = ("draft", "wheels", "solo")  # in the order of selfplay.c's enum
SPREADS = {"first": 0.02, "second": 0.1, "bias": 0, "narrow_out": 0.1, "wide_out": 0.05}
STEPS = 40  # the learning rate falls in this many steps


class Course(NamedTuple):
    family: str
    games: int
    percent_with_tools: int
    replays: int  # samples replayed from memory for each new one
    first_rate: float
    last_rate: float


# Games without tools are four times as quick, so all three nets start from what those teach.
GROUNDING = Course("draft", 80_000, 0, 2, 3e-4, 1e-4)
COURSES = (
    Course("draft", 220_000, 70, 3, 1.5e-4, 0),
    Course("wheels", 100_000, 60, 5, 1.5e-4, 0),
    Course("solo", 400_000, 100, 3, 1.5e-4, 0),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1, help="play this share of the usual games")
    parser.add_argument("--out", type=Path, default=Path(layout.__file__).with_name("weights"))
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    grounded = study(GROUNDING, fresh(arguments.seed), arguments)
    with ProcessPoolExecutor(2) as pool:
        for job in [pool.submit(study, course, grounded, arguments) for course in COURSES]:
            job.result()


def fresh(seed: int) -> Arrays:
    rng = np.random.default_rng(seed)
    start = {name: rng.normal(0, SPREADS[name], shape).astype("f4") for name, shape in native.LAYERS.items()}
    start["uses"] = np.zeros(layout.FEATURES, "f4")
    return start


def study(course: Course, start: Arrays, arguments: argparse.Namespace) -> Arrays:
    rng, began = random.Random(f"{arguments.seed}/{course}"), time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        trainer = native.build(Path(folder))
    arrays = native.layers(trainer)
    arrays["uses"] = np.ctypeslib.as_array(trainer.feature_uses(), (layout.FEATURES,))
    for name, array in arrays.items():
        array[:] = start[name]
    family, games = FAMILIES.index(course.family), max(1, round(course.games * arguments.scale / STEPS))
    for step in range(STEPS):
        rate = course.first_rate + (course.last_rate - course.first_rate) * (step + 0.5) / STEPS
        mean = trainer.train(
            family, games, course.percent_with_tools, course.replays, rate, rng.getrandbits(64)
        )
        spent = time.process_time() - began
        print(
            f"{course.family}: {(step + 1) * games} games, mean {mean:.1f}, {spent:.0f} s of CPU", flush=True
        )
    save(arrays, arguments.out / f"{course.family}.npz")
    return {name: array.copy() for name, array in arrays.items()}


def save(arrays: Arrays, path: Path) -> None:
    """The first layer goes in a byte a weight, with a scale for each row. Unused rows stay zero."""
    first = arrays["first"] * (arrays["uses"] > 0)[:, None]
    scale = (np.abs(first).max(axis=1, keepdims=True) / 127).astype("f2")
    levels = np.divide(first, scale, out=np.zeros_like(first), where=scale > 0).round().clip(-127, 127)
    saved: dict[str, Any] = {name: arrays[name] for name in native.LAYERS}
    np.savez_compressed(path, **saved | {"first": levels.astype("i1"), "scale": scale})


if __name__ == "__main__":
    main()
