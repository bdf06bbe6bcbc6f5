from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from render.brushes import cache
from render.table import draw_table, draw_window
from render.words.text import dice_text, track_text, window_text
from rules.dice import ALL_DICE
from rules.modes import Mode
from rules.objectives import POSITION_OBJECTIVES
from rules.views import public_view
from tests.support.pictures import NAMES, contents, game, look, turn_in
from tests.support.positions import window


@pytest.mark.parametrize("players", range(1, 7))
@pytest.mark.parametrize("round_number", (1, 5, 10))
def test_every_window_and_the_pool_read_back_right(players, round_number):
    view = public_view(turn_in(game(players), round_number))
    seen = look(draw_table, view, NAMES)
    great, *rivals = sorted(seen.arches, key=lambda arch: (-arch.cell, arch.x))
    in_turn = [view.seats[(view.mover + n) % players] for n in range(players)]
    for arch, seat in zip([great, *rivals], in_turn, strict=True):
        assert seen.read(arch) == contents(seat.window)
        assert seen.rimmed(arch) == set(seat.latest)
    assert tuple(seen.loose_dice()[: len(view.pool)]) == view.pool
    assert len(seen.dice) == len(view.pool) + sum(map(len, view.track))
    assert not seen.clipped() and not seen.collisions()
    assert great.cell * 350 / seen.image.width >= 30, "the mover's cells on a phone"
    assert len(seen.picture.data) <= 250_000


@pytest.mark.parametrize("players", range(1, 7))
@pytest.mark.parametrize("moment", (0, -1))
def test_with_nobody_to_move_all_windows_are_equal(players, moment):
    view = public_view(game(players)[moment])
    seen = look(draw_table, view, NAMES)
    assert [seen.read(arch) for arch in seen.arches] == [contents(seat.window) for seat in view.seats]
    assert len({arch.cell for arch in seen.arches}) == 1
    assert not seen.clipped() and not seen.collisions()


def test_the_full_view_shows_the_seat_asked_for():
    view = public_view(turn_in(game(6), 7))
    seen = look(draw_window, view, 3, NAMES)
    assert seen.read(seen.arches[0]) == contents(view.seats[3].window)
    assert {"Dolores Ibárruri", str(view.seats[3].points), str(view.seats[3].tokens)} <= set(seen.words)
    assert window_text(view.seats[3].window) in seen.picture.alt
    assert not seen.clipped() and not seen.collisions()


def test_the_fullest_table_fits_its_picture_and_tells_what_the_mover_needs():
    view = public_view(turn_in(game(6), 10))
    pool, full = (ALL_DICE[-1],) * 13, window(*["P1 Y2 P3 Y4 P5"] * 4)
    seats = tuple(replace(seat, window=full) for seat in view.seats)
    track = tuple((ALL_DICE * 2)[3 * n : 3 * n + 13] for n in range(9))
    seen = look(draw_table, replace(view, seats=seats, pool=pool, track=track), [NAMES[1]] * 6)
    assert len(seen.dice) == 13 * 10
    assert not seen.clipped() and not seen.collisions()
    assert len(seen.picture.data) <= 250_000
    assert seen.picture.alt.endswith("…"), "this table has more to tell than Discord takes"
    for needed in (
        "Round 10 of 10",
        f"To move: {NAMES[1].display}",
        dice_text(pool),
        window_text(full),
        track_text(track),
    ):
        assert needed in seen.picture.alt


def test_secrets_change_nothing_in_the_public_picture():
    state = turn_in(game(2, Mode.WHEELS), 4)
    swapped = state.with_player(
        0, private=POSITION_OBJECTIVES[:1], wheel=ALL_DICE[: len(state.players[0].wheel)]
    )
    assert draw_table(public_view(state), NAMES) == draw_table(public_view(swapped), NAMES)


def test_threads_draw_the_same_while_the_cache_is_too_small(monkeypatch):
    views = [public_view(turn_in(game(2), number)) for number in (3, 9)]
    names = [[name._replace(display=f"Thread {n}") for name in NAMES] for n in range(2)]
    jobs = list(zip(views, names, strict=True)) * 2
    alone = [draw_table(*job) for job in jobs]
    needed = len(cache.SPRITES)
    cache.SPRITES.clear()
    monkeypatch.setattr(cache, "OVERHEAD", cache.BUDGET // 50)
    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(lambda job: draw_table(*job), jobs))
    assert len(cache.SPRITES) < 50 < needed
    cache.SPRITES.clear()
    assert together == alone
