"""The tutorial's set positions. Nothing is stored: a lesson's keys are played again at each tap."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules import engine
from rules.cells import parse_cells
from rules.chance import SeededChance
from rules.dice import Color, in_order, parse_dice
from rules.errors import Illegal
from rules.language import N_, _
from rules.modes import Setup
from rules.objectives import COLUMN_COLOR_VARIETY, LIGHT_SHADES, OBJECTIVES, ROW_COLOR_VARIETY
from rules.options import END, Kind, Option
from rules.patterns import PATTERNS
from rules.state import Player, State, Turn
from rules.tools import GRINDING_STONE
from rules.window import GAP, Window

YOU, RIVAL = 0, 1

_CHANCE = SeededChance("tutorial")
_PATTERN = PATTERNS["Sun Catcher"]
_FULL = Window.parse("G2 B3 R2 P6 Y5  R5 G4 B6 R3 P4  B1 Y2 P5 Y4 G1  G6 R3 Y1 B2 P5", _PATTERN)
_RIVALS_LAST = Window.parse(
    "B2 G6 P3 R1 Y4  Y1 R3 B4 .. R2  R4 Y5 G6 B2 Y1  .. B4 R3 Y1 G5",
    PATTERNS["Bellesguard"],
)


@dataclass(frozen=True)
class Lesson:
    """Its words are message ids."""

    title: str
    text: str
    asks: tuple[str, ...]  # what to do, for each tap in turn
    praise: str
    start: State
    # A quiz lights no cell, and has buttons for these. The engine accepts one of them.
    quiz: str = ""
    # The taps that the lesson is about, and what to say to another, beyond the engine's reason.
    wanted: tuple[str, ...] = ()
    nudge: str = ""
    tool: bool = False  # whether the tool has a button
    scored: bool = False  # whether a cell's button shows its points


def _position(round_number: int, cells: str, pool: str, second: bool = False, tokens: int = 3) -> State:
    """Yours to move, with those dice of the finished window in place."""
    dice = " ".join(str(die) if str(cell) in cells else GAP for cell, die in _FULL.placed.items())
    you = Player((OBJECTIVES["private_purple"],), window=Window.parse(dice, _PATTERN), tokens=tokens)
    rival = Player((OBJECTIVES["private_red"],), window=_RIVALS_LAST if second else Window(), tokens=1)
    return State(
        setup=Setup(),
        objectives=(ROW_COLOR_VARIETY, COLUMN_COLOR_VARIETY, LIGHT_SHADES),
        tools=(GRINDING_STONE.number,),
        players=(you, rival),
        bag=(0,) * len(Color),
        starter=YOU,
        round=round_number,
        pool=in_order(parse_dice(pool)),
        turn=Turn(4 * round_number - (0 if second else 3), YOU, second),
        upcoming=() if second else (RIVAL, RIVAL, YOU),
    )


def _all_but(gaps: str) -> str:
    return " ".join(str(cell) for cell in _FULL.placed if str(cell) not in gaps)


def _holding(die: str, state: State) -> State:
    return engine.choose(state, YOU, f"pool:{die}", _CHANCE)[0]


LESSONS = (
    Lesson(
        N_("The first die"),
        N_(
            "You are building a stained-glass window of 20 dice, over ten rounds. Each round, dice are "
            "rolled "
            "into the **pool**. On your turn you take one, and place it."
        ),
        (
            N_("The pool is at the lower right. Take its red 5: tap R5."),
            N_("Rows are A to D, and columns 1 to 5. Your first die must go on the edge. Tap an edge cell."),
        ),
        N_("Your window has its first die."),
        _position(1, "", "R5 Y2 G3 B6 P2"),
        quiz="B1 B3 C2",
        wanted=("pool:R5",),
        nudge=N_("In a real game any of them will do. For this lesson, take the red 5."),
    ),
    Lesson(
        N_("Touching"),
        N_("Every later die must **touch** one that is already there, by a side or by a corner."),
        (N_("You hold a yellow 2. Where can it go?"),),
        N_("A corner is enough."),
        _holding("Y2", _position(1, "B1", "Y2 P2", second=True)),
        quiz="A4 B3 C2 D4",
    ),
    Lesson(
        N_("Printed cells"),
        N_(
            "Some cells are **printed**. One with a letter takes only that color (B is blue), and one with a "
            "number only that value. Plain cells take any die."
        ),
        (N_("You hold a green 4. Where can it go?"),),
        N_("A 4 on a printed 4. Its color doesn't matter there."),
        _holding("G4", _position(2, "B1 C2", "R1 G4 G2 B5")),
        quiz="A2 B2 C3 D2",
    ),
    Lesson(
        N_("Neighbors"),
        N_("Dice that share a **side** must differ in both color and value. At a corner, anything goes."),
        (N_("You hold a green 2. Where can it go?"),),
        N_("Those are all four rules. From now on, as in a real game, the cells where a die fits light up."),
        _holding("G2", _position(2, "B1 B2 C2", "R1 G2 B5", second=True)),
        quiz="A1 B3 C1",
    ),
    Lesson(
        N_("The draft"),
        N_(
            "Everyone shares the pool, and picks twice a round: around the table, then **back again**. "
            "Against "
            "one rival, that is you, them, them, you."
        ),
        (
            N_("Take the die that you like best. It may be gone by your second pick!"),
            N_("Put it on a lit cell."),
            N_("Until you end your turn you can undo. Now end it, and watch the pool."),
        ),
        N_(
            "Now you would pick again. The die left over is set aside, and the next player opens the next "
            "round."
        ),
        _position(3, "A1 B1 B2 C2", "R1 Y5 G3 B6 P4"),
    ),
    Lesson(
        N_("Tools"),
        N_(
            "It is round 8, and neither die fits. Once a turn, a **tool** bends the rules. It costs 1 "
            "**favor "
            "token** (you have 3: the bead under your window), or 2 once anyone has used it.\n"
            "🛠️ Grinding Stone flips the die you take: 1 and 6 swap, as do 2 and 5, and 3 and 4."
        ),
        (
            N_("Use the Grinding Stone."),
            N_("C3 needs a 5. Which die flips to one?"),
            N_("It is a 5 now. Place it."),
        ),
        N_("That cost 1 token. Each game has three tools, behind the **Tools** button."),
        _position(8, _all_but("A4 B4 C3 D1 D4"), "Y4 P2", second=True),
        nudge=N_("Flipped, that die would be a 3, which fits nowhere."),
        tool=True,
    ),
    Lesson(
        N_("Objectives"),
        N_(
            "Points come from three **public objectives**, and from a **secret** one of your own, such as:\n"
            "🎯 Public: 6 for each full row with no color twice\n"
            "🔒 Secret: the values of your purple dice, added up"
        ),
        (
            N_("Row A lacks one die. Which would score for both?"),
            N_("A cell's button shows what it scores. Finish row A."),
        ),
        N_(
            "12 points with one die: 6 for the row, and 6 for the purple. The circle over your window counts "
            "your public points, and the box beside it your secret ones."
        ),
        _position(9, _all_but("A4 B4 D1 D4"), "R3 Y1 G6 B6 P6", tokens=2),
        wanted=("pool:P6", "cell:A4"),
        nudge=N_("That is allowed, but row A needs a color that it lacks, and your secret likes purple."),
        scored=True,
    ),
    Lesson(
        N_("The score"),
        N_(
            "This is the last turn of round 10. At the end, each **empty cell** costs 1, and each favor "
            "token "
            "that you kept scores 1."
        ),
        (
            N_("Take your last die. Row D has no blue yet."),
            N_("Place it where it scores most."),
            N_("End the game."),
        ),
        N_(
            "The highest total wins, and that is the whole game. A real one begins with choosing your "
            "window's "
            "pattern. Whenever you are unsure, tap **Hint**."
        ),
        _position(10, _all_but("B4 D4"), "R3 B2", second=True, tokens=2),
        scored=True,
    ),
)


@dataclass(frozen=True)
class Progress:
    lesson: Lesson
    keys: tuple[str, ...]  # those that were accepted
    state: State
    objection: str | None = None  # to the key after them

    @property
    def complete(self) -> bool:
        return len(self.keys) == len(self.lesson.asks)

    @property
    def options(self) -> list[Option]:
        """What has a button. Wrong choices do too: the engine's objection to them is the lesson."""
        decision = engine.decision(self.state, YOU)
        assert decision
        if cells := decision.of(Kind.CELL):
            return [Option(Kind.CELL, cell) for cell in parse_cells(self.lesson.quiz)] or list(cells)
        if self.state.now.drafted:
            return [END]
        dice = [Option(Kind.POOL_DIE, die) for die in self.state.pool]
        return [*dice, *(decision.of(Kind.TOOL) if self.lesson.tool else ())]


def follow(lesson: Lesson, keys: Sequence[str]) -> Progress:
    """Play the keys from the lesson's position, as far as the first wrong one."""
    progress = Progress(lesson, (), lesson.start)
    for at, key in enumerate(keys):
        if progress.complete or key not in [option.key for option in progress.options]:
            break  # a button from another release
        try:
            state = engine.choose(progress.state, YOU, key, _CHANCE)[0]
        except Illegal as illegal:
            aside = f" {_(lesson.nudge)}" if lesson.tool and progress.keys else ""
            return replace(progress, objection=f"{illegal}{aside}")
        if lesson.wanted[at : at + 1] not in ((), (key,)):
            return replace(progress, objection=_(lesson.nudge))
        progress = Progress(lesson, (*progress.keys, key), _after_the_rival(state))
    return progress


def _after_the_rival(state: State) -> State:
    """The rival takes the highest die, and puts it anywhere."""
    while engine.waiting_for(state) == (RIVAL,):
        die = max(state.pool, key=lambda die: die.value)
        cell = state.mover.window.cells_for(die)[0]
        for option in (Option(Kind.POOL_DIE, die), Option(Kind.CELL, cell), END):
            state = engine.choose(state, RIVAL, option.key, _CHANCE)[0]
    return state
