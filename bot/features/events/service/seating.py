"""Who sits with whom. A round is a list of groups, and a group of one is a bye."""

import math
import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, combinations, pairwise, permutations
from typing import NamedTuple

Groups = list[list[int]]

REPEAT = 10**9  # what meeting again costs: more than any difference in points
NEAREST = 16  # how many partners the matching considers for each player
PASSES = 12
LEAGUE_SWAPS = 100_000  # how many a league's schedule weighs: a budget of work, so that a seed repeats
HEAT = 0.15  # how readily that search takes a step back


class Field(NamedTuple):
    """Those who are to be seated, and the rounds that have been."""

    points: Mapping[int, float]  # by player, best first
    history: Sequence[Groups]
    table_size: int

    @property
    def meetings(self) -> Counter[tuple[int, int]]:
        """Both ways round."""
        return Counter(pair for groups in self.history for group in groups for pair in permutations(group, 2))


def table_sizes(players: int, table_size: int) -> list[int]:
    """As few tables as hold them, differing by one seat at most."""
    count = -(-players // table_size)
    return [players // count + (n < players % count) for n in range(count)]


def swiss(field: Field, rng: random.Random) -> Groups:
    """By standing, as far as that repeats no meeting."""
    players, met = list(field.points), field.meetings
    if not field.history:
        rng.shuffle(players)

    def cost(a: int, b: int) -> int:
        return REPEAT * met[a, b] ** 2 + round(2 * (field.points[a] - field.points[b])) ** 2

    if field.table_size > 2 or len(players) % 2 == 0:
        groups = _cut(players, table_sizes(len(players), field.table_size))
        return _matched(players, cost) if field.table_size == 2 else _improved(groups, cost)
    rested = {group[0] for groups in field.history for group in groups if len(group) == 1}
    odd = next((each for each in reversed(players) if each not in rested), players[-1])
    pairs = _matched([each for each in players if each != odd], cost)
    if odd not in rested:
        return [*pairs, [odd]]
    min(pairs, key=lambda pair: sum(cost(odd, each) for each in pair)).append(odd)  # all have had their bye
    return pairs


def league(field: Field, rounds: int, rng: random.Random, swaps: int = LEAGUE_SWAPS) -> list[Groups]:
    """One or more of the coming rounds, in which everyone meets as many others as can be."""
    players = rng.sample(list(field.points), len(field.points))
    if field.table_size > 2:
        sizes = table_sizes(len(players), field.table_size)
        return _mingled(
            [_cut(rng.sample(players, len(players)), sizes) for _ in range(rounds)], field, rng, swaps
        )
    if any(each in field.points for groups in field.history for group in groups for each in group):
        return [swiss(field._replace(points=dict.fromkeys(players, 0)), rng)]
    return _round_robin(players)[:rounds]


def with_starters_first(groups: Groups, history: Sequence[Groups], rng: random.Random) -> Groups:
    """Whoever has started least often starts. The others sit in a random order."""
    starts = Counter(group[0] for earlier in history for group in earlier if len(group) > 1)
    seated = [rng.sample(group, len(group)) for group in groups]
    for group in seated:
        group.insert(0, group.pop(group.index(min(group, key=starts.__getitem__))))
    return seated


def _cut(players: Sequence[int], sizes: Sequence[int]) -> Groups:
    return [list(players[start:end]) for start, end in pairwise(accumulate(sizes, initial=0))]


def _matched(players: Sequence[int], cost: Callable[[int, int], int]) -> Groups:
    """The cheapest pairs. Each may also meet their neighbor in the list, so that there always are some."""
    import networkx  # here, as only tables of two need it

    graph: networkx.Graph[int] = networkx.Graph()
    for at, player in enumerate(players):
        others = [*players[at + 1 :], *players[:at]]
        for other in [others[0], *sorted(others, key=lambda each: cost(player, each))[:NEAREST]]:
            graph.add_edge(player, other, weight=cost(player, other))
    return sorted(
        map(list, networkx.min_weight_matching(graph)), key=lambda pair: min(map(players.index, pair))
    )


def _improved(groups: Groups, cost: Callable[[int, int], int]) -> Groups:
    """No matching finds larger tables, so this swaps two players for as long as that helps."""
    players = [each for group in groups for each in group]
    costs = {a: {b: cost(a, b) * (a != b) for b in players} for a in players}
    for _ in range(PASSES):
        swapped = False
        for one, other in combinations(groups, 2):
            for i in range(len(one)):
                for j in range(len(other)):
                    a, b = costs[one[i]], costs[other[j]]
                    change = sum(b[x] - a[x] for x in one) + sum(a[x] - b[x] for x in other) - 2 * a[other[j]]
                    if change < 0:
                        one[i], other[j], swapped = other[j], one[i], True
        if not swapped:
            break
    return groups


def _round_robin(players: Sequence[int]) -> list[Groups]:
    """By the circle method: one stands still, and the others move round."""
    circle: list[int | None] = [*players, *[None] * (len(players) % 2)]
    rounds = []
    for _ in circle[1:]:
        pairs = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
        rounds.append([[each for each in pair if each is not None] for pair in pairs])
        circle.insert(1, circle.pop())
    return rounds


def _mingled(rounds: list[Groups], field: Field, rng: random.Random, budget: int) -> list[Groups]:
    """Annealing. Someone who meets another too often takes the best seat elsewhere in that round."""
    met = {player: Counter[int]() for player in field.points}

    def count(group: Sequence[int], times: int) -> None:
        for a, b in permutations([each for each in group if each in met], 2):
            met[a][b] += times

    for group in (group for groups in (*field.history, *rounds) for group in groups):
        count(group, 1)
    best, cost, least, work = [[*map(list, groups)] for groups in rounds], 0, 0, 0
    while work < budget and len(rounds[0]) > 1:
        work += 1
        one = rng.choice(groups := rng.choice(rounds))
        a = met[one[i := rng.randrange(len(one))]]
        if all(a[x] < 2 for x in one):
            continue
        work += len(met)
        staying, swaps = [x for x in one if x != one[i]], []
        relief = sum(a[x] - 1 for x in staying)
        for other in (group for group in groups if group is not one):
            burden = sum(a[x] for x in other)
            for j, player in enumerate(other):
                b = met[player]
                change = sum(b[x] for x in staying) - sum(b[x] - 1 for x in other if x != player)
                swaps.append((change + burden - a[player] - relief, rng.random(), j, other))
        change, _lot, j, other = min(swaps) if rng.random() < 0.9 else rng.choice(swaps)
        if change <= 0 or rng.random() < math.exp(-change / HEAT):
            for group in (one, other):
                count(group, -1)
            one[i], other[j] = other[j], one[i]
            for group in (one, other):
                count(group, 1)
            if (cost := cost + change) < least:
                best, least = [[*map(list, groups)] for groups in rounds], cost
    return best
