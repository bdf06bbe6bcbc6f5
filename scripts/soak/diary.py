"""What the people at one table did and were told, written down as it happens."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from rules.dice import Color
from rules.objectives import PRIVATE_OBJECTIVES
from scripts.loopback.table import accepted, key_of, kind_of, number_of
from scripts.loopback.world import Message, User

SHORTEST_WHEEL = 7  # dice; a shorter run could match the pool by chance

_OBJECTIVE = re.compile(rf"\b({'|'.join(objective.name for objective in PRIVATE_OBJECTIVES)})\b")
_SPELLED = re.compile(rf"\b({'|'.join(color.word for color in Color)}) ([1-6])\b")
_DIE = "[RYGBP][1-6]"
_RUN = re.compile(rf"(?:{_DIE}[^\w\n]{{1,4}}){{{SHORTEST_WHEEL - 1},}}{_DIE}")
_PATTERN = re.compile(r"Your pattern is \*\*(.+?)\*\*")
_PLACED = re.compile(rf"({_DIE}) on ([A-D][1-5])")


def secrets_in(text: str) -> set[str]:
    """The names of private objectives, and each run of dice that could be a wheel."""
    short = _SPELLED.sub(lambda die: die[1][0].upper() + die[2], text)
    wheels = (" ".join(sorted(re.findall(_DIE, run))) for run in _RUN.findall(short))
    return {*_OBJECTIVE.findall(text), *wheels}


def solo_turn(round_number: int, second: bool) -> int:
    """A solo panel gives no turn number, and a tool can take a round's second turn away."""
    return 2 * round_number + second


@dataclass
class TurnNotes:
    tapped: list[str] = field(default_factory=list)  # keys; a double tap counts once
    standing: list[str] = field(default_factory=list)  # keys confirmed, which no later tap could take back
    told: list[tuple[str, str]] | None = None  # once its end is confirmed: the dice placed, and where


@dataclass
class Diary:
    turns: defaultdict[int, TurnNotes] = field(default_factory=lambda: defaultdict(TurnNotes))
    patterns: set[tuple[int, str]] = field(default_factory=set)  # a user, and the pattern confirmed to them
    seen: set[tuple[int | None, str]] = field(default_factory=set)  # who (None: anyone) saw which secret
    repeats: list[str] = field(default_factory=list)  # buttons that were accepted again
    confirmed: int = 0
    _spent: set[tuple[int, int]] = field(default_factory=set)  # users, and the prompts they have answered
    reoffered: list[str] = field(default_factory=list)  # buttons for a prompt that was answered before

    def read(self, message: Message) -> None:
        if message.buttons("rematch"):
            return  # the result turns the secrets face up
        body, reader = message.body, message.reader and message.reader.id
        parts = [*(body.get("embeds") or ()), *(body.get("attachments") or ())]
        buttons = " ".join(str(control.get("label")) for control in message.controls)
        text = "\n".join([message.text, buttons, *(part.get("description", "") for part in parts)])
        self.seen.update((reader, secret) for secret in secrets_in(text))
        if reader and (pattern := _PATTERN.search(message.text)):
            self.patterns.add((reader, pattern[1]))

    def note(self, turn: int, user: User, button: str, answers: list[Message | None]) -> None:
        """One tap, or a double tap, on a button that was just shown."""
        notes, key, kind = self.turns[turn], key_of(button), kind_of(button)
        notes.tapped.append("end" if kind == "pass" else key)
        if kind == "undo":
            notes.standing = [key for key in notes.standing if key == "roll"]
        taken = [answer for answer in answers if answer and accepted(answer)]
        if not taken:
            return
        if button.startswith("do:"):
            self.confirmed += 1
            self.repeats += [button] * (len(taken) - 1)
            if (prompt := (user.id, number_of(button))) in self._spent:
                self.reoffered.append(button)
            self._spent.add(prompt)
        if kind == "roll" or (kind == "cell" and "end" in map(kind_of, taken[0].buttons("do"))):
            notes.standing.append(key)
        if turn and (kind == "end" or taken[0].text.startswith("✅")):
            notes.told = _PLACED.findall(taken[0].text) if taken[0].text.startswith("✅") else []
