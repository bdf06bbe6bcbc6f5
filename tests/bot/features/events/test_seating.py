import os
import random
from collections import Counter
from functools import cache
from itertools import combinations, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.events.service import seating, standings
from bot.features.events.service.seating import Lineup


def night(players, size, rounds, rng):
    points, history = dict.fromkeys(range(players), 0.0), []
    for _ in range(rounds):
        lineup = Lineup(dict(sorted(points.items(), key=lambda each: -each[1])), history, size)
        history.append(seating.with_starters_first(seating.swiss(lineup, rng), history, rng))
        for group in history[-1]:
            for place, player in enumerate(rng.sample(group, len(group))):
                points[player] += 60 * place / max(1, len(group) - 1)
    return history


def repeats(history):
    met = Counter(pair for groups in history for group in groups for pair in combinations(sorted(group), 2))
    return met.total() - len(met)


def check(history, players, size):
    byes = [group[0] for groups in history for group in groups if len(group) == 1]
    assert len(byes) == len(set(byes)) and (not byes or (size == 2 and players % 2))
    for groups in history:
        assert sorted(each for group in groups for each in group) == list(range(players))
        sizes = [len(group) for group in groups if len(group) > 1]
        assert max(sizes) - min(sizes) <= 1 and (max(sizes) <= size or len(byes) == players)


@pytest.mark.parametrize("size", range(2, 7))
def test_tables_differ_by_one_seat_at_most_for_every_number(size):
    assert seating.table_sizes(11, 4) == [4, 4, 3]
    for players in range(2, 129):
        sizes = seating.table_sizes(players, size)
        assert sum(sizes) == players and max(sizes) <= size and max(sizes) - min(sizes) <= 1
        assert min(sizes) > 1 or (size == 2 and players % 2)


@pytest.mark.slow
@settings(max_examples=30)
@given(st.integers(2, 128), st.integers(2, 6), st.integers(1, 4), st.integers(0, 99))
def test_everyone_is_seated_once_and_no_bye_comes_twice(players, size, rounds, seed):
    check(night(players, size, rounds, random.Random(seed)), players, size)
    flat = Lineup(dict.fromkeys(range(players), 0), [], size)
    check(seating.league(flat, rounds, random.Random(seed), swaps=2000), players, size)


def test_once_all_have_had_a_bye_there_is_a_table_of_three():
    history = night(3, 2, 4, random.Random(1))
    check(history, 3, 2)
    assert [len(groups) for groups in history] == [2, 2, 2, 1]


@pytest.mark.parametrize(("players", "size"), [(8, 2), (32, 4), (27, 3)])
def test_three_swiss_rounds_repeat_no_meeting_where_there_is_room(players, size):
    assert repeats(night(players, size, 3, random.Random(1))) == 0


def test_those_of_like_standing_meet():
    points = {player: 60 * (player < 4) for player in range(8)}
    for size in (2, 4):
        groups = seating.swiss(Lineup(points, [[]], size), random.Random(1))
        assert all(len({points[each] for each in group}) == 1 for group in groups)


@pytest.mark.slow
@pytest.mark.parametrize(("players", "size", "rounds"), [(6, 2, 5), (7, 2, 7), (9, 3, 4), (16, 4, 3)])
def test_a_league_repeats_no_meeting_while_the_rounds_allow(players, size, rounds):
    planned = seating.league(Lineup(dict.fromkeys(range(players), 0), [], size), rounds, random.Random(1))
    assert len(planned) == rounds and repeats(planned) == 0


def every_round(players, size, history):
    """Every way to seat them that the rules of byes allow, found without the code that is tested."""
    count = -(-len(players) // size)
    sizes = [len(players[n::count]) for n in range(count)]
    rested = {group[0] for groups in history for group in groups if len(group) == 1}
    if sizes[-1] == 1 and rested >= set(players):
        sizes = [*sizes[:-2], 3]
    cuts = [(sum(sizes[:n]), sum(sizes[: n + 1])) for n in range(len(sizes))]
    found = seatings(tuple(players), tuple(cuts))
    return [groups for groups in found if not any(len(each) == 1 and each[0] in rested for each in groups)]


@cache
def seatings(players, cuts):
    return {frozenset(tuple(sorted(order[a:b])) for a, b in cuts) for order in permutations(players)}


def fewest_repeats(players, size, history, rounds):
    if not rounds:
        return repeats(history)
    onward = every_round(players, size, history)
    return min(fewest_repeats(players, size, [*history, groups], rounds - 1) for groups in onward)


@pytest.mark.slow
@pytest.mark.parametrize("is_league", [False, True])
@pytest.mark.parametrize("seed", range(int(os.environ.get("TEST_SEEDS", "12"))))
def test_after_people_come_and_go_no_meeting_is_repeated_that_brute_force_could_avoid(seed, is_league):
    rng = random.Random(seed)
    size, before = rng.choice([2, 2, 2, 3, 4]), rng.randint(4, 8)
    history = night(before, size, rng.randint(1, 4), rng)
    players = sorted(rng.sample(range(before + 1), rng.randint(3, min(before, 7))))
    rounds = rng.randint(1, 2 if len(players) == 7 else 3) if is_league or size == 2 else 1
    lineup = Lineup({n: 30 * rng.randrange(5) for n in players}, history, size)
    while left := len(history) + rounds - len(lineup.history):
        planned = seating.league(lineup, left, rng, 5000) if is_league else [seating.swiss(lineup, rng, left)]
        lineup = lineup.after(planned)
    assert repeats(lineup.history) == fewest_repeats(players, size, history, rounds)


def test_the_bye_goes_to_the_last_unless_that_repeats_a_meeting():
    points = {0: 60, 1: 30, 2: 0}
    assert seating.swiss(Lineup(points, [[[0, 2], [1, 3]]], 2), random.Random(1))[-1] == [2]
    assert seating.swiss(Lineup(points, [[[0, 1], [2, 3]]], 2), random.Random(1))[-1] == [1]


def test_the_start_goes_round():
    assert {groups[0][0] for groups in night(4, 4, 4, random.Random(1))} == {0, 1, 2, 3}


@given(st.lists(st.integers(1, 6), min_size=2, max_size=6))
def test_a_seat_is_worth_the_same_at_any_table_whatever_the_ties(places):
    earned = [standings.points_for(places, seat) for seat in range(len(places))]
    assert sum(earned) == standings.BYE_POINTS * len(places)
    assert all((a < b) == (x > y) for (a, x), (b, y) in combinations(zip(places, earned, strict=True), 2))
