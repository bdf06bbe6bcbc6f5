"""What is wrong with a window from a real table, in words."""

from render.words.formats import series
from render.words.text import cells_text, die_text
from rules.cells import Cell
from rules.dice import Color
from rules.language import N_, _, ngettext
from rules.mistakes import Inspection
from rules.window import Window

_SAME_COLOR = {
    # Translators: Two neighboring cells, such as A1 and A2, whose dice have the same color.
    Color.RED: N_("{first} and {second} (both red)"),
    Color.YELLOW: N_("{first} and {second} (both yellow)"),
    Color.GREEN: N_("{first} and {second} (both green)"),
    Color.BLUE: N_("{first} and {second} (both blue)"),
    Color.PURPLE: N_("{first} and {second} (both purple)"),
}
_OFF_COLOR = {
    # Translators: A die, such as "green 3", on a cell that the pattern prints in another color.
    Color.RED: N_("{die} on {cell} (printed red)"),
    Color.YELLOW: N_("{die} on {cell} (printed yellow)"),
    Color.GREEN: N_("{die} on {cell} (printed green)"),
    Color.BLUE: N_("{die} on {cell} (printed blue)"),
    Color.PURPLE: N_("{die} on {cell} (printed purple)"),
}


def findings(found: Inspection) -> list[str]:
    """Return a sentence or two for each kind of fault, and nothing for a sound window."""
    lines = []
    if found.conflicts:
        pairs = series(_conflict_text(found.window, *pair) for pair in found.conflicts)
        lines += [_("Equal side neighbors: {pairs}.").format(pairs=pairs), _advice(found)]
    if found.off_pattern:
        dice = series(_off_pattern_text(found.window, cell) for cell in found.off_pattern)
        lines.append(
            _("Off the pattern: {dice}. A tool can do that, so no points are taken.").format(dice=dice)
        )
    return lines


def _advice(found: Inspection) -> str:
    count, cells = len(found.removed), cells_text(found.removed)
    total = found.mended_score.total
    cure = ngettext("Removing {count} die makes it legal.", "Removing {count} dice makes it legal.", count)
    if found.public or found.score.private_objective:
        choice = ngettext(
            "The best choice is {cells}, which leaves {count} point.",
            "The best choice is {cells}, which leaves {count} points.",
            total,
        ).format(cells=cells, count=total)
    else:
        choice = _("One choice is {cells}; name the objectives to get the best.").format(cells=cells)
    return " ".join([cure.format(count=count), choice])


def _conflict_text(window: Window, first: Cell, second: Cell) -> str:
    die = window.placed[first]
    if die.color is window.placed[second].color:
        return _(_SAME_COLOR[die.color]).format(first=first, second=second)
    return _("{first} and {second} (both {value})").format(first=first, second=second, value=die.value)


def _off_pattern_text(window: Window, cell: Cell) -> str:
    die, printed = die_text(window.placed[cell]), window.pattern.printed[cell]
    if isinstance(printed, Color):
        return _(_OFF_COLOR[printed]).format(die=die, cell=cell)
    return _("{die} on {cell} (printed {value})").format(die=die, cell=cell, value=printed)
