"""What a star asks for, and whether a game has done it."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple

from rules.objectives import OBJECTIVES, Objective
from rules.tools import TOOLS
from rules.views import FinalView, SeatView
from rules.window import Window

PLAYER = 0  # the seat
STARS = 3  # a level's; a hint costs the last


class Aim(StrEnum):
    """The first word of a goal. A public objective's id asks for so many of its lines, sets or dice."""

    WIN = "win"
    LEAD = "lead"  # points over the target, or over the best rival
    PLACE = "place"  # at worst
    GAPS = "gaps"  # at most
    SECRET = "secret"  # points
    TOOL = "tool"  # to use, by its number
    NO_TOOLS = "no_tools"


class Tally(NamedTuple):
    """What goals are judged on."""

    window: Window
    secret: int
    tools: Collection[int]
    hints: int
    lead: int | None = None  # these two are known only at the end
    place: int | None = None  # 2 for a solo player who fails

    @staticmethod
    def so_far(view: SeatView, tools: Collection[int], hints: int) -> "Tally":
        return Tally(view.window, view.score.private, tools, hints)

    @staticmethod
    def final(final: FinalView, tools: Collection[int], hints: int = 0) -> "Tally":
        result = final.result
        own, *rivals = result.scores
        lead = own.total - max((one.total for one in rivals), default=result.target or 0)
        place = 2 if result.winner is None else result.ranking.index(PLAYER) + 1
        return Tally(final.table.seats[PLAYER].window, own.private, tools, hints, lead, place)


class Goal(NamedTuple):
    aim: Aim | Objective
    amount: int = 0

    @staticmethod
    def parse(text: str) -> "Goal":
        word, _space, amount = text.partition(" ")
        goal = Goal(OBJECTIVES.get(word) or Aim(word), int(amount or 0))
        if bool(amount) == (goal.aim in (Aim.WIN, Aim.NO_TOOLS)):
            raise ValueError(f"{text!r}: every goal but win and no_tools needs a number")
        if goal.aim is Aim.TOOL and goal.amount not in TOOLS:
            raise ValueError(f"{text!r}: there is no such tool")
        return goal

    def reached(self, tally: Tally) -> int | None:
        """How far it has come, if it is one to count up to."""
        if isinstance(self.aim, Objective):
            return len(self.aim.credits(tally.window))
        return {Aim.SECRET: tally.secret, Aim.LEAD: tally.lead}.get(self.aim)

    def is_met(self, tally: Tally) -> bool:
        match self.aim:
            case Aim.WIN:
                return tally.place == 1
            case Aim.PLACE:
                return tally.place is not None and tally.place <= self.amount
            case Aim.GAPS:
                return len(tally.window.gaps) <= self.amount
            case Aim.TOOL:
                return self.amount in tally.tools
            case Aim.NO_TOOLS:
                return not tally.tools
        return (self.reached(tally) or 0) >= self.amount


Star = tuple[Goal, ...]


def stars_earned(stars: Sequence[Star], tally: Tally) -> int:
    """Each star needs those before it."""
    met = list(takewhile(lambda star: all(goal.is_met(tally) for goal in star), stars))
    return min(len(met), STARS - bool(tally.hints))
