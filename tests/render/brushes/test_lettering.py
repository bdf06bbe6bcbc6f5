import pytest

from render.brushes.lettering import Face, lettering, name_face


@pytest.mark.parametrize("width", (40, 90, 300))
@pytest.mark.parametrize("face", Face)
def test_text_never_outgrows_its_room(width, face):
    assert width * 0.5 < lettering("W" * 32, 30, face, width).width <= width


def test_a_name_takes_the_title_face_only_if_that_has_its_letters():
    assert (name_face("Émile Nunez"), name_face("Дмитрий")) == (Face.TITLE, Face.BOLD)
