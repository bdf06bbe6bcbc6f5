"""The coach's advice, in the reader's language."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.computer.coach import advice
from bot.computer.coach.advice import Hint, Instruction, Mistake, Reason
from render.words.formats import listed
from rules.dice import Color, written
from rules.language import _, ngettext


def hint_text(hint: Hint) -> str:
    # Translators: A hint. {move} is one or more instructions, and {reason} a remark on all of them.
    return _("{move} ({reason}).").format(move=move_text(hint.move), reason=reason_text(hint.reason))


def played_text(mistake: Mistake) -> str:
    # Translators: In a review, what the player did. {move} is one or more instructions.
    return _("You: {move}.").format(move=move_text(mistake.played))


def better_text(mistake: Mistake) -> str:
    # Translators: In a review, what the player should have done, and a remark on why.
    message = _("Better: {move} ({reason}).")
    return message.format(move=move_text(mistake.better), reason=reason_text(mistake.reason))


def move_text(move: Sequence[Instruction]) -> str:
    """A sentence for each instruction, with no full stop after the last."""
    told = _instruction(move[0])
    for before, instruction in pairwise(move):
        # Translators: Joins two instructions, each a sentence without its full stop. A colon follows a tool.
        joined = _("{first}: {second}") if isinstance(before, advice.UseTool) else _("{first}. {second}")
        told = joined.format(first=told, second=_instruction(instruction))
    return told


def _instruction(instruction: Instruction) -> str:
    match instruction:
        case advice.ChoosePattern(name):
            return _("Take {pattern}").format(pattern=_(name))
        case advice.UseTool(name):
            return _("Use {tool}").format(tool=_(name))
        case advice.PayDie(die):
            return _("Pay with {die}").format(die=written(die))
        case advice.TakeDie(die):
            return _("Take {die}").format(die=written(die))
        case advice.FlipDie(die):
            return _("Flip {die}").format(die=written(die))
        case advice.TurnDie(value):
            # Translators: "It" is the die in the player's hand.
            return _("Turn it to {value}").format(value=value)
        case advice.TradeDie(other, from_wheel=True):
            # Translators: "It" is the die in the player's hand.
            return _("Trade it for your wheel's {die}").format(die=written(other))
        case advice.TradeDie(other):
            # Translators: "It" is the die in the player's hand.
            return _("Trade it for the round track's {die}").format(die=written(other))
        case advice.PlaceDie(die, cell, from_wheel=True):
            return _("Place {die} from your wheel on {cell}").format(die=written(die), cell=cell)
        case advice.PlaceDie(die, cell):
            return _("Place {die} on {cell}").format(die=written(die), cell=cell)
        case advice.MoveDie(die, origin, cell):
            return _("Move {die} {origin}→{cell}").format(die=written(die), origin=origin, cell=cell)
        case advice.ReturnDie(die):
            return _("Put {die} in the pool").format(die=written(die))
        case advice.RerollDie(die):
            return _("Reroll {die}").format(die=written(die))
        case advice.RedrawDie(die):
            return _("Swap {die} for a die from the bag").format(die=written(die))
        case advice.RerollPoolDice():
            return _("Reroll the pool")
        case advice.RerollWheelDice(dice):
            return _("Reroll {dice} in your wheel").format(dice=listed(map(written, dice)))
        case advice.SkipSecondMove():
            return _("Move no second die")
        case advice.EndTurn(passes=True):
            # Translators: To take no die in one's turn.
            return _("Pass")
        case advice.EndTurn():
            return _("End your turn")
    raise TypeError(f"No words for {type(instruction).__name__}")


def reason_text(reason: Reason) -> str:
    """A remark that stands by itself in parentheses. Where it names no subject, that is the move."""
    match reason:
        case advice.PatternGives():
            # Translators: Why a pattern is good. {things} is a list: "4 favor tokens and 7 free cells".
            return _("gives you {things}").format(things=listed(_pattern_gifts(reason)))
        case advice.Scores(points, card, private=True):
            # Translators: Why a move is good. {card} is the name of a private objective.
            return _("scores {points} for your private {card}").format(points=points, card=_(card))
        case advice.Scores(points, card):
            # Translators: Why a move is good. {card} is the name of a public objective.
            return _("scores {points} for {card}").format(points=points, card=_(card))
        case advice.AddsToSet(member, card):
            return _adds_to_set(member).format(value=member, card=_(card))
        case advice.KeepsLineAlive(cell, is_row, points, given_up):
            return _keeps_alive(is_row, given_up).format(row=cell.name[0], column=cell.name[1], points=points)
        case advice.FillsHardCell(cell, dice):
            # Translators: Why a move is good.
            return _("fills {cell}, which takes only {count} of the 30 dice").format(cell=cell, count=dice)
        case advice.RescuesCell(cell, filled=True):
            # Translators: Why a move is good.
            return _("fills {cell}, where no die could go").format(cell=cell)
        case advice.RescuesCell(cell):
            # Translators: Why a move is good.
            return _("reopens {cell}, where no die could go").format(cell=cell)
        case advice.KeepsCellOpen(cell):
            # Translators: Why a move is better than the player's own.
            return _("keeps {cell} open, where your move left no die able to go").format(cell=cell)
        case advice.LowersTarget(pips):
            # Translators: Why a move is good. Pips are the spots on dice.
            return ngettext(
                "keeps {count} pip off the round track", "keeps {count} pips off the round track", pips
            ).format(count=pips)
        case advice.DeniesEveryDie():
            # Translators: Why a move is good.
            return _("leaves no die in the pool that fits the next player's window")
        case advice.DeniesPoints(before, after):
            # Translators: Why a move is good. Public points are those for public objectives.
            return ngettext(
                "cuts the next player's best pool die from {before} public point to {after}",
                "cuts the next player's best pool die from {before} public points to {after}",
                before,
            ).format(before=before, after=after)
        case advice.NoDieLeft():
            return _("there is no die left for you to take this turn")
        case advice.NoDieFits():
            return _("no die that you may take fits your window")
        case advice.LeavesGaps(gaps, fillable):
            return _leaves_gaps(gaps, fillable).format(gaps=gaps, fillable=fillable)
        case advice.SavesGapCost(points):
            # Translators: Why a move is good.
            return ngettext(
                "saves {count} point on empty cells", "saves {count} points on empty cells", points
            ).format(count=points)
        case advice.SavesTokens(tokens):
            # Translators: Why a move is better than the player's own.
            message = ngettext("saves {count} favor token", "saves {count} favor tokens", tokens)
            return message.format(count=tokens)
        case advice.LeavesMoreRoom(dice, dice_as_played):
            # Translators: Why a move is better than the player's own.
            message = _("leaves a place for {count} of the 30 dice, where your move left {fewer}")
            return message.format(count=dice, fewer=dice_as_played)
        case advice.RerollOdds(count):
            # Translators: "Its" is of the die to be rerolled.
            return _("{count} of its 6 faces would fit your window").format(count=count)
        case advice.RedrawOdds(count):
            message = _("you choose the new die's value, and {count} of the 5 colors would fit your window")
            return message.format(count=count)
        case advice.PoolOdds(count, faces):
            message = _("{count} of the {faces} faces on the pool's dice would fit your window")
            return message.format(count=count, faces=faces)
        case advice.PoorWheelDie(die, cells=0):
            return _("as it is, {die} suits none of your empty cells").format(die=written(die))
        case advice.PoorWheelDie(die, cells):
            return _("as it is, {die} suits {count} of your empty cells").format(
                die=written(die), count=cells
            )
    raise TypeError(f"No words for {type(reason).__name__}")


def _pattern_gifts(pattern: advice.PatternGives) -> Iterator[str]:
    if (tokens := pattern.tokens) is not None:
        yield ngettext("{count} favor token", "{count} favor tokens", tokens).format(count=tokens)
    for count, color, card in pattern.private_cells:
        yield _colored_cells(color, count).format(count=count, card=_(card))
    free = pattern.free_cells
    # Translators: Cells of a pattern that have nothing printed on them.
    yield ngettext("{count} free cell", "{count} free cells", free).format(count=free)


def _colored_cells(color: Color, count: int) -> str:
    match color:
        case Color.RED:
            return ngettext("{count} red cell for {card}", "{count} red cells for {card}", count)
        case Color.YELLOW:
            return ngettext("{count} yellow cell for {card}", "{count} yellow cells for {card}", count)
        case Color.GREEN:
            return ngettext("{count} green cell for {card}", "{count} green cells for {card}", count)
        case Color.BLUE:
            return ngettext("{count} blue cell for {card}", "{count} blue cells for {card}", count)
        case Color.PURPLE:
            return ngettext("{count} purple cell for {card}", "{count} purple cells for {card}", count)


def _adds_to_set(member: Color | int) -> str:
    match member:
        case Color.RED:
            return _("brings a red die that your next {card} set lacks")
        case Color.YELLOW:
            return _("brings a yellow die that your next {card} set lacks")
        case Color.GREEN:
            return _("brings a green die that your next {card} set lacks")
        case Color.BLUE:
            return _("brings a blue die that your next {card} set lacks")
        case Color.PURPLE:
            return _("brings a purple die that your next {card} set lacks")
    # Translators: Why a move is good. {value} is a die's, and {card} is an objective that scores sets.
    return _("brings a {value} that your next {card} set lacks")


def _keeps_alive(is_row: bool, given_up: bool) -> str:
    if is_row and given_up:
        return _("keeps row {row} alive for {points}, which your move gave up")
    if given_up:
        return _("keeps column {column} alive for {points}, which your move gave up")
    if is_row:
        # Translators: Why a move is good: the row can still be finished, and would score {points}.
        return _("keeps row {row} alive for {points}")
    # Translators: Why a move is good: the column can still be finished, and would score {points}.
    return _("keeps column {column} alive for {points}")


def _leaves_gaps(gaps: int, fillable: int) -> str:
    if not gaps:
        return _("leaves no cell empty")
    if fillable == gaps:
        return _("leaves every empty cell able to take a die")
    if not fillable:
        return ngettext("leaves {gaps} cell empty", "leaves {gaps} cells empty", gaps)
    return ngettext(
        "leaves {fillable} of your {gaps} empty cell able to take a die",
        "leaves {fillable} of your {gaps} empty cells able to take a die",
        gaps,
    )
