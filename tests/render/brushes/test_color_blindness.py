"""Machado, Oliveira and Fernandes's simulation at full severity, compared in CIELAB."""

from itertools import combinations

import numpy as np
import pytest

from render.brushes.dice import glass, pane, set_die
from rules.dice import ALL_DICE, Color, Die
from tests.support.pictures import read_die

VISIONS = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def perceived(tile, vision):
    rgb = np.median(np.asarray(tile)[8:-8, 8:-8].reshape(-1, 3), axis=0) / 255
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    xyz = TO_XYZ @ np.clip(np.array(VISIONS[vision]) @ linear, 0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def closest(tiles, vision):
    seen = {color: perceived(tile, vision) for color, tile in tiles.items()}
    return min((np.linalg.norm(seen[a] - seen[b]), a, b) for a, b in combinations(seen, 2))


@pytest.mark.parametrize("vision", VISIONS)
def test_dice_stay_apart(vision):
    distance, *pair = closest({color: set_die(Die(color, 3), 84) for color in Color}, vision)
    assert distance >= 20, pair


@pytest.mark.parametrize("vision", VISIONS)
def test_printed_colors_stay_apart(vision):
    distance, *pair = closest({color: pane(color, 84) for color in Color}, vision)
    assert distance >= 15, pair


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("color", Color)
def test_a_printed_color_is_not_its_die(vision, color):
    assert closest({"die": set_die(Die(color, 3), 84), "printed": pane(color, 84)}, vision)[0] >= 20


@pytest.mark.parametrize("size", (44, 78))
def test_every_die_shows_its_color_and_as_many_pips_as_its_value(size):
    assert tuple(read_die(glass(*die, size)) for die in ALL_DICE) == ALL_DICE
