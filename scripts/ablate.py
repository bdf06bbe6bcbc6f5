"""What tools, pattern choice, denial and looking ahead each add to `hard`: `python -m scripts.ablate`.

Each variant plays `baseline` on the same mirrored deals, so the differences are paired.
"""

import argparse
from dataclasses import replace
from functools import partial

from tqdm import tqdm

from bot.computer.arena import match, mean_error, performances
from bot.computer.players import PLAYERS, Strategy, search
from rules.modes import Mode, Setup

VARIANTS = {
    "hard": search.HARD,
    "no tools": replace(search.HARD, tools=()),
    "random pattern": replace(search.HARD, chooses_pattern=False),
    "no denial": replace(search.HARD, denial=0),
    "no looking ahead": replace(search.HARD, looks_ahead=False),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument(
        "--mode", choices=[mode.value for mode in Mode if mode is not Mode.SOLO], default="classic"
    )
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    full: list[int] = []
    print(f"{'variant':<18}{'mean':>6}{'rival':>7}{'wins':>8}  lead lost (95% interval)")
    for name, style in VARIANTS.items():
        players: list[Strategy] = [partial(search.plan, style=style), PLAYERS["baseline"]]
        played = match(players, Setup(Mode(arguments.mode)), arguments.games, arguments.seed)
        games = list(tqdm(played, name, arguments.games, leave=False))
        own, rival = performances(games)
        leads = [ours.score - theirs.score for ours, theirs in games]
        full = full or leads
        lost = [whole - lead for whole, lead in zip(full, leads, strict=True)]
        loss = f"{sum(lost) / len(lost):.1f} +/- {mean_error(lost, len(players)) or 0:.1f}"
        print(f"{name:<18}{own.mean:>6.1f}{rival.mean:>7.1f}{own.win_rate:>8.1%}  {loss}", flush=True)


if __name__ == "__main__":
    main()
