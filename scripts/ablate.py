"""What each idea adds to a level: `python -m scripts.ablate`.

The level and each variant play one rival on the same mirrored deals, so the differences are paired.
"""

import argparse
from dataclasses import replace
from functools import partial

from tqdm import tqdm

from bot.computer.arena import match, mean_error, performances
from bot.computer.players import PLAYERS, Strategy, expert, search
from rules.modes import Mode, Setup

OF_HARD = {
    "no tools": replace(search.HARD, tools=()),
    "random pattern": replace(search.HARD, chooses_pattern=False),
    "no denial": replace(search.HARD, denial=0),
    "no looking ahead": replace(search.HARD, looks_ahead=False),
}
OF_EXPERT = {
    "no foresight": replace(expert.FULL, foresight=0),
    "no solved duel": replace(expert.FULL, solves_duels=False),
    "no deduction": replace(expert.FULL, deduces_secrets=False),
    "no rivals' tools": replace(expert.FULL, expects_tools=False),
    "for the lead": replace(expert.FULL, plays_to_win=False),
    "hurried": expert.HURRIED,
}
# By level: its rival, and its variants.
TRIALS: dict[str, tuple[str, dict[str, Strategy]]] = {
    "hard": ("baseline", {name: partial(search.plan, style=style) for name, style in OF_HARD.items()}),
    "expert": ("hard", {name: partial(expert.plan, effort=effort) for name, effort in OF_EXPERT.items()}),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", choices=list(TRIALS), default="hard")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument(
        "--mode", choices=[mode.value for mode in Mode if mode is not Mode.SOLO], default="classic"
    )
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rival_name, variants = TRIALS[arguments.level]
    full: list[int] = []
    print(f"{'variant':<18}{'mean':>6}{'rival':>7}{'wins':>8}  lead lost (95% interval)")
    for name, variant in {arguments.level: PLAYERS[arguments.level], **variants}.items():
        players = [variant, PLAYERS[rival_name]]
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
