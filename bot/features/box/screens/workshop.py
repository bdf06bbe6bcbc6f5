"""Making a pattern: on the window of buttons, by typing, or from a file."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.box.screens.verbs import PatternVerb
from bot.features.box.service.workshop import LONGEST_NAME, Shelf
from bot.features.box.store.patterns import Design
from bot.ui import words
from bot.ui.components import ActionRow, Button, Choice, Field, Form, Menu, Screen, lines
from bot.ui.dice_faces import SQUARES, cell_faces
from bot.ui.ids import ButtonId
from rules.cells import ROWS, Cell
from rules.dice import VALUES, Color
from rules.language import _
from rules.pattern_reading import Entry, mark_name, twin_of
from rules.patterns import Printed

MARKS: tuple[Printed, ...] = (None, *Color, *VALUES)
FIELD = "pattern"
AGAIN = "again"
UNCHANGED = "back"  # Any other choice in a cell's menu is an index into MARKS.
MOST_FAULTS = 5

_EXAMPLE = "R.B.Y\n4.3.2\n.1.5.\nG.6.P"


def ways_to_make() -> Screen:
    told = _(
        "**Make a pattern** by tapping its cells, or type it like this, with a dot for a plain cell:\n"
        "{example}\n"
        "The number is its favor tokens. Leave it out, and I suggest one.\n"
        "-# Have many? Send them in a text file, with the `file` option of `/sagrada patterns`."
    )
    tap = Button(_("Tap its cells"), ButtonId(PatternVerb.EDIT), ButtonStyle.primary)
    typed = Button(_("Type it"), ButtonId(PatternVerb.TYPE), ButtonStyle.primary)
    back = Button(_("Back"), ButtonId(PatternVerb.SHELF))
    letters = " · ".join(f"`{color.value}`\xa0{mark_name(color)}" for color in Color)
    return Screen(told.format(example=f"```\n{_example()}\n```\n{letters}"), [[tap, typed], [back]])


def _example() -> str:
    # Translators: An example of a name for a window pattern.
    return lines(_("Rose window"), "4", _EXAMPLE)


def typing_form(typed: str) -> Form:
    field = Field(FIELD, _("Name, tokens and four rows"), _example(), required=True)
    return Form(_("Your pattern"), ButtonId(PatternVerb.TYPE), [field], {FIELD: typed})


def naming_form(design: Design) -> Form:
    field = Field(FIELD, _("Name"), _("Rose window"), LONGEST_NAME, required=True)
    return Form(_("Your pattern"), ButtonId(PatternVerb.RENAME, design.id), [field], {FIELD: design.name})


def faults(entries: Sequence[Entry], typed: bool) -> Screen:
    """Say what is wrong with each pattern that was refused. A long list comes as a file too."""
    faulty = [entry for entry in entries if entry.fault]
    told = [_("Kept {kept} of {count} patterns.").format(kept=len(entries) - len(faulty), count=len(entries))]
    if len(entries) == 1:
        told.clear()
    for entry in faulty[:MOST_FAULTS]:
        name = entry.name and f"**{words.plain(entry.name, LONGEST_NAME)}**"
        fault = words.plain(entry.fault, len(entry.fault))
        told.append(f"⚠️ {fault if typed and len(entries) == 1 else _fault(entry, name, fault)}")
    file = None
    if len(faulty) > MOST_FAULTS:
        told.append(_("The file lists every fault."))
        file = ("faults.txt", lines(*(_fault(each, each.name, each.fault) for each in faulty)).encode())
    if not typed:
        told.append(_("-# Mend your file and send it again. No pattern is added twice."))
    return Screen(lines(*told), after_a_fault(typed, len(faulty) < len(entries)), file=file)


def _fault(entry: Entry, name: str, fault: str) -> str:
    told = _("{name}, line {line}: {fault}") if name else _("Line {line}: {fault}")
    return told.format(name=name, line=entry.line, fault=fault)


def after_a_fault(typed: bool, kept_some: bool) -> list[ActionRow]:
    fix = Button(_("Fix it"), ButtonId(PatternVerb.TYPE, key=AGAIN), ButtonStyle.primary)
    own = Button(_("Your patterns"), ButtonId(PatternVerb.SHELF, key=Shelf.OWN))
    back = Button(_("Back"), ButtonId(PatternVerb.MAKE))
    return [[*([fix] if typed else []), own if kept_some else back]]


def editor(design: Design, text_only: bool, chosen: Cell | None = None) -> Screen:
    """Show the window. Choosing a cell changes only the last row, so a second tap lands on the same cell."""
    printed, faces = design.pattern.printed, cell_faces.get()

    def button(cell: Cell) -> Button:
        target, mark = ButtonId(PatternVerb.CELL, design.id, cell.value), printed[cell]
        style = ButtonStyle.primary if cell is chosen else ButtonStyle.secondary
        if faces or (mark and not text_only):
            return Button("", target, style, _emoji(mark))
        return Button(f"{cell}: {mark}" if mark else str(cell), target, style)

    count = sum(map(bool, printed))
    told = lines(
        _("**Tap a cell** to give it a color or value."),
        _("-# It can't need the same as a cell beside it."),
        _("-# Printed cells: {count}. The published patterns have 10 to 14.").format(count=count),
    )
    last: ActionRow
    if chosen is not None:
        last = _marks_menu(design, chosen)
    elif design.id:
        last = [Button(_("Done"), ButtonId(PatternVerb.LOOK, design.id), ButtonStyle.success)]
    else:
        last = [Button(_("Cancel"), ButtonId(PatternVerb.MAKE))]
    return Screen(told, [*([button(cell) for cell in row] for row in ROWS), last])


def _marks_menu(design: Design, cell: Cell) -> Menu:
    choices = [
        Choice(mark_name(mark).capitalize() if mark else _("Plain"), str(at), emoji=_emoji(mark))
        for at, mark in enumerate(MARKS)
        if not twin_of(design.pattern.printed, cell, mark)
    ]
    asked = _("What does {cell} need?").format(cell=cell)
    target = ButtonId(PatternVerb.MARK, design.id, cell.value)
    return Menu(asked, target, [*choices, Choice(_("Back"), UNCHANGED)])


def _emoji(mark: Printed) -> str | None:
    faces = cell_faces.get()
    if faces:
        return faces.empty[mark]
    if mark is None:
        return None
    return SQUARES[mark] if isinstance(mark, Color) else f"{mark}\ufe0f\u20e3"
