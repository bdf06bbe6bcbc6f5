"""Who sits with whom. A round is a list of groups, and a group of one is a bye."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from functools import partial
from itertools import accumulate, combinations, pairwise, permutations
from typing import NamedTuple

Groups = list[list[int]]

BYE = 10**9  # Giving the bye to someone one place higher costs more than any difference in points.
REPEAT = 10**12  # Meeting again costs more than either.
# A meeting costs AGAIN[n] after n earlier ones. All repeats cost nearly the same, so their count decides.
AGAIN = [0, *range(1000, 1100)]
FEW = 10  # Every seating of so many players can be tried.
PLANS = 200  # Divided by the number of players, this is how many plans for tables of two are tried.
NEAREST = 16  # The matching considers this many partners for each player.
PASSES = 12
LEAGUE_SWAPS = 100_000  # A league's search is limited by work and not by time, so that a seed repeats.
HEAT = 150  # This is how readily that search takes a step back.


class Lineup(NamedTuple):
    """The players who are to be seated, and the rounds that have been played."""

    points: Mapping[int, float]  # These are by player, best first.
    history: Sequence[Groups]
    table_size: int

    @property
    def meetings(self) -> Counter[tuple[int, int]]:
        """Count how often each pair has met, with each pair listed both ways round."""
        return Counter(pair for groups in self.history for group in groups for pair in permutations(group, 2))

    @property
    def unmet(self) -> int:
        """Count the pairs of players who have yet to meet."""
        met = self.meetings
        return sum(not met[pair] for pair in combinations(self.points, 2))

    def after(self, rounds: Sequence[Groups]) -> "Lineup":
        return self._replace(history=[*self.history, *rounds])


def table_sizes(players: int, table_size: int) -> list[int]:
    """Return the sizes of the fewest tables that hold them, differing by one seat at most."""
    count = math.ceil(players / table_size)
    size, larger = divmod(players, count)
    return [size + 1] * larger + [size] * (count - larger)


def swiss(lineup: Lineup, rng: random.Random, rounds: int = 1) -> Groups:
    """Seat the players by standing, as far as that repeats no meeting in the rounds that are left."""
    if not lineup.history:
        players = rng.sample(list(lineup.points), len(lineup.points))
        return _cut(players, table_sizes(len(players), lineup.table_size))
    groups = _by_standing(lineup)
    rounds = _horizon(lineup, rounds)
    if lineup.table_size > 2 or rounds == 1:
        return groups
    lot = random.Random(0)  # The same standings must always give the same seating.
    onward = [groups, *_planned_pairs(lineup.after([groups]), rounds - 1, lot)]
    if _cannot_be_bettered(lineup, onward):
        return groups
    return min(onward, _planned_pairs(lineup, rounds, lot), key=partial(_repeats, lineup))[0]


def _by_standing(lineup: Lineup) -> Groups:
    """Return the one round that repeats the fewest meetings, and then is the closest in points."""
    players, met = list(lineup.points), lineup.meetings

    def cost(a: int, b: int) -> int:
        return REPEAT * AGAIN[met[a, b]] + round(2 * (lineup.points[a] - lineup.points[b])) ** 2

    def total(groups: Groups) -> int:
        return sum(cost(a, b) for group in groups for a, b in combinations(group, 2))

    if lineup.table_size > 2:
        sizes = table_sizes(len(players), lineup.table_size)
        if len(players) <= FEW:
            return min(_all_seatings(players, sizes), key=total)
        return _improved(_cut(players, sizes), cost)
    if len(players) % 2 == 0:
        return _matched(players, cost)
    rested = {group[0] for groups in lineup.history for group in groups if len(group) == 1}
    may_rest = [each for each in reversed(players) if each not in rested]
    if may_rest:
        return _matched(players, cost, may_rest)
    trios = map(list, combinations(players, 3))  # All have had their bye, so there are few of them.
    return min(([*_matched([n for n in players if n not in trio], cost), trio] for trio in trios), key=total)


def league(lineup: Lineup, rounds: int, rng: random.Random, swaps: int = LEAGUE_SWAPS) -> list[Groups]:
    """Plan one or more of the coming rounds, in which everyone meets as many others as can be."""
    players = rng.sample(list(lineup.points), len(lineup.points))
    if lineup.table_size > 2:
        sizes = table_sizes(len(players), lineup.table_size)
        by_lot = [_cut(rng.sample(players, len(players)), sizes) for _ in range(rounds)]
        plan = _annealed(by_lot, lineup, rng, swaps)
        if len(players) <= FEW:  # Each round in turn is then made the best that the others allow.
            for at in range(rounds):
                others = lineup.after([*plan[:at], *plan[at + 1 :]])
                plan[at] = _by_standing(others._replace(points=dict.fromkeys(players, 0)))
        return plan
    if any(each in lineup.points for groups in lineup.history for group in groups for each in group):
        return _planned_pairs(lineup, _horizon(lineup, rounds), rng)
    return _round_robin(players)[:rounds]


def _planned_pairs(lineup: Lineup, rounds: int, rng: random.Random) -> list[Groups]:
    """Plan tables of two. A round without a repeat can force one later, so several plans are tried."""
    players = list(lineup.points)
    plans = []
    for _ in range(PLANS // len(players) if rounds > 1 else 1):
        plan: list[Groups] = []
        while len(plan) < rounds:
            by_lot = dict.fromkeys(rng.sample(players, len(players)), 0)
            plan.append(_by_standing(lineup.after(plan)._replace(points=by_lot)))
        plans.append(plan)
        if _cannot_be_bettered(lineup, plan):
            break
    return min(plans, key=partial(_repeats, lineup))


def _horizon(lineup: Lineup, rounds: int) -> int:
    """Return how many of the rounds that are left are worth planning at tables of two."""
    players = len(lineup.points)
    if players >= 2 * (len(lineup.history) + rounds):  # Everyone will always have half the field to meet.
        return 1
    return min(rounds, 1 + math.ceil(lineup.unmet / (players // 2)))


def _cannot_be_bettered(lineup: Lineup, plan: Sequence[Groups]) -> bool:
    return _repeats(lineup, plan) == 0 or lineup.after(plan).unmet == 0


def _repeats(lineup: Lineup, plan: Sequence[Groups]) -> int:
    """Count the plan's meetings of two who have met before."""
    pairs = [pair for groups in plan for group in groups for pair in combinations(sorted(group), 2)]
    return len(pairs) - len(set(pairs) - set(lineup.meetings))


def with_starters_first(groups: Groups, history: Sequence[Groups], rng: random.Random) -> Groups:
    """Put first at each table whoever has started least often. The others sit in a random order."""
    starts = Counter(group[0] for earlier in history for group in earlier if len(group) > 1)
    seated = [rng.sample(group, len(group)) for group in groups]
    for group in seated:
        group.insert(0, group.pop(group.index(min(group, key=starts.__getitem__))))
    return seated


def _cut(players: Sequence[int], sizes: Sequence[int]) -> Groups:
    return [list(players[start:end]) for start, end in pairwise(accumulate(sizes, initial=0))]


def _all_seatings(players: Sequence[int], sizes: Sequence[int]) -> Iterator[Groups]:
    if not players:
        yield []
    for size in sorted(set(sizes), reverse=True):
        other_sizes = list(sizes)
        other_sizes.remove(size)
        for rivals in combinations(players[1:], size - 1):
            for others in _all_seatings([each for each in players[1:] if each not in rivals], other_sizes):
                yield [[players[0], *rivals], *others]


def _matched(players: Sequence[int], cost: Callable[[int, int], int], may_rest: Sequence[int] = ()) -> Groups:
    """Return the cheapest pairs, and a bye for the first of `may_rest` who leaves the others no worse off."""
    import networkx  # Only tables of two need it.

    nobody = -1
    graph: networkx.Graph[int] = networkx.Graph()
    for at, player in enumerate(players):
        others = [*players[at + 1 :], *players[:at]]
        # Each player may meet the next in the list, so there always is a way to pair them all.
        for other in [others[0], *sorted(others, key=lambda each: cost(player, each))[:NEAREST]]:
            graph.add_edge(player, other, weight=cost(player, other))
    for at, player in enumerate(may_rest):
        graph.add_edge(player, nobody, weight=BYE * at)
    groups = ([each for each in pair if each != nobody] for pair in networkx.min_weight_matching(graph))
    return sorted(groups, key=lambda group: (len(group) == 1, min(map(players.index, group))))


def _improved(groups: Groups, cost: Callable[[int, int], int]) -> Groups:
    """Swap two players for as long as that helps, as no matching algorithm finds larger tables."""
    players = [each for group in groups for each in group]
    costs = {a: {b: 0 if a == b else cost(a, b) for b in players} for a in players}
    for _ in range(PASSES):
        swapped = False
        for one, other in combinations(groups, 2):
            for i in range(len(one)):
                for j in range(len(other)):
                    a, b = costs[one[i]], costs[other[j]]
                    change = sum(b[x] - a[x] for x in one) + sum(a[x] - b[x] for x in other) - 2 * a[other[j]]
                    if change < 0:
                        one[i], other[j] = other[j], one[i]
                        swapped = True
        if not swapped:
            break
    return groups


def _round_robin(players: Sequence[int]) -> list[Groups]:
    """Pair everyone with everyone by the circle method: one stands still, and the others move round."""
    circle: list[int | None] = [*players, *[None] * (len(players) % 2)]
    rounds = []
    for _ in circle[1:]:
        pairs = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
        rounds.append([[each for each in pair if each is not None] for pair in pairs])
        circle.insert(1, circle.pop())
    return rounds


def _annealed(rounds: list[Groups], lineup: Lineup, rng: random.Random, budget: int) -> list[Groups]:
    """Lessen repeats by annealing. Someone who meets another too often takes a better seat in that round."""
    met = {player: Counter[int]() for player in lineup.points}

    def count(group: Sequence[int], times: int) -> None:
        for a, b in permutations([each for each in group if each in met], 2):
            met[a][b] += times

    for group in (group for groups in (*lineup.history, *rounds) for group in groups):
        count(group, 1)
    best = deepcopy(rounds)
    cost = least = work = 0
    while work < budget and len(rounds[0]) > 1:
        work += 1
        groups = rng.choice(rounds)
        one = rng.choice(groups)
        i = rng.randrange(len(one))
        a = met[one[i]]
        if all(a[x] < 2 for x in one):
            continue
        work += len(met)
        staying, swaps = [x for x in one if x != one[i]], []
        relief = sum(AGAIN[a[x] - 1] for x in staying)
        for other in (group for group in groups if group is not one):
            burden = sum(AGAIN[a[x]] for x in other)
            for j, player in enumerate(other):
                b = met[player]
                change = sum(AGAIN[b[x]] for x in staying) - sum(
                    AGAIN[b[x] - 1] for x in other if x != player
                )
                swaps.append((change + burden - AGAIN[a[player]] - relief, rng.random(), j, other))
        change, _lot, j, other = min(swaps) if rng.random() < 0.9 else rng.choice(swaps)
        if change <= 0 or rng.random() < math.exp(-change / HEAT):
            for group in (one, other):
                count(group, -1)
            one[i], other[j] = other[j], one[i]
            for group in (one, other):
                count(group, 1)
            cost += change
            if cost < least:
                best, least = deepcopy(rounds), cost
    return best
