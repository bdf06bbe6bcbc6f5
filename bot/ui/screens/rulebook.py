"""The rules as Discord shows them: topics, and a ruling for each tool."""

from rules.language import N_

OVERVIEW, MISTAKES = N_("Overview"), N_("Mistakes at a real table")
_UNPLAYED = N_("Passion, Life and Glory")
SHORT_TITLES = {"life": _UNPLAYED, "glory": _UNPLAYED}  # These are also parts of patterns' names.
TOPICS = {
    OVERVIEW: N_(
        "Over ten rounds you take dice from a shared pool and place them in your window of 20 cells. "
        "Three public objectives and your own secret one score points. The highest total wins."
    ),
    N_("Taking your turn"): N_(
        "Tap a die, then a cell, then **End turn**. A lit cell takes the die, a green one scores at once, "
        "and any other says why not. **My view** shows your window, your secret and your total so far. "
        "**More** has the cards in full, everyone's windows, and ways to pause or leave."
    ),
    N_("Placing dice"): N_(
        "- Your first die goes on the edge of the window.\n"
        "- Each later die touches a placed die, by a side or a corner.\n"
        "- A die must match the color or the value printed on its cell.\n"
        "- Dice that share a side must differ in both color and value.\n"
        "You can't take a die without placing it."
    ),
    N_("Turns and rounds"): N_(
        "Each round rolls two dice for each player, and one more. Everyone takes a turn in seat order, "
        "then another in reverse, so the last seat plays twice running. In a turn you may place one die "
        "and use one tool, in either order, or pass. What is left goes on the round track, and the next "
        "seat starts."
    ),
    N_("Tools and favor tokens"): N_(
        "Your pattern gives you 3 to 6 favor tokens. A tool costs 1 if nobody has used it yet, and 2 "
        "after that. You pay only when you finish using it or roll something. Each token you keep scores "
        "1 point."
    ),
    N_("Scoring"): N_(
        "Your points from the three public objectives and your secret one, plus 1 for each favor token left, "
        "minus 1 for each empty cell. Your panel shows your total so far."
    ),
    N_("Ties"): N_(
        "A tie goes to more points from the secret objective, then to more favor tokens, then to whoever "
        "came later in the last round's seat order."
    ),
    N_("Modes"): N_(
        "**Classic** uses the 24 base patterns and, as a rule, color objectives. **Expansion** adds 12 "
        "patterns and six position objectives, and fits the bag to the table. **Wheels** is the expansion"
        " with private dice."
    ),
    N_("Wheels"): N_(
        "You start with a secret wheel of ten rolled dice, two of each color. There is one turn a round: "
        "you may place a pool die, place a wheel die and use a tool, in any order."
    ),
    N_("Solo"): N_(
        "Four dice a round, two turns, no tokens. Two public objectives score, and the better of two "
        "secret ones. Each tool works once, and costs a pool die of its color. An empty cell costs 3. "
        "You win by scoring more than the sum of the dice left on the round track."
    ),
    N_("Undo"): N_("Within your own turn you can take back anything, up to the last roll of a die."),
    N_("Waiting and queued moves"): N_(
        "While others play, tap a die to see where it would fit and what it would score. If you have a "
        "turn left in this round, tap a cell to **queue** that move. Queue a second and a third choice in "
        "case it is taken. Nobody else sees them, and **Cancel queue** takes them back.\n"
        "The first one still possible at your turn is played and your turn ends, with no tool. If none is, "
        "you play as usual. A wheel die can be queued for the next round too. With wheels, your turn ends "
        "only if both a pool die and a wheel die are played."
    ),
    N_("Hints and quick mode"): N_(
        "**Hint** names the best moves, and marks each tap of the first. A rated game has no hints. "
        "The result says how many you used, counting one a turn at most.\n"
        "**Quick mode**, in `/sagrada preferences`, ends your turn once your dice are placed, so use any "
        "tool first. It waits if you could then use Running Pliers, or another tool that you couldn't before."
    ),
    N_("Clocks"): N_(
        "A live turn has 90 seconds (150 with wheels), then draws on your reserve of 3 minutes, which never "
        "refills. An async turn has a day, with two in reserve. You are reminded before your reserve is "
        "touched. When that runs out too, what you have finished stands and the turn passes. After two "
        "misses in a row a computer plays for you until you take your seat back."
    ),
    N_("Pausing and leaving"): N_(
        "Under **More**, any player can pause the game and its clocks, and any player can resume it.\n"
        "If you leave, a computer plays for you until you tap **Take my seat back**. If the host leaves, "
        "another player becomes the host.\n"
        "The host or a moderator can end the game early, with no result. **Resign** gives up for good.\n"
        "In a rated game, whoever a computer has played for ranks below those who played their own turns. "
        "You have three short pauses there, unless all agree to more. After round 1 it ends early only if "
        "all agree, or if a moderator who isn't playing says so."
    ),
    MISTAKES: N_(
        "Online you can't place a die illegally. At a real table, whoever finds such a die in their "
        "window removes dice from the game until the window is legal."
    ),
    _UNPLAYED: N_(
        "These three expansions aren't played here, nor are promotional patterns. A game with them at a real "
        "table can still be recorded: its score sheet takes the points of objectives that I don't know."
    ),
}

_MUST_PLACE = N_("It works on your turn's one pool die, which you must then place.")
_LIFTED = N_(
    "A moved die must touch another in its new cell; those it leaves behind need not stay connected."
)
RULINGS = {
    1: [N_("A 6 doesn't wrap to 1, nor a 1 to 6."), _MUST_PLACE],
    2: [N_("Equal neighbors are still forbidden."), _LIFTED],
    3: [N_("Equal neighbors are still forbidden."), _LIFTED],
    4: [N_("Two different dice move one after the other, each legally, so they can't swap."), _LIFTED],
    5: [_MUST_PLACE],
    6: [N_("You must place the die if it fits. If not, it returns to the pool, and your pick is spent.")],
    7: [N_("Only before you take your die. Not used with wheels.")],
    8: [N_("Place your first die before you use it. It gives no second tool use. Not used with wheels.")],
    9: [N_("Corners count as touching. It can't be used on an empty window.")],
    10: [_MUST_PLACE],
    11: [
        N_("You may draw the same die again. Place it or put it in the pool: your pick is spent either way.")
    ],
    12: [N_("Both dice have the same color, and move one after the other."), _LIFTED],
    13: [N_("You must place the die from your wheel, and may still place another wheel die this turn.")],
    14: [N_("Unless the wheels lie open, nobody else sees what you roll.")],
}
