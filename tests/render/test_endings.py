from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from render.brushes.seats import gallery
from render.replay import draw_replay
from render.review import draw_comparison
from render.score_card import draw_credit, draw_result
from render.words.formats import signed
from rules.cells import Cell, parse_cells
from rules.dice import Die
from rules.modes import Mode, Setup
from rules.objectives import COLUMN_COLOR_VARIETY, OBJECTIVES, ROW_COLOR_VARIETY
from rules.scoring import TieBreak
from rules.views import final_view, public_view
from tests.support.pictures import EXAMPLE, NAMES, Seen, contents, game, look
from tests.support.positions import frames


@pytest.mark.parametrize("players", range(1, 7))
def test_the_result_shows_every_window_and_score(players):
    final = final_view(game(players)[-1])
    seen = look(draw_result, final, NAMES)
    ranked = [contents(final.table.seats[seat].window) for seat in final.result.ranking]
    assert [seen.read(arch) for arch in seen.arches] == ranked
    rows = {"Private objective": "private", "Empty cells": "empty", "Total": "total"}
    for label, part in rows.items():
        start = seen.words.index(label) + 1
        assert seen.words[start : start + players] == [signed(getattr(s, part)) for s in final.result.scores]
    for number, objective in enumerate(final.table.objectives):
        start = seen.words.index(objective.name) + 1
        assert seen.words[start : start + players] == [str(s.public[number]) for s in final.result.scores]
    assert ("Favor tokens" in seen.words) == (players > 1)
    assert all(secret.name in seen.picture.alt for secrets in final.private for secret in secrets)
    assert not seen.clipped() and not seen.collisions()


@pytest.mark.parametrize("tie_break", TieBreak)
def test_a_six_way_tie_says_what_decided_it(tie_break):
    final = final_view(game(6)[-1])
    result = replace(final.result, scores=final.result.scores[:1] * 6, tie_break=tie_break)
    seen = look(draw_result, replace(final, result=result), NAMES)
    assert any("a tie, decided by" in word and tie_break.value.rstrip("s") in word for word in seen.words)
    assert not seen.clipped() and not seen.collisions()


@pytest.mark.parametrize(
    ("margin", "verdict"), ((1, "Ana wins"), (0, "The target stands"), (-90, "The target stands"))
)
def test_solo_is_judged_against_the_target(margin, verdict):
    final = final_view(game(1)[-1])
    result = replace(final.result, target=final.result.scores[0].total - margin)
    seen = look(draw_result, replace(final, result=result), NAMES)
    assert seen.picture.alt.startswith(verdict)
    assert not seen.clipped() and not seen.collisions()


@pytest.mark.parametrize(
    ("objective", "cells", "points"),
    (
        (COLUMN_COLOR_VARIETY, "A4 B4 C4 D4 A5 B5 C5 D5", "10 points"),
        (OBJECTIVES["private_purple"], "A5 C1 C4", "17 points"),
        (ROW_COLOR_VARIETY, "", "0 points"),
    ),
)
def test_the_credit_marks_the_dice_that_scored(objective, cells, points):
    seen = look(draw_credit, EXAMPLE, objective, NAMES[1])
    assert seen.rimmed(seen.arches[0]) == set(parse_cells(cells))
    assert points in seen.words
    assert not seen.clipped() and not seen.collisions()


def test_the_comparison_marks_what_each_move_changed():
    played = EXAMPLE.put(Cell.A1, Die.parse("Y1"))
    better = EXAMPLE.put(Cell.A2, None).put(Cell.B3, Die.parse("P4"))
    seen = look(draw_comparison, EXAMPLE, played, better)
    assert [seen.rimmed(arch) for arch in seen.arches] == [{Cell.A1}, {Cell.A2, Cell.B3}]
    assert seen.picture.alt.startswith("Your move: yellow 1 on A1. Better: A2 emptied, purple 4 on B3.")
    assert not seen.clipped() and not seen.collisions()


def test_a_six_player_replay_is_small_and_each_frame_is_its_turn():
    views = [public_view(state) for state in frames(Setup(Mode.CLASSIC, 6), 1)]
    picture = draw_replay(views, NAMES)
    assert len(views) == 121 and len(picture.data) < 5_000_000
    animation = Image.open(BytesIO(picture.data))
    assert animation.n_frames == 122 and animation.info["loop"] == 0
    for number, view in ((0, views[-1]), (1, views[0]), (60, views[59]), (121, views[-1])):
        animation.seek(number)
        seen = Seen(image=animation.convert("RGB"))
        assert [seen.read(arch) for arch in gallery(6, 76, 0)] == [contents(s.window) for s in view.seats]


def test_a_replay_of_one_frame_still_plays():
    picture = draw_replay([public_view(game(1)[-1])], NAMES)
    assert Image.open(BytesIO(picture.data)).n_frames == 2
