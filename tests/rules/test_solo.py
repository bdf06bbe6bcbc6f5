from dataclasses import replace

import pytest

from rules.dice import write_dice
from rules.modes import Mode, Setup
from rules.objectives import COLOR_OBJECTIVES, OBJECTIVES
from tests.support.positions import offered, play, position, refusal, started


@pytest.mark.parametrize("tools", range(1, 6))
def test_the_deal(tools):
    state = started(Setup(Mode.SOLO, 1, tool_count=tools))
    assert (sum(state.bag), len(state.pool), len(state.tools), len(state.objectives)) == (86, 4, tools, 2)
    assert state.mover.tokens == 0
    assert len(set(state.mover.private) & set(COLOR_OBJECTIVES)) == 2
    assert play(state, "end").round == 1 and play(state, "end", "end").round == 2


def test_a_tool_is_paid_with_a_die_of_its_color_which_leaves_the_game():
    state = play(position(pool="R1 G2 G5 B3", tool=10, mode=Mode.SOLO), "tool:10")
    assert offered(state, "pool") == "G2 G5"
    state = play(state, "pool:G5", "pool:R1", "cell:A1", "end")
    assert "only once" in refusal(state, "tool:10")
    assert write_dice(play(state, "end").track[0]) == "G2 B3"


def test_a_tool_needs_a_die_to_pay_with_and_another_to_work_on():
    assert "costs a green die" in refusal(position(pool="R1 B3", tool=10, mode=Mode.SOLO), "tool:10")
    assert "No use" in refusal(position(pool="G1", tool=10, mode=Mode.SOLO), "tool:10")


@pytest.mark.parametrize("leftover, target, winner", [("B1", 6, 0), ("B2", 7, None), ("B3", 8, None)])
def test_the_score_must_beat_the_track_and_a_tie_loses(leftover, target, winner):
    rows = "R6 Y1 R5 Y2 R1", "Y3 R2 Y4 R3 Y1", "G1 B3 G2 B4 G3", "B2 .. .. .. .."
    state = position(*rows, pool=leftover, track=["P5"], second=True, mode=Mode.SOLO)
    state = replace(state, round=10, objectives=(OBJECTIVES["color_variety"], OBJECTIVES["deep_shades"]))
    state = state.with_mover(private=(OBJECTIVES["private_blue"], OBJECTIVES["private_red"]))
    result = play(state, "end").result
    # Red 17, one deep pair 2, four gaps at 3 each.
    assert (result.scores[0].total, result.target, result.winner) == (17 + 2 - 12, target, winner)
