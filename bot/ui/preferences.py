"""The panel of `/sagrada preferences`."""

from discord import ButtonStyle

from bot.service import people
from bot.store.preferences import Preferences
from bot.ui.ids import ButtonId
from bot.ui.reply import Reply
from bot.ui.screen import Button, Screen, lines

SWITCHES = {
    "quick": ("Quick mode", "ends your turn as soon as your dice are placed, so use any tool first"),
    "text_only": ("Text only", "spells out your private panel instead of drawing it"),
    "turn_dms": ("DM my turns", "sends you each turn as a DM that you can play in"),
}


def _screen(chosen: Preferences) -> Screen:
    buttons = []
    for name, (label, _) in SWITCHES.items():
        on = getattr(chosen, name)
        style = ButtonStyle.success if on else ButtonStyle.secondary
        buttons.append(
            Button(f"{label}: {'on' if on else 'off'}", ButtonId("prefer", 0, int(not on), name), style)
        )
    told = (f"**{label}** {effect}." for label, effect in SWITCHES.values())
    return Screen(lines(*told, "-# Tap to switch. These hold in every game and server."), [buttons])


async def show(reply: Reply) -> None:
    await reply.show(_screen(await reply.preferences()))


async def on_prefer(reply: Reply, tap: ButtonId) -> None:
    if tap.key in SWITCHES:
        await people.set_preferences(reply.service, reply.user_id, **{tap.key: bool(tap.number)})
    await show(reply)


ROUTES = {"prefer": on_prefer}
