"""`sagrada arena`: match computer players against each other."""

import argparse
import json
import statistics
from collections.abc import Sequence

from tqdm import tqdm

from bot.computer.arena import EntrantResult, Performance, match, performances
from bot.computer.players import PLAYERS
from bot.errors import Refusal
from rules.modes import MOST_PLAYERS, Mode, Setup


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="+", metavar="NAME", help=f"2 to 6 of {', '.join(PLAYERS)}, or one for solo"
    )
    parser.add_argument("--games", type=int, default=100, help="how many games to play (default: 100)")
    parser.add_argument("--mode", choices=[mode.value for mode in Mode], default=Mode.CLASSIC.value)
    parser.add_argument("--tools", type=int, choices=range(1, 6), help="solo's difficulty (default: 3 tools)")
    parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same deals (default: 0)")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")


def main(arguments: argparse.Namespace) -> int:
    names, setup = arguments.names, _setup(arguments)
    played = match([PLAYERS[name] for name in names], setup, arguments.games, arguments.seed)
    games = list(tqdm(played, total=arguments.games, unit="game", disable=None, leave=False))
    records = list(zip(names, performances(games), strict=True))
    print(_json(records, games) if arguments.json else _table(records, games, setup))
    return 0


def _setup(arguments: argparse.Namespace) -> Setup:
    mode, count = Mode(arguments.mode), len(arguments.names)
    for name in arguments.names:
        if name not in PLAYERS:
            raise Refusal(f"No computer is called {name!r}. Choose from {', '.join(PLAYERS)}.")
    if arguments.games < 1:
        raise Refusal("--games must be 1 or more.")
    if mode is Mode.SOLO:
        if count != 1:
            raise Refusal("Solo takes one name, as in `sagrada arena hard --mode solo`.")
        return Setup(mode, 1, tool_count=arguments.tools or Setup().tool_count)
    if not 2 <= count <= MOST_PLAYERS:
        raise Refusal(f"Name 2 to {MOST_PLAYERS} computers, as in `sagrada arena hard baseline`.")
    if arguments.tools:
        raise Refusal("--tools sets solo's difficulty. Leave it out, or add --mode solo.")
    return Setup(mode, count)


def _json(records: Sequence[tuple[str, Performance]], games: Sequence[Sequence[EntrantResult]]) -> str:
    seats = [
        {"name": name, "mean": own.mean, "win_rate": own.win_rate, "ms_per_turn": round(own.median_ms, 2)}
        for name, own in records
    ]
    return json.dumps({"games": len(games), "seats": seats})


def _table(
    records: Sequence[tuple[str, Performance]], games: Sequence[Sequence[EntrantResult]], setup: Setup
) -> str:
    noun = "game" if len(games) == 1 else "games"
    lines = [
        f"{len(games)} {setup.mode} {noun}, with 95% confidence intervals",
        f"{'player':<10}{'mean':<15}{'wins':<26}CPU ms a turn (median, p99)",
    ]
    for name, own in records:
        mean = f"{own.mean:.1f}"
        if own.mean_error is not None:
            mean += f" +/- {own.mean_error:.1f}"
        wins = f"{own.win_rate:.1%} ({own.win_range[0]:.1%} to {own.win_range[1]:.1%})"
        lines.append(f"{name:<10}{mean:<15}{wins:<26}{own.median_ms:.1f}, {own.p99_ms:.1f}")
    if setup.solo:
        lines.append(f"mean target {statistics.fmean(game[0].target or 0 for game in games):.1f}")
    return "\n".join(lines)
