"""What the computers' processes are asked to do.

Each job does its own importing, which keeps the search, numpy and the weights out of the bot's process.
"""

from collections.abc import Sequence

from bot.computer.coach.advice import Fortune, Hint, Keys, Verdict
from bot.computer.levels import Level
from rules.chance import Chance
from rules.patterns import Pattern
from rules.state import State
from rules.views import SeatView


def plan(level: Level, view: SeatView, seed: int, hurried: bool) -> Keys:
    from bot.computer import players
    from bot.computer.players import expert

    if hurried and level is Level.EXPERT:
        return expert.plan(view, players.seeded_rng(view, seed), expert.HURRIED)
    return players.plan(level, view, seed)


def hint(view: SeatView, hurried: bool) -> Hint:
    """A hint is never hurried, as the review would then name another move as the best."""
    from bot.computer.coach.analysis import hint

    return hint(view)


def verdicts(turns: Sequence[tuple[SeatView, Keys]]) -> list[Verdict]:
    from bot.computer.coach.analysis import verdict

    return [verdict(view, keys) for view, keys in turns]


def fortune(frames: Sequence[State]) -> Fortune:
    from bot.computer.coach.fortune import fortune

    return fortune(frames)


def suggested_tokens(pattern: Pattern) -> int:
    from bot.computer.difficulty import suggested_tokens

    return suggested_tokens(pattern)


def play_out(state: State, levels: Sequence[Level], chance: Chance) -> State:
    from bot.computer.arena import play_out

    return play_out(state, levels, chance)
