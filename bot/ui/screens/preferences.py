"""The panel of `/sagrada preferences`."""

from typing import NamedTuple

from discord import ButtonStyle

from bot.store.preferences import Preferences
from bot.ui.components import Button, Screen, lines
from bot.ui.ids import ButtonId, CoreVerb
from rules.language import N_, _


class Switch(NamedTuple):
    on: str
    off: str
    effect: str


SWITCHES = {
    "quick": Switch(
        N_("Quick mode: on"),
        N_("Quick mode: off"),
        N_("**Quick mode** ends your turn as soon as your dice are placed, so use any tool first."),
    ),
    "text_only": Switch(
        N_("Text only: on"),
        N_("Text only: off"),
        N_("**Text only** spells out your private panel instead of drawing it."),
    ),
    "turn_dms": Switch(
        N_("DM my turns: on"),
        N_("DM my turns: off"),
        N_("**DM my turns** sends you each turn as a DM that you can play in."),
    ),
}


def switches(chosen: Preferences) -> Screen:
    buttons = []
    for name, switch in SWITCHES.items():
        on = getattr(chosen, name)
        target = ButtonId(CoreVerb.PREFERENCES, 0, int(not on), name)
        style = ButtonStyle.success if on else ButtonStyle.secondary
        buttons.append(Button(_(switch.on if on else switch.off), target, style))
    told = (_(switch.effect) for switch in SWITCHES.values())
    return Screen(lines(*told, _("-# Tap to switch. These hold in every game and server.")), [buttons])
