"""A game from a real table, while it is being written down. It is stored as JSON after every change."""

import re
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

import msgspec
from msgspec import Struct

from bot.errors import Refusal
from bot.service import figures
from bot.service.core import Service
from bot.service.game import Person
from bot.store import drafts
from bot.store.database import Connection
from bot.store.drafts import Kind
from bot.store.results import Finisher, Glass, Parts
from rules.modes import MOST_PLAYERS

KEPT_DAYS = 7
KEPT_PER_USER = 25
LONGEST_NAME = 32


class Actor(NamedTuple):
    """Who is asking, and where."""

    guild_id: int
    user_id: int
    moderator: bool = False


class Player(Struct):
    key: int  # buttons carry it, so it is never reused in a draft
    user_id: int | None
    name: str
    username: str = ""
    total: int | None = None
    parts: Parts = Parts()
    glass: Glass | None = None
    refused: dict[str, str] | None = None  # a form that didn't add up, kept for Fix it


class Draft(Struct, kw_only=True):
    id: int = 0
    guild_id: int
    owner: int
    players: list[Player]
    last_key: int = 0
    corrects: tuple[int, int] | None = None  # a result, and its revision
    message: tuple[int, int] | None = None  # the card's channel and id

    def player(self, key: int) -> Player:
        for player in self.players:
            if player.key == key:
                return player
        raise Refusal("That player is no longer in the draft. Add them again from its card.")

    def is_run_by(self, actor: Actor) -> bool:
        return actor.moderator or actor.user_id == self.owner

    def may_score(self, actor: Actor, player: Player) -> bool:
        return self.is_run_by(actor) or (player.user_id == actor.user_id and not self.corrects)

    def require_run_by(self, actor: Actor) -> None:
        if not self.is_run_by(actor):
            own = "" if self.corrects else " If you played, tap your name to enter your own score."
            raise Refusal(f"Only the recorder, <@{self.owner}>, or a moderator can do that.{own}")

    def player_for(self, actor: Actor, key: int) -> Player:
        """The player, if the actor may enter their score."""
        player = self.player(key)
        if not self.may_score(actor, player):
            self.require_run_by(actor)
        return player

    def seat(self, user_id: int | None, name: str, username: str = "") -> Player:
        if len(self.players) == MOST_PLAYERS:
            raise Refusal(f"A game has at most {MOST_PLAYERS} players. Leave someone out, or remove someone.")
        self.last_key += 1
        self.players.append(Player(self.last_key, user_id, name, username))
        return self.players[-1]

    def add(self, members: Iterable[Person], guests: str) -> None:
        for person in members:
            if all(player.user_id != person.id for player in self.players):
                self.seat(*person)
        for name in guest_names(guests):
            if len(name) > LONGEST_NAME or not any(c.isprintable() for c in name):
                raise Refusal(f"A guest's name has 1 to {LONGEST_NAME} letters. Put commas between guests.")
            if re.search(r"<@!?\d+>", name):
                raise Refusal("A guest is someone who isn't in this server. Add members as members.")
            if any(player.name.casefold() == name.casefold() for player in self.players):
                raise Refusal("Two players would have the same name. Add an initial to the guest's.")
            self.seat(None, name)

    def finishers(self) -> list[Finisher]:
        if len(self.players) < 2:
            raise Refusal("A game needs at least 2 players. Add a member or a guest first.")
        scores = [(player.total, player.parts) for player in self.players if player.total is not None]
        if missing := len(self.players) - len(scores):
            who = "One player has" if missing == 1 else f"{missing} players have"
            raise Refusal(f"{who} no score yet. Tap each blue name to enter it.")
        return [
            Finisher(one.user_id, one.name, one.username, place, False, total, parts, one.glass)
            for one, place, (total, parts) in zip(self.players, figures.places(scores), scores, strict=True)
        ]


def guest_names(text: str) -> list[str]:
    return [name for part in re.split(r"[,;\n，、]", text) if (name := " ".join(part.split()))]


def encode(record: Struct) -> str:
    return msgspec.json.encode(record).decode()


def decode(draft_id: int, record: str) -> Draft:
    return msgspec.structs.replace(msgspec.json.decode(record, type=Draft), id=draft_id)


async def store(
    db: Connection, kind: Kind, guild_id: int | None, owner: int, now: float, record: Struct
) -> int:
    draft_id = await drafts.insert(db, kind, guild_id, owner, now, encode(record))
    await drafts.keep_latest(db, kind, owner, KEPT_PER_USER)
    return draft_id


async def read(db: Connection, guild_id: int, draft_id: int) -> Draft:
    record = await drafts.load(db, Kind.GAME, guild_id, draft_id)
    if record is None:
        raise Refusal(
            f"That draft is closed: it was saved, discarded, or left alone for {KEPT_DAYS} days. "
            "`/sagrada history` has the saved games, and `/sagrada record` starts another."
        )
    return decode(draft_id, record)


async def load(service: Service, guild_id: int, draft_id: int) -> Draft:
    async with service.reading() as db:
        return await read(db, guild_id, draft_id)


@asynccontextmanager
async def changing(service: Service, guild_id: int, draft_id: int) -> AsyncIterator[Draft]:
    async with service.transaction() as db:
        draft = await read(db, guild_id, draft_id)
        yield draft
        await drafts.update(db, draft.id, encode(draft), service.now())


async def start(service: Service, actor: Actor, members: Sequence[Person], guests: str = "") -> Draft:
    draft = Draft(guild_id=actor.guild_id, owner=actor.user_id, players=[])
    draft.add(members, guests)
    async with service.transaction() as db:
        draft.id = await store(db, Kind.GAME, actor.guild_id, actor.user_id, service.now(), draft)
    return draft


async def latest_for(service: Service, actor: Actor) -> Draft | None:
    """The draft that the actor is most likely at the table of."""
    async with service.reading() as db:
        found = await drafts.games_naming(db, actor.user_id, actor.guild_id)
    return next((d for row in found if not (d := decode(*row)).corrects or d.owner == actor.user_id), None)


async def shown_in(service: Service, draft: Draft, channel_id: int, message_id: int) -> None:
    async with changing(service, draft.guild_id, draft.id) as stored:
        stored.message = (channel_id, message_id)


async def add(
    service: Service, actor: Actor, draft_id: int, members: Sequence[Person] = (), guests: str = ""
) -> Draft:
    async with changing(service, actor.guild_id, draft_id) as draft:
        draft.require_run_by(actor)
        draft.add(members, guests)
    return draft


async def remove(service: Service, actor: Actor, draft_id: int, key: int) -> Draft:
    async with changing(service, actor.guild_id, draft_id) as draft:
        draft.require_run_by(actor)
        draft.players = [player for player in draft.players if player.key != key]
    return draft


async def enter_figures(
    service: Service, actor: Actor, draft_id: int, key: int, typed: Mapping[str, str]
) -> tuple[Draft, str | None]:
    """The draft, and why the figures were refused, if they were. Then the old score stands."""
    async with changing(service, actor.guild_id, draft_id) as draft:
        player = draft.player_for(actor, key)
        try:
            total, parts = figures.read(typed)
        except Refusal as refusal:
            player.refused = dict(typed)
            return draft, str(refusal)
        if msgspec.structs.replace(parts, tokens=player.parts.tokens) != player.parts:
            player.glass = None  # it no longer shows where these points come from
        player.total, player.parts, player.refused = total, parts, None
    return draft, None


async def enter_window(
    service: Service, actor: Actor, draft_id: int, key: int, parts: Parts, glass: Glass
) -> Draft:
    async with changing(service, actor.guild_id, draft_id) as draft:
        player = draft.player_for(actor, key)
        others = [other.glass for other in draft.players if other.glass and other is not player]
        if any(other.public != glass.public for other in others):
            raise Refusal(
                "The draft has a window that was scored with other public objectives, and a table shares "
                "its three. Score the wrong one again with `/sagrada score`."
            )
        player.total, player.parts, player.glass, player.refused = parts.total, parts, glass, None
    return draft


async def discard(service: Service, actor: Actor, draft_id: int) -> Draft:
    async with service.transaction() as db:
        draft = await read(db, actor.guild_id, draft_id)
        draft.require_run_by(actor)
        await drafts.delete(db, draft_id)
    return draft


async def prune(service: Service) -> None:
    async with service.transaction() as db:
        await drafts.prune(db, service.now() - KEPT_DAYS * 24 * 3600)
