"""Asks the coach about positions from computers' games, and counts the reasons that are false."""

import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from bot.computer.arena import frames
from bot.computer.coach.advice import Keys, Verdict
from bot.computer.coach.analysis import hint, ranking, verdict, weighed
from bot.computer.coach.differences import explain
from bot.computer.coach.facts import BestChance, Completes, Preference, SpoilsLine, WallsOff
from bot.computer.coach.reason_words import reason_text
from bot.computer.known_cards import objective_index
from bot.computer.net.layout import EMPTY_CELLS
from bot.features.coach.service.review import move_accuracy
from rules.cells import Cells
from rules.modes import Mode, Setup
from rules.objectives import Lines
from rules.patterns import Pattern
from rules.state import State
from rules.views import seat_view
from scripts.measure_coach.claims import NAMES, Claims

# No published pattern has printed cells side by side that rule each other out.
CRAMPED = Pattern.parse("Cramped", 5, "RR1.Y .R11Y 6..G2 66G.2")
TABLES = (
    *(Setup(), Setup(Mode.EXPANSION, 3), Setup(), Setup(Mode.WHEELS), Setup(Mode.SOLO, 1, tool_count=5)),
    *(Setup(pattern=CRAMPED), Setup(Mode.WHEELS, 3, open_wheels=True), Setup(players=4)),
)
POSITIONS_A_GAME = 10


class Position(NamedTuple):
    player: str
    verdict: Verdict
    told: list[tuple[str, bool]]  # Each is a claim of the hint or the verdict, and whether it is true.
    agree: bool
    largest: bool = False  # The mistake's reason is about its largest part.
    named: bool | None = None  # If a walled-off cell or a lost line is that part, this says if it was named.


def reasons(seed: str, number: int) -> list[Position]:
    """Ask for a hint and a verdict at some turns of one game."""
    setup, rng = TABLES[number % len(TABLES)], random.Random(f"{seed} {number}")
    names = rng.choices(("easy", "normal", "hard"), k=setup.players)
    turns = list(pairwise(frames(setup, names, f"{seed} {number}")))
    return [
        _position(start, end.played_choices, names[start.now.seat])
        for start, end in rng.sample(turns, POSITIONS_A_GAME)
    ]


def _position(start: State, played: Keys, player: str) -> Position:
    seat = start.now.seat
    view = seat_view(start, seat)
    tip, judged = hint(view), verdict(view, played)
    of_hint = Claims(start, seat, tip.keys, tip.suggestions[tip.against].keys)
    of_verdict = Claims(start, seat, judged.best, played)
    told = [
        (text, claims.check(text)[1])
        for claims, given in ((of_hint, tip.reasons), (of_verdict, judged.reasons))
        for text in (reason_text(one, NAMES) for one in given if not isinstance(one, Preference | BestChance))
    ]
    found = Position(player, judged, told, judged.best == tip.keys)
    if not judged.is_mistake:
        return found
    own, best = weighed(view, played, ranking(view))
    why = explain(view, best, own)
    largest = next(iter(why.parts), None)
    causes: list[Cells] = [(cell,) for cell in of_verdict.walled_off()] if largest == EMPTY_CELLS else []
    for card in start.objectives:
        if objective_index(card) == largest and isinstance(card.rule, Lines):
            causes = of_verdict.lost(card.rule)
    walls = [one.cell for one in judged.reasons if isinstance(one, WallsOff)]
    lines = [one.cells for one in judged.reasons if isinstance(one, SpoilsLine | Completes)]
    named = any(cells in lines or set(cells) & set(walls) for cells in causes)
    return found._replace(largest=why.told and why.part == largest, named=named if causes else None)


def report_reasons(positions: Sequence[Position]) -> None:
    told = [one for position in positions for one in position.told]
    print(f"{len(positions)} positions, {len(told)} claims, {sum(not true for _, true in told)} false")
    for text in (text for text, true in told if not true):
        print("false:", text)
    print(f"hint and review name the same best move in {sum(one.agree for one in positions)}")
    mistakes = [one for one in positions if one.verdict.is_mistake]
    unexplained = sum(isinstance(one.verdict.reasons[0], Preference) for one in mistakes)
    print(f"{len(mistakes)} mistakes, {unexplained} with no fact to show")
    print(f"the reason is the largest part in {sum(one.largest for one in mistakes)}")
    caused = [one.named for one in mistakes if one.named is not None]
    print(f"a walled-off cell or a lost line is the cause in {len(caused)}, and named in {sum(caused)}")
    accuracies = defaultdict(list)
    for one in positions:
        if not one.verdict.forced:
            accuracies[one.player].append(move_accuracy(one.verdict.loss))
    print("accuracy:", {name: f"{fmean(some):.0%} in {len(some)} turns" for name, some in accuracies.items()})
