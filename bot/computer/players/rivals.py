"""What each pool die is worth to a rival, from what the whole table can see."""

from dataclasses import dataclass

import numpy as np

from bot.computer.grid import encode, grid_of, openings, put
from bot.computer.known_cards import UnknownCard
from bot.computer.net.value import Floats, net_for
from bot.computer.players.judge import later_placements, open_cards, place_of
from bot.computer.players.moves import purse_of
from rules.dice import Die
from rules.objectives import CellSum, ColorSum, Objective
from rules.setup import DECKS
from rules.views import SeatView
from rules.window import Window

NO_FIT = -1000.0
MEAN_FACE = 3.5
# How strongly a player is taken to favor each pip that their private objective scores.
COLOR_PULL, CELL_PULL = 0.2, 0.45
PAIRS_UP_TO = 3  # players; at larger tables a rival's two picks are weighed apart


@dataclass(frozen=True, slots=True)
class RivalGains:
    """Points gained over passing, by the die's index in the pool. The last index is the pass."""

    first: Floats  # with the rival's next pick
    second: Floats  # with the pick after that; a row for each first pick
    secret: Floats  # on top of either, for each guess at the private objective


def rival(view: SeatView, seat: int, guesses: int, rng: np.random.Generator) -> RivalGains:
    table = view.table
    window, turns = table.seats[seat].window, table.upcoming.count(seat)
    left = later_placements(table) + turns - 1 + table.setup.wheels  # the wheel's die is still to be placed
    (first,), grids = _gains(view, seat, [grid_of(window)], left)
    if turns > 1 and table.setup.players <= PAIRS_UP_TO:
        second, _ = _gains(view, seat, grids, left - 1)
    else:
        second = np.tile(first, (len(first), 1))
    secrets, chances = likely_secrets(view, window)
    bonus = np.array([[*(_bonus(card, window, die) for die in table.pool), 0] for card in secrets])
    # Stratified sampling, so that a few guesses still match the chances.
    lots = (rng.permutation(guesses) + 0.5) / guesses
    return RivalGains(first, second, bonus[np.searchsorted(np.cumsum(chances), lots)])


def likely_secrets(view: SeatView, window: Window) -> tuple[list[Objective], Floats]:
    """The private objectives that this window's owner may hold, and the chance of each."""
    cards = [card for card in DECKS[view.table.setup.private_deck] if card not in view.private]
    for card in cards:
        if not isinstance(card.rule, ColorSum | CellSum):
            raise UnknownCard(f"objective {card.id}")
    faces = np.arange(1, 7)
    # The log odds that a die placed at random would add, so that only the excess counts as evidence.
    color_norm = np.log(0.8 + 0.2 * np.exp(COLOR_PULL * faces).mean())
    cell_norm = np.log(np.exp(CELL_PULL * faces).mean())
    odds = np.exp(
        [
            COLOR_PULL * card.points(window) - color_norm * len(window.placed)
            if isinstance(card.rule, ColorSum)
            else CELL_PULL * card.points(window) - cell_norm * len(card.credits(window))
            for card in cards
        ]
    )
    return cards, odds / odds.sum()


def _bonus(card: Objective, window: Window, die: Die) -> float:
    if isinstance(card.rule, ColorSum):
        return 0.9 * die.value * (die.color is card.rule.color)
    assert isinstance(card.rule, CellSum)
    if die.value > MEAN_FACE and not set(card.rule.cells).isdisjoint(window.cells_for(die)):
        return 0.8 * (die.value - MEAN_FACE)
    return 0


def _gains(view: SeatView, seat: int, grids: list[bytes], left: int) -> tuple[Floats, list[bytes]]:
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
    values = net_for(cards).values(
        cards, left, place_of(table, seat, left), [(grid, b"", purse) for grid in tried]
    )
    worth = dict(zip(tried, values.tolist(), strict=True))
    gains = [
        [*(max((worth[after] - worth[grid] for after in some), default=NO_FIT) for some in by_die), 0]
        for grid, by_die in zip(grids, options, strict=True)
    ]
    best = [max(some, key=worth.__getitem__, default=grids[-1]) for some in options[-1]]
    return np.array(gains), [*best, grids[-1]]
