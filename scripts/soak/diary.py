"""What the people at one table did and were told, written down as it happens."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.ui.responder import PATIENCE
from scripts.loopback.answers import (
    ended_turn,
    goes_on,
    key_of,
    kind_of,
    number_of,
    prompt_of,
    verb_of,
    would_end_turn,
)
from scripts.loopback.world import Account, Interaction, Message
from scripts.soak.reading import Placement, all_text, placements_in, secrets_in

_PATTERN = re.compile(r"Your pattern is \*\*(.+?)\*\*")


class PlannedMove(NamedTuple):
    """A move to be queued."""

    source: str  # It is "pool" or "wheel".
    die: str
    cell: str

    @staticmethod
    def of(button: str) -> "PlannedMove":
        return PlannedMove(*re.split("[:@]", key_of(button)))

    @property
    def placement(self) -> Placement:
        return self.die, self.cell

    @property
    def keys(self) -> tuple[str, str]:
        return f"{self.source}:{self.die}", f"cell:{self.cell}"


class QueueTap(NamedTuple):
    """A tap that queues or removes a move, or with no plan cancels the queue."""

    user_id: int
    during: int  # This is the turn that they saw being played, before its mover had tapped anything.
    plan: PlannedMove | None
    confirmed: bool = False
    removes: bool = False


class Sighting(NamedTuple):
    """A message that named a placement which somebody had queued."""

    reader: int | None  # None means that anyone could see it.
    placement: Placement
    during: int | None  # This is the turn being played, or None once its mover has tried to end it.


@dataclass
class TurnNotes:
    """What the mover did in one turn, and what they and the table were told of it."""

    tapped: list[str] = field(default_factory=list)  # These are keys, and a double tap counts once.
    standing: list[str] = field(default_factory=list)  # These keys were confirmed, and never taken back.
    ended: bool = False  # The mover ended it, and that was confirmed.
    told: list[Placement] = field(default_factory=list)  # Its public summary named these.


@dataclass
class Diary:
    solo: bool = False
    turns: defaultdict[int, TurnNotes] = field(default_factory=lambda: defaultdict(TurnNotes))
    # Each pair is a user, and the pattern that was confirmed to them.
    patterns: set[tuple[int, str]] = field(default_factory=set)
    # Each pair is a reader, or None for anyone, and a secret that they saw.
    seen: set[tuple[int | None, str]] = field(default_factory=set)
    repeats: list[str] = field(default_factory=list)  # These buttons were accepted a second time.
    reoffered: list[str] = field(default_factory=list)  # These were for a prompt that had been answered.
    queue_taps: list[QueueTap] = field(default_factory=list)
    sightings: set[Sighting] = field(default_factory=set)
    # For each user who tried to resign, this says whether it was confirmed.
    resignations: dict[int, bool] = field(default_factory=dict)
    departures: set[int] = field(default_factory=set)  # These users tried to leave.
    confirmed: int = 0
    _answered_prompts: set[tuple[int, int]] = field(default_factory=set)  # Each is a user and a prompt.
    _turn_of_message: dict[int, int] = field(default_factory=dict)
    _open_turn: int | None = None
    _cells_tapped: set[tuple[int | None, str]] = field(default_factory=set)  # Each is a user and a cell.

    @property
    def turns_shown(self) -> set[int]:
        return set(self._turn_of_message.values())

    def read(self, message: Message) -> None:
        if message.is_result:
            return  # The result turns the secrets face up.
        text, reader = all_text(message), message.reader and message.reader.id
        if not reader:
            self._follow_turns(message)
        self.seen.update((reader, secret) for secret in secrets_in(text))
        pattern = _PATTERN.search(message.text)
        if reader and pattern:
            self.patterns.add((reader, pattern[1]))
        planned = {tap.plan.placement for tap in self.queue_taps if tap.plan}
        for die, cell in planned.intersection(placements_in(text)):
            if (reader, cell) not in self._cells_tapped:  # Otherwise it may well be their own move.
                self.sightings.add(Sighting(reader, (die, cell), self._open_turn))

    def _follow_turns(self, message: Message) -> None:
        if message.buttons("pass"):
            turn = number_of(message.buttons("pass")[0])
            if turn > max(self._turn_of_message.values(), default=0):
                self._open_turn = turn
            self._turn_of_message[message.id] = turn
        elif message.id in self._turn_of_message:
            summary = message.text.partition("\n")[0]
            self.turns[self._turn_of_message[message.id]].told = placements_in(summary)

    def note_tap(self, turn: int, user: Account, button: str) -> None:
        """Note a tap before it is sent. A double tap counts once."""
        verb, key, kind = verb_of(button), key_of(button), kind_of(button)
        if verb in ("queue", "unqueue"):
            plan = PlannedMove.of(button) if key else None
            self.queue_taps.append(QueueTap(user.id, turn, plan, removes=verb == "unqueue"))
            if plan:
                self._cells_tapped.add((user.id, plan.cell))
        elif verb in ("do", "die", "pass"):
            notes = self.turns[turn]
            notes.tapped.append("end" if kind == "pass" else key)
            if kind == "undo":
                notes.standing = [key for key in notes.standing if key == "roll"]
            if kind == "cell":
                self._cells_tapped.add((user.id, key.removeprefix("cell:")))
            if would_end_turn(button):
                self._open_turn = None

    def note_answers(self, turn: int, taps: Sequence[Interaction]) -> None:
        """Note the answer to the tap that was last noted, or the answers to both halves of a double tap."""
        button, user = taps[0].button, taps[0].user
        if verb_of(button) in ("queue", "unqueue"):
            self.queue_taps[-1] = self.queue_taps[-1]._replace(confirmed=any(map(_shows_queue, taps)))
            return
        ended = any(map(self._ends, taps))
        panels = [tap.shown for tap in taps if tap.shown and goes_on(tap)]
        if self.solo:  # A stalled tap on an earlier panel can land first, and take this one's prompt.
            panels = [panel for panel in panels if "out of date" not in panel.text]
        self.turns[turn].ended |= ended
        if verb_of(button) != "do" or not (ended or panels):
            return
        self.confirmed += 1
        prompt, kind = number_of(button), kind_of(button)
        if panels and prompt + 2 in (prompt_of(tap.shown) for tap in taps):
            self.repeats.append(button)
        if (user.id, prompt) in self._answered_prompts:
            self.reoffered.append(button)
        self._answered_prompts.add((user.id, prompt))
        if kind == "roll" or (kind == "cell" and "end" in map(kind_of, panels[0].buttons("do"))):
            self.turns[turn].standing.append(key_of(button))

    def _ends(self, tap: Interaction) -> bool:
        if self.solo and tap.shown and would_end_turn(tap.button):
            return tap.shown.is_result or (prompt_of(tap.shown) or 0) > number_of(tap.button)
        if tap.settled and verb_of(tap.button) == "pass":
            # A later answer may be "please wait", with the clock ending the turn meanwhile.
            return (tap.answered_after or 0) < PATIENCE
        return ended_turn(tap)


def _shows_queue(tap: Interaction) -> bool:
    """Tell whether the answer is a panel with the move queued, or after a cancellation without it."""
    if not tap.shown or not tap.shown.buttons("more"):
        return False
    if verb_of(tap.button) == "unqueue":
        return "No longer queued" in tap.shown.text or not tap.shown.buttons("unqueue")
    is_named = PlannedMove.of(tap.button).placement in placements_in(tap.shown.text)
    return is_named and bool(tap.shown.buttons("unqueue"))
