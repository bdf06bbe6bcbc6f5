"""What anyone may know of a game: who sits at it, their options, and how it stands.

These structs are stored as JSON, so a released field keeps its stored name and its meaning, and a new
one needs a default.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import ClassVar, NamedTuple, TypeVar

import msgspec
from msgspec import Struct, field

from bot.computer.levels import Level
from bot.errors import Command, Refusal
from rules.language import N_, _
from rules.modes import MOST_PLAYERS, ROUNDS, Deck, Mode, Setup

# These names are stored as they are here, and translated when they are shown.
FORGOTTEN_NAME = N_("Former player")
COMPUTER_NAMES = {
    Level.EASY: N_("Easy Bot"),
    Level.NORMAL: N_("Normal Bot"),
    Level.HARD: N_("Hard Bot"),
    Level.EXPERT: N_("Expert Bot"),
}


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    ENDED = "ended"  # It stopped early, with no result.
    EXPIRED = "expired"


class Pace(StrEnum):
    LIVE = "live"
    ASYNC = "async"
    UNTIMED = "untimed"


class Pause(StrEnum):
    ASKED = "asked"
    NOBODY = "nobody"  # Every person's seat is on autopilot.
    BLOCKED = "blocked"  # The bot can't post.


class Person(NamedTuple):
    id: int
    name: str
    username: str = ""


class Location(NamedTuple):
    guild_id: int | None
    channel_id: int


VISITING = Location(None, 0)  # Where the bot can only answer, it has no server and no channel.


class Actor(NamedTuple):
    """A member who asks for something, and in which server."""

    guild_id: int
    user_id: int
    moderator: bool = False


class TurnTag(NamedTuple):
    """A tag that names one turn message."""

    turn: int
    posting: int

    def __str__(self) -> str:
        return f"{self.turn}.{self.posting}"

    @staticmethod
    def parse(text: str) -> "TurnTag":
        return TurnTag(*map(int, text.split(".")))


class Options(Struct, frozen=True):
    mode: Mode = Mode.CLASSIC
    deck: Deck | None = None
    free_patterns: bool = False
    starter: int | None = None  # This is a user's id.
    pace: Pace = Pace.LIVE
    turn_seconds: int | None = None  # With None, the pace has its own.
    hints: bool = True
    invite_only: bool = False
    invited: tuple[int, ...] = ()
    in_thread: bool = True
    tool_count: int = 3
    seats: int | None = None  # It starts by itself once so many are taken.
    challenge: bool = False  # It is a challenge to the one person invited.


class Extra(Struct, frozen=True):
    """What one feature stores with a game. Screens can read it, so it holds no secret."""

    key: ClassVar[str]  # It is stored under this, so a released one keeps its spelling.


E = TypeVar("E", bound=Extra)


class Occupant(Struct):
    """The public part of a seat."""

    name: str
    username: str = ""
    user_id: int | None = None
    level: Level | None = None  # Only a computer has one.
    autopilot: bool = field(default=False, name="minded")  # A computer plays for its owner.
    left: bool = False  # Its owner asked for the autopilot.
    autopilot_turns: list[int] = field(default_factory=list, name="minded_turns")
    reserve: float = 0
    thinking: float = 0
    hints: int = 0
    tools_used: list[int] = field(default_factory=list)  # The present turn's are not in it yet.
    dms_closed: bool = False
    resigned: bool = False  # Its owner has left for good.
    removed: bool = False  # A moderator has put its owner out, which also counts as resigning.
    pauses: int = 0  # Only a rated game counts them.
    # The seat's own clock stands still between these two times.
    stopped_from: float = field(default=0, name="away_from")
    stopped_until: float = field(default=0, name="away_until")

    @property
    def present(self) -> bool:
        """Tell whether a person is playing this seat."""
        return self.level is None and not self.autopilot


class Table(Struct, kw_only=True):
    guild_id: int | None
    channel_id: int
    thread_id: int | None = None
    host: int
    options: Options
    seats: Sequence[Occupant]
    status: Status = Status.LOBBY
    rated: bool = False
    pause: Pause | None = None
    active_at: float = 0  # A person last did something then.
    warned: bool = False  # Its players have been warned that it will expire.
    timeouts: list[int] = []  # A clock ended these turns.
    queued_turns: list[int] = []  # A queued move played these turns from start to end.
    acted_by: Person | None = None  # This person last paused, resumed or ended it.
    posting: int = 0  # It rises when the turn message must be posted afresh.
    plain_names: bool = False  # AutoMod objects to someone's name, so none is shown.
    removed: list[int] = []  # The host has put these users out of its lobby.
    pause_until: float | None = None  # It resumes by itself then.
    agreed_to_pause: list[int] = []  # These seats have agreed to the present pause.
    end_offered_in: int | None = None  # The latest offer to end with no result was made in this round.
    agreed_to_end: list[int] = []  # These seats have agreed to that offer. A refusal empties it.
    no_shows: list[int] = []  # These seats made it void by staying away, or by resigning at once.
    aborted: bool = False  # It was cut short before everyone had a turn, so it has no result.
    last_round: int = ROUNDS  # If time is called, it ends after this earlier round, and is not rated.
    cut_short: bool = False  # The turns that were left were passed.
    places: list[int] = []  # Once it is finished, this has each seat's place.
    reference: str | None = None  # This says which game of its kind it is, such as a daily's day.
    extras: dict[str, msgspec.Raw] = {}

    def extra(self, wanted: type[E]) -> E:
        return msgspec.json.decode(self.extras.get(wanted.key, b"{}"), type=wanted)

    def keep(self, extra: Extra) -> None:
        self.extras = self.extras | {extra.key: msgspec.Raw(msgspec.json.encode(extra))}

    @property
    def is_open(self) -> bool:
        return self.status in (Status.LOBBY, Status.PLAYING)

    @property
    def running(self) -> bool:
        return self.status is Status.PLAYING and self.pause is None

    @property
    def has_contest(self) -> bool:
        """Tell whether those who haven't resigned include a person and a rival."""
        playing = [seat for seat in self.seats if not seat.resigned]
        return len(playing) > 1 and any(seat.level is None for seat in playing)

    @property
    def won_by_resignation(self) -> bool:
        """Tell whether it ended for want of a rival, so that its totals mean nothing."""
        return self.cut_short and not self.has_contest

    @property
    def location(self) -> Location:
        return Location(self.guild_id, self.channel_id)

    @property
    def room_id(self) -> int:
        """Return the id of the thread, or the channel, in which it is played."""
        return self.thread_id or self.channel_id

    @property
    def people(self) -> list[int]:
        return [seat.user_id for seat in self.seats if seat.user_id is not None]

    @property
    def staying(self) -> list[int]:
        """Return the seats of the people who haven't left, whose word an agreement needs."""
        return [at for at, seat in enumerate(self.seats) if not (seat.level or seat.left)]

    @property
    def capacity(self) -> int:
        return self.options.seats or MOST_PLAYERS

    @property
    def setup(self) -> Setup:
        """Return what the rules would deal for these seats and options."""
        options = self.options
        return Setup(
            mode=options.mode,
            players=1 if options.mode is Mode.SOLO else max(2, len(self.seats)),
            deck=options.deck,
            free_patterns=options.free_patterns,
            starter=self.seat_of(options.starter) if options.starter else None,
            tool_count=options.tool_count,
        )

    @property
    def slow(self) -> bool:
        """Tell whether its players may be away when something happens."""
        return self.options.pace is not Pace.LIVE and len(self.people) > 1

    @property
    def is_live(self) -> bool:
        """Tell whether it has a live clock, and other people who would have to wait."""
        return self.options.pace is Pace.LIVE and len(self.staying) > 1

    @property
    def anyone_was_removed(self) -> bool:
        """Tell whether a moderator has removed someone, who ranks below even those who resign."""
        return any(seat.removed for seat in self.seats)

    def has_offer_to_end(self, round_number: int) -> bool:
        """Tell whether an offer stands. It lapses with its round, as the lead may have changed by then."""
        return self.is_open and self.end_offered_in == round_number and bool(self.agreed_to_end)

    def is_judged_by(self, user_id: int, moderator: bool) -> bool:
        """Tell whether the user has a moderator's powers here. A player of a rated game has none."""
        return moderator and not (self.rated and user_id in self.people)

    def people_at(self, seats: Iterable[int]) -> list[int]:
        user_ids = (self.seats[at].user_id for at in seats)
        return [user_id for user_id in user_ids if user_id]

    def seat_of(self, user_id: int) -> int | None:
        return next((at for at, seat in enumerate(self.seats) if seat.user_id == user_id), None)

    def own_seat(self, user_id: int) -> int:
        seat = self.seat_of(user_id)
        if seat is None:
            raise Refusal(
                _("You aren't playing in this game. Start your own with {new}."), new=Command("new")
            )
        return seat

    def not_started(self) -> Refusal:
        return Refusal(
            _("That game hasn't started.") if self.is_open else _("That lobby closed before it started.")
        )
