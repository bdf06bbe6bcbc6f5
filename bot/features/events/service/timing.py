"""An event's clocks and its rounds' length, which follow from the number of turns in its games."""

import math

from msgspec.structs import replace

from bot.features.events.service.event import Plan
from bot.service import clocks, length
from bot.service.clocks import DAY, HOUR, MINUTE
from bot.service.game import Game
from bot.service.table import Options
from rules.modes import ROUNDS

ALL_TURNS = HOUR  # A live game's turns share this time, so that three rounds fit an evening.
BREATHER = 3 * MINUTE  # A live round has this much more, for its tables to open and for Discord's delays.
SCORING = 10 * MINUTE  # A real table has this much more, to count its points.


def options(plan: Plan, seats: int) -> Options:
    """Return a table's options. A live turn gets from half of its usual time to all of it."""
    usual = Options(mode=plan.mode, pace=plan.pace, hints=False)
    if not plan.live:
        return usual  # One look a day must be enough.
    most = clocks.turn_seconds(usual)
    share = ALL_TURNS // (max(seats, plan.table_size) * length.turns_each(usual))
    return replace(usual, turn_seconds=min(most, max(most // 2, share)))


def turn_seconds(plan: Plan) -> int:
    return clocks.turn_seconds(options(plan, plan.table_size))


def full_round(plan: Plan, seats: int) -> int:
    """Return the seconds of a round in which all use every second of their clocks, rounded up."""
    seconds = _on_the_clocks(plan, seats, ROUNDS)
    if not plan.live:
        return seconds
    seconds += BREATHER if plan.online else BREATHER + SCORING
    return math.ceil(seconds / (5 * MINUTE)) * 5 * MINUTE


def _on_the_clocks(plan: Plan, seats: int, dice_rounds: int) -> int:
    """Return the seconds that a table's clocks allow for so many rounds of dice, with every reserve."""
    table = options(plan, seats)
    turns = seats * length.turns_each(table) * dice_rounds // ROUNDS
    # The choice of patterns has a turn's time, and a reserve.
    return (1 + turns) * clocks.turn_seconds(table) + (1 + seats) * clocks.RESERVE[plan.pace]


def chosen_limit(plan: Plan) -> int:
    return plan.limit * (MINUTE if plan.live else DAY)


def round_seconds(plan: Plan, seats: int) -> int:
    return chosen_limit(plan) or full_round(plan, seats)


def cuts_games_short(plan: Plan) -> bool:
    """Say whether the organizer's limit can come before players who keep their clocks have finished."""
    return plan.online and 0 < chosen_limit(plan) < full_round(plan, plan.table_size)


def likely(plan: Plan) -> int:
    """Estimate the seconds of the whole event."""
    game = length.for_people(plan.table_size, options(plan, plan.table_size))
    if plan.live:
        game += 5 * MINUTE if plan.online else 2 * SCORING  # A real table is also set up by hand.
    return plan.last_round * min(game, round_seconds(plan, plan.table_size))


def at_most(plan: Plan) -> int:
    return sum(_longest(plan, _most_seats(plan, number)) for number in range(1, plan.last_round + 1))


def _most_seats(plan: Plan, round_number: int) -> int:
    """Return a round's largest table. From round 4 on, three who have each had a bye may share one."""
    return max(plan.table_size, 3) if 3 < round_number <= plan.rounds else plan.table_size


def _longest(plan: Plan, seats: int) -> int:
    if not plan.online:
        return round_seconds(plan, seats)
    if not cuts_games_short(plan):
        return full_round(plan, seats)
    overtime = math.ceil(_on_the_clocks(plan, seats, 1) / MINUTE) * MINUTE + (BREATHER if plan.live else 0)
    return min(full_round(plan, seats), chosen_limit(plan) + overtime)


def latest_end(game: Game) -> float:
    """Return the time by which the game's clocks will have ended it, unless Discord holds it up."""
    state, reserves = game.play, [seat.reserve for seat in game.seats]
    turns_a_round = len(game.seats) * length.turns_each(game.options) // ROUNDS
    turns = len(state.upcoming) + (ROUNDS - state.round) * turns_a_round
    for_patterns = 0 if state.round else max(reserves)
    return clocks.turn_due(game) + for_patterns + turns * clocks.allowance(game) + sum(reserves)
