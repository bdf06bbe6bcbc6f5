"""The panel of `/sagrada preferences`."""

from dataclasses import replace
from typing import NamedTuple

from discord import ButtonStyle

from bot import locales
from bot.service.hooks import Hooks
from bot.store.preferences import Preferences
from bot.ui import fit, words
from bot.ui.components import Button, Choice, Menu, Screen, lines
from bot.ui.hooks import HOME_BUTTON, PREFERENCES_BUTTON, PREFERENCES_NOTE
from bot.ui.ids import ButtonId, CoreVerb
from rules.language import N_, _

LANGUAGE, AS_DISCORD = "language", "discord"  # These are the menu's key and its first value.


class Switch(NamedTuple):
    on: str
    off: str
    effect: str


SWITCHES = {
    "quick": Switch(
        N_("Quick mode: on"),
        N_("Quick mode: off"),
        N_("**Quick mode** usually ends your turn once your dice are placed, so use any tool first."),
    ),
    "cell_list": Switch(
        N_("List of cells: on"),
        N_("List of cells: off"),
        N_("**List of cells** shows your window as a picture, with a list of the cells that take the die."),
    ),
    "text_only": Switch(
        N_("Text only: on"),
        N_("Text only: off"),
        N_("**Text only** spells out your private panel instead of drawing it."),
    ),
}
# A user is told of turns in one of these ways. Each has a label, a meaning and the preferences that it sets.
TOLD_BY = {
    "mention": (
        N_("Ping"),
        N_("**Your turns** come as a ping at the table."),
        {"turn_dms": False, "digest": False},
    ),
    "dm": (
        N_("DM"),
        N_("**Your turns** come as a DM that you can play in."),
        {"turn_dms": True, "digest": False},
    ),
    "digest": (
        N_("Daily digest"),
        N_(
            "**Your turns** in async and untimed games come in one DM a day. You are still pinged when time "
            "runs short."
        ),
        {"turn_dms": False, "digest": True},
    ),
}


def switches(chosen: Preferences, hooks: Hooks) -> Screen:
    buttons = []
    for name, switch in SWITCHES.items():
        on = getattr(chosen, name)
        target = ButtonId(CoreVerb.PREFERENCES, 0, int(not on), name)
        buttons.append(Button(_(switch.on if on else switch.off), target, _style(on)))
    way = "dm" if chosen.turn_dms else "mention"
    if chosen.digest:
        way = "digest"
    ways = []
    for key, (label, _meaning, _sets) in TOLD_BY.items():
        tick = "✔️" if key == way else None
        ways.append(Button(_(label), ButtonId(CoreVerb.PREFERENCES, key=key), _style(key == way), tick))
    told = (words.small(_(switch.effect)) for switch in SWITCHES.values())
    onward = [*hooks.ask(HOME_BUTTON), *hooks.ask(PREFERENCES_BUTTON)]
    heading = _("**Your preferences,** for every game")
    return Screen(
        lines(heading, *told, _(TOLD_BY[way][1]), *hooks.ask(PREFERENCES_NOTE)),
        [*fit.rows(buttons, 2), ways, onward, _languages(chosen.language)],
    )


def with_quick_offer(screen: Screen) -> Screen:
    """Add the offer of quick mode. Nothing needs to be tapped to decline it."""
    told = lines(f"💡 {_(SWITCHES['quick'].effect)}", _("-# `/sagrada preferences` switches it on or off."))
    accept = Button(_("Use quick mode"), ButtonId(CoreVerb.PREFERENCES, 0, 1, "quick"))
    return replace(screen, text=lines(screen.text, told), rows=[*screen.rows, [accept]])


def _languages(chosen: str) -> Menu:
    names = {AS_DISCORD: _("The language of my Discord"), **locales.choices()}
    choices = [
        Choice(name, key, chosen=key == (chosen or AS_DISCORD), emoji="🌐") for key, name in names.items()
    ]
    return Menu(_("Language"), ButtonId(CoreVerb.PREFERENCES, key=LANGUAGE), choices)


def _style(on: bool) -> ButtonStyle:
    return ButtonStyle.success if on else ButtonStyle.secondary
