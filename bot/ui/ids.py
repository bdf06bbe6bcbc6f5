"""A button's id holds all that its tap needs, so it works after any restart: `verb:subject:number:key`."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

_FORM = re.compile(r"([a-z-]{1,20}):([0-9]{1,18}):([0-9]{1,18}):([^\x00-\x1f\ud800-\udfff]*)")
LONGEST = 100


class Verb(StrEnum):
    """What a button does. A released spelling stays for good: its buttons are still out there."""


class CoreVerb(Verb):
    # The lobby
    JOIN = "join"
    UNSEAT = "unseat"
    START = "start"
    ADD_COMPUTER = "computer"
    OPTIONS = "options"
    SET_OPTION = "set"
    INVITE = "invite"
    REMOVE = "remove"
    RATED = "rated"
    DECLINE = "decline"
    # A turn
    CHOOSE = "do"
    TAKE_DIE = "die"
    WHEEL = "wheel"
    TOOLS = "tools"
    PASS = "pass"
    # Between turns
    TRY_DIE = "try"
    QUEUE = "queue"
    UNQUEUE = "unqueue"
    # Looking
    MY_VIEW = "me"
    TABLE = "table"
    PAGE = "page"
    WINDOW = "window"
    MY_GAMES = "games"
    NEXT_GAME = "next"
    # The More menu
    MORE = "more"
    LEAVE = "leave"
    TAKE_SEAT_BACK = "back"
    PAUSE = "pause"
    RESUME = "resume"
    KEEP_PAUSED = "hold"
    RESIGN = "resign"
    END = "end"
    ANSWER_OFFER = "offer"
    CANCEL = "cancel"
    HELP = "help"
    RULES = "rules"
    PREFERENCES = "prefer"
    SERVER_LANGUAGE = "speak"
    # After the game
    REMATCH = "rematch"
    EXPLAIN_SCORE = "credit"
    REPLAY = "replay"


class ButtonId(NamedTuple):
    verb: Verb
    subject: int = 0  # usually a game
    number: int = 0  # a prompt, a turn or a page
    key: str = ""

    def __str__(self) -> str:
        return f"{self.verb}:{self.subject}:{self.number}:{self.key}"

    @staticmethod
    def parse(text: str, verbs: Iterable[Verb]) -> "ButtonId | None":
        found = _FORM.fullmatch(text) if len(text) <= LONGEST else None
        verb = next((each for each in verbs if each == found[1]), None) if found else None
        return ButtonId(verb, int(found[2]), int(found[3]), found[4]) if found and verb else None
