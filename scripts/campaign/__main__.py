"""Work on the campaign's levels: `python -m scripts.campaign solve|curve [LEVEL...]`.

`solve` finds a way to three stars, and stores it. `curve` reports how the computers fare.
"""

import argparse
import json
import sys
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from bot.features.campaign.service import answers
from bot.features.campaign.service.levels import DATA, LEVELS
from scripts.campaign.curve import fare, report
from scripts.campaign.solving import ways


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["solve", "curve"])
    parser.add_argument("levels", nargs="*", help="their ids; all by default")
    parser.add_argument("--tries", type=int, default=20, help="of easy and normal; the others get a tenth")
    arguments = parser.parse_args()
    unknown = set(arguments.levels) - LEVELS.keys()
    if unknown:
        parser.error(f"no such level: {', '.join(sorted(unknown))}")
    chosen = arguments.levels or list(LEVELS)
    with ProcessPoolExecutor() as pool:
        if arguments.task == "solve":
            store(zip(chosen, pool.map(ways, chosen), strict=True))
        else:
            report(dict(zip(chosen, pool.map(partial(fare, tries=arguments.tries), chosen), strict=True)))


def store(found: Iterable[tuple[str, list[answers.Way] | str]]) -> None:
    known = answers.stored()
    faulty = False
    for level_id, some in found:
        if isinstance(some, str):
            print(f"{level_id}: {some}. Change its stars or its seed.", flush=True)
            faulty = True
            continue
        print(f"{level_id}: solved", flush=True)
        known[level_id] = some
        written = {each: list(map(_written, known[each])) for each in LEVELS if each in known}
        Path(str(DATA / answers.FILE)).write_text(json.dumps(written, indent=1) + "\n", "utf-8")
    sys.exit(faulty)


def _written(way: answers.Way) -> str:
    return answers.BETWEEN_MOVES.join(map(answers.BETWEEN_KEYS.join, way))


if __name__ == "__main__":
    main()
