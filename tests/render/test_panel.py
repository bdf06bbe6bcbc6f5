from collections import Counter
from dataclasses import replace

import pytest

from render.panel import draw_panel
from render.secrets import draw_patterns, draw_secrets
from render.words.formats import signed
from render.words.text import dice_text, secrets_text, window_text
from rules.cells import CELLS, Cell
from rules.dice import parse_dice
from rules.modes import Mode
from rules.objectives import COLOR_OBJECTIVES, POSITION_OBJECTIVES
from rules.options import Kind
from rules.patterns import PATTERNS
from rules.tools import TOOLS
from rules.views import seat_view
from tests.support.pictures import contents, game, look, turn_in
from tests.support.positions import play, position


def cells(view, kind):
    return {option.cell for option in view.decision.of(kind)}


def panel(state):
    seen = look(draw_panel, seat_view(state, 0))
    return seen, seen.arches[0]


@pytest.mark.parametrize("tool", TOOLS)
def test_every_step_of_every_tool_lights_exactly_its_legal_cells(tool):
    states = game(2, Mode.WHEELS if tool > 12 else Mode.EXPANSION, tool)
    steps = {(s.action.tool, s.action.step): s for s in states if s.turn and s.turn.action}
    assert any(used == tool for used, _ in steps)
    for state in steps.values():
        view = seat_view(state, state.turn.seat)
        seen = look(draw_panel, view)
        arch, legal = seen.arches[0], cells(view, Kind.CELL)
        assert seen.lit(arch) == legal
        assert {word for word in seen.words if word in Cell.__members__} == set(map(str, legal))
        if liftable := cells(view, Kind.PLACED_DIE):
            assert seen.rimmed(arch) == liftable
        else:
            shown, real = seen.read(arch), contents(view.window)
            assert all(shown[cell] == real[cell] for cell in CELLS if cell not in legal)
        held = [view.held] if view.held else []
        assert not Counter([*held, *view.wheel, *view.table.pool]) - Counter(seen.loose_dice())
        assert not seen.clipped() and not seen.collisions()
        assert window_text(view.window) in seen.picture.alt and dice_text(view.table.pool) in seen.picture.alt


def test_the_die_placed_this_turn_is_marked():
    seen, arch = panel(play(position("G2 .. .. .. ..", pool="R1"), "pool:R1", "cell:B2"))
    assert seen.rimmed(arch) == {Cell.B2}
    assert "Placed this turn: B2." in seen.picture.alt


def test_a_lifted_die_says_where_it_came_from():
    seen, _ = panel(play(position("G2 R3 .. .. ..", tool=2), "tool:2", "lift:A2"))
    assert "from A2" in seen.words
    assert seen.picture.alt.startswith("In hand: red 3, lifted from A2.")


def test_the_track_shows_only_while_it_is_picked_from():
    state = position(pool="R1", tool=5, track=("G6",))
    wanted = parse_dice("G6")[0]
    assert wanted not in panel(state)[0].loose_dice()
    assert wanted in panel(play(state, "tool:5", "pool:R1"))[0].loose_dice()


@pytest.mark.parametrize("objective", POSITION_OBJECTIVES, ids=lambda objective: objective.name)
def test_a_position_objective_gilds_its_cells(objective):
    seen, arch = panel(position().with_mover(private=(objective,)))
    assert {cell for cell in CELLS if seen.tile(arch, cell)[9, 9, 0] > 180} == set(objective.rule.cells)


def test_out_of_turn_nothing_is_lit():
    state = turn_in(game(6, Mode.WHEELS), 5)
    view = seat_view(state, (state.turn.seat + 1) % 6)
    seen = look(draw_panel, view)
    assert seen.read(seen.arches[0]) == contents(view.window)
    assert not seen.lit(seen.arches[0])
    assert Counter(seen.loose_dice()) == Counter(view.wheel + view.table.pool)


def test_solo_shows_both_secrets_the_track_and_the_race():
    view = seat_view(turn_in(game(1), 8), 0)
    seen = look(draw_panel, view)
    assert {signed(view.score.total), str(view.table.target)} <= set(seen.words)
    assert [word for word in seen.words if word[0] == "+"] == [
        f"+{o.points(view.window)}" for o in view.private
    ]
    assert len(seen.dice) == len(view.table.pool) + sum(map(len, view.table.track))
    assert "token" not in seen.picture.alt
    assert not seen.clipped() and not seen.collisions()


@pytest.mark.parametrize(("players", "mode"), ((1, Mode.SOLO), (6, Mode.EXPANSION), (6, Mode.WHEELS)))
def test_the_alt_text_of_the_last_round_tells_all_that_a_move_needs(players, mode):
    choosing = [
        state for state in game(players, mode) if state.round == 10 and state.turn and state.turn.action
    ]
    assert choosing
    for state in choosing:
        view = seat_view(state, state.turn.seat)
        alt = draw_panel(view).alt
        assert all(str(cell) in alt.split("Your window")[0] for cell in cells(view, Kind.CELL))
        assert window_text(view.window) in alt and secrets_text(view) in alt
        assert dice_text(view.table.pool) in alt and alt.endswith("."), "nothing was cut off"


def test_a_wheel_keeps_every_die_when_a_trade_leaves_three_of_a_color():
    wheel = "R1 R2 R3 Y1 G1 G2 B1 P4 P5 P6"
    seen = look(draw_secrets, seat_view(position(wheel=wheel), 0))
    assert tuple(seen.loose_dice()) == parse_dice(wheel)


@pytest.mark.parametrize(("players", "mode"), ((1, Mode.SOLO), (2, Mode.CLASSIC), (2, Mode.WHEELS)))
@pytest.mark.parametrize("count", (1, 4, 5, 6))
def test_the_choice_shows_each_pattern_and_the_secrets(players, mode, count):
    view = seat_view(game(players, mode)[0], 0)
    patterns = sorted(PATTERNS.values(), key=lambda pattern: -len(pattern.name))[:count]
    seen = look(draw_patterns, view, patterns)
    assert [seen.read(arch) for arch in seen.arches] == [pattern.printed for pattern in patterns]
    assert {card.name for card in (*patterns, *view.private)} <= set(seen.words)
    assert (str(patterns[0].tokens) in seen.words) == (players > 1)
    assert tuple(seen.loose_dice()) == view.wheel
    assert not seen.clipped() and not seen.collisions()
    assert seen.picture.alt.endswith("."), "nothing was cut off"


@pytest.mark.parametrize(("players", "mode"), ((1, Mode.SOLO), (2, Mode.CLASSIC), (2, Mode.WHEELS)))
def test_the_secrets_show_the_pattern_once_it_is_chosen(players, mode):
    states = game(players, mode)
    before, after = seat_view(states[0], 0), seat_view(turn_in(states, 3), 0)
    assert not look(draw_secrets, before).arches
    seen = look(draw_secrets, after)
    assert seen.read(seen.arches[0]) == after.window.pattern.printed
    assert not seen.clipped() and not seen.collisions()


def test_file_names_tell_no_secret():
    view = seat_view(position(), 0)
    for draw in (draw_panel, draw_secrets):
        red, fence = (
            draw(replace(view, private=deck[:1])) for deck in (COLOR_OBJECTIVES, POSITION_OBJECTIVES)
        )
        assert red.filename == fence.filename and red.data != fence.data


@pytest.mark.parametrize(("moment", "status"), ((0, "Choose yours"), (-1, "Game over")))
def test_the_panel_works_before_and_after_the_rounds(moment, status):
    seen = look(draw_panel, seat_view(game(6, Mode.WHEELS)[moment], 0))
    assert status in seen.words
    assert not seen.clipped() and not seen.collisions()
