"""Keeps the faces of the dice, and the cells of a window, as application emojis.

Until the dice are all there, squares and digits serve. Until the cells are, a panel lists cells by name.
"""

import logging
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from functools import partial
from typing import NamedTuple

import discord

from bot.drawing import Studio
from bot.orders import Order
from bot.ui import codes
from render.faces import ART_VERSION, CELL_ART_VERSION, draw_cell, draw_face, draw_lit_cell
from render.picture import Picture
from rules.cells import CELLS, Cell
from rules.dice import ALL_DICE, VALUES, Color, Die
from rules.patterns import Printed

log = logging.getLogger(__name__)


SQUARES = {Color.RED: "🟥", Color.YELLOW: "🟨", Color.GREEN: "🟩", Color.BLUE: "🟦", Color.PURPLE: "🟪"}
# A screen reader reads an emoji's name aloud. The version tells new art from old.
NAMES = {die: f"{die.color.word}_{die.value}_v{ART_VERSION}" for die in ALL_DICE}
EMPTY_CELLS: dict[Printed, str] = {
    None: f"empty_cell_v{CELL_ART_VERSION}",
    **{color: f"cell_for_{color.word}_v{CELL_ART_VERSION}" for color in Color},
    **{value: f"cell_for_a_{value}_v{CELL_ART_VERSION}" for value in VALUES},
}
LIT_CELLS = {cell: f"place_on_{cell}_v{CELL_ART_VERSION}" for cell in CELLS}
# Every emoji, by its name, in the order in which they are uploaded.
ART: dict[str, Callable[[], Picture]] = {
    **{name: partial(draw_face, die) for die, name in NAMES.items()},
    **{name: partial(draw_cell, printed) for printed, name in EMPTY_CELLS.items()},
    **{name: partial(draw_lit_cell, cell) for cell, name in LIT_CELLS.items()},
}
INVALID_FORM = 50035


class CellFaces(NamedTuple):
    """The markup of the cells' emojis."""

    empty: Mapping[Printed, str]
    lit: Mapping[Cell, str]


# It is set while screens are made for a reader whose window is to be shown as emojis.
cell_faces: ContextVar[CellFaces | None] = ContextVar("cell_faces", default=None)


def missing_among(emojis: Iterable[discord.Emoji]) -> list[str]:
    present = {emoji.name for emoji in emojis}
    return [name for name in ART if name not in present]


class DiceFaces:
    def __init__(self) -> None:
        self._emojis: dict[Die, str] = {}
        self.cells: CellFaces | None = None

    def emoji(self, die: Die) -> str | None:
        return self._emojis.get(die)

    def text(self, die: Die) -> str:
        return self._emojis.get(die) or f"{SQUARES[die.color]}{die.value}"

    @property
    def in_use(self) -> bool:
        return bool(self._emojis)

    def dropped_for(self, error: Exception, were_in_use: bool) -> bool:
        """Return whether Discord refused an emoji, and if so do without them all until the next upload.

        That happens when the host has deleted one. `were_in_use` tells whether they were in use when the
        message was made, since another refusal may have dropped them in the meantime.
        """
        refused = (
            isinstance(error, discord.HTTPException) and error.code == INVALID_FORM and "emoji" in error.text
        )
        if not (refused and (were_in_use or self.in_use)):
            return False
        if self.in_use:
            log.warning("Discord refused a die's emoji; squares serve until they are uploaded again")
        self._emojis = {}
        self.cells = None
        return True

    async def upload(self, client: discord.Client, studio: Studio) -> None:
        """Upload the emojis that are missing, one at a time. Once all are there, this makes no request.

        Older art is never deleted, because a message of any age may still show it. An application has
        room for 2,000 emojis, which is 32 versions of the art.
        """
        if self.cells:
            return
        try:
            markup = {emoji.name: str(emoji) for emoji in await client.fetch_application_emojis()}
            await _complete(client, studio, markup, NAMES.values())
            self._emojis = {die: markup[name] for die, name in NAMES.items()}
            await _complete(client, studio, markup, ART)
        except codes.ANY_FAILURE as error:
            log.warning("The emojis could not all be uploaded (%s)", codes.describe(error))
            return
        if self._emojis:  # A refusal may have dropped them during the upload.
            self.cells = CellFaces(
                {printed: markup[name] for printed, name in EMPTY_CELLS.items()},
                {cell: markup[name] for cell, name in LIT_CELLS.items()},
            )


async def _complete(
    client: discord.Client, studio: Studio, markup: dict[str, str], names: Iterable[str]
) -> None:
    """Upload those of the names that `markup` lacks, and add them to it."""
    for name in names:
        if name not in markup:
            picture = await studio.draw(Order.of(ART[name]))
            markup[name] = str(await client.create_application_emoji(name=name, image=picture.data))
