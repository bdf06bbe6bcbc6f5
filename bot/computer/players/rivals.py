"""What each pool die is worth to a rival, from what the whole table can see."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bot.computer.grid import encode, grid_of, openings, put
from bot.computer.levels import Level
from bot.computer.net.value import Floats, net_for
from bot.computer.players.judge import later_placements, open_cards, place_of
from bot.computer.players.moves import purse_of
from bot.computer.players.secrets import Secrets
from rules.dice import Die
from rules.objectives import CellSum, ColorSum, Objective
from rules.views import SeatView
from rules.window import Window

NO_FIT = -1000.0
MEAN_FACE = 3.5
DOUBT, DOUBT_A_DIE = 3.0, 0.2  # points by which one rival may yet pass another, and more for each die to come
PAIRS_UP_TO = 3  # players; at larger tables a rival's two picks are weighed apart


@dataclass(frozen=True, slots=True)
class RivalGains:
    """Points gained over passing, by the die's index in the pool. The last index is the pass."""

    first: Floats  # with the rival's next pick
    second: Floats  # with the pick after that; a row for each first pick
    secret: Floats  # on top of either, for each guess at the private objective


def rival(
    view: SeatView, seat: int, secrets: Secrets, guesses: int, rng: np.random.Generator, level: Level
) -> RivalGains:
    """`level` says whose net judges them."""
    table = view.table
    window, turns = table.seats[seat].window, table.upcoming.count(seat)
    left = later_placements(table) + turns - 1 + table.setup.wheels  # the wheel's die is still to be placed
    (first,), grids = _gains(view, seat, [grid_of(window)], left, level)
    if turns > 1 and table.setup.players <= PAIRS_UP_TO:
        second, _ = _gains(view, seat, grids, left - 1, level)
    else:
        second = np.tile(first, (len(first), 1))
    cards, chances = secrets
    bonus = np.array([[*(_bonus(card, window, die) for die in table.pool), 0] for card in cards])
    # Stratified sampling, so that a few guesses still match the chances.
    lots = (rng.permutation(guesses) + 0.5) / guesses
    return RivalGains(first, second, bonus[np.searchsorted(np.cumsum(chances), lots)])


def price_rises(view: SeatView, level: Level) -> dict[int, float]:
    """For each unused tool, the points that the average rival loses once it costs two tokens."""
    table = view.table
    fresh = [card.tool.number for card in table.tools if card.cost == 1]
    losses = np.zeros(len(fresh))
    for seat, public in enumerate(table.seats):
        if seat != view.seat and fresh:
            left = later_placements(table) + table.upcoming.count(seat) * (1 + table.setup.wheels)
            cards, purse = open_cards(table, public.window.pattern), purse_of(view, public.tokens)
            purses = [purse, *(purse._replace(costs=(*(dict(purse.costs) | {n: 2}).items(),)) for n in fresh)]
            boards = [(grid_of(public.window), b"", each) for each in purses]
            values = net_for(cards, level).values(cards, left, place_of(table, seat, left), boards)
            losses += np.maximum(values[0] - values[1:], 0) / (len(table.seats) - 1)
    return dict(zip(fresh, losses.tolist(), strict=True))


def _bonus(card: Objective, window: Window, die: Die) -> float:
    if isinstance(card.rule, ColorSum):
        return 0.9 * die.value * (die.color is card.rule.color)
    assert isinstance(card.rule, CellSum)
    if die.value > MEAN_FACE and not set(card.rule.cells).isdisjoint(window.cells_for(die)):
        return 0.8 * (die.value - MEAN_FACE)
    return 0


def _gains(
    view: SeatView, seat: int, grids: list[bytes], left: int, level: Level
) -> tuple[Floats, list[bytes]]:
    """Each pool die's gain on each grid, and the last grid with each die on its best cell."""
    table, public = view.table, view.table.seats[seat]
    cards, purse, pool = (
        open_cards(table, public.window.pattern),
        purse_of(view, public.tokens),
        encode(table.pool),
    )
    options = [
        [
            [put(grid, cell, die) for cell, dice in openings(grid, cards.masks) if dice >> die & 1]
            for die in pool
        ]
        for grid in grids
    ]
    tried = list(dict.fromkeys([*grids, *(grid for by_die in options for some in by_die for grid in some)]))
    values = net_for(cards, level).values(
        cards, left, place_of(table, seat, left), [(grid, b"", purse) for grid in tried]
    )
    worth = dict(zip(tried, values.tolist(), strict=True))
    gains = [
        [*(max((worth[after] - worth[grid] for after in some), default=NO_FIT) for some in by_die), 0]
        for grid, by_die in zip(grids, options, strict=True)
    ]
    best = [max(some, key=worth.__getitem__, default=grids[-1]) for some in options[-1]]
    return np.array(gains), [*best, grids[-1]]


def threats(view: SeatView, guess: Callable[[SeatView, int], Secrets], level: Level) -> dict[int, float]:
    """For each rival, the chance that theirs is the score to beat in the end."""
    table, scores = view.table, {}
    for seat, public in enumerate(table.seats):
        if seat != view.seat:
            left = later_placements(table) + table.upcoming.count(seat) * (1 + table.setup.wheels)
            cards, board = (
                open_cards(table, public.window.pattern),
                (grid_of(public.window), b"", purse_of(view, public.tokens)),
            )
            (value,) = net_for(cards, level).values(cards, left, place_of(table, seat, left), [board])
            secrets, chances = guess(view, seat)
            scores[seat] = value + np.dot([card.points(public.window) for card in secrets], chances)
    odds = np.exp(
        (np.array([*scores.values()]) - max(scores.values()))
        / (DOUBT + DOUBT_A_DIE * later_placements(table))
    )
    return dict(zip(scores, (odds / odds.sum()).tolist(), strict=True))
