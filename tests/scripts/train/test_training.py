"""The trainer, in C, and the bot, in numpy, must see and value a window alike."""

import ctypes
import subprocess
from argparse import Namespace
from bisect import bisect
from dataclasses import replace
from importlib import resources

import numpy as np
import pytest

from bot.computer.known_cards import UnknownCard
from bot.computer.levels import Level
from bot.computer.net import layout
from bot.computer.net.duel_features import DuelSurvey
from bot.computer.net.features import Survey, circumstances
from bot.computer.net.value import Net, net_for
from bot.computer.players.judge import later_placements, open_cards, own_cards, place_of
from bot.computer.players.moves import turn_of
from rules.modes import Mode, Setup
from rules.objectives import PUBLIC_OBJECTIVES
from rules.tools import TOOLS
from scripts.train import native
from scripts.train.courses import DUEL, Course, fresh, study, study_duels
from tests.support.computer import SETUPS, view_of
from tests.support.positions import frames
from tests.support.trainer import c_bytes, c_position, needs_compiler


@pytest.fixture(autouse=True)
def quick_builds(monkeypatch):
    monkeypatch.setattr(native, "FLAGS", ("-O0",))


class Active(ctypes.Structure):
    _fields_ = (
        ("count", ctypes.c_int),
        ("rows", ctypes.c_uint16 * 330),
        ("scored", ctypes.c_int8 * layout.SOURCES),
    )


@pytest.mark.slow
@needs_compiler
def test_both_give_the_same_features_scores_and_values(tmp_path):
    trainer, blocks = native.build(tmp_path), set()
    for seed, setup in enumerate([*SETUPS, *SETUPS, Setup(Mode.WHEELS, 3), Setup(Mode.EXPANSION, 5)]):
        for number, state in enumerate(frames(setup, seed)[:-1]):
            view = view_of(state)
            known = number % 5 or setup.wheels or setup.solo
            cards = (
                own_cards(view, view.window.pattern) if known else open_cards(view.table, view.window.pattern)
            )
            net, line = net_for(cards, Level.EXPERT), turn_of(view)[1]
            if not number:
                for name, layer in native.layers(trainer).items():
                    layer[:] = net.layers[name]
            left = later_placements(view.table) + view.table.upcoming.count(view.seat)
            place = place_of(view.table, view.seat, left)
            position, active = c_bytes(c_position(cards, left, place, line)), Active()
            points = trainer.describe(position, ctypes.byref(active))

            survey = Survey(cards, left, np.array([[*line.grid]]).T, np.array([[*position[20:30]]]).T)
            rows = [*survey.rows[:, 0], *circumstances(cards, left, place, line.purse)]
            assert sorted(rows) == sorted(r % layout.FEATURES_PER_PHASE for r in active.rows[: active.count])
            assert (
                survey.points[0] + view.tokens
                == points
                == view.score.total - view.score.private * (not known)
            )
            assert net.values(cards, left, place, [line.board])[0] == pytest.approx(
                trainer.value(position), abs=1e-3
            )
            expected = (ctypes.c_float * layout.SOURCES)()
            trainer.expect_sources(position, expected)
            ahead = net.sources_ahead(cards, left, place, [line.board])[0]
            assert ahead + active.scored == pytest.approx(list(expected), abs=1e-3)
            blocks |= set(np.searchsorted([*layout.STARTS.values()], rows, "right"))
    assert len(blocks) == len(layout.BLOCKS) - 1  # every kind of feature was met


@pytest.mark.slow
@needs_compiler
def test_both_see_and_value_a_duel_alike(tmp_path):
    trainer, net, blocks = native.build(tmp_path, native.DUEL_SOURCE), Net(Level.EXPERT, "duel"), set()
    for name, layer in native.duel_layers(trainer).items():
        layer[:] = net.layers[name]
    for seed in range(8):
        for state in frames(Setup(Mode.EXPANSION if seed % 4 else Mode.CLASSIC), seed)[:-1:4]:
            view = view_of(replace(state, tools=tuple(1 + (seed + 4 * n) % 12 for n in range(3))))
            cards, (moves, root) = own_cards(view, view.window.pattern), turn_of(view)
            left = later_placements(view.table) + 2
            place = place_of(view.table, view.seat, left)
            lines = list(moves.simple_turns(root))[::3]
            grids, purses = np.array([[*line.grid] for line in lines]).T, [line.purse for line in lines]
            surveyed = DuelSurvey(cards, left, grids, grids[:0], purses).rows.T
            values = net.values(cards, left, place, [line.board for line in lines])
            for line, rows, value in zip(lines, surveyed, values, strict=True):
                position, active = c_bytes(c_position(cards, left, place, line)), Active()
                trainer.describe(position, ctypes.byref(active))
                theirs = [row % layout.DUEL_FEATURES_PER_PHASE for row in active.rows[: active.count]]
                assert sorted([*rows[rows > 0], *circumstances(cards, left, place, line.purse)]) == sorted(
                    theirs
                )
                assert value == pytest.approx(trainer.value(position), abs=1e-3)
                blocks |= {list(layout.STARTS)[bisect([*layout.STARTS.values()], row) - 1] for row in theirs}
    assert blocks >= layout.DUEL_BLOCKS.keys()


@pytest.mark.slow
@needs_compiler
def test_training_teaches_the_duel_net_its_own_features(tmp_path, monkeypatch):
    monkeypatch.setattr("scripts.train.courses.STEPS", 2)
    options, draft = Namespace(seed=3, scale=0, out=tmp_path), Net(Level.EXPERT, "draft").layers
    first = study_duels(DUEL, draft, options)["first"]
    assert first[layout.STARTS["cell_role"] : layout.STARTS["line_role"], 0].any()
    assert np.load(tmp_path / "expert/duel.npz")["first"].shape == first.shape


@pytest.mark.slow
@needs_compiler
def test_a_seed_trains_the_same_weights_twice(tmp_path):
    options, course = (
        Namespace(seed=3, scale=1, out=tmp_path, level=Level.EXPERT),
        Course("wheels", 40, 10, 1, 1e-4, denial=0.7),
    )
    first, second = (study(course, fresh(3), options)["first"] for _ in range(2))
    assert np.array_equal(first, second)
    assert not np.array_equal(first, fresh(3)["first"])
    assert np.load(tmp_path / "expert/wheels.npz")["first"].shape == first.shape


@pytest.mark.parametrize(("level", "more"), [(Level.HARD, []), (Level.EXPERT, ["duel.npz"])])
def test_the_weights_are_small(level, more):
    files = list((resources.files("bot.computer.net") / "weights" / level).iterdir())
    assert sorted(file.name for file in files) == ["draft.npz", *more, "solo.npz", "wheels.npz"]
    assert sum(len(file.read_bytes()) for file in files) <= 2_000_000 + 1_500_000 * len(more)


@pytest.mark.parametrize(
    ("deck", "cards"),
    [
        ("TOOLS", {**TOOLS, 15: TOOLS[1]}),
        ("PUBLIC_OBJECTIVES", PUBLIC_OBJECTIVES[::-1]),
        ("POSITION_OBJECTIVES", PUBLIC_OBJECTIVES[:1]),
    ],
)
def test_the_trainer_is_not_built_for_decks_that_it_does_not_know(tmp_path, monkeypatch, deck, cards):
    monkeypatch.setattr(native, deck, cards)
    with pytest.raises(UnknownCard):
        native.build(tmp_path)


@needs_compiler
def test_a_tool_that_was_taught_only_to_python_fails_to_compile(tmp_path, monkeypatch, capfd):
    monkeypatch.setattr(native, "TOOLS", {**TOOLS, 15: TOOLS[1]})
    monkeypatch.setattr(native, "TOOL_NUMBERS", (*TOOLS, 15))
    with pytest.raises(subprocess.CalledProcessError):
        native.build(tmp_path)
    assert "teach the new tool" in capfd.readouterr().err
