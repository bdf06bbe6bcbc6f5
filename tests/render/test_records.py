"""Pictures of real tables and of careers fit, however long the names or odd the figures."""

import pytest

from render.career import Career, Rival, draw_career
from render.inspection import draw_inspection
from render.score_grid import Row
from render.score_pad import Column, draw_score_pad
from rules.mistakes import inspect
from rules.objectives import PRIVATE_OBJECTIVES, PUBLIC_OBJECTIVES
from rules.patterns import PATTERNS
from rules.window import Window
from tests.support.pictures import EXAMPLE, NAMES, look


def test_a_scored_window_shows_its_dice_and_names_its_mistakes():
    seen = look(draw_inspection, inspect(EXAMPLE, PUBLIC_OBJECTIVES[:3], PRIVATE_OBJECTIVES[4]))
    assert seen.read(seen.arches[0]) == EXAMPLE.dice and not seen.collisions() and not seen.clipped()
    clashing = Window.parse(str(EXAMPLE).replace(".. G4", "G2 G4"), PATTERNS["Sol"])
    seen = look(draw_inspection, inspect(clashing, PUBLIC_OBJECTIVES[:3], PRIVATE_OBJECTIVES[2]))
    assert {"Remove A2", "1 pair of equal neighbors"} <= set(seen.words)


@pytest.mark.parametrize("players, windows", [(2, 0), (2, 1), (3, 3), (4, 4), (6, 5), (6, 6)])
def test_the_score_pad_fits(players, windows):
    columns = [Column(NAMES[n], 1, EXAMPLE if n < windows else None) for n in range(players)]
    rows = [
        Row("Column Color Variety", [None, *[25] * (players - 1)]),
        Row("Total", [-20, *[141] * (players - 1)]),
    ]
    seen = look(draw_score_pad, columns, rows, "share the win with 141")
    assert not seen.clipped() and not seen.collisions()
    assert seen.words.count("–") == 1 and seen.words.count("not entered") == (windows and players - windows)


@pytest.mark.parametrize("ratings", [[], [1000, 1000], [1000, -50, *range(900, 2500, 14)]])
def test_the_career_fits(ratings):
    rivals = [Rival(name, 12345, n, 0) for n, name in enumerate(NAMES[:4])]
    details = (
        (-1.25, 141, [75, 0, 0.01, -20], rivals, (EXAMPLE, 141)) if ratings else (None, None, [], [], None)
    )
    career = Career(
        NAMES[1], 100_000, 99_999, "#1,000 of 2,000", ratings, ("1 May 2026", "2 May 2026"), *details
    )
    seen = look(draw_career, career)
    assert not seen.clipped() and not seen.collisions()
    assert ("No rated game yet" in seen.words) == (not ratings)


@pytest.mark.parametrize(
    ("wins", "games", "told"),
    ((1, 1, "1 win in 1 game"), (0, 1, "0 wins in 1 game"), (1, 2, "1 win in 2 games")),
)
def test_the_career_counts_in_the_singular(wins, games, told):
    alt = draw_career(Career(NAMES[0], games, wins, "", [], ("", ""), None, None, [], [], (EXAMPLE, 1))).alt
    assert alt.startswith(f"Ana has {told}. Best window, 1 point: ")
