"""What `expert` adds to `hard`. The tests that every player must pass are in test_players.py."""

import asyncio
import random
from contextlib import closing
from dataclasses import replace

import pytest

from bot.computer.arena import frames as played_by
from bot.computer.levels import Level
from bot.computer.net.value import Net, keenest_net, net_for
from bot.computer.players import expert
from bot.computer.players.expert import FULL, HURRIED
from bot.computer.players.judge import own_cards
from bot.computer.players.rivals import price_rises
from bot.computer.players.secrets import deduced_secrets, likely_secrets
from rules.dice import Die
from rules.modes import Mode, Setup
from tests.support.computer import ONE_GAP, last_turn, planned, view_of
from tests.support.positions import frames, position, started, window
from tests.support.worker import ThreadWorker


def without(state, **ideas):
    return " ".join(expert.plan(view_of(state), random.Random(0), replace(FULL, **ideas)))


def test_it_takes_the_worse_odds_when_only_they_can_win():
    # B3 as it is earns 4, and a reroll 2 on average. But the rival is 5 ahead, and a 6 would earn 6.
    state = last_turn(*ONE_GAP, pool="B3", tool=6, tokens=1)
    state = state.with_player(1, window=window(), tokens=view_of(state).score.total + 5 + 20)
    assert without(state, plays_to_win=False) == "pool:B3 cell:D5 end"
    assert planned(state, "expert") == "tool:6 pool:B3 roll"


def test_it_expects_a_rival_to_use_a_tool():
    # The rival's row wants a yellow die, and Y2 fits it only once it is flipped.
    state = last_turn(
        "R3 .. .. .. ..",
        pool="G1 Y2",
        private="private_green",
        objectives=["row_color_variety"],
        tool=10,
        tokens=0,
    )
    rival = window(*ONE_GAP[:2], "Y2 G3 B4 P6 R1", "R6 B1 G5 P2 ..")
    state = replace(state, upcoming=(1,)).with_player(1, window=rival, tokens=2)
    assert without(state, plays_to_win=False).startswith("pool:Y2")
    assert without(state, plays_to_win=False, expects_tools=False).startswith("pool:G1")


def test_a_tools_price_matters_only_to_a_rival_who_could_pay():
    state = replace(frames(Setup(), 1)[24], tools=(1,), used_tools=())
    rises = [
        price_rises(view_of(state.with_player(1 - state.now.seat, tokens=n)), Level.EXPERT)[1] for n in (0, 1)
    ]
    assert rises[0] == 0 and rises[1] > 0.3


def test_it_counts_sixes_that_a_rival_passed_over_against_that_color():
    state = last_turn(*ONE_GAP, track=["G6 G5", "G6"]).with_player(
        1, window=window("G4 Y1 .. .. ..", "R5 G1 .. .. ..")
    )

    def green(guess):
        cards, chances = guess(view_of(state), 1)
        return chances[[card.id for card in cards].index("private_green")]

    assert green(deduced_secrets) < green(likely_secrets) / 2


@pytest.mark.slow
@pytest.mark.parametrize("setup", [Setup(), Setup(players=3), Setup(Mode.SOLO, 1, tool_count=5)])
def test_its_work_is_counted_and_less_in_a_hurry(setup, monkeypatch):
    tried, values = [], Net.values
    monkeypatch.setattr(Net, "values", lambda *asked: tried.append(len(asked[-1])) or values(*asked))

    def work(effort):
        tried.clear()
        return expert.plan(view_of(frames(setup, 2)[6]), random.Random(0), effort), sum(tried)

    assert work(FULL) == work(FULL)
    assert work(HURRIED)[1] < work(FULL)[1]


async def test_it_hurries_only_while_others_wait(monkeypatch):
    efforts, view = [], view_of(position())
    monkeypatch.setattr(
        expert,
        "Expert",
        lambda view, rng, effort, real=expert.Expert: efforts.append(effort) or real(view, rng, HURRIED),
    )
    with closing(ThreadWorker()) as worker:
        await asyncio.gather(*(worker.plan(Level.EXPERT, view, 0) for _ in range(4)))
        await worker.plan(Level.EXPERT, view, 0)
    assert efforts == [FULL, FULL, HURRIED, HURRIED, FULL]


@pytest.mark.parametrize(
    ("setup", "level", "left", "own_net"),
    [
        (Setup(), Level.EXPERT, 10, True),
        (Setup(), Level.EXPERT, 11, False),
        (Setup(), Level.HARD, 10, False),
        (Setup(players=3), Level.EXPERT, 10, False),
        (Setup(Mode.WHEELS), Level.EXPERT, 10, False),
    ],
)
def test_the_duel_net_judges_only_experts_duels_between_rounds(setup, level, left, own_net):
    view = view_of(started(setup))
    cards = own_cards(view, view.window.pattern)
    assert (keenest_net(cards, level, left) is not net_for(cards, level)) == own_net


async def test_a_review_waits_behind_turns():
    order, view = [], view_of(last_turn(*ONE_GAP))

    class Noting(ThreadWorker):
        async def run(self, job, seconds, whole_game=False):
            await asyncio.sleep(0 if whole_game else 0.05)
            order.append(whole_game)
            return [job]

    with closing(Noting()) as worker:
        await asyncio.gather(worker.plan(Level.EASY, view, 0), worker.verdicts([(view, ())]))
    assert order == [False, True]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("setup", "totals"),
    [(Setup(players=3), [63, 58, 51]), (Setup(Mode.WHEELS, 3), [70, 55, 35]), (Setup(Mode.SOLO, 1), [46])],
)
def test_the_other_levels_play_as_they_were_released(setup, totals):
    end = played_by(setup, ["hard", "normal", "easy"], "released")[-1]
    assert [score.total for score in end.result.scores] == totals


@pytest.mark.parametrize(("margin", "keys"), [(1, "pool:B3 cell:D5 end"), (0, "tool:6 pool:P1 pool:B3 roll")])
def test_in_solo_it_keeps_a_sure_win_and_rolls_against_a_sure_tie(margin, keys):
    state = last_turn(*ONE_GAP, pool="B3 P1", tool=6, mode=Mode.SOLO)
    total = view_of(state).score.total + 3 + 3
    state = replace(state, track=((Die.parse("R1"),) * (total - 1 - margin),))
    assert planned(state, "expert") == keys
