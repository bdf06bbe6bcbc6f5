"""Check the coach's reasons on computers' games: `python -m scripts.measure_coach`."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import ceil

from scripts.measure_coach.reasons import POSITIONS_A_GAME, reasons, report_reasons


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=2000)
    parser.add_argument("--seed", default="0")
    arguments = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        games = range(ceil(arguments.positions / POSITIONS_A_GAME))
        report_reasons([one for some in pool.map(partial(reasons, arguments.seed), games) for one in some])


if __name__ == "__main__":
    main()
