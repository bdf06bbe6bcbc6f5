"""The turn timer of a real table. It stores moments, so nothing ticks and a restart loses nothing."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from rules.modes import ROUNDS

LIMITS = (0, 30, 60, 90, 120)  # seconds a turn; 0 counts up
SHORTEST_TURN = 0.8  # seconds


class Turn(NamedTuple):
    round: int
    player: int  # an entrant's key
    second: bool
    rolls: bool  # whether it opens its round


class Timer(Struct):
    since: float  # when the present turn began, leaving out pauses
    taken: list[tuple[int, float]] = []  # each finished turn's player and seconds
    skips: list[tuple[int, int]] = []  # the rounds and players of second turns that Running Pliers gave up
    paused_at: float | None = None
    limit: int = 0
    step: int = 0  # its buttons carry it, and it never repeats, so a double tap passes one turn
    shift: int = 0  # from the count of turns taken to the present one, after a change of players

    def coming(self, players: Sequence[int], wheels: bool) -> list[Turn]:
        """The present turn, and all after it. `players` are in seat order, from the one who starts."""
        return self._turns(players, wheels)[max(0, len(self.taken) + self.shift) :]

    def begin_round(self, number: int, players: Sequence[int], wheels: bool) -> None:
        self.shift = sum(turn.round < number for turn in self._turns(players, wheels)) - len(self.taken)
        self.step += 1

    def is_just_passed(self, now: float) -> bool:
        """The second half of a double tap can land on the card as it is after the first."""
        return bool(self.taken) and self.elapsed(now) < SHORTEST_TURN and not self.paused_at

    def _turns(self, players: Sequence[int], wheels: bool) -> list[Turn]:
        turns = []
        for number in range(1, ROUNDS + 1):
            order = [players[(number - 1 + n) % len(players)] for n in range(len(players))]
            turns += [Turn(number, each, False, each == order[0]) for each in order]
            if not wheels:
                turns += [
                    Turn(number, each, True, False)
                    for each in order[::-1]
                    if (number, each) not in self.skips
                ]
        return turns

    def elapsed(self, now: float) -> float:
        return max(0.0, (self.paused_at or now) - self.since)

    def pass_turn(self, turn: Turn, now: float) -> None:
        self.taken.append((turn.player, self.elapsed(now)))
        self.since, self.paused_at = now, None

    def back(self, turn: Turn | None, now: float) -> None:
        """The turn before goes on, and the time since the slip is its own. `turn` is None after the last."""
        if self.taken:
            self.since, self.paused_at = now - self.taken.pop()[1] - (self.elapsed(now) if turn else 0), None
            if turn and not turn.second:
                self.skips = [each for each in self.skips if each != turn[:2]]

    def pause(self, now: float) -> None:
        self.paused_at = self.paused_at or now

    def resume(self, now: float) -> None:
        self.since, self.paused_at = now - self.elapsed(now), None

    def switch_pliers(self, turn: Turn) -> None:
        if not turn.second:
            self.skips = sorted({*self.skips} ^ {(turn.round, turn.player)})

    def seconds_of(self, player: int) -> list[float]:
        return [seconds for each, seconds in self.taken if each == player]
