"""The one rule for changing a stored result, wherever it came from and whatever depends on it.

A change is shown to the other members who played, and is applied once they have all agreed. A moderator
or the event's organizer may overrule them. Either way it is announced.
"""

from collections.abc import Awaitable, Sequence

from msgspec.structs import replace

from bot.errors import AnyUser, Refusal
from bot.features.rankings.model import Act, Amendment, Finisher, GameResult, Pairing
from bot.features.rankings.service import daily_limit, ledger, ratings, results
from bot.features.rankings.service.results import Announcement, Request, StaleCalls
from bot.features.rankings.store import amendments as store
from bot.service import conduct, outbox
from bot.service.core import Service
from bot.service.hooks import Hook
from bot.service.table import Actor
from bot.store.database import Connection
from rules.language import N_, _

# This is given an event and a user, and asks whether that user organizes it.
ORGANIZES = Hook[[Connection, int, int], Awaitable[bool]]()

_ON_RECORD = {
    Act.CORRECT: N_("{moderator} corrected result {number}."),
    Act.DELETE: N_("{moderator} deleted result {number}."),
}


async def correct(
    service: Service,
    db: Connection,
    actor: Actor,
    channel_id: int,
    result_id: int,
    revision: int,
    corrected: GameResult,
    aloud: bool = True,
) -> Amendment | None:
    """Ask for other finishers or another date, or apply that at once. Return None if nothing differs."""
    old = await changeable(service, db, actor, result_id)
    if old.revision != revision:
        raise Refusal(_("Someone else has just corrected that game. Tap Cancel to see how it stands now."))
    new = replace(old, finishers=corrected.finishers, played_at=corrected.played_at, seated=corrected.seated)
    if new == old:
        return None
    return await _propose(
        service, db, actor, Amendment(Act.CORRECT, actor.user_id, channel_id, old, new), aloud
    )


async def take_back(
    service: Service, db: Connection, actor: Actor, channel_id: int, old: GameResult, former: GameResult
) -> None:
    """Quietly put back an earlier version of a result. It is rated if it was, whatever the daily limit."""
    if not actor.moderator:
        raise Refusal(_("Only a moderator can do that."))
    former = replace(former, recorder=old.recorder, revision=old.revision + 1)
    amendment = Amendment(Act.CORRECT, actor.user_id, channel_id, old, former, overruled_by=actor.user_id)
    await _apply(service, db, amendment, aloud=False, as_it_was=True)
    await ratings.advance(db, actor.guild_id)


async def delete(service: Service, actor: Actor, channel_id: int, result_id: int) -> Amendment:
    """Ask for a result to be deleted, or delete it at once."""
    async with service.transaction() as db:
        old = await changeable(service, db, actor, result_id)
        return await _propose(service, db, actor, Amendment(Act.DELETE, actor.user_id, channel_id, old, None))


async def void(
    service: Service,
    db: Connection,
    actor: Actor,
    channel_id: int,
    result_ids: Sequence[int],
    reason: str | None,
    aloud: bool = True,
) -> list[GameResult]:
    """Make results count nowhere, or with no reason count again. Return those that this changed."""
    if not actor.moderator:
        raise Refusal(_("Only a moderator can do that."))
    act, changed = Act.RESTORE if reason is None else Act.VOID, []
    for old in await results.load(db, actor.guild_id, list(dict.fromkeys(result_ids))):
        if old.counts == (act is Act.VOID):
            amendment = Amendment(act, actor.user_id, channel_id, old, replace(old, voided=reason))
            amendment.overruled_by = actor.user_id
            changed.append(await _apply(service, db, amendment, aloud))
    await ratings.advance(db, actor.guild_id)
    return changed


async def changeable(service: Service, db: Connection, actor: Actor, result_id: int) -> GameResult:
    """Return the result, or refuse if the actor can't even ask to correct or delete it."""
    result = await results.read(db, actor.guild_id, result_id)
    if result.online and not result.import_id:
        raise Refusal(_("That game was played here, so its score is exact and stays as it is."))
    if not result.counts:
        raise Refusal(_("That result is void. A moderator must restore it before it can be changed."))
    if await may_overrule(service, db, actor, result.pairing):
        return result
    if actor.user_id not in (result.recorder, *result.members):
        raise Refusal(_("Only those who played or recorded it, or a moderator, can change this result."))
    rivals = result.members.keys() - {actor.user_id}
    is_own_affair = actor.user_id == result.recorder and not rivals and not result.pairing
    if not is_own_affair and not any(user_id > 0 for user_id in rivals):
        raise Refusal(_("No other player is here to agree to a change. Ask a moderator."))
    return result


async def may_overrule(service: Service, db: Connection, actor: Actor, pairing: Pairing | None) -> bool:
    """Tell whether the actor is a moderator, or organizes the event of a result with this pairing."""
    if actor.moderator or not pairing:
        return actor.moderator
    return any(await service.hooks.tell(ORGANIZES, db, pairing.event_id, actor.user_id))


async def needs_agreement(service: Service, db: Connection, actor: Actor, amendment: Amendment) -> bool:
    """An overruler who played asks like anyone else, and can then overrule by a second, deliberate step."""
    if not amendment.asked:
        return False
    return actor.user_id in amendment.players or not await may_overrule(
        service, db, actor, amendment.old.pairing
    )


async def agree(service: Service, actor: Actor, amendment_id: int) -> Amendment:
    """Note a player's agreement. The last one applies the change."""
    async with service.transaction() as db:
        amendment = await _open(db, actor, amendment_id)
        if actor.user_id not in amendment.asked:
            raise Refusal(_("That is for {players} to answer."), players=AnyUser(tuple(amendment.awaited)))
        amendment.agreed |= {actor.user_id}
        if amendment.awaited:
            await _ask(db, amendment)
        else:
            await _apply(service, db, amendment)
            await ratings.advance(db, actor.guild_id)
    return amendment


async def overrule(service: Service, actor: Actor, amendment_id: int) -> None:
    """Apply a request without waiting for the players."""
    async with service.transaction() as db:
        amendment = await _open(db, actor, amendment_id)
        if not await may_overrule(service, db, actor, amendment.old.pairing):
            raise Refusal(_("Only a moderator, or the organizer of its event, can do that."))
        amendment.overruled_by = actor.user_id
        await _apply(service, db, amendment)
        await ratings.advance(db, actor.guild_id)


async def decline(service: Service, actor: Actor, amendment_id: int) -> None:
    """Keep the result as it is. Whoever asked for the change takes it back in this way."""
    async with service.transaction() as db:
        amendment = await _open(db, actor, amendment_id)
        has_a_say = actor.user_id in (amendment.by, *amendment.asked)
        if not has_a_say and not await may_overrule(service, db, actor, amendment.old.pairing):
            raise Refusal(_("That is for {players} to answer."), players=AnyUser(tuple(amendment.awaited)))
        amendment.declined_by = actor.user_id
        await store.save(db, amendment)
        await outbox.mark_due(db, amendment.old.subject, Announcement(amendment.id), StaleCalls())


async def find(service: Service, guild_id: int, amendment_id: int) -> Amendment | None:
    return await service.query(store.load, guild_id, amendment_id)


async def announced(service: Service, amendment_id: int) -> None:
    async with service.transaction() as db:
        await store.delete(db, amendment_id)


async def _open(db: Connection, actor: Actor, amendment_id: int) -> Amendment:
    amendment = await store.load(db, actor.guild_id, amendment_id)
    if amendment is None or not amendment.is_open:
        raise Refusal(_("That request no longer stands."))
    # It may have been confirmed, or a player renamed, since. Any other change drops the request.
    amendment.old = await results.read(db, actor.guild_id, amendment.old.id)
    return amendment


async def _propose(
    service: Service, db: Connection, actor: Actor, amendment: Amendment, aloud: bool = True
) -> Amendment:
    """Ask the other players, or apply the change. An overruler's quiet change is applied at once."""
    overrules = await may_overrule(service, db, actor, amendment.old.pairing)
    if await needs_agreement(service, db, actor, amendment) and (aloud or not overrules):
        await results.drop_request(db, amendment.old.subject)
        await _ask(db, amendment)
    else:
        amendment.overruled_by = actor.user_id if overrules else None
        await _apply(service, db, amendment, aloud)
        await ratings.advance(db, actor.guild_id)
    return amendment


async def _ask(db: Connection, amendment: Amendment) -> None:
    await store.save(db, amendment)
    await outbox.mark_due(db, amendment.old.subject, Request(amendment.id))


async def _apply(
    service: Service, db: Connection, amendment: Amendment, aloud: bool = True, as_it_was: bool = False
) -> GameResult:
    """Change the result, and return it as it now is, or as it was if it is deleted."""
    old = amendment.old
    amendment.applied = True
    await ledger.strike(db, old)
    if amendment.new and as_it_was:
        amendment.new.finishers = _named_as_in(old, amendment.new.finishers)
    elif amendment.new:
        amendment.new = new = _corrected(old, amendment.new)
        is_confirmed = amendment.agreed and not amendment.overruled_by and new.confirmers
        has_new_rivals = new.rated and not new.import_id and new.members.keys() - old.members.keys()
        if is_confirmed or has_new_rivals:
            await daily_limit.judge_result(db, new, service.now())
    if amendment.new:
        await ledger.enter_all(db, old.guild_id, [amendment.new])
    await results.changed(service, db, amendment.new or old)
    if amendment.overruled_by and amendment.act in _ON_RECORD:
        act = conduct.Act(old.guild_id, amendment.overruled_by, _ON_RECORD[amendment.act], old.number)
        await conduct.record(service, db, act)
    await _announce(db, amendment, aloud)
    return amendment.new or old


def _corrected(old: GameResult, wanted: GameResult) -> GameResult:
    new = replace(old, played_at=wanted.played_at, seated=wanted.seated, voided=wanted.voided)
    new.finishers = _named_as_in(old, wanted.finishers)
    new.revision += 1
    new.rated = (old.rated or old.rated_once_linked) and len(new.members) > 1
    return new


def _named_as_in(stored: GameResult, finishers: Sequence[Finisher]) -> list[Finisher]:
    """Give the members their present names, which the stored result has."""
    named = []
    for one in finishers:
        known = stored.members.get(one.user_id or 0, one)
        named.append(replace(one, name=known.name, username=known.username))
    return named


async def _announce(db: Connection, amendment: Amendment, aloud: bool) -> None:
    """Make the announcement due. An overruler can't keep quiet about a rated or event result of their own."""
    old = amendment.old
    is_own_stake = amendment.overruler_played and old.has_stakes
    concerns_others = amendment.asked or amendment.by != old.recorder or old.pairing
    if is_own_stake or (aloud and concerns_others):
        await store.save(db, amendment)
        await outbox.mark_due(db, old.subject, Announcement(amendment.id), StaleCalls())
