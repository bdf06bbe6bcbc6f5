"""A game as the bot knows it: the people, their options and clocks, and the state of play.

`Table` and what it holds are stored as JSON, so a released field keeps its name and meaning, and a
new one needs a default.
"""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from bot.computer.levels import Level
from bot.errors import Refusal
from rules.engine import waiting_for
from rules.modes import Deck, Mode
from rules.state import State


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    ENDED = "ended"  # by its host or a moderator
    EXPIRED = "expired"


class Pace(StrEnum):
    LIVE = "live"
    ASYNC = "async"
    UNTIMED = "untimed"


class Pause(StrEnum):
    ASKED = "asked"
    NOBODY = "nobody"  # computers mind every human's seat
    BLOCKED = "blocked"  # the bot can't post


class Person(NamedTuple):
    id: int
    name: str
    username: str = ""


class Place(NamedTuple):
    guild_id: int | None
    channel_id: int


class Options(Struct, frozen=True):
    mode: Mode = Mode.CLASSIC
    deck: Deck | None = None
    free_patterns: bool = False
    starter: int | None = None  # a user
    pace: Pace = Pace.LIVE
    turn_seconds: int | None = None  # None: the pace's own
    hints: bool = True
    invite_only: bool = False
    invited: tuple[int, ...] = ()
    in_thread: bool = True
    tool_count: int = 3


class Seat(Struct):
    name: str
    username: str = ""
    user_id: int | None = None
    level: Level | None = None  # set for a computer
    minded: bool = False  # a computer plays for its owner
    left: bool = False  # and the owner asked for that
    minded_turns: list[int] = []
    prompt: int = 0  # rises with every change to what the seat is asked, and never repeats
    turn_prompt: int = 0  # its value when the seat's present turn began
    reserve: float = 0
    thinking: float = 0
    misses: int = 0  # in a row
    hints: int = 0
    dms_closed: bool = False

    @property
    def present(self) -> bool:
        """Whether a person is playing this seat."""
        return self.level is None and not self.minded


class Table(Struct, kw_only=True):
    guild_id: int | None
    channel_id: int
    thread_id: int | None = None
    thread_tried: bool = False
    host: int
    options: Options
    seats: list[Seat]
    status: Status = Status.LOBBY
    rated: bool = False
    pause: Pause | None = None
    paused_at: float = 0
    active_at: float = 0  # when a person last did something
    started_at: float = 0  # of the present turn, or of the choice of patterns
    pass_at: float | None = None  # when a turn with nothing to do passes itself
    downtime: float = 0  # how much of the installation's downtime these times allow for
    reminded: bool = False
    warned: bool = False  # of expiry
    timeouts: list[int] = []  # the turns that a clock ended
    posting: int = 0  # rises when the turn message must be posted afresh
    deletions: int = 0  # of its main message, since the game last moved on
    plain_names: bool = False  # AutoMod objects to someone's name
    rematch: int | None = None
    daily: str | None = None  # the day of a daily window
    seed: str | None = None  # set where many games must get one deal


class Game(Table, kw_only=True):
    id: int = 0
    revision: int = 0
    state: State | None = None

    @property
    def play(self) -> State:
        if self.state is None:
            raise Refusal(
                "That game hasn't started." if self.is_open else "That lobby closed before it started."
            )
        return self.state

    @property
    def is_open(self) -> bool:
        return self.status in (Status.LOBBY, Status.PLAYING)

    @property
    def running(self) -> bool:
        return self.status is Status.PLAYING and self.pause is None

    @property
    def solo(self) -> bool:
        return self.options.mode is Mode.SOLO

    @property
    def place(self) -> Place:
        return Place(self.guild_id, self.channel_id)

    @property
    def room_id(self) -> int:
        """The thread, or the channel, in which it is played."""
        return self.thread_id or self.channel_id

    @property
    def people(self) -> list[int]:
        return [seat.user_id for seat in self.seats if seat.user_id is not None]

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that the game is waiting for."""
        return waiting_for(self.play) if self.running else ()

    @property
    def turn_tag(self) -> str | None:
        """Names the turn message that should stand now. Computers' turns have none."""
        turn = self.play.turn if self.running and not self.solo else None
        return f"{turn.number}.{self.posting}" if turn and self.seats[turn.seat].present else None

    def would_move_to(self, place: Place) -> bool:
        """Whether resuming it there takes it out of a channel in which the bot can't post."""
        elsewhere = place.channel_id not in (self.channel_id, self.thread_id)
        return self.pause is Pause.BLOCKED and place.guild_id == self.guild_id and elsewhere

    def seat_of(self, user_id: int) -> int | None:
        return next((at for at, seat in enumerate(self.seats) if seat.user_id == user_id), None)

    def own_seat(self, user_id: int) -> int:
        seat = self.seat_of(user_id)
        if seat is None:
            raise Refusal("You aren't playing in this game. Start your own with `/sagrada new`.")
        return seat

    def require_open(self) -> None:
        if not self.is_open:
            raise Refusal("That game is over. Start another with `/sagrada new`.")

    def require_host(self, user_id: int, moderator: bool, doing: str) -> None:
        if user_id != self.host and not moderator:
            raise Refusal(f"Only the host, <@{self.host}>, or a moderator can {doing}.")

    def pass_on_hosting(self) -> None:
        """If the host is gone, the first person still at the table takes over."""
        present = [seat.user_id for seat in self.seats if seat.present and seat.user_id is not None]
        if present and self.host not in present:
            self.host = present[0]
