"""The pictures in words, for screen readers."""

from collections.abc import Iterable, Sequence

from rules.cells import ROWS, Cell
from rules.dice import Color, Dice, Die, in_order
from rules.objectives import Objective
from rules.window import Window


def window_text(window: Window) -> str:
    """Such as "A1 red 3, A2 needs blue. Row B free." with a sentence for each row."""
    rows = []
    for row in ROWS:
        cells = [f"{cell} {words}" for cell in row if (words := _cell_text(window, cell))]
        rows.append(", ".join(cells) if cells else f"Row {row[0].name[0]} free")
    return ". ".join(rows) + "."


def die_text(die: Die) -> str:
    return f"{die.color.word} {die.value}"


def dice_text(dice: Dice) -> str:
    return ", ".join(map(die_text, dice)) or "empty"


def track_text(track: Sequence[Dice]) -> str:
    """Each different die once: which round left it makes no difference to any tool."""
    return f"Round track: {dice_text(in_order({die for stack in track for die in stack}))}."


def objective_text(objective: Objective) -> str:
    return f"{objective.name}: {objective.text}"


def cells_text(cells: Iterable[Cell]) -> str:
    return " ".join(map(str, cells))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def signed(number: int) -> str:
    """With a true minus sign."""
    return str(number).replace("-", "−")


def _cell_text(window: Window, cell: Cell) -> str | None:
    if die := window[cell]:
        return die_text(die)
    printed = window.pattern.printed[cell]
    if printed is None:
        return None
    return f"needs {printed.word if isinstance(printed, Color) else printed}"


def clock_text(seconds: float) -> str:
    """Short enough for a column of the score card: 4:07, 3 h 20, 2 d 5 h."""
    minutes, second = divmod(round(seconds), 60)
    hours, minute = divmod(minutes, 60)
    if hours >= 24:
        return f"{hours // 24} d {hours % 24} h"
    return f"{hours} h {minute:02}" if hours else f"{minute}:{second:02}"
