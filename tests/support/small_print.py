"""How large a picture and its lettering come out on a phone."""

from unittest.mock import patch

from render.brushes import lettering
from render.brushes.canvas import Canvas
from render.brushes.diagrams import Sketch
from tests.support.pictures import look

SHOWN = 302  # the width of a picture in a phone's chat
LEGIBLE = 9  # the size of the smallest type there


def shown_height(image):
    return image.height * SHOWN / image.width


def look_closely(draw, *arguments):
    """Like `look`, but fails on type that a phone can't show, and on words that are cut off or collide.

    A diagram's own marks count as drawing.
    """
    sizes, text = [], Canvas.text

    def on_text(canvas, words, x, y, size, color=None, face=lettering.Face.BOLD, align="center", width=None):
        if len(words) > 1 or words.isdigit():
            sizes.append((words, lettering.lettering(words, size, face, width).height / 1.5))
        return text(canvas, words, x, y, size, color or (255, 255, 255), face, align, width)

    with patch.object(Canvas, "text", on_text), patch.object(Sketch, "words"):
        seen = look(draw, *arguments)
    assert not [words for words, size in sizes if size * SHOWN / seen.image.width < LEGIBLE]
    assert not seen.clipped() and not seen.collisions()
    assert shown_height(seen.image) <= 400
    return seen
