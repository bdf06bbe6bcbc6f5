"""The time and memory of a process that thinks for the bot: `python -m scripts.bench_computer`."""

import resource
import statistics
import sys
import time

from bot.computer.coach.analysis import hint, review
from rules.chance import SeededChance
from rules.engine import choose, waiting_for
from rules.modes import Mode, Setup
from rules.setup import deal
from rules.views import SeatView, seat_view

SETUPS = (Setup(), Setup(players=6), Setup(Mode.WHEELS, 6), Setup(Mode.SOLO, 1, tool_count=5))
GAMES = 3


def main() -> None:
    hints, reviews = [], []
    for seed, setup in enumerate(SETUPS * GAMES):
        chance = SeededChance(f"bench {seed}")
        state = deal(setup, chance)
        turns: list[tuple[SeatView, tuple[str, ...]]] = []
        while seats := waiting_for(state):
            view, began = seat_view(state, seats[0]), time.process_time()
            keys = hint(view).keys
            hints.append(time.process_time() - began)
            if view.seat == 0 and view.turn and not view.turn.choices:
                turns.append((view, ()))  # as if it had passed, so there are mistakes to explain
            for key in keys:
                state, _ = choose(state, view.seat, key, chance)
        began = time.process_time()
        review(turns)
        reviews.append(time.process_time() - began)
    for name, seconds in (("hint", hints), ("review", reviews)):
        median, longest = 1000 * statistics.median(seconds), 1000 * max(seconds)
        print(f"{name}: median {median:.0f} ms of CPU, longest {longest:.0f} ms, of {len(seconds)}")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"peak memory: {peak:.0f} MB")


if __name__ == "__main__":
    main()
