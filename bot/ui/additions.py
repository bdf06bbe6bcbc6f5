"""Where a feature can add a sentence or a button to a screen that is not its own."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.service.core import Service
from bot.store.subjects import Subject
from bot.ui.components import Button, sentences
from rules.language import _


class Spot(Enum):
    HELP = auto()  # its first paragraph, and its buttons
    HELP_START = auto()  # above all else
    HELP_PLAY = auto()
    HELP_AFTERWARDS = auto()
    HELP_REAL_TABLE = auto()
    HELP_ABOUT_YOU = auto()
    RULES_MISTAKES = auto()
    SERVER_SETTINGS = auto()  # how to change them
    HOME = auto()
    TUTORIAL_END = auto()
    LEADERBOARD = auto()
    STATS = auto()
    PREFERENCES = auto()
    VOID = auto()  # a match that someone stayed away from
    LOBBY = auto()
    ALONE = auto()  # someone wants to play, and has no rival or no server
    CHOICE = auto()  # a choice in a game that allows hints; a button is given the game and the prompt
    FINISHED = auto()  # a button is given the game
    FIXTURE_FINISHED = auto()  # in place of Rematch; a button is given the event
    NO_FINISHED_GAME = auto()
    NO_RESULTS = auto()
    NO_RATINGS = auto()
    RECORDED_RESULT = (
        auto()
    )  # one that a person entered; a button is given the result, and 1 if its mode is known
    CONFIRMED_RESULT = auto()  # someone may not change it alone; a button is given the result


MakeButton = Callable[[int, int], Button | list[Button]]  # from the subject and the number for its id


# What to say of each seat on a finished game's score card, such as its change of rating.
ResultRemarks = Callable[[Service, Subject], Awaitable[Mapping[int, str]]]


class Listing(NamedTuple):
    """Something in a server that a player could take part in."""

    line: str
    button: Button


# From the server, the user, and which channels they can see. The most pressing comes first.
FindListings = Callable[[Service, int, int, Callable[[int], bool]], Awaitable[list[Listing]]]

# For the home screen, from the user: buttons whose labels differ from one player to the next.
OwnButtons = Callable[[Service, int], Awaitable[list[Button]]]

# For a player's own stats, from the user: a line, to be put into words in its readers' language.
OwnStats = Callable[[Service, int], Awaitable[Callable[[], str | None]]]


@dataclass(frozen=True)
class Additions:
    """Every feature's, in the order of the list of features."""

    all_notes: Sequence[Mapping[Spot, str]] = ()  # message ids
    all_buttons: Sequence[Mapping[Spot, MakeButton]] = ()
    all_remarks: Sequence[ResultRemarks] = ()
    all_listings: Sequence[FindListings] = ()
    all_own_buttons: Sequence[OwnButtons] = ()
    all_own_stats: Sequence[OwnStats] = ()

    async def own_stats(self, service: Service, user_id: int) -> list[Callable[[], str | None]]:
        return [await find(service, user_id) for find in self.all_own_stats]

    async def own_buttons(self, service: Service, user_id: int) -> list[Button]:
        return [each for make in self.all_own_buttons for each in await make(service, user_id)]

    async def listings(
        self, service: Service, guild_id: int, user_id: int, can_see: Callable[[int], bool]
    ) -> list[Listing]:
        return [
            each for find in self.all_listings for each in await find(service, guild_id, user_id, can_see)
        ]

    async def remarks(self, service: Service, game: Subject) -> list[Mapping[int, str]]:
        return [await remark(service, game) for remark in self.all_remarks]

    def notes(self, spot: Spot) -> str:
        return sentences(*(_(notes[spot]) for notes in self.all_notes if spot in notes))

    def buttons(self, spot: Spot, subject: int = 0, number: int = 0) -> list[Button]:
        made = [makers[spot](subject, number) for makers in self.all_buttons if spot in makers]
        return [button for each in made for button in (each if isinstance(each, list) else [each])]
