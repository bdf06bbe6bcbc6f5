"""Home-made patterns: one to show, a shelf of them, and a sheet of cards to print."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw

from render.brushes.canvas import Canvas
from render.brushes.dice import PIP_SPREAD, PIPS, bead
from render.brushes.lettering import Face, PersonName, name_face, two_lines
from render.brushes.nameplates import glass_height, nameplate_height, paint_nameplate
from render.brushes.theme import GLASS, GOLD, INK, LEAD, MUTED, PALE_GOLD, WHITE, mix
from render.brushes.window import GREAT, Arch, arch_size
from render.names import pattern_name
from render.picture import ALT_LIMIT, Picture, within_limit
from render.words.alt import fitted
from render.words.formats import sentence
from render.words.text import favor_tokens_text, pattern_text, pattern_title
from rules.cells import CELLS
from rules.dice import Color
from rules.patterns import Pattern
from rules.window import Window

SHEET = 6  # A shelf shows this many at a time, and a sheet has room for as many.

_WIDTH, _GAP, _SMALL = 900, 14, 50
# A sheet is as wide as A4 and as tall as Letter, so that it fits both. A card is 90 by 80 mm.
_DPI, _PAGE, _CARD = 300, (2480, 3300), (1063, 945)
_PITCH, _CELL, _MARK = 204, 186, 60


def draw_pattern(pattern: Pattern) -> Picture:
    width, height = arch_size(GREAT)
    canvas = Canvas(_WIDTH, height + 56)
    arch = Arch(canvas, 30, 28, GREAT)
    arch.radiate()
    _paint(arch, pattern)
    x, y, room = (_WIDTH + 30 + width) / 2, canvas.height * 0.45, _WIDTH - width - 70
    name = pattern_name(pattern)
    face = name_face(name)
    title = [PersonName(line) for line in _title_lines(name, room, face)]
    canvas.lines(title, x, y, 62, 54, PALE_GOLD, face, room)
    _paint_tokens(canvas, pattern, arch.x + width / 2, arch.y + height - arch.measures.sill / 2, 32)
    if pattern.tokens:
        tokens = favor_tokens_text(pattern.tokens)
        canvas.text(tokens, x, y + 31 * len(title) + 44, 38, INK, Face.PLAIN, width=room)
    return canvas.picture("pattern", _described(pattern))


def draw_shelf(patterns: Sequence[Pattern], first: int = 1) -> Picture:
    """Draw the patterns side by side, numbered from `first`."""
    columns = 3 if len(patterns) <= 2 * SHEET else SHEET
    width, step = arch_size(_SMALL)[0], _WIDTH // 3
    tall = glass_height(_SMALL) + nameplate_height(2) + _GAP
    canvas = Canvas(columns * step, -(-len(patterns) // columns) * tall + _GAP)
    margin = (columns - min(columns, len(patterns))) * step // 2 + (step - width) // 2
    for at, pattern in enumerate(patterns):
        row, column = divmod(at, columns)
        arch = Arch(canvas, margin + column * step, _GAP + row * tall, _SMALL)
        _paint(arch, pattern)
        x, top = arch.x + width / 2, arch.y + glass_height(_SMALL)
        paint_nameplate(canvas, x, top, (width, nameplate_height(2)), [])
        canvas.text(PersonName(f"{first + at}. {pattern_name(pattern)}"), x, top + 28, 32, width=width - 16)
        _paint_tokens(canvas, pattern, x, top + 65, 24)
    told = [
        (sentence(f"{n}. {pattern_title(each, each.tokens or None)}"), f"{n}. {_described(each)}")
        for n, each in enumerate(patterns, first)
    ]
    return canvas.picture("patterns", fitted(told, ALT_LIMIT))


def draw_sheet(patterns: Sequence[Pattern]) -> Picture:
    """Draw a PDF, on which the cards have their true size. Only one page is in memory at a time."""
    file = BytesIO()
    for at in range(0, len(patterns), SHEET):
        page = _page(patterns[at : at + SHEET])
        page.save(file, "PDF", append=at > 0, resolution=_DPI, quality=92, creationDate=None, modDate=None)
    return Picture(file.getvalue(), "sagrada-patterns.pdf", within_limit(" ".join(map(_described, patterns))))


def _page(patterns: Sequence[Pattern]) -> Image.Image:
    page = Image.new("RGB", _PAGE, WHITE)
    pen, (width, height) = ImageDraw.Draw(page), _CARD
    left, top = (_PAGE[0] - 2 * width) // 2, (_PAGE[1] - 3 * height) // 2
    corners = [(left + at % 2 * width, top + at // 2 * height) for at in range(len(patterns))]
    for x, y in corners:
        for across in (x, x + width):
            pen.line((across, y - _MARK, across, y + height + _MARK), MUTED, 2)
        for down in (y, y + height):
            pen.line((x - _MARK, down, x + width + _MARK, down), MUTED, 2)
    for pattern, corner in zip(patterns, corners, strict=True):
        page.paste(_card(pattern), corner)
    return page


def _described(pattern: Pattern) -> str:
    return pattern_text(pattern, pattern.tokens or None)


def _title_lines(name: str, room: int, face: Face) -> list[str]:
    first, *rest = two_lines(name, 54, room, face)
    return [first, *(two_lines(rest[0], 54, room, face) if rest else [])]


def _paint(arch: Arch, pattern: Pattern) -> None:
    """Paint the window, with its rose lit in the colors that it needs."""
    colors = [mark for mark in pattern.printed if isinstance(mark, Color)]
    arch.paint(Window(pattern), rose=[colors[at % len(colors)] if colors else None for at in CELLS])
    arch.jewel()


def _paint_tokens(canvas: Canvas, pattern: Pattern, middle: float, y: float, size: int) -> None:
    for at in range(pattern.tokens):
        canvas.center(bead(size), middle + (at - (pattern.tokens - 1) / 2) * size * 1.2, y)


def _card(pattern: Pattern) -> Image.Image:
    """Paint a card for paper: bright, with pips, and with a letter on each color."""
    canvas = Canvas(*_CARD)
    canvas.fill(0, 0, *_CARD, LEAD)
    margin = (_CARD[0] - 4 * _PITCH - _CELL) // 2
    pen = ImageDraw.Draw(canvas.image)
    for cell, mark in zip(CELLS, pattern.printed, strict=True):
        left, top = margin + cell.column * _PITCH, margin + cell.row * _PITCH
        x, y = left + _CELL / 2, top + _CELL / 2
        color = GLASS[mark] if isinstance(mark, Color) else mix(WHITE, LEAD, 0.42 if mark else 0)
        pen.rounded_rectangle((left, top, left + _CELL, top + _CELL), 10, color)
        if isinstance(mark, Color):
            canvas.text(mark.value, x, y, 72, mix(color, LEAD if mark is Color.YELLOW else WHITE, 0.6))
        elif mark:
            for across, down in PIPS[mark]:
                pen.circle((x + across * _CELL * PIP_SPREAD, y + down * _CELL * PIP_SPREAD), 17, WHITE)
    name, y = pattern_name(pattern), _CARD[1] - 60
    canvas.text(name, margin, y, 50, GOLD, name_face(name), "left", 4 * _PITCH - 110)
    _paint_tokens(canvas, pattern, _CARD[0] - margin - pattern.tokens * 24, y, 40)
    return canvas.image
