"""The table's choice in words, and the panel that changes it for a lobby, an event or a server."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Any, NamedTuple

from discord import ButtonStyle

from bot.features.box.model import USUAL, TableChoice
from bot.service.table import Table
from bot.ui import fit, words
from bot.ui.components import ActionRow, Button, Choice, Menu, Screen, lines
from bot.ui.ids import ButtonId, Key, Verb
from render.words.formats import series
from render.words.text import tokens_text, tool_caption
from rules.language import N_, _
from rules.modes import Mode
from rules.objectives import OBJECTIVES, PUBLIC_OBJECTIVES
from rules.patterns import Pattern
from rules.tools import TOOLS

CARDS_DEALT = 3
PATTERNS_A_PAGE = 22  # A menu holds 25 choices, and three are no pattern.
OWN, BY_LOT, MORE = "own", "lot", "more"


class ChoiceVerb(Verb):
    CHOICE = "choice"
    DEFAULTS = "choice-defaults"
    SETTINGS = "choice-settings"


class Tab(StrEnum):
    TOOLS = "tools"
    OBJECTIVES = "objectives"
    PATTERNS = "patterns"


class Part(StrEnum):
    """What a tap changes. All but the last are fields of `TableChoice`."""

    PICKED_TOOLS = "picked_tools"
    LEFT_OUT_TOOLS = "left_out_tools"
    PICKED_OBJECTIVES = "picked_objectives"
    LEFT_OUT_OBJECTIVES = "left_out_objectives"
    PATTERN = "pattern"
    SERVERS_PATTERNS = "servers_patterns"
    OPEN_WHEELS = "open_wheels"
    EVERYTHING = "everything"


class ChoiceKey(Key, frozen=True):
    tab: Tab = Tab.TOOLS
    part: Part | None = None
    on: bool = False


class Owner(NamedTuple):
    """A lobby, an event or a server, as the panel needs to know it."""

    heading: str
    mode: Mode
    target: ButtonId
    back: ButtonId
    any_mode: bool = False  # Its games may be of another mode too.


_OPEN_WHEELS = N_("**Open wheels:** one turn a round, with ten dice each that everyone sees")
_TABS = {Tab.TOOLS: N_("Tools"), Tab.OBJECTIVES: N_("Objectives"), Tab.PATTERNS: N_("Patterns")}


def opener(target: ButtonId) -> Button:
    return Button(_("The table's choice"), target)


def lobby_opener(game_id: int) -> Button:
    return opener(ButtonId(ChoiceVerb.CHOICE, game_id))


def lobby_lines(game: Table) -> dict[str, str]:
    choice, mode = game.extra(TableChoice), game.options.mode
    wheels = {"mode": _(_OPEN_WHEELS)} if choice.in_mode(mode).open_wheels else {}
    return wheels | _differences(choice, mode, game.plain_names)


def described(choice: TableChoice, mode: Mode, any_mode: bool = False) -> str:
    """Say what differs from the usual, which may be nothing."""
    wheels = _(_OPEN_WHEELS) if choice.open_wheels and (any_mode or mode is Mode.WHEELS) else None
    return lines(wheels, *_differences(choice, mode).values())


def _differences(asked: TableChoice, mode: Mode, plain_names: bool = False) -> dict[str, str]:
    choice = asked.in_mode(mode)
    picked = _names(choice.picked_objectives, choice.picked_tools)
    left_out = _names(choice.left_out_objectives, choice.left_out_tools)
    absent = _names((), (n for n in asked.picked_tools if n not in choice.picked_tools))
    told = {}
    if choice.pattern:
        name = _("Unnamed") if plain_names and choice.has_home_made else words.pattern(choice.pattern)
        told["free_patterns"] = _("**Pattern:** {pattern} for everyone").format(pattern=name)
    elif choice.same_pattern:
        told["free_patterns"] = _("**Pattern:** the same for everyone, by lot")
    told["cards"] = lines(
        _("🏠 **Home-made patterns,** so it isn't rated") if choice.has_home_made else None,
        picked and "📌 " + _("**Always dealt:** {cards}").format(cards=picked),
        left_out and "🚫 " + _("**Left out:** {cards}").format(cards=left_out),
        absent and _("⚠️ **Not played in this mode:** {cards}").format(cards=absent),
    )
    return told


def _names(objectives: Iterable[str], tools: Iterable[int]) -> str:
    names = [*(OBJECTIVES[card].name for card in objectives), *(TOOLS[number].name for number in tools)]
    return series(map(_, names))


def panel(owner: Owner, choice: TableChoice, patterns: Sequence[Pattern], tab: Tab, page: int) -> Screen:
    def target(part: Part | None, on: bool = False, to: Tab = tab) -> ButtonId:
        return owner.target._replace(number=0, key=str(ChoiceKey(to, part, on)))

    def switch(label: str, part: Part) -> Button:
        is_on = getattr(choice, part)
        return Button(label, target(part, not is_on), emoji="✅" if is_on else "⬜")

    def menus(cards: Mapping[Any, tuple[str, str]], picked: Part, left_out: Part) -> list[ActionRow]:
        asked = [
            (_("Always deal these"), picked, CARDS_DEALT, "📌"),
            (_("Leave these out"), left_out, len(cards) - CARDS_DEALT, "🚫"),
        ]
        return [
            Menu(label, target(part), _card_choices(cards, getattr(choice, part), sign), most, optional=True)
            for label, part, most, sign in asked
        ]

    advice = None
    if tab is Tab.TOOLS:
        advice = _("-# A game has three tools. Those that you don't pick are drawn by lot.")
        tools = {
            n: (_(tool.name), tool_caption(tool)) for n, tool in TOOLS.items() if owner.mode in tool.modes
        }
        rows = menus(tools, Part.PICKED_TOOLS, Part.LEFT_OUT_TOOLS)
    elif tab is Tab.OBJECTIVES:
        advice = _("-# A game has three public objectives. Those that you don't pick are drawn by lot.")
        objectives = {card.id: (_(card.name), _(card.text)) for card in PUBLIC_OBJECTIVES}
        rows = menus(objectives, Part.PICKED_OBJECTIVES, Part.LEFT_OUT_OBJECTIVES)
    else:
        offered = _pattern_choices(choice, patterns, page)
        rows = [Menu(_("Patterns"), target(Part.PATTERN)._replace(number=page), offered)]
        if not choice.pattern:  # With one pattern for everyone, none are dealt.
            rows.append([switch(_("Deal the server's patterns too"), Part.SERVERS_PATTERNS)])
    if owner.any_mode or owner.mode is Mode.WHEELS:
        rows.append([switch(_("Wheels lie open"), Part.OPEN_WHEELS)])
    tabs = [
        Button(_(label), target(None, to=each), ButtonStyle.primary if each is tab else ButtonStyle.secondary)
        for each, label in _TABS.items()
    ]
    tabs[0] = replace(tabs[0], icon="🛠️")
    reset = Button(_("As usual"), target(Part.EVERYTHING), disabled=choice == USUAL)
    return Screen(
        lines(owner.heading, advice),
        [fit.narrowed(tabs, fit.NARROW_LABELS), *rows, [Button(_("Back"), owner.back), reset]],
        embed=described(choice, owner.mode, owner.any_mode) or _("Everything is as usual."),
    )


def _card_choices(cards: Mapping[Any, tuple[str, str]], chosen: Sequence[Any], sign: str) -> list[Choice]:
    """List the cards. Each bears the menu's sign, as the picks hide a menu's title."""
    return [Choice(name, str(key), text, key in chosen, sign) for key, (name, text) in cards.items()]


def _pattern_choices(choice: TableChoice, patterns: Sequence[Pattern], page: int) -> list[Choice]:
    pages = range(0, len(patterns), PATTERNS_A_PAGE)
    start = pages[page % len(pages)]
    return [
        Choice(_("Everyone chooses their own"), OWN, chosen=not choice.same_pattern),
        Choice(_("The same for everyone, by lot"), BY_LOT, chosen=choice.same_pattern and not choice.pattern),
        *(
            Choice(
                _("{pattern} for everyone").format(pattern=each.title),
                str(each),
                tokens_text(each.tokens) + (f" · {each.rows}" if each.home_made else ""),  # Names repeat.
                each == choice.pattern,
                "🏠" if each.home_made else None,
            )
            for each in patterns[start : start + PATTERNS_A_PAGE]
        ),
        Choice(_("More patterns…"), MORE),
    ]
