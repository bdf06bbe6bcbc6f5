"""A level's name and its stars' conditions, in words."""

from bot.features.campaign.service.goals import STARS, Aim, Goal, GoalFacts, stars_earned
from bot.features.campaign.service.levels import NUMBERS, CampaignLevel
from render.words.formats import listed
from rules.cells import ROWS
from rules.language import _, ngettext
from rules.objectives import Lines, Objective, Sets
from rules.tools import TOOLS


def title(level: CampaignLevel) -> str:
    # Translators: A campaign level's number and name. Discord would set "3. Name" as a list.
    return _("{number} · {name}").format(number=NUMBERS[level.id], name=_(level.name))


def kind(level: CampaignLevel) -> str:
    if level.position:
        return _("puzzle")
    if len(level.rivals) > 1:
        return _("crowded table")
    if level.rivals:
        return _("duel with wheels") if level.wheels else _("duel")
    # Translators: Kinds of campaign level. A commission is a window that a patron has ordered.
    return _("commission")


def earned(stars: int) -> str:
    return "★" * stars + "☆" * (STARS - stars)


def conditions(level: CampaignLevel, facts: GoalFacts | None = None, brief: bool = False) -> list[str]:
    """Word each star's condition. With the facts, each says how far it has come, up to the first unmet.

    If `brief`, a condition that asks for more of the same as the one before gives only its number.
    """
    told = []
    before: list[object] = []
    counting = facts
    for star in level.stars:
        aims: list[object] = [goal.aim for goal in star]
        again = brief and aims == before and star[0].aim is not Aim.GAPS
        words = [str(goal.amount) if again else _goal(goal, level) for goal in star]
        told.append(listed(word + _so_far(goal, counting) for word, goal in zip(words, star, strict=True)))
        before = aims
        if facts and any(goal.reached(facts) is not None and not goal.is_met(facts) for goal in star):
            counting = None
    last = _("{goal}, with no hint")
    if facts and facts.hints and all(goal.is_met(facts) for goal in level.stars[-1]):
        last = _("{goal}, but you took a hint")
    return [*told[:-1], last.format(goal=told[-1])]


def named_goal(level: CampaignLevel, number: int) -> str:
    """Name a goal with its star. The goals are numbered through all the stars."""
    count, goal = [(count, goal) for count, star in enumerate(level.stars, 1) for goal in star][number]
    return f"{'★' * count}\u00a0({_goal(goal, level)})"


def in_a_line(level: CampaignLevel, facts: GoalFacts | None = None) -> str:
    """Word the stars' conditions on one line. After a hint, the last star is left out."""
    told = conditions(level, facts, brief=_most(facts) == STARS)[: _most(facts)]
    return "\u00a0· ".join(f"{'★' * count}\u00a0{text}" for count, text in enumerate(told, 1))


def next_to_earn(level: CampaignLevel, facts: GoalFacts) -> str:
    at = min(stars_earned(level.stars, facts), _most(facts) - 1)
    return f"{'★' * (at + 1)}\u00a0{conditions(level, facts)[at]}"


def _most(facts: GoalFacts | None) -> int:
    return STARS - 1 if facts and facts.hints else STARS


def _so_far(goal: Goal, facts: GoalFacts | None) -> str:
    if facts is None:
        return ""
    playing = facts.place is None
    if goal.is_met(facts):
        return " ✓" if playing and goal.aim is not Aim.NO_TOOLS else ""
    if goal.aim is Aim.NO_TOOLS:
        return " ✗" if playing else ""
    count = goal.reached(facts)
    fewest_shown = 1 if playing else 0
    return f" ({count}/{goal.amount})" if count is not None and count >= fewest_shown else ""


def _goal(goal: Goal, level: CampaignLevel) -> str:
    count = goal.amount
    match goal.aim:
        case Objective() as card:
            return _for_card(card, count).format(count=count, card=_(card.name))
        case Aim.WIN:
            # Translators: What a star asks of the player, as an order. Several stand in a list.
            return _("win") if level.rivals else _("beat the target")
        case Aim.LEAD:
            return _("win by {count}").format(count=count)
        case Aim.PLACE:
            return _("finish in the top {count}").format(count=count)
        case Aim.GAPS if count:
            told = ngettext("{count} empty cell at most", "{count} empty cells at most", count)
            return told.format(count=count)
        case Aim.GAPS:
            return _("fill every cell")
        case Aim.SECRET:
            return ngettext("{count} secret point", "{count} secret points", count).format(count=count)
        case Aim.TOOL:
            return _("use {tool}").format(tool=_(TOOLS[count].name))
        case Aim.NO_TOOLS:
            return _("spend no tokens")


def _for_card(card: Objective, count: int) -> str:
    match card.rule:
        case Lines(lines) if lines == ROWS:
            return ngettext("{count} perfect row", "{count} perfect rows", count)
        case Lines():
            return ngettext("{count} perfect column", "{count} perfect columns", count)
        case Sets((_first, _second)):
            return ngettext("{count} pair for {card}", "{count} pairs for {card}", count)
        case Sets():
            return ngettext("{count} set for {card}", "{count} sets for {card}", count)
    return ngettext("{count} die for {card}", "{count} dice for {card}", count)
