"""A user's own patterns: making, changing and rating them, and trying any in solo."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from bot.errors import Refusal
from bot.features.box.service.collection import Gone
from bot.features.box.store import patterns as store
from bot.features.box.store.patterns import Design
from bot.features.solo import service as solo
from bot.service import lobbies, lookup
from bot.service.core import Service
from bot.service.game import Game
from bot.service.table import Location, Person
from bot.store.database import Connection
from rules.cells import Cell
from rules.errors import Malformed
from rules.language import N_, _
from rules.options import Kind, Option
from rules.pattern_reading import Entry, clean_name, require_fillable
from rules.patterns import BLANK, Printed

MOST = 200
LONGEST_NAME = 32


class TrialKind(solo.SoloKind):
    """A solo game on a home-made pattern. Being of another kind, it counts toward no best."""

    key = "pattern-trial"
    name = N_("pattern trial")


TRIAL = TrialKind()


class Shelf(StrEnum):
    SERVER = "server"
    OFFERS = "offers"
    OWN = "own"


class Shelves(NamedTuple):
    """The patterns that one user may see, where they are."""

    designs: dict[Shelf, list[Design]]
    user_id: int
    in_server: bool
    moderator: bool

    def find(self, design_id: int) -> Design:
        for designs in self.designs.values():
            for design in designs:
                if design.id == design_id:
                    return design
        raise Gone

    def copy_of(self, own: Design) -> Design | None:
        """Return the server's pattern, or the offer, that has the same cells."""
        there = self.designs[Shelf.SERVER] + self.designs[Shelf.OFFERS]
        return next((design for design in there if design.rows == own.rows), None)

    @property
    def unoffered(self) -> list[Design]:
        own = self.designs[Shelf.OWN]
        return [design for design in own if design.rows != BLANK.rows and not self.copy_of(design)]


def shelf_of(design: Design) -> Shelf:
    if design.guild_id is None:
        return Shelf.OWN
    return Shelf.SERVER if design.accepted else Shelf.OFFERS


async def shelves(db: Connection, user_id: int, guild_id: int | None, moderator: bool) -> Shelves:
    """Return what a user may see. An offer is seen only by its author and the moderators."""
    there = await store.in_server(db, guild_id) if guild_id else []
    designs: dict[Shelf, list[Design]] = {shelf: [] for shelf in Shelf}
    for design in there + await store.in_workshop(db, user_id):
        if design.accepted or moderator or design.author == user_id:
            designs[shelf_of(design)].append(design)
    return Shelves(designs, user_id, bool(guild_id), moderator)


async def add(service: Service, author: int, entries: Sequence[Entry]) -> list[Design]:
    """Add all the patterns or none. One whose name and cells are there already only takes its tokens."""
    async with service.transaction() as db:
        own = {(design.name, design.rows): design for design in await store.in_workshop(db, author)}
        added = {}
        for entry in entries:
            key = (_name(entry.name), entry.rows)
            design = own.get(key) or Design(0, None, author, False, *key, None, None)
            own[key] = added[key] = await store.save(
                db, design._replace(tokens=entry.tokens or design.tokens)
            )
        if len(own) > MOST:
            raise Refusal(_("You can keep at most {most} patterns. Delete some first."), most=MOST)
    return list(added.values())


def blank(author: int) -> Design:
    """Return the pattern that the editor begins with. It isn't stored, so its id is 0."""
    return Design(0, None, author, False, "", BLANK.rows, None, None)


async def print_on(service: Service, author: int, design_id: int, cell: Cell, mark: Printed) -> Design:
    """Change a cell. A new pattern is stored with its first printed cell."""
    if not design_id:
        rows = _rows_with(blank(author), cell, mark)
        return (await add(service, author, [Entry("", 0, rows=rows)]))[0] if mark else blank(author)
    async with _own(service, author, design_id) as (db, design):
        rows = _rows_with(design, cell, mark)
        if rows == design.rows:
            return design
        return await store.save(db, design._replace(rows=rows, suggested=None))


def _rows_with(design: Design, cell: Cell, mark: Printed) -> str:
    printed = list(design.pattern.printed)
    printed[cell] = mark
    try:
        require_fillable(printed)
    except Malformed as error:
        raise Refusal(str(error)) from None
    return replace(BLANK, printed=tuple(printed)).rows


async def rename(service: Service, author: int, design_id: int, name: str) -> None:
    async with _own(service, author, design_id) as (db, design):
        await store.save(db, design._replace(name=_name(name)))


async def set_tokens(service: Service, author: int, design_id: int, tokens: int) -> None:
    """Set the tokens. The suggested number isn't stored as the author's, so it follows a change of cells."""
    async with _own(service, author, design_id) as (db, design):
        await store.save(db, design._replace(tokens=None if tokens == design.suggested else tokens))


async def delete(service: Service, author: int, design_id: int) -> None:
    async with _own(service, author, design_id) as (db, _design):
        await store.delete(db, design_id)


async def rate(service: Service, design: Design) -> Design:
    tokens = await service.computer.suggested_tokens(design.pattern)
    async with service.transaction() as db:
        await store.keep_suggestion(db, design, tokens)
    return design._replace(suggested=tokens)


async def start_trial(service: Service, player: Person, location: Location, design: Design) -> Game:
    """Deal a solo game on the pattern, or return the one that is open on it, as after a double tap."""
    pattern, options = design.pattern, solo.options(solo.DEFAULT)
    for game in await lookup.mine(service, player.id):
        if game.kind is TRIAL and game.play.setup.pattern == pattern:
            return game
    async with (
        service.transaction() as db,
        lobbies.new_game(service, db, TRIAL, player, location, options) as change,
    ):
        change.begin(pattern=pattern)
        change.choose(0, Option(Kind.PATTERN, pattern).key)
    return change.game


@asynccontextmanager
async def _own(service: Service, author: int, design_id: int) -> AsyncIterator[tuple[Connection, Design]]:
    async with service.transaction() as db:
        design = await store.load(db, design_id)
        if design is None or design.guild_id or design.author != author:
            raise Gone
        yield db, design


def _name(typed: str) -> str:
    name = clean_name(typed)
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"
