"""What each idea adds to a level: `python -m scripts.ablate LEVEL`.

Whole games part ways at the first different move, which hides a small idea in noise. So each variant plays
every round of `hard`'s own games by itself, from both seats and against `hard`, and the net scores its end.
With `--last-round` it plays only that round, with many rolls of its pool, and counts the wins.
"""

import argparse
import random
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from statistics import fmean

from bot.computer import arena
from bot.computer.grid import grid_of
from bot.computer.levels import Level
from bot.computer.players import Strategy, expert, search
from bot.computer.players.judge import keenest_values, later_placements, own_cards
from bot.computer.players.moves import purse_of
from rules.chance import SeededChance
from rules.dice import ALL_DICE, in_order
from rules.modes import Setup
from rules.state import State
from rules.views import SeatView, seat_view

ROLLS = 12  # A last round is played with this many rolls of its pool.
CLOSE = 8  # A last round is played only if neither seat leads by this many points.
STYLES = {
    "whole": search.HARD,
    "tools": replace(search.HARD, tools=()),
    "denial": replace(search.HARD, denial=0),
    "lookahead": replace(search.HARD, looks_ahead=False),
}
EFFORTS = {
    "whole": expert.FULL,
    "duel": replace(expert.FULL, solves_duels=False),
    "deduction": replace(expert.FULL, deduces_secrets=False),
    "tools": replace(expert.FULL, expects_tools=False),
    "win": replace(expert.FULL, plays_to_win=False),
}
# Each variant is named for the idea that it lacks.
VARIANTS: dict[str, dict[str, Strategy]] = {
    Level.HARD: {name: partial(search.plan, style=style) for name, style in STYLES.items()},
    Level.EXPERT: {name: partial(expert.plan, effort=effort) for name, effort in EFFORTS.items()},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", choices=list(VARIANTS))
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--seed", type=int, default=900)
    parser.add_argument("--last-round", action="store_true")
    arguments = parser.parse_args()
    variants = VARIANTS[arguments.level]
    seeds = [f"rounds {arguments.seed}/{deal}" for deal in range(arguments.deals)]
    with ProcessPoolExecutor() as pool:
        deals = list(pool.map(partial(play_deal, variants, arguments.last_round), seeds))
    unit = "wins in 100 games" if arguments.last_round else "points of lead"
    for name in list(variants)[1:]:
        lost = [deal["whole"] - deal[name] for deal in deals]
        print(f"without {name}: {fmean(lost):.2f} +/- {arena.mean_error(lost, 1) or 0:.2f} {unit} lost")


def play_deal(variants: Mapping[str, Strategy], last_round: bool, seed: str) -> dict[str, float]:
    """Return each variant's lead summed over the deal's rounds, or else its percentage of wins."""
    turns = arena.frames(Setup(), [Level.HARD] * 2, seed)[:-1]
    starts = list({turn.round: turn for turn in reversed(turns)}.values())
    if last_round:
        starts = rerolled(starts[0], seed) if abs(lead(starts[0], 0)) < CLOSE else []
    answers: dict[SeatView, tuple[str, ...]] = {}

    def rival(view: SeatView, rng: random.Random) -> tuple[str, ...]:
        if view not in answers:
            answers[view] = search.plan(view, rng)
        return answers[view]

    def outcome(player: Strategy, start: State, seat: int) -> float:
        end = round_end(start, [rival, player] if seat else [player, rival], seed)
        return 100 * (end.result.winner == seat) / ROLLS if last_round and end.result else lead(end, seat)

    return {
        name: sum(outcome(player, start, seat) for start in starts for seat in range(2)) / 2
        for name, player in variants.items()
    }


def rerolled(start: State, seed: str) -> list[State]:
    rng = random.Random(seed)
    return [replace(start, pool=in_order(rng.choices(ALL_DICE, k=len(start.pool)))) for _ in range(ROLLS)]


def round_end(start: State, players: Sequence[Strategy], seed: str) -> State:
    states = arena.play(start, players, SeededChance(seed))
    return next(state for state in states if state.result or state.round != start.round)


def lead(state: State, seat: int) -> float:
    """Return the final lead that the seat can expect, at a round's start or the game's end."""

    def expected(at: int) -> float:
        if state.result:
            return state.result.scores[at].total
        view = seat_view(state, at)
        cards, left = own_cards(view, view.window.pattern), later_placements(view.table) + 2
        board = (grid_of(view.window), b"", purse_of(view, view.tokens))
        return float(keenest_values(view.table, at, cards, left, [board], Level.EXPERT)[0])

    return expected(seat) - expected(1 - seat)


if __name__ == "__main__":
    main()
