"""Everything that the coach says goes through the reader's catalog."""

import re
from dataclasses import replace
from functools import cache
from itertools import cycle, pairwise

import pytest

from bot.computer.coach import advice
from bot.computer.coach.analysis import hint, review
from bot.computer.coach.reasons import _contrasts, _reasons, why_pattern
from bot.computer.coach.rehearsal import rehearse
from bot.computer.coach.words import better_text, hint_text, move_text, played_text, reason_text
from bot.computer.players import plan
from rules.chance import SeededChance
from rules.dice import Color
from rules.language import speaking
from rules.objectives import COLOR_OBJECTIVES, OBJECTIVES, PRIVATE_OBJECTIVES, PUBLIC_OBJECTIVES
from rules.patterns import PATTERNS
from rules.setup import deal
from rules.tools import TOOLS
from rules.views import seat_view
from tests.support.computer import ONE_GAP, SETUPS, last_turn, states_with, view_of
from tests.support.positions import frames, play, position
from tests.support.pseudo import PSEUDO

NOTATION = re.compile(r"\b([RYGBP][1-6]|[A-D][1-5]?)\b")  # dice, cells and rows


def latin(texts):
    return {word for text in texts for word in re.findall("[A-Za-z]+", NOTATION.sub("", text))}


@cache
def hinted():
    """Views at all points of a turn, with every tool and objective, and the hint for each."""
    publics, privates, views = cycle(PUBLIC_OBJECTIVES), cycle(PRIVATE_OBJECTIVES), []
    for tool in TOOLS:
        states = states_with(tool)
        for state in states[::19] + [s for s in states if s.turn.action and s.action.tool][:6]:
            state = replace(state, objectives=(next(publics), next(publics)))
            views.append(view_of(state if state.setup.solo else state.with_mover(private=(next(privates),))))
    views += [seat_view(deal(setup, SeededChance(0)), 0) for setup in SETUPS]
    return [(view, hint(view)) for view in views]


@cache
def played_turns(setup):
    return [(view_of(state), after.played_choices) for state, after in pairwise(frames(setup, 1))]


def test_no_latin_word_escapes_from_a_hint():
    hints = [tip for _, tip in hinted()]
    with speaking(PSEUDO):
        assert latin(map(hint_text, hints)) == set()
    assert {"Place", "scores"} <= latin(map(hint_text, hints))


@pytest.mark.parametrize("setup", SETUPS)
def test_no_latin_word_escapes_from_a_review(setup):
    mistakes = review(played_turns(setup)[:12])
    assert mistakes
    with speaking(PSEUDO):
        assert latin([*map(played_text, mistakes), *map(better_text, mistakes)]) == set()


def test_no_latin_word_escapes_from_any_kind_of_instruction():
    moves = [tip.move for _, tip in hinted()]
    for tool in TOOLS:
        views = [view_of(state) for state in states_with(tool) if state.turn.action or not state.turn.choices]
        moves += [rehearse(view, [key]).instructions for view in views[::3] for key in view.decision.keys[:1]]
    half_done = play(position("G2 Y5 G3 .. ..", tool=12, track=["G1"]), "tool:12", "lift:A1", "cell:B2")
    moves.append(rehearse(view_of(half_done), ["done"]).instructions)
    met = [one for move in moves for one in move]
    assert set(map(type, met)) == set(advice.Instruction.__subclasses__())
    moves += [[advice.UseTool(tool.name)] for tool in TOOLS.values()]
    moves += [[advice.ChoosePattern(name)] for name in PATTERNS]
    with speaking(PSEUDO):
        assert latin(map(move_text, moves)) == set()


def test_no_latin_word_escapes_from_any_kind_of_reason():
    """Including the reasons that were true of a move, but not the weightiest."""
    met = [
        one.reason for view, tip in hinted() if view.turn for one in _reasons(view, rehearse(view, tip.keys))
    ]
    for view, keys in (turn for setup in SETUPS for turn in played_turns(setup) if "roll" not in turn[1]):
        played, other = rehearse(view, keys), rehearse(view, plan("baseline", view))
        met += [one.reason for one in (*_reasons(view, played), *_contrasts(view, other, played))]
    last_die = view_of(position(pool="R1"))
    met += [one.reason for one in _reasons(last_die, rehearse(last_die, ["pool:R1", "cell:A1"]))]
    full_row = view_of(last_turn(*ONE_GAP, pool="B1", objectives=["row_color_variety"]))
    met.append(hint(full_row).reason)
    for card in COLOR_OBJECTIVES:
        view = view_of(position().with_mover(private=(card,)))
        met += [why_pattern(view, pattern) for pattern in PATTERNS.values()]
    assert set(map(type, met)) == set(advice.Reason.__subclasses__())
    assert {one.card for one in met if isinstance(one, advice.Scores)} == {
        c.name for c in OBJECTIVES.values()
    }
    assert {one.member for one in met if isinstance(one, advice.AddsToSet)} >= set(Color)
    with speaking(PSEUDO):
        assert latin(map(reason_text, met)) == set()


def test_the_advice_is_the_same_in_every_language():
    some = hinted()[::5]
    with speaking(PSEUDO):
        assert [hint(view) for view, _ in some] == [tip for _, tip in some]
