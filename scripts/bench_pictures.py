"""Time the pictures of whole games, encoding included: `python -m scripts.bench_pictures`."""

import argparse
import resource
import sys
from collections.abc import Callable, Sequence
from functools import partial
from statistics import median, quantiles
from time import process_time

from bot.cli.demo import NAMES, STOREYS, cathedral, placements, play
from bot.computer.arena import turn_starts
from render.backdrop import backdrop_of, draw_backdrop
from render.brushes.cache import SPRITES
from render.panel import draw_panel
from render.picture import Picture
from render.replay import draw_replay
from render.score_card import draw_result
from render.table import draw_table
from rules.modes import Mode, Setup
from rules.views import final_view, public_view, seat_view


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2, help="of each kind")
    seeds = range(parser.parse_args().games)
    games = {n: [play(Setup(Mode.CLASSIC, n), seed) for seed in seeds] for n in (2, 4, 6)}
    wheels = [play(Setup(Mode.WHEELS, 4), seed) for seed in seeds]
    solos = [play(Setup(Mode.SOLO, 1, tool_count=5), seed) for seed in seeds]

    print("CPU ms, with caches that start empty.\n")
    print("| Picture | Count | First | Median | 95th | Largest kB |")
    print("|---" * 6 + "|")
    for n, played in games.items():
        views = [public_view(state) for game in played for state in turn_starts(game) if state.turn]
        report(f"Table, {n} players", [partial(draw_table, view, NAMES) for view in views])
    for title, played in (("Panel", games[4]), ("Panel with a wheel", wheels), ("Panel, solo", solos)):
        report(title, [partial(draw_panel, view) for game in played for view in placements(game)])
    for title, played in (("Backdrop, solo", solos), ("Backdrop, 4 players", games[4])):
        shown = [backdrop_of(seat_view(state, 0), NAMES) for game in played for state in turn_starts(game)]
        report(title, [partial(draw_backdrop, backdrop) for backdrop in shown])
    report("Result, 6 players", [partial(draw_result, final_view(game[-1]), NAMES) for game in games[6]] * 4)
    windows = [one.window for played in games.values() for game in played for one in game[-1].players]
    report("Cathedral", [partial(cathedral, windows, lit) for lit in range(sum(STOREYS) + 1)])

    views = [public_view(state) for state in turn_starts(games[6][0])]
    took, replay = timed(partial(draw_replay, views, NAMES, games[6][0][-1].result))
    print(f"\nReplay, 6 players, {len(views)} frames: {took:.0f} ms, {len(replay.data) / 1000:.0f} kB")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    used, budget = SPRITES.currsize / 1e6, SPRITES.maxsize / 1e6
    print(f"Sprite cache {used:.0f} of {budget:.0f} MB; process peak {peak:.0f} MB")


def report(title: str, jobs: Sequence[Callable[[], Picture]]) -> None:
    times, pictures = zip(*map(timed, jobs), strict=True)
    largest = max(len(picture.data) for picture in pictures) / 1000
    spread = f"{times[0]:.0f} | {median(times):.1f} | {quantiles(times, n=20, method='inclusive')[-1]:.1f}"
    print(f"| {title} | {len(jobs)} | {spread} | {largest:.0f} |")


def timed(job: Callable[[], Picture]) -> tuple[float, Picture]:
    start = process_time()
    picture = job()
    return (process_time() - start) * 1000, picture


if __name__ == "__main__":
    main()
