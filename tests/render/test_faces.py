from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from render.faces import draw_face
from rules.dice import ALL_DICE, Die

GROUNDS = ("#313338", "#ffffff", "#4e5058", "#5865f2", "#248046")  # Discord's themes and buttons


@pytest.fixture(scope="module")
def faces():
    return {die: Image.open(BytesIO(draw_face(die).data)).convert("RGBA") for die in ALL_DICE}


def test_a_face_is_a_small_png_on_a_clear_ground(faces):
    picture = draw_face(Die.parse("B3"))
    assert (picture.filename, picture.alt) == ("blue_3.png", "blue 3")
    assert picture.data.startswith(b"\x89PNG") and len(picture.data) < 5_000
    for image in faces.values():
        assert image.size == (128, 128)
        assert image.getpixel((0, 0))[3] == 0 and image.getpixel((64, 64))[3] > 250


@pytest.mark.parametrize("ground", GROUNDS)
def test_at_twenty_pixels_the_faces_differ_even_without_color(faces, ground):
    shown = [Image.alpha_composite(Image.new("RGBA", (128, 128), ground), face) for face in faces.values()]
    greys = [np.asarray(image.resize((20, 20), Image.Resampling.BOX).convert("L"), int) for image in shown]
    assert min((abs(a - b) > 40).sum() for a, b in combinations(greys, 2)) >= 8
