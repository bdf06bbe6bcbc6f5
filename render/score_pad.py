"""The score card of a game played at a table, where some figures and windows may be unknown."""

from collections.abc import Sequence
from typing import NamedTuple

from render.brushes.lettering import Face, name_face, shortened
from render.brushes.scores import WIDTH, Row, Scoreboard, ScoredPlayer
from render.brushes.theme import INK
from render.names import Name, all_readable
from render.picture import QUICK, Picture
from render.words.formats import listed, series
from render.words.text import figure_text
from rules.language import _
from rules.window import Window

_BETWEEN_NAMES = 120  # This is the width that a word like "and" takes in the headline.


class Column(NamedTuple):
    name: Name
    place: int
    window: Window | None


def draw_score_pad(columns: Sequence[Column], rows: Sequence[Row], verdict: str) -> Picture:
    """Draw the card. The last row is the total, and `verdict` is a caption such as "wins with 52"."""
    names = all_readable([column.name for column in columns], len(columns))
    players = [
        ScoredPlayer(seat, names[seat], column.window, column.place == 1)
        for seat, column in sorted(enumerate(columns), key=lambda seated: seated[1].place)
    ]
    *parts, totals = rows
    rest = _remainder(parts, totals)
    card = Scoreboard(players, [*parts, *rest, totals])
    card.paint()
    winners = [one.name for one in players if one.won]
    room = (WIDTH - 60 - _BETWEEN_NAMES * (len(winners) - 1)) // max(1, len(winners))
    card.canvas.headline(listed(shortened(name, 52, room, name_face(name)) for name in winners), 56)
    card.canvas.text(verdict, WIDTH / 2, 116, 34, INK, Face.PLAIN, width=WIDTH - 30)
    # Translators: The winners' names, and the caption under them, such as "wins with 52".
    told = [_("{winners} {verdict}.").format(winners=listed(winners), verdict=verdict)]
    for seat, name, _window, _won in players:
        itemized = any(row.values[seat] is not None for row in parts)
        own = ((label, values[seat]) for label, values in (*reversed(rows), *(rest if itemized else [])))
        figures = [figure_text(label, points) for label, points in own if points is not None]
        line = _("{name}, place {place}: {points}.")
        told.append(line.format(name=name, place=columns[seat].place, points=series(figures)))
    return card.canvas.picture("result", " ".join(told), QUICK)


def _remainder(parts: Sequence[Row], totals: Row) -> list[Row]:
    """Return a row for any points that nobody wrote down, so that every column adds up."""
    rest = [
        None if total is None else total - sum(row.values[seat] or 0 for row in parts)
        for seat, total in enumerate(totals.values)
    ]
    # Translators: A row of a score card: the part of a total whose source was not recorded.
    return [Row(_("Not itemized"), [points or None for points in rest])] if parts and any(rest) else []
