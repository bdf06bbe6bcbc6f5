"""An event. It is stored as JSON, so a released field keeps its name and meaning.

An entrant's number is their index in `entrants`. Rounds know nothing else of them, so forgetting one leaves
the standings whole.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from msgspec import Struct

from bot.errors import Refusal
from bot.features.box.model import USUAL, TableChoice
from bot.features.rankings.model import StoredWindow
from bot.service.clocks import MINUTE
from bot.service.table import Actor, Pace
from bot.store.subjects import Subject
from rules.language import _
from rules.modes import Mode

EVENT = "event"  # This is an event's kind of subject.
MOST_PLAYERS, MOST_ROUNDS, LONGEST_NAME = 128, 12, 32
KEPT_NEWS = 200
GRACE = 5 * MINUTE  # A player has this long to find a real table, and to object to being called absent.
PINGS_A_NOTICE, TABLES_A_NOTICE = 60, 8  # One message holds this many.


class Format(StrEnum):
    NIGHT = "night"
    LEAGUE = "league"
    REAL_TABLE = "table"


class Stage(StrEnum):
    SIGN_UP = "sign-up"
    CHECK_IN = "check-in"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Plan(Struct, frozen=True):
    """What the organizer asked for."""

    name: str
    format: Format = Format.NIGHT
    rounds: int = 3
    table_size: int = 4
    mode: Mode = Mode.CLASSIC
    pace: Pace = Pace.LIVE
    limit: int = 0  # A round may last so many minutes if live, or else days. With 0, its games decide.
    cap: int = MOST_PLAYERS
    rated: bool = True
    final: bool = False
    same_deal: bool = False  # This holds for the rounds still to be seated.
    repeats: bool = False  # A league repeats in seasons, and any other event weekly.

    @property
    def online(self) -> bool:
        return self.format is not Format.REAL_TABLE

    @property
    def live(self) -> bool:
        return self.pace is Pace.LIVE

    @property
    def last_round(self) -> int:
        return self.rounds + 1 if self.final else self.rounds

    @property
    def has_seasons(self) -> bool:
        return self.repeats and self.format is Format.LEAGUE

    @property
    def weekly(self) -> bool:
        return self.repeats and self.format is not Format.LEAGUE


class Entry(StrEnum):
    IN = "in"
    WAITING = "waiting"
    OUT = "out"
    REMOVED = "removed"


class Entrant(Struct):
    user_id: int | None  # This is None once they are forgotten.
    name: str
    username: str
    since: int  # This is their place in the order of signing up.
    entry: Entry = Entry.IN
    checked_in: bool = False
    here_in: int = 0  # They last signed up in this round, so a forfeit in it doesn't drop them.
    division: int = 0
    best: tuple[int, StoredWindow] | None = None  # This is their highest score, with its window.
    dropped_in: int | None = None  # They are out for a forfeit in this round.
    rung: int | None = None  # This is their place on the divisions' ladder, if a correction has moved them.

    def keep_if_best(self, score: int, window: StoredWindow) -> None:
        if self.best is None or score > self.best[0]:
            self.best = score, window


class EventTable(Struct):
    players: list[int]  # These are entrants, by seat. The first one starts.
    game_id: int = 0
    sheet_id: int = 0
    places: list[int] = []  # These are by seat, and empty until the game is over.
    scores: list[int | None] = []
    forfeits: list[int] = []  # These entrants earn no points.
    absent: list[int] = []  # These didn't come to a real table, and forfeit unless its sheet has them.
    objections_until: float = 0  # Whoever is called absent can say otherwise until then.
    objected: list[int] = []  # These have done so, and only the organizer can call them absent again.
    own_deal: bool = False  # The others have the same deal, but one of its players could look at them.
    voided: bool = False  # A moderator has voided its game's result.
    source: tuple[int, int] | None = None  # This is the id and revision of its recorded result.
    reopened: bool = False  # Its recorded result was deleted or voided.
    corrected: bool = False  # The organizer has set the places, which stand while its result does.
    settled: bool = False  # Its game is closed and unsealed, so nothing more is to be done with it.
    recalled: bool = False  # The event has been moved, and this table's game has yet to follow it.

    @property
    def is_struck(self) -> bool:
        """Tell whether its result is void or deleted, and the organizer has set no places since."""
        return (self.voided or self.reopened) and not self.corrected

    @property
    def shared_places(self) -> list[int]:
        """Return the places of a table without a result: those who came share the first."""
        return [2 if n in self.forfeits else 1 for n in self.players]


class Round(Struct):
    tables: list[EventTable]
    byes: list[int]
    ends_at: float
    final: bool = False
    same_deal: bool = False
    warned: bool = False
    over: bool = False
    seated_at: float = 0
    calls_time: bool = True  # Otherwise its end moves, as far as its games need.
    misseated: bool = False  # A result that decided its seating has been corrected since.

    @property
    def groups(self) -> list[list[int]]:
        return [*(table.players for table in self.tables), *([n] for n in self.byes)]

    def table_of(self, entrant: int | None) -> EventTable | None:
        return next((table for table in self.tables if entrant in table.players), None)


class What(StrEnum):
    """What a news item announces."""

    CHECK_IN = "check-in"
    TOO_FEW = "too-few"
    PROMOTED = "promoted"
    SEATED = "seated"
    WARNING = "warning"
    DROPPED = "dropped"
    NO_RESULT = "no-result"
    EXTENDED = "extended"
    REMOVED = "removed"
    CORRECTED = "corrected"
    ABSENT = "absent"
    CANCELLED = "cancelled"
    EXPIRED = "expired"
    NEW_SEASON = "season"
    NEXT_WEEK = "next-week"
    EDITED = "edited"
    ADDED = "added"
    BACK_IN = "back-in"
    PRESENT = "present"
    SEATED_AGAIN = "seated-again"
    SEATING_IN_DOUBT = "seating-in-doubt"
    SEATING_STANDS = "seating-stands"
    DIVIDED_AGAIN = "divided-again"
    NEW_PODIUM = "new-podium"


class NewsItem(Struct):
    serial: int
    what: What
    who: list[int] = []  # It concerns these entrants.
    by: int | None = None  # This user caused it.
    round: int = 0  # Rounds and tables count from 1.
    table: int = 0


class Event(Struct, kw_only=True):
    id: int = 0
    guild_id: int
    channel_id: int
    organizer: int | None
    plan: Plan
    choice: TableChoice = USUAL
    season: int = 1
    stage: Stage = Stage.SIGN_UP
    starts_at: float | None = None
    planned_at: float | None = None  # A weekly event keeps this start's weekday and local hour.
    touched_at: float = 0  # This is when a person last did something.
    closed_at: float = 0
    entrants: list[Entrant] = []
    removed_traces: list[bytes] = []  # These are hashes of those who were removed, and then forgotten.
    rounds: list[Round] = []
    schedule: list[list[list[int]]] = []  # These are a league's coming rounds, as groups of entrants.
    news: list[NewsItem] = []
    cancelled_by: int | None = None  # This is set if an entrant cancelled it.
    stranded_at: float | None = None  # The bot has been unable to post in its channel since then.
    unheard_from: int = 0  # This is the serial of the first news item that it couldn't post.
    moved_from: int | None = None  # It left this channel because it couldn't post there.
    deletions: int = 0  # Its card has been deleted this often in this round.
    downtime: float = 0  # Its times already allow for this much of the installation's downtime.
    corrected_round: int = 0  # This round's results have changed, and what followed is still to be redone.
    next_id: int = 0  # This is the event that repeats it.
    forfeits_break_ties: bool = True  # They didn't in events that ended before release 1.2.0.

    @property
    def subject(self) -> Subject:
        return Subject(EVENT, self.id, self.guild_id)

    @property
    def numbered_name(self) -> str:
        """Return the name with its season or week, in no language, for games, results and titles."""
        return f"{self.plan.name} {self.season}" if self.plan.repeats else self.plan.name

    @property
    def is_open(self) -> bool:
        return self.stage not in (Stage.FINISHED, Stage.CANCELLED)

    @property
    def has_begun(self) -> bool:
        return self.stage not in (Stage.SIGN_UP, Stage.CHECK_IN)

    @property
    def current(self) -> Round | None:
        """Return the round that is being played."""
        return self.rounds[-1] if self.rounds and not self.rounds[-1].over else None

    @property
    def final_is_next(self) -> bool:
        return self.plan.final and len(self.rounds) == self.plan.rounds

    @property
    def takes_entries(self) -> bool:
        return self.is_open and len(self.rounds) < self.plan.rounds

    @property
    def people(self) -> set[int]:
        """Return every user whom the event names."""
        named = [self.organizer, *(each.by for each in self.news)]
        return {each for each in (*named, *(entrant.user_id for entrant in self.entrants)) if each}

    @property
    def next_serial(self) -> int:
        return self.news[-1].serial + 1 if self.news else 1

    @property
    def signed_up(self) -> list[int]:
        return self.those(Entry.IN) + self.those(Entry.WAITING)

    def those(self, entry: Entry) -> list[int]:
        """Return the entrants with this entry, in the order in which they signed up."""
        found = (n for n, each in enumerate(self.entrants) if each.entry is entry)
        return sorted(found, key=lambda n: self.entrants[n].since)

    def number_of(self, user_id: int) -> int | None:
        return next((n for n, each in enumerate(self.entrants) if each.user_id == user_id), None)

    def playing_at(self, entrant: int | None) -> EventTable | None:
        """Return the entrant's table in the present round, unless it has its result."""
        table = self.current.table_of(entrant) if self.current else None
        return table if table and not table.places else None

    def locate(self, table: EventTable) -> tuple[int, int]:
        """Return the numbers of the present round and of this table in it."""
        return len(self.rounds), self.rounds[-1].tables.index(table) + 1

    def users(self, entrants: Iterable[int]) -> list[int]:
        return list(filter(None, (self.entrants[n].user_id for n in entrants)))

    def tell(
        self, what: What, who: Sequence[int] = (), by: int | None = None, at: tuple[int, int] | None = None
    ) -> None:
        """Add a news item, which is announced once the event is saved. `at` is a round and a table."""
        item = NewsItem(self.next_serial, what, list(who), by, *(at or (len(self.rounds), 0)))
        self.news = [*self.news, item][-KEPT_NEWS:]

    def tell_each(self, what: What, who: Sequence[int], by: int | None = None) -> None:
        """Add as many news items as it takes to ping all of these entrants."""
        for start in range(0, len(who), PINGS_A_NOTICE):
            self.tell(what, who[start : start + PINGS_A_NOTICE], by)

    def is_run_by(self, actor: Actor) -> bool:
        return actor.moderator or actor.user_id == self.organizer

    def require_run_by(self, actor: Actor) -> None:
        if not self.is_run_by(actor):
            raise Refusal(_("Only this event's organizer, or a moderator, can do that."))

    def require_open(self) -> None:
        if not self.is_open:
            raise Refusal(_("That event is over."))
