import pytest

from bot.service import views
from bot.service.game import Game, Seat
from bot.service.table import Options, Status
from bot.ui import fit
from bot.ui.screens import table
from rules.chance import SeededChance
from rules.modes import Deck, Mode
from rules.setup import deal

CARDS_HEIGHT = 256


@pytest.mark.parametrize(
    ("mode", "deck", "players", "explained"),
    [
        (Mode.CLASSIC, None, 6, True),
        (Mode.CLASSIC, Deck.COLORS, 6, True),
        (Mode.EXPANSION, Deck.COLORS, 6, True),
        (Mode.CLASSIC, None, 5, False),
        (Mode.CLASSIC, Deck.MIXED, 6, False),
        (Mode.EXPANSION, None, 6, False),
        (Mode.WHEELS, None, 6, False),
    ],
)
def test_the_opening_explains_the_deck_only_where_it_was_changed(mode, deck, players, explained):
    seats = [Seat(f"Player {number}", user_id=number) for number in range(1, players + 1)]
    game = Game(
        guild_id=1, channel_id=2, host=1, options=Options(mode, deck), seats=seats, status=Status.PLAYING
    )
    game.state = deal(game.setup, SeededChance(1))
    opening = table.opening(views.public(game))
    assert ("six can't share five colors" in opening.text) == explained
    words = fit.text_height(opening.text) + fit.text_height(opening.embed)
    assert fit.HEADER + words + CARDS_HEIGHT + fit.rows_height(opening.rows) <= fit.SCREEN
