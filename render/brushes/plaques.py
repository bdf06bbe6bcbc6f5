"""What is written on an arch in the pictures of a turn, where every number has its label."""

from PIL import Image

from render.brushes.dice import bead
from render.brushes.lettering import Face, lettering
from render.brushes.phone import SMALL
from render.brushes.stonework import LETTERED
from render.brushes.theme import GOLD, INK, MARKERS, PLATE, RGB, WHITE, mix
from render.brushes.window import Arch
from render.words.text import points_text, public_points_text, tokens_text
from rules.views import PublicSeat


def paint_sill(arch: Arch, name: str, tokens: int | None = None, color: RGB = INK) -> None:
    """Write the name and tokens. A large window spells out "tokens", which explains the small ones' bead."""
    canvas, m = arch.canvas, arch.measures
    large = arch.cell >= LETTERED
    size, margin = (28, 14) if large else (SMALL, 7)
    y = arch.y + m.height - m.sill / 2
    left, right = arch.x + margin, arch.x + m.width - margin
    if tokens is None:
        canvas.text(name, (left + right) / 2, y, size, color, Face.NARROW, width=right - left)
        return
    count = tokens_text(tokens) if large else str(tokens)
    right -= canvas.text(count, right, y, SMALL, INK, Face.NARROW, "right", m.width // 3)
    token = bead(16)
    right -= token.width + size // 8
    canvas.paste(token, right, y - token.height / 2)
    canvas.text(name, left, y, size, color, Face.NARROW, "left", right - left - size // 6)


def paint_seat(
    arch: Arch, seat: int, own: PublicSeat, name: str, moving: bool = False, solo: bool = False
) -> None:
    """Paint a player's window in a game that has begun, with their points, name and tokens."""
    arch.paint(own.window, seat, marked=own.latest)
    paint_sill(arch, name, None if solo else own.tokens, GOLD if moving else INK)
    _paint_points(arch, seat, own.points)


def _paint_points(arch: Arch, seat: int, points: int) -> None:
    if arch.low:  # The mover's plaque explains this number.
        paint_plaque(arch, seat, str(points))
        return
    if arch.cell < LETTERED:
        paint_plaque(arch, seat, points_text(points))
        return
    arch.jewel()
    paint_plaque(arch, seat, public_points_text(points))


def paint_plaque(arch: Arch, seat: int, text: str, sign: Image.Image | None = None, line: int = 0) -> None:
    """Paint a few words at the foot of the rose, or `line` lines higher, after the sign that they explain."""
    size = 28 if arch.cell >= 40 else SMALL
    room = 4 * arch.cell
    lead = sign.width + 4 if sign else 0
    width = lettering(text, size, Face.NARROW, room - lead).width + lead
    m, marker = arch.measures, MARKERS[seat].rgb
    wide, tall = width + size * 2 // 3, min(size * 4 // 3, m.spring - 4)
    x, top = arch.x + m.width / 2, arch.y + m.spring + 2 - (line + 1) * tall
    arch.canvas.plate(round(x - wide / 2), top, wide, tall, mix(marker, GOLD, 0.3), mix(marker, PLATE, 0.85))
    left, y = x - width / 2, top + tall / 2
    if sign:
        arch.canvas.paste(sign, left, y - sign.height / 2)
    arch.canvas.text(text, left + lead, y, size, WHITE, Face.NARROW, "left", room - lead)
