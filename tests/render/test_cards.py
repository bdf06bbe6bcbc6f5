import pytest

from render.brushes.lettering import Face, has_glyph
from render.cards import draw_card, draw_cards
from rules.objectives import OBJECTIVES
from rules.patterns import PATTERNS
from rules.tools import TOOLS
from rules.views import public_view
from tests.support.pictures import game, look


def test_every_card_has_its_own_diagram_and_no_missing_glyph():
    cards, diagrams = [*OBJECTIVES.values(), *TOOLS.values()], set()
    for card in cards:
        seen = look(draw_card, card)
        assert not seen.clipped() and not seen.collisions(), card.name
        assert all(has_glyph(letter, Face.PLAIN) for word in seen.words for letter in word), card.name
        assert card.text in seen.picture.alt
        diagrams.add(seen.image.crop((192, 112, 528, 376)).tobytes())
    assert len(diagrams) == len(cards) == 35


def test_a_pattern_card_shows_its_cells():
    seen = look(draw_card, PATTERNS["Batllo"])
    assert seen.read(seen.arches[0]) == PATTERNS["Batllo"].printed


@pytest.mark.parametrize("players", (1, 4))
def test_the_opening_names_every_card_on_the_table(players):
    view = public_view(game(players)[0])
    seen = look(draw_cards, view)
    for card in (*view.objectives, *(card.tool for card in view.tools)):
        assert card.name in " ".join(seen.words) and card.text in seen.picture.alt
    assert not seen.clipped() and not seen.collisions()
