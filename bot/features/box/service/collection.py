"""A server's collection of home-made patterns: offering, accepting, removing and finding them."""

from collections.abc import Awaitable, Sequence
from contextlib import suppress

from bot.errors import Command, Refusal, Typed
from bot.features.box.model import TableChoice
from bot.features.box.store import copies
from bot.features.box.store import patterns as store
from bot.features.box.store.patterns import Design
from bot.service import conduct, outbox
from bot.service.conduct import Act
from bot.service.core import Service, Unreadable
from bot.service.game import GAME
from bot.service.hooks import Hook
from bot.service.message_slots import LobbyCard
from bot.service.table import Actor
from bot.store.database import Connection
from bot.store.subjects import Subject
from rules import naming
from rules.language import N_, _
from rules.patterns import PATTERNS, Pattern

MOST = 100  # A server accepts this many, and as many again may wait for its moderators.
MOST_OFFERS = 50  # This many of one member's may wait.

# This is given a server, the number of a pattern that has left its collection, and those that remain.
PATTERN_REMOVED = Hook[[Connection, int, int, Sequence[Pattern]], Awaitable[None]]()

_ACCEPTED = N_("{moderator} accepted a pattern by {member}.")
_REMOVED = N_("{moderator} removed a pattern by {member}.")


class Gone(Refusal):
    def __init__(self) -> None:
        super().__init__(_("That pattern is gone. {patterns} has the others."), patterns=Command("patterns"))


async def accepted(db: Connection, guild_id: int) -> list[Pattern]:
    """Return the patterns that the server's tables may deal from, oldest first."""
    return [design.pattern for design in await store.in_server(db, guild_id) if design.accepted]


async def offerable(db: Connection, actor: Actor, designs: Sequence[Design]) -> tuple[list[Design], int]:
    """Return the new designs that the server has room for, and how many are left. Refuse if none fit."""
    there = await store.in_server(db, actor.guild_id)
    known = {design.rows for design in there}
    new = list({design.rows: design for design in designs if design.rows not in known}.values())
    if not new:
        raise Refusal(_("This server has a pattern with those cells already, or is offered one."))
    waiting = [design.author for design in there if not design.accepted]
    if actor.moderator:
        _require_room(there, 1)
        room = MOST - (len(there) - len(waiting))
    else:
        room = min(MOST - len(waiting), MOST_OFFERS - waiting.count(actor.user_id))
    if room < 1:
        message = _("At most {most} offers can wait, and {own} of yours. Ask a moderator to look at them.")
        raise Refusal(message, most=MOST, own=MOST_OFFERS)
    return new[:room], len(new[room:])


async def offer(service: Service, actor: Actor, designs: Sequence[Design], update: bool = False) -> int:
    """Offer copies of the `offerable` designs, and return how many. A moderator's are accepted at once.

    An `update` replaces the author's waiting offers of the same cells. It has new ids, so that a moderator
    never accepts a name that they haven't seen.
    """
    async with service.transaction() as db:
        await conduct.require_not_barred(service, db, actor.guild_id, actor.user_id)
        # While they were being rated, their author may have deleted them, or have been forgotten.
        kept = {design.id for design in await store.in_workshop(db, actor.user_id)}
        designs = [design for design in designs if design.id in kept]
        if not designs:
            raise Gone
        if update:
            cells = {design.rows for design in designs}
            for old in await store.in_server(db, actor.guild_id):
                if old.rows in cells and old.author == actor.user_id and not old.accepted:
                    await store.delete(db, old.id)
        new, _left_over = await offerable(db, actor, designs)
        for design in new:
            await store.save(db, design._replace(id=0, guild_id=actor.guild_id, accepted=actor.moderator))
    return len(new)


async def accept(service: Service, actor: Actor, design_ids: range) -> None:
    """Accept the offers whose ids are in the range."""
    _require_moderator(actor)
    async with service.transaction() as db:
        there = await store.in_server(db, actor.guild_id)
        offers = [design for design in there if design.id in design_ids and not design.accepted]
        _require_room(there, len(offers))
        for design in offers:
            await store.save(db, design._replace(accepted=True))
        for author in {design.author for design in offers}:
            await conduct.record(service, db, Act(actor.guild_id, actor.user_id, _ACCEPTED, member=author))


async def remove(service: Service, actor: Actor, design_id: int) -> None:
    """Remove a pattern or an offer, for a moderator or its author. No open lobby deals it any longer."""
    async with service.transaction() as db:
        design = await store.load(db, design_id)
        if design is None or design.guild_id != actor.guild_id:
            raise Gone
        if design.author != actor.user_id:
            _require_moderator(actor)
            act = Act(actor.guild_id, actor.user_id, _REMOVED, member=design.author)
            await conduct.record(service, db, act)
        await store.delete(db, design_id)
        remaining = await accepted(db, actor.guild_id)
        for game_id in await copies.lobbies_with_a_choice(db, actor.guild_id):
            with suppress(Unreadable):
                async with service.changing_in(db, game_id) as change:
                    change.game.keep(change.game.extra(TableChoice).following(remaining))
        await service.hooks.tell(PATTERN_REMOVED, db, actor.guild_id, design_id, remaining)


async def ever_offered(db: Connection, author: int) -> dict[int, list[int]]:
    """Return the numbers of an author's patterns by server, for a feature that must unname its copies."""
    return await store.ever_offered(db, author)


async def forget_user(db: Connection, user_id: int) -> None:
    """Take the author's names off their patterns, in the collections and in every game's copy."""
    for guild_id, numbers in (await store.ever_offered(db, user_id)).items():
        await copies.unname_deals(db, guild_id, numbers)
        for game_id in await copies.unname_choices(db, guild_id, numbers):
            await outbox.mark_due(db, Subject(GAME, game_id, guild_id), LobbyCard())
    await store.forget_user(db, user_id)


def matching(patterns: Sequence[Pattern], typed: str) -> list[Pattern]:
    """Return those whose names hold the text. A pick from a list, or a whole name, stands alone."""
    picked = [pattern for pattern in patterns if str(pattern) == typed]
    holding = [pattern for pattern in patterns if _folded(typed) in _folded(pattern.title)]
    return picked or [pattern for pattern in holding if _folded(typed) == _folded(pattern.title)] or holding


def find(patterns: Sequence[Pattern], typed: str) -> Pattern:
    """Return the pattern that is meant, of these or the published. Raise `Malformed` for an unknown one."""
    found = matching(patterns, typed)
    whole = found and (str(found[0]) == typed or _folded(found[0].title) == _folded(typed))
    if typed in PATTERNS or not found or (not whole and naming.PATTERN.matching(typed)):
        return naming.PATTERN.find(typed)
    if len(found) > 1:
        message = _("This server has several patterns like “{typed}”. Pick one from the list as you type.")
        raise Refusal(message, typed=Typed(typed[:40]))
    return found[0]


def _folded(name: str) -> str:
    return naming.letters_of(name) or name  # A name may be all emojis.


def _require_moderator(actor: Actor) -> None:
    if not actor.moderator:
        raise Refusal(_("Only a moderator can accept a pattern, or remove someone else's."))


def _require_room(there: Sequence[Design], more: int) -> None:
    count = sum(design.accepted for design in there)
    if count + more > MOST:
        message = _("A server keeps at most {most} patterns, and this one has {count}. Remove some first.")
        raise Refusal(message, most=MOST, count=count)
