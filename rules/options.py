"""What a player is asked, and may answer."""

from dataclasses import dataclass
from enum import StrEnum

from rules.cells import Cell
from rules.dice import Die
from rules.patterns import Pattern


class Kind(StrEnum):
    """What an option points at. A screen lays options out by this alone."""

    PATTERN = "pattern"  # a Pattern
    POOL_DIE = "pool"  # a Die
    WHEEL_DIE = "wheel"  # a Die
    TRACK_DIE = "track"  # a Die
    PLACED_DIE = "lift"  # a Cell
    CELL = "cell"  # a Cell
    VALUE = "value"  # a number
    TOOL = "tool"  # a tool's number
    ROLL = "roll"  # random, so it can't be undone
    RETURN = "return"  # the held die goes to the pool
    DONE = "done"  # the rest of the tool is left unused
    UNDO = "undo"
    END = "end"


@dataclass(frozen=True, slots=True)
class Option:
    kind: Kind
    target: Pattern | Die | Cell | int | None = None

    @property
    def key(self) -> str:
        """Such as `pool:R3`, `cell:B4`, `tool:7` or `end`."""
        return self.kind.value if self.target is None else f"{self.kind}:{self.target}"

    @property
    def die(self) -> Die:
        assert isinstance(self.target, Die)
        return self.target

    @property
    def cell(self) -> Cell:
        assert isinstance(self.target, Cell)
        return self.target

    @property
    def number(self) -> int:
        assert isinstance(self.target, int)
        return self.target

    @property
    def pattern(self) -> Pattern:
        assert isinstance(self.target, Pattern)
        return self.target


UNDO = Option(Kind.UNDO)
END = Option(Kind.END)


@dataclass(frozen=True, slots=True)
class Decision:
    """Its sentences are in the language that was current when it was made, so make one for each reader."""

    prompt: str
    options: tuple[Option, ...]
    refused: tuple[tuple[Option, str], ...] = ()  # dice and tools in sight but not on offer, and why

    def of(self, *kinds: Kind) -> tuple[Option, ...]:
        return tuple(option for option in self.options if option.kind in kinds)

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(option.key for option in self.options)
