"""What the coach finds, as plain data that can pass between processes and be told in any language."""

from msgspec import Struct

from rules.cells import Cell
from rules.dice import Color, Dice, Die
from rules.views import SeatView
from rules.window import Window

PlayedTurn = tuple[SeatView, tuple[str, ...]]  # the view as the turn began, and the keys taken in it


class Instruction(Struct, frozen=True):
    """One thing that a player does. Cards go by their English names, here and in a `Reason`."""


class ChoosePattern(Instruction, frozen=True):
    name: str


class UseTool(Instruction, frozen=True):
    name: str


class PayDie(Instruction, frozen=True):
    die: Die


class TakeDie(Instruction, frozen=True):
    die: Die


class FlipDie(Instruction, frozen=True):
    die: Die


class TurnDie(Instruction, frozen=True):
    value: int


class TradeDie(Instruction, frozen=True):
    other: Die
    from_wheel: bool  # or else from the round track


class PlaceDie(Instruction, frozen=True):
    die: Die
    cell: Cell
    from_wheel: bool


class MoveDie(Instruction, frozen=True):
    die: Die
    origin: Cell
    cell: Cell


class ReturnDie(Instruction, frozen=True):
    die: Die


class RerollDie(Instruction, frozen=True):
    die: Die


class RedrawDie(Instruction, frozen=True):
    die: Die


class RerollPoolDice(Instruction, frozen=True):
    pass


class RerollWheelDice(Instruction, frozen=True):
    dice: Dice


class SkipSecondMove(Instruction, frozen=True):
    pass


class EndTurn(Instruction, frozen=True):
    passes: bool  # nothing was done in it


class Reason(Struct, frozen=True):
    """A fact that speaks for a move. `words.reason_text` shows what each one claims."""


class PatternGives(Reason, frozen=True):
    tokens: int | None  # None in solo
    private_cells: tuple[tuple[int, Color, str], ...]  # how many are printed in the color of which card
    free_cells: int


class Scores(Reason, frozen=True):
    points: int
    card: str
    private: bool


class AddsToSet(Reason, frozen=True):
    member: Color | int
    card: str


class KeepsLineAlive(Reason, frozen=True):
    first_cell: Cell
    is_row: bool
    points: int
    given_up: bool = False  # by the move that was played


class FillsHardCell(Reason, frozen=True):
    cell: Cell
    dice: int


class RescuesCell(Reason, frozen=True):
    cell: Cell
    filled: bool  # or else reopened


class KeepsCellOpen(Reason, frozen=True):
    cell: Cell


class LowersTarget(Reason, frozen=True):
    pips: int


class DeniesEveryDie(Reason, frozen=True):
    pass


class DeniesPoints(Reason, frozen=True):
    before: int
    after: int


class NoDieLeft(Reason, frozen=True):
    pass


class NoDieFits(Reason, frozen=True):
    pass


class LeavesGaps(Reason, frozen=True):
    gaps: int
    fillable: int


class SavesGapCost(Reason, frozen=True):
    points: int


class SavesTokens(Reason, frozen=True):
    tokens: int


class LeavesMoreRoom(Reason, frozen=True):
    dice: int
    dice_as_played: int


class RerollOdds(Reason, frozen=True):
    fitting_faces: int


class RedrawOdds(Reason, frozen=True):
    fitting_colors: int


class PoolOdds(Reason, frozen=True):
    fitting_faces: int
    faces: int


class PoorWheelDie(Reason, frozen=True):
    die: Die
    cells: int


class Hint(Struct, frozen=True):
    keys: tuple[str, ...]
    move: tuple[Instruction, ...]
    reason: Reason


class Mistake(Struct, frozen=True):
    """A turn that lost points. One with a roll is told, and drawn, only as far as the roll."""

    round: int
    played: tuple[Instruction, ...]
    better: tuple[Instruction, ...]
    reason: Reason
    loss: float  # expected points, of the lead over the average rival or over the solo target
    before: Window
    played_window: Window
    better_window: Window
