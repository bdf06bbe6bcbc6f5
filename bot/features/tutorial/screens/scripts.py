"""What each lesson says."""

from typing import NamedTuple

from bot.features.tutorial.service import Topic
from rules.language import N_


class Script(NamedTuple):
    title: str
    text: str
    asks: tuple[str, ...]  # what to do, for each tap in turn
    praise: str
    nudge: str = ""  # to a tap that strays from the lesson


SCRIPTS = {
    Topic.FIRST_DIE: Script(
        N_("The first die"),
        N_(
            "You are building a stained-glass window of 20 dice, over ten rounds. Each round, dice are "
            "rolled into the **pool**. On your turn you take one, and place it."
        ),
        (
            N_("The pool is at the lower right. Take its red 5: tap R5."),
            N_("Rows are A to D, and columns 1 to 5. Your first die must go on the edge. Tap an edge cell."),
        ),
        N_("Your window has its first die."),
        N_("In a real game any of them will do. For this lesson, take the red 5."),
    ),
    Topic.TOUCHING: Script(
        N_("Touching"),
        N_("Every later die must **touch** one that is already there, by a side or by a corner."),
        (N_("You hold a yellow 2. Where can it go?"),),
        N_("A corner is enough."),
    ),
    Topic.PRINTED_CELLS: Script(
        N_("Printed cells"),
        N_(
            "Some cells are **printed**. One with a letter takes only that color (B is blue), and one with a "
            "number only that value. Plain cells take any die."
        ),
        (N_("You hold a green 4. Where can it go?"),),
        N_("A 4 on a printed 4. Its color doesn't matter there."),
    ),
    Topic.NEIGHBORS: Script(
        N_("Neighbors"),
        N_("Dice that share a **side** must differ in both color and value. At a corner, anything goes."),
        (N_("You hold a green 2. Where can it go?"),),
        N_("Those are all four rules. From now on, as in a real game, the cells where a die fits light up."),
    ),
    Topic.DRAFT: Script(
        N_("The draft"),
        N_(
            "Everyone shares the pool, and picks twice a round: around the table, then **back again**. "
            "Against one rival, that is you, them, them, you."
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
    ),
    Topic.TOOLS: Script(
        N_("Tools"),
        N_(
            "It is round 8, and neither die fits. Once a turn, a **tool** bends the rules. It costs 1 "
            "**favor token** (you have 3: the bead under your window), or 2 once anyone has used it.\n"
            "🛠️ Grinding Stone flips the die you take: 1 and 6 swap, as do 2 and 5, and 3 and 4."
        ),
        (
            N_("Use the Grinding Stone."),
            N_("C3 needs a 5. Which die flips to one?"),
            N_("It is a 5 now. Place it."),
        ),
        N_("That cost 1 token. Each game has three tools, behind the **Tools** button."),
        N_("Flipped, that die would be a 3, which fits nowhere."),
    ),
    Topic.OBJECTIVES: Script(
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
        N_("That is allowed, but row A needs a color that it lacks, and your secret likes purple."),
    ),
    Topic.SCORE: Script(
        N_("The score"),
        N_(
            "This is the last turn of round 10. At the end, each **empty cell** costs 1, and each favor "
            "token that you kept scores 1."
        ),
        (
            N_("Take your last die. Row D has no blue yet."),
            N_("Place it where it scores most."),
            N_("End the game."),
        ),
        N_(
            "The highest total wins, and that is the whole game. A real one begins with choosing your "
            "window's pattern. Whenever you are unsure, tap **Hint**."
        ),
    ),
}
