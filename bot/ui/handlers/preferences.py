"""`/sagrada preferences`."""

from bot.service import preferences
from bot.ui.ids import ButtonId, CoreVerb
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.screens.preferences import SWITCHES, switches


async def show(reply: Reply) -> None:
    await reply.show(switches(await preferences.of(reply.service, reply.user_id)))


async def on_preferences(reply: Reply, tap: ButtonId) -> None:
    if tap.key in SWITCHES:
        await preferences.change(reply.service, reply.user_id, **{tap.key: bool(tap.number)})
    await show(reply)


ROUTES: Routes = {CoreVerb.PREFERENCES: on_preferences}
