"""The table's choice: changing it, and carrying it into lobbies, rematches and deals."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.features.box.model import USUAL, TableChoice
from bot.features.box.service import collection
from bot.features.box.store import defaults as store
from bot.service import lobbies
from bot.service.change import Change
from bot.service.core import Service
from bot.service.game import Game
from bot.service.table import Table
from bot.store.database import Connection
from rules.errors import Illegal
from rules.language import N_, _
from rules.modes import Mode, Setup
from rules.patterns import Pattern
from rules.setup import published_cards, require_dealable

NOT_RATED = N_("A game with home-made patterns can't be rated.")


def require_playable(choice: TableChoice, mode: Mode) -> None:
    try:
        require_dealable(Setup(mode, **choice.for_setup))
    except Illegal as illegal:
        raise Refusal(str(illegal)) from None


def with_cards(
    choice: TableChoice, field: str, cards: tuple[Any, ...], opposite: str, mode: Mode
) -> TableChoice:
    """Put these cards in one list, and take them out of its opposite. Refuse what can't be dealt.

    Only the mode's own tools stay left out, so that enough remain in any other mode.
    """
    before = replace(choice.in_mode(mode), open_wheels=choice.open_wheels)
    others = tuple(card for card in getattr(before, opposite) if card not in cards)
    after = replace(before, **{str(field): cards, str(opposite): others})
    require_playable(after, mode)
    return replace(after, left_out_tools=after.in_mode(mode).left_out_tools)


async def patterns_for(db: Connection, guild_id: int, mode: Mode) -> list[Pattern]:
    """Return those that a table can give to everyone: the server's own, and then the mode's."""
    published = sorted((face for card in published_cards(mode) for face in card), key=str)
    return [*await collection.accepted(db, guild_id), *published]


async def up_to_date(db: Connection, guild_id: int, choice: TableChoice) -> TableChoice:
    if not choice.has_home_made:
        return choice
    return choice.following(await collection.accepted(db, guild_id))


async def defaults(db: Connection, guild_id: int) -> TableChoice:
    return await up_to_date(db, guild_id, await store.load(db, guild_id))


async def set_defaults(service: Service, guild_id: int, choice: TableChoice) -> None:
    """Store the defaults. A home-made pattern is stored unnamed, and gets its name from the collection."""
    async with service.transaction() as db:
        await store.save(db, guild_id, choice.unnamed())


async def set_in_lobby(service: Service, game_id: int, by: int, moderator: bool, choice: TableChoice) -> None:
    async with lobbies.changing(service, game_id) as change:
        game = change.game
        game.require_host(by, moderator, lobbies.HOST_SETS_OPTIONS)
        assert game.guild_id
        game.keep(await up_to_date(change.db, game.guild_id, choice))


async def apply_defaults(change: Change) -> None:
    """Give a new lobby the server's defaults, but for any that would keep it from being rated."""
    game = change.game
    choice = await defaults(change.db, game.guild_id) if game.guild_id else USUAL
    if choice != USUAL:
        game.keep(choice.without_home_made() if game.kind.would_be_rated(game) else choice)


async def keep_for_rematch(old: Game, change: Change) -> None:
    choice = old.extra(TableChoice)
    if old.guild_id:
        choice = await up_to_date(change.db, old.guild_id, choice)
    if choice != USUAL:
        change.game.keep(choice)


async def changes_to_setup(change: Change) -> dict[str, Any]:
    return await for_setup(change.db, change.game, change.game.extra(TableChoice))


async def for_setup(db: Connection, game: Table, choice: TableChoice) -> dict[str, Any]:
    """Return what a choice changes in the game's deal, with a copy of the patterns to deal from."""
    own: Sequence[Pattern] = ()
    if choice.servers_patterns and game.guild_id and not choice.pattern:
        own = await collection.accepted(db, game.guild_id)
    return choice.in_mode(game.options.mode).for_setup | {"home_made": tuple(own)}


def why_unrated(game: Table) -> str | None:
    return _(NOT_RATED) if game.extra(TableChoice).has_home_made else None
