"""Finds a way to three stars. It searches with hindsight, as the deal and the rivals' answers are fixed."""

from collections.abc import Iterator
from itertools import chain, islice

from bot.computer.coach.fortune import prospects
from bot.computer.levels import Level
from bot.computer.players.judge import Judge, later_placements
from bot.computer.players.moves import turn_of
from bot.computer.players.turn import TurnSearch
from bot.features.campaign.service.answers import Keys, Way
from bot.features.campaign.service.endgame import Endgame
from bot.features.campaign.service.goals import PLAYER, STARS, Aim
from bot.features.campaign.service.levels import LEVELS, CampaignLevel
from bot.features.campaign.service.playing import Try
from rules.objectives import Objective
from rules.options import END
from rules.views import public_view, seat_view

FIRST_TRIES = (Level.HARD, *[Level.NORMAL] * 5, Level.EXPERT)
WIDTHS = (3, 12, 48)  # The beam is tried at these widths, until one is enough.
MOVES = 6  # This many moves are tried from each position.
STEP = 3  # A step toward a goal is taken to be worth this many points.


def ways(level_id: str) -> list[Way] | str:
    """Return the ways to three stars, or else a message that says what is wrong."""
    found = solve(LEVELS[level_id])
    if len({one.facts.window for one in found}) == 1:
        return [one.moves for one in found]
    return "more than one window earns three stars" if found else "found no way to three stars"


def solve(level: CampaignLevel) -> list[Try]:
    """Return the first way found or, for a puzzle, one from every position that can earn three stars."""
    start = Try.begin(level)
    if level.position:
        endgame = Endgame(STARS)
        endgame.best_ending(start)
        ways = list({one.moves: one for one in endgame.found.values() if one}.values())[::-1]
        # Hints go by the first way, and shouldn't ask for a pass that can wait.
        return sorted(ways, key=lambda one: [move == (END.key,) for move in one.moves])
    tries = chain(
        (start.played_by(name, seed) for seed, name in enumerate(FIRST_TRIES)),
        *(_beam(level, width) for width in WIDTHS),
    )
    return list(islice((one for one in tries if one.stars == STARS), 1))


def _beam(level: CampaignLevel, width: int) -> Iterator[Try]:
    tries = [Try.begin(level)]
    while tries:
        afters = {after.standing: after for one in tries for after in _promising(one)}.values()
        yield from (one for one in afters if one.state.result)
        tries = sorted((one for one in afters if not one.state.result), key=_promise, reverse=True)[:width]


def _promising(one: Try) -> Iterator[Try]:
    """Yield the promising tries at the end of this turn, past any roll."""
    for keys in _moves(one):
        after = one.after(keys)
        if keys[-1] == "roll":
            yield from _promising(after)
        else:
            yield after


def _moves(one: Try) -> list[Keys]:
    view = one.level.as_advised(seat_view(one.state, PLAYER))
    if view.offers and view.decision:
        return [(key,) for key in view.decision.keys]
    moves, root = turn_of(view)
    found = TurnSearch(moves, Judge(view, Level.EXPERT), view.table.bag).prospects(root)
    # This keeps the best with each tool, and with none.
    by_tool = {each.line.tool: each for each in reversed(found)}
    return list(dict.fromkeys(each.keys for each in (*found[:MOVES], *by_tool.values())))


def _promise(one: Try) -> float:
    own, *rivals = prospects(one.state)[0].tolist()
    promise: float = own - max(rivals, default=0)
    facts = one.facts
    left = later_placements(public_view(one.state))
    for goal in (goal for star in one.level.stars for goal in star):
        if isinstance(goal.aim, Objective) or goal.aim is Aim.SECRET:
            promise += min(goal.reached(facts) or 0, goal.amount) * min(STEP, 3 * STEP / goal.amount)
        elif goal.aim is Aim.GAPS:
            left_now = left + 1 + one.state.upcoming.count(PLAYER) + one.level.wheels
            promise -= 3 * STEP * max(0, len(facts.window.gaps) - left_now - goal.amount)
        elif goal.aim is Aim.TOOL and goal.is_met(facts):
            promise += STEP
    return promise
