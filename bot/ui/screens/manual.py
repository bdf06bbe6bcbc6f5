"""The texts of the manual inside Discord."""

HELP = """\
**Sagrada** is a game of drafting dice to build a stained-glass window. Never played? \
`/sagrada tutorial` teaches it in three minutes.

**Play**
`/sagrada new` opens a table for 2 to 6, with friends or computers. After that it's all buttons.
`/sagrada solo` starts a game on your own, and `daily` is today's deal for everyone.

**During a game**
`me` is your private view, `table` the whole table, and `games` all your games.
`pause`, `resume`, `leave` and `end` do what they say. `rules` explains any card.

**Afterwards**
`replay`, `history`, `stats` and `leaderboard`.

**At a real table**
`score` adds up a window, and `record` saves a result.

**About you**
`preferences` has quick mode, text-only panels and turn DMs. `forget` erases you."""

TOPICS = {
    "Overview": (
        "Over ten rounds you take dice from a shared pool and place them in your window of 20 cells. "
        "Three public objectives and your own secret one say what scores. The highest total wins."
    ),
    "Placing dice": (
        "- Your first die goes on the edge of the window.\n"
        "- Each later die touches a placed die, by a side or a corner.\n"
        "- A die must match the color or the value printed on its cell.\n"
        "- Dice that share a side must differ in both color and value.\n"
        "You can't take a die without placing it."
    ),
    "Turns and rounds": (
        "Each round rolls two dice for each player, and one more. Everyone takes a turn in seat order, then "
        "another in reverse, so the last seat plays twice running. In a turn you may place one die and use "
        "one tool, in either order, or pass. What is left goes on the round track, and the next seat starts."
    ),
    "Tools and favor tokens": (
        "Your pattern gives you 3 to 6 favor tokens. A tool costs 1 if nobody has used it yet, and 2 after "
        "that. You pay only when you finish using it or roll something. Each token you keep scores 1."
    ),
    "Scoring": (
        "The three public objectives, plus your private objective, plus 1 for each favor token left, minus 1 "
        "for each empty cell."
    ),
    "Ties": (
        "A tie goes to more private objective points, then to more favor tokens, then to whoever came later "
        "in the last round's seat order."
    ),
    "Modes": (
        "**Classic** uses the 24 base patterns and, as a rule, color objectives. **Expansion** adds 12 "
        "patterns and six position objectives, and fits the bag to the table. **Wheels** is the expansion "
        "with private dice."
    ),
    "Wheels": (
        "You start with a secret wheel of ten rolled dice, two of each color. There is one turn a round: you "
        "may place a pool die, place a wheel die and use a tool, in any order."
    ),
    "Solo": (
        "Four dice a round, two turns, no tokens. Two public objectives score, and the better of two private "
        "ones. Each tool works once, and costs a pool die of its color. An empty cell costs 3. You win by "
        "scoring more than the sum of the dice left on the round track."
    ),
    "Clocks": (
        "A live turn has 90 seconds (150 with wheels), then draws on your reserve of 3 minutes. An async "
        "turn has a day, with two in reserve. When time is up, what you have finished stands and the turn "
        "passes. After two misses in a row a computer minds your seat until you take it back."
    ),
    "Undo": "Within your own turn you can take back anything, up to the last roll of a die.",
    "Mistakes at a real table": (
        "Online you can't place a die illegally. At a real table, whoever finds such a die in their window "
        "removes dice from the game until the window is legal. `/sagrada score` finds the cheapest way."
    ),
}

_MUST_PLACE = "It works on your turn's one pool die, which you must then place."
_LIFTED = "A moved die must touch another in its new cell; those it leaves behind need not stay connected."

RULINGS = {
    1: f"A 6 doesn't wrap to 1, nor a 1 to 6. {_MUST_PLACE}",
    2: f"Equal neighbors are still forbidden. {_LIFTED}",
    3: f"Equal neighbors are still forbidden. {_LIFTED}",
    4: f"Two different dice move one after the other, each legally, so they can't swap. {_LIFTED}",
    5: _MUST_PLACE,
    6: "You must place the die if it fits. If not, it returns to the pool, and your pick is spent.",
    7: "Only before you take your die. Not used with wheels.",
    8: "Place your first die before you use it. It gives no second tool use. Not used with wheels.",
    9: "Corners count as touching. It can't be used on an empty window.",
    10: _MUST_PLACE,
    11: "You may draw the same die again. Place it or put it in the pool: your pick is spent either way.",
    12: f"Both dice have the same color, and move one after the other. {_LIFTED}",
    13: "You must place the die from your wheel, and may still place another wheel die this turn.",
    14: "Nobody else sees what you roll.",
}
