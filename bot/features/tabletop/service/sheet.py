"""A game from a real table while it is being written down. Players know it as a draft.

It is stored as JSON, so a released field keeps its stored name and its meaning.
"""

import re
from collections.abc import Iterable

import msgspec
from msgspec import Struct, field

from bot.errors import Refusal, User
from bot.features.rankings.service import Billing, Finisher, Parts, StoredWindow
from bot.features.tabletop.service import score_entry
from bot.features.tabletop.store import StoredDraft
from bot.service.table import Actor, Person
from bot.store.subjects import Subject
from rules.language import _, ngettext
from rules.modes import MOST_PLAYERS

SHEET = "draft"  # the kind of subject, which typed windows share for their expiry
LONGEST_NAME = 32


class Entrant(Struct):
    key: int  # buttons carry it, so it is never reused in a sheet
    user_id: int | None
    name: str
    username: str = ""
    total: int | None = None
    parts: Parts = Parts()
    window: StoredWindow | None = field(default=None, name="glass")
    refused: dict[str, str] | None = None  # a form that didn't add up, kept for Fix it


class ScoreSheet(Struct, kw_only=True):
    id: int = 0
    guild_id: int
    owner: int
    players: list[Entrant]
    last_key: int = 0
    corrects: tuple[int, int] | None = None  # a result, and its revision
    billing: Billing | None = None  # at an event, where any of its players may run it

    @staticmethod
    def of(row: StoredDraft) -> "ScoreSheet":
        return msgspec.structs.replace(msgspec.json.decode(row.record, type=ScoreSheet), id=row.id)

    @property
    def subject(self) -> Subject:
        return Subject(SHEET, self.id, self.guild_id)

    def player(self, key: int) -> Entrant:
        for player in self.players:
            if player.key == key:
                return player
        raise Refusal(_("That player is no longer in the draft. Add them again from its card."))

    def is_run_by(self, actor: Actor) -> bool:
        seated = any(player.user_id == actor.user_id for player in self.players)
        return actor.moderator or actor.user_id == self.owner or (seated and self.billing is not None)

    def require_run_by(self, actor: Actor) -> None:
        if not self.is_run_by(actor):
            only = _("Only the recorder, {recorder}, or a moderator can do that.")
            own = _("If you played, tap your name to enter your own score.")
            raise Refusal(only if self.corrects else f"{only} {own}", recorder=User(self.owner))

    def player_for(self, actor: Actor, key: int) -> Entrant:
        """The player, if the actor may enter their score."""
        player = self.player(key)
        if player.user_id != actor.user_id or self.corrects:
            self.require_run_by(actor)
        return player

    def seat(self, user_id: int | None, name: str, username: str = "") -> Entrant:
        if len(self.players) == MOST_PLAYERS:
            raise Refusal(_("A game has at most 6 players. Leave someone out, or remove someone."))
        self.last_key += 1
        self.players.append(Entrant(self.last_key, user_id, name, username))
        return self.players[-1]

    def add(self, members: Iterable[Person], guests: str) -> None:
        for person in members:
            if all(player.user_id != person.id for player in self.players):
                self.seat(*person)
        for name in guest_names(guests):
            if len(name) > LONGEST_NAME or not any(c.isprintable() for c in name):
                raise Refusal(
                    _("A guest's name has 1 to {most} letters. Put commas between guests."), most=LONGEST_NAME
                )
            if re.search(r"<@!?\d+>", name):
                raise Refusal(_("A guest is someone who isn't in this server. Add members as members."))
            if any(player.name.casefold() == name.casefold() for player in self.players):
                raise Refusal(_("Two players would have the same name. Add an initial to the guest's."))
            self.seat(None, name)

    def finishers(self) -> list[Finisher]:
        if len(self.players) < 2:
            raise Refusal(_("A game needs at least 2 players. Add a member or a guest first."))
        scores = [(player.total, player.parts) for player in self.players if player.total is not None]
        if missing := len(self.players) - len(scores):
            message = ngettext(
                "{count} player has no score yet. Tap each blue name to enter it.",
                "{count} players have no score yet. Tap each blue name to enter it.",
                missing,
            )
            raise Refusal(message, count=missing)
        return [
            Finisher(one.user_id, one.name, one.username, place, False, total, parts, one.window)
            for one, place, (total, parts) in zip(
                self.players, score_entry.places(scores), scores, strict=True
            )
        ]


def guest_names(text: str) -> list[str]:
    return [name for part in re.split(r"[,;\n，、]", text) if (name := " ".join(part.split()))]
