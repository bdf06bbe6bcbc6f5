"""Train a level's value nets by self-play, on two cores: `python -m scripts.train`."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from bot.computer.levels import Level
from bot.computer.net.value import Net
from scripts.train.courses import COURSES, DUEL, GROUNDING, fresh, from_hard, study, study_duels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", type=Level, choices=list(COURSES), default=Level.EXPERT)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1, help="play this share of the usual games")
    parser.add_argument(
        "--out", type=Path, required=True, help="the bot's own are in bot/computer/net/weights"
    )
    parser.add_argument("--only-duel", action="store_true", help="train just expert's duel net")
    arguments = parser.parse_args()
    if arguments.only_duel:
        study_duels(DUEL, Net(Level.EXPERT, "draft").layers, arguments)
        return
    grounded = study(GROUNDING, fresh(arguments.seed), arguments) if arguments.level is Level.HARD else None
    with ProcessPoolExecutor(2) as pool:
        jobs = [
            pool.submit(study, course, grounded or from_hard(course.family), arguments)
            for course in COURSES[arguments.level]
        ]
        draft, *_ = [job.result() for job in jobs]
    if arguments.level is Level.EXPERT:
        study_duels(DUEL, draft, arguments)


if __name__ == "__main__":
    main()
