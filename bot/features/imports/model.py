"""How a file is read, and what is found in it. These values travel between the bot and the reader's process.

That process doesn't know anyone's language, so messages stay untranslated until they are shown.
"""

import hashlib
import unicodedata
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

import msgspec
from msgspec import Struct

from rules.language import N_

MOST_LISTED = 1000  # This many of the rows that were left out are listed.
OTHER_KIND = N_(
    "I can't read that kind of file ({typed}). Send CSV, xlsx, or your plays from BG Stats or BoardGameGeek."
)


class Role(StrEnum):
    """What a column holds."""

    IGNORED = "ignored"
    PLAYER = "player"
    NAME = "name"
    SCORE = "score"
    DATE = "date"
    TIME = "time"
    PLAY = "play"
    GAME = "game"
    PLACE = "place"
    WINNER = "winner"
    PLAYED = "played"
    PUBLIC = "public"
    PRIVATE = "private"
    TOKENS = "tokens"
    EMPTY = "empty"


PARTS = (Role.PUBLIC, Role.PRIVATE, Role.TOKENS, Role.EMPTY)


class Remark(NamedTuple):
    """An untranslated message, and the text from the file that fills it."""

    message: str
    values: Mapping[str, str]


def remark(message: str, **values: object) -> Remark:
    return Remark(message, {name: str(value) for name, value in values.items()})


def verbatim(text: str) -> Remark:
    return remark("{typed}", typed=text)


class Unfit(Exception):
    """A play, or a whole file, can't be read. `why` is an untranslated message, and `typed` fills it."""

    def __init__(self, why: str, typed: object = "") -> None:
        super().__init__(why, str(typed)[:40])
        self.why = remark(why, typed=self.args[1])


ROLES: Mapping[str, Remark] = {
    Role.IGNORED: remark(N_("Left out")),
    Role.PLAYER: remark(N_("A player's scores")),
    Role.NAME: remark(N_("Names")),
    Role.SCORE: remark(N_("Scores")),
    Role.DATE: remark(N_("Date of play")),
    Role.TIME: remark(N_("Time of day")),
    Role.PLAY: remark(N_("Table or play number")),
    Role.GAME: remark(N_("Which game it was")),
    Role.PLACE: remark(N_("Finishing place")),
    Role.WINNER: remark(N_("Who won")),
    Role.PLAYED: remark(N_("Who took part")),
    Role.PUBLIC: remark(N_("Public points")),
    Role.PRIVATE: remark(N_("Private points")),
    Role.TOKENS: remark(N_("Unused favor tokens")),
    Role.EMPTY: remark(N_("Empty cells")),
}
PLAYERS = remark(N_("Who the players are"))


class Decision(NamedTuple):
    """One thing about a file that could be read another way: a column's role, a tab, a rule or a doubt."""

    key: str  # It is the same in every file of that layout, and holds no name.
    title: Remark
    question: Remark
    options: Mapping[str, Remark]
    chosen: str
    why: Remark | None = None  # This is the evidence for the choice, or for the doubt.
    sure: bool = True  # Otherwise the owner must answer, and `chosen` serves only for the preview.
    likely: tuple[str, ...] = ()  # While it is asked, these options get buttons, and the others a menu.
    answered: bool = False


@dataclass
class Reading:
    """How a file is understood. Each decision is the owner's answer, or else what the evidence suggests."""

    answers: Mapping[str, str]
    decisions: dict[str, Decision] = field(default_factory=dict)

    def decide(self, decision: Decision) -> str:
        answer = self.answers.get(decision.key)
        if answer is not None and answer in decision.options:
            decision = decision._replace(chosen=answer, why=None, sure=True, answered=True)
        return self.decisions.setdefault(decision.key, decision).chosen

    @property
    def question(self) -> Decision | None:
        return next((each for each in self.decisions.values() if not each.sure), None)


class Seat(Struct, array_like=True):
    name: str
    total: int | None  # A game that ended by resignation has none.
    place: int = 0  # This is 0 if the file gives none.
    won: bool = False
    parts: dict[str, str] = {}  # These are as typed, by the keys of the form for scores.
    # Only this bot's own export has the rest.
    user_id: int | None = None
    left: bool = False
    window: tuple[str, str, str, str] | None = None  # These are its dice, pattern and objectives.

    @property
    def key(self) -> str:
        """Return what tells this player from the file's others."""
        return f"\0{self.user_id}" if self.user_id else folded(self.name)


class Play(Struct, array_like=True):
    played_at: float
    seats: list[Seat]
    source_id: str | None = None  # One that begins with # is a sheet's own number, which may be used again.
    online: bool = False
    rated: bool = True
    event: str = ""
    round: int = 0
    digest: str = ""  # This stands for its day, people and figures, and for how many like it came before.


class FileName(NamedTuple):
    """A player as a file names them."""

    key: str
    name: str
    user_id: int | None
    plays: int


class LeftOut(NamedTuple):
    where: Remark
    why: Remark


@dataclass
class Findings:
    """A file's reading, and the plays that follow from it. They are by date, in compressed batches."""

    reading: Reading
    kind: Remark | None = None  # A spreadsheet has none, as its columns are shown.
    packed: list[bytes] = field(default_factory=list)
    count: int = 0
    last: float = 0  # This is the time of the latest play.
    names: list[FileName] = field(default_factory=list)  # Those who played most come first.
    rounded_ids: bool = False  # A spreadsheet has spoiled members' ids in this bot's export.
    others: int = 0  # This counts the plays of other games.
    left_out: list[LeftOut] = field(default_factory=list)
    left_out_count: int = 0

    def leave_out(self, where: Remark, why: Remark) -> None:
        self.left_out_count += 1
        if len(self.left_out) < MOST_LISTED:
            self.left_out.append(LeftOut(where, why))


def unpacked(packed: bytes) -> list[Play]:
    return msgspec.msgpack.decode(zlib.decompress(packed), type=list[Play])


def folded(name: str) -> str:
    """Return a name in the form that is compared. Case, and how letters are encoded, make no difference."""
    return unicodedata.normalize("NFKC", name).casefold()


def digest(*parts: object) -> str:
    return hashlib.blake2b(msgspec.msgpack.encode(parts), digest_size=8).hexdigest()
