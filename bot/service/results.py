"""Recording, confirming, correcting and deleting results, and forgetting people."""

from collections import defaultdict

from msgspec.structs import replace

from bot.errors import Refusal
from bot.service import drafts, ledger, ratings
from bot.service.core import Service
from bot.service.drafts import Actor, Draft
from bot.store import drafts as stored_drafts
from bot.store import results, standings
from bot.store.database import Connection
from bot.store.drafts import Kind
from bot.store.results import Finisher, Result

FORGOTTEN = "Former player"


async def load(service: Service, guild_id: int, result_id: int) -> Result:
    async with service.reading() as db:
        return await _read(db, guild_id, result_id)


async def save(service: Service, actor: Actor, draft_id: int) -> Result:
    """Turn a draft into a result, or into the correction of one."""
    async with service.transaction() as db:
        draft = await drafts.read(db, actor.guild_id, draft_id)
        draft.require_run_by(actor)
        if draft.corrects:
            result = await _corrected(db, actor, *draft.corrects, draft.finishers())
        else:
            result = Result(
                guild_id=actor.guild_id,
                played_at=service.now(),
                online=False,
                recorder=draft.owner,
                finishers=draft.finishers(),
            )
        await ledger.enter(db, result)
        await stored_drafts.delete(db, draft_id)
    return result


async def confirm(service: Service, actor: Actor, result_id: int, revision: int) -> Result:
    """Nothing changes if the result is no longer the one that the member saw."""
    async with service.transaction() as db:
        result = await _read(db, actor.guild_id, result_id)
        if result.revision != revision or not result.confirmers:
            return result
        if actor.user_id not in result.confirmers:
            others = " or ".join(f"<@{user_id}>" for user_id in result.confirmers)
            raise Refusal(f"It takes a member who played and didn't record it to confirm. Ask {others}.")
        await ledger.strike(db, result)
        result.rated = True
        await ledger.enter(db, result)
    return result


async def reopen(service: Service, actor: Actor, result_id: int) -> Draft:
    """A draft of the correction. The result stands until that is saved."""
    async with service.transaction() as db:
        result = await _read(db, actor.guild_id, result_id)
        require_say_in(result, actor)
        corrects = (result.id, result.revision)
        for row in await stored_drafts.games_naming(db, actor.user_id, actor.guild_id):
            begun = drafts.decode(*row)
            if begun.corrects == corrects and begun.owner == actor.user_id:  # a double tap, or a lost card
                return begun
        draft = Draft(guild_id=actor.guild_id, owner=actor.user_id, players=[], corrects=corrects)
        for one in result.finishers:
            player = draft.seat(one.user_id, one.name, one.username)
            player.total, player.parts, player.glass = one.total, one.parts, one.glass
        draft.id = await drafts.store(db, Kind.GAME, actor.guild_id, actor.user_id, service.now(), draft)
    return draft


async def delete(service: Service, actor: Actor, result_id: int) -> None:
    async with service.transaction() as db:
        result = await _read(db, actor.guild_id, result_id)
        require_say_in(result, actor)
        await ledger.strike(db, result)
        await ratings.advance(db, actor.guild_id)


def require_say_in(result: Result, actor: Actor) -> None:
    if result.online:
        raise Refusal("That game was played here, so its score is exact and stays as it is.")
    if not actor.moderator and actor.user_id != result.recorder:
        recorder = f"the recorder, <@{result.recorder}>, or " if result.recorder else ""
        raise Refusal(f"Only {recorder}a moderator can correct or delete this game. Ask them.")


async def forget(db: Connection, user_id: int) -> None:
    """A random stand-in, another in each server, takes over the user's games, so others' ratings hold."""
    stand_ins: dict[int, int] = defaultdict(ledger.stand_in)
    for guild_id in await standings.servers_of(db, user_id):
        await results.disguise(db, guild_id, user_id, stand_ins[guild_id], FORGOTTEN)
        await standings.disguise(db, guild_id, user_id, stand_ins[guild_id])
    await results.drop_recorder(db, user_id)
    for kind in Kind:
        await stored_drafts.keep_latest(db, kind, user_id, 0)
    for row in await stored_drafts.games_naming(db, user_id):
        draft = drafts.decode(*row)
        for player in draft.players:
            if player.user_id == user_id:
                player.user_id, player.name, player.username = stand_ins[draft.guild_id], FORGOTTEN, ""
        await stored_drafts.update(db, draft.id, drafts.encode(draft))


async def forget_server(db: Connection, guild_id: int) -> None:
    await results.delete_server(db, guild_id)


async def _read(db: Connection, guild_id: int, result_id: int) -> Result:
    for result in await results.load(db, guild_id, [result_id]):
        return result
    raise Refusal("That result was deleted, or belongs to another server. See `/sagrada history`.")


async def _corrected(
    db: Connection, actor: Actor, result_id: int, revision: int, finishers: list[Finisher]
) -> Result:
    """A confirmation is for an order of finishing. Only a moderator can change that and keep it."""
    old = await _read(db, actor.guild_id, result_id)
    require_say_in(old, actor)
    if old.revision != revision:
        raise Refusal("Someone else has just corrected that game. Tap Cancel to see how it stands now.")
    new = replace(old, finishers=finishers, revision=revision + 1)
    agreed = actor.moderator or ledger.rivalries(new) == ledger.rivalries(old)
    new.rated = old.rated and agreed and len(new.members) > 1
    await ledger.strike(db, old)
    return new
