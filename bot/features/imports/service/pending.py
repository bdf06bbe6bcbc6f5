"""Previews that wait for Import. Nothing goes into the database before that tap."""

import secrets
from collections import defaultdict
from dataclasses import dataclass, field
from enum import StrEnum
from typing import IO, NamedTuple

from cachetools import TTLCache

from bot.errors import Refusal
from bot.features.imports import store
from bot.features.imports.model import FileName, Findings, Play, Reading, Seat, unpacked
from bot.features.imports.service.files import Sender
from bot.features.imports.service.plays import BATCH
from bot.features.rankings.service import ledger
from bot.service.table import FORGOTTEN_NAME, Actor, Person
from bot.store.database import Connection
from rules.language import _

KEPT_SECONDS = 3600
KEPT_BYTES = 50_000_000


class Verdict(StrEnum):
    """What the owner says of a play that resembles one that is here."""

    CORRECT = "correct"
    ADD = "add"
    LEAVE = "leave"


class Difference(NamedTuple):
    """A play of the file, by its position, and the stored result that it may be a new version of."""

    at: int
    result_id: int


@dataclass
class Comparison:
    """How a file's plays stand to the server's. Those in neither list are here already."""

    new: list[int] = field(default_factory=list)
    changed: list[Difference] = field(default_factory=list)
    # This has the number of each result whose correction would drop the parts of a score.
    losing_parts: dict[Difference, int] = field(default_factory=dict)


@dataclass
class Pending:
    guild_id: int
    file: IO[bytes]  # A large one is on the disk, with no name, so that it never outlasts the process.
    sender: Sender
    remembered_answers: dict[str, str]
    remembered_links: dict[str, Person]
    findings: Findings = field(default_factory=lambda: Findings(Reading({})))
    comparison: Comparison = field(default_factory=Comparison)
    unfit_parts: set[int] = field(default_factory=set)  # In these plays, a score's parts don't fit its total.
    picked: dict[str, Person | None] = field(default_factory=dict)  # These links were made in this preview.
    verdicts: dict[Difference, Verdict] = field(default_factory=dict)
    forgotten: dict[int, float] = field(default_factory=dict)  # This has when each such member was forgotten.
    file_size: int = 0
    rated: bool = False
    id: int = field(default_factory=lambda: secrets.randbits(50))
    version: int = 0  # It rises with each reading, so that a button of an earlier one does nothing.
    import_id: int = 0  # An import that was cut short goes on under the same id.
    _stand_ins: defaultdict[int, Person] = field(default_factory=lambda: defaultdict(_stand_in))

    def __del__(self) -> None:
        self.file.close()

    @property
    def size(self) -> int:
        return 100_000 + self.file_size + sum(map(len, self.findings.packed)) + 300 * len(self.findings.names)

    @property
    def undecided(self) -> list[Difference]:
        return [each for each in self.comparison.changed if each not in self.verdicts]

    @property
    def to_add(self) -> list[int]:
        return sorted([*self.comparison.new, *(each.at for each in self.judged(Verdict.ADD))])

    @property
    def new_links(self) -> dict[str, Person | None]:
        return {
            key: member for key, member in self.picked.items() if member != self.remembered_links.get(key)
        }

    @property
    def losing_parts(self) -> list[int]:
        """Return the numbers of the results that Import would drop the parts of a score from."""
        numbers = self.comparison.losing_parts
        return sorted(numbers[each] for each in self.judged(Verdict.CORRECT) if each in numbers)

    def judged(self, verdict: Verdict) -> list[Difference]:
        return [each for each in self.comparison.changed if self.verdicts.get(each) is verdict]

    def play(self, at: int) -> Play:
        return unpacked(self.findings.packed[at // BATCH])[at % BATCH]

    def linked(self, player: Seat | FileName) -> Person | None:
        if player.key in self.picked:
            return self.picked[player.key]
        if not player.user_id:
            return self.remembered_links.get(player.key)
        if player.user_id < 0:
            return self._stand_ins[player.user_id]
        return Person(player.user_id, player.name)

    def member(self, player: Seat | FileName, played_at: float) -> Person | None:
        """Return who a player is in a play. Someone who has been forgotten since is a stand-in."""
        member = self.linked(player)
        if member and played_at <= self.forgotten.get(member.id, 0):
            return self._stand_ins[member.id]
        return member

    def forget(self, user_id: int) -> None:
        for links in (self.picked, self.remembered_links):
            for key, member in links.items():
                if member and member.id == user_id:
                    links[key] = self._stand_ins[user_id]


def _stand_in() -> Person:
    return Person(ledger.stand_in(), FORGOTTEN_NAME)


class Previews:
    """Each user's latest preview."""

    def __init__(self) -> None:
        self._by_user: TTLCache[int, Pending] = TTLCache(
            KEPT_BYTES, KEPT_SECONDS, getsizeof=lambda each: each.size
        )

    def keep(self, actor: Actor, found: Pending) -> None:
        self._by_user[actor.user_id] = found

    def drop(self, actor: Actor) -> None:
        self._by_user.pop(actor.user_id, None)

    def of(self, actor: Actor, pending_id: int) -> Pending:
        found = self._by_user.get(actor.user_id)
        if found is None or (found.id, found.guild_id) != (pending_id, actor.guild_id):
            raise Refusal(
                _("That preview has lapsed. Send the file again: plays that are here already aren't doubled.")
            )
        return found

    async def forget_user(self, db: Connection, user_id: int) -> None:
        await store.forget_user(db, user_id)
        for waiting in self._by_user.values():
            waiting.forget(user_id)
