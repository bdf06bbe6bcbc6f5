"""The taps that play a turn."""

from bot.service import game_messages, moves, views
from bot.service.keys import OptionKey
from bot.service.message_slots import SecretsDm
from bot.service.moves import AfterTap, NotNow
from bot.ui import words
from bot.ui.components import sentences
from bot.ui.handlers import viewing
from bot.ui.ids import ButtonId, CoreVerb
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.screens import recap
from bot.ui.screens.panel import Tab
from rules.language import _
from rules.options import Kind


async def on_choose(reply: Reply, tap: ButtonId) -> None:
    key = OptionKey.parse(tap.key)
    in_secrets_dm = key.kind is Kind.PATTERN and await _is_on_secrets_dm(reply)
    if in_secrets_dm:
        await reply.leave_edit_to_publisher()
    try:
        moved = await moves.choose(reply.service, tap.subject, reply.user_id, tap.number, key)
    except NotNow as refusal:
        show = viewing.open_panel if in_secrets_dm else viewing.update_panel
        await show(reply, await reply.game(tap.subject), note=words.refusal(refusal))
        return
    game = moved.game
    if in_secrets_dm:
        return
    if game.kind.private:
        screen = await viewing.own_screen(reply, game, text_only=moved.text_only)
        passed = moved.played and game.is_open and recap.since_last_turn(views.public(game, moved.played), 0)
        await reply.show(screen.after(passed or None))
    elif moved.played:
        reply.app.sender.panels.take((game.id, moved.played[0].number))
        await reply.show(_ended(moved))
    elif key.kind is Kind.PATTERN:
        pattern = game.play.players[game.own_seat(reply.user_id)].window.pattern
        told = _("✅ Your pattern is **{pattern}**. You'll get a ping on your turn.")
        await reply.show(told.format(pattern=_(pattern.name)))
    else:
        await viewing.update_panel(
            reply, game, await viewing.own_screen(reply, game, text_only=moved.text_only)
        )


async def _is_on_secrets_dm(reply: Reply) -> bool:
    message = reply.interaction.message
    if reply.location.guild_id or message is None:
        return False
    found = await game_messages.slot_of(reply.service, message.id)
    return found is not None and isinstance(found[1], SecretsDm)


def _ended(moved: AfterTap) -> str:
    played = moved.played[0]
    again = _("**It's your turn again.**") if moved.game.waiting == (played.seat,) else None
    return sentences("✅", recap.turn(views.public(moved.game), played, own=True), again)


async def _reach(reply: Reply, tap: ButtonId, tab: Tab, key: OptionKey | None = None) -> None:
    try:
        moved = await moves.reach_for(reply.service, tap.subject, reply.user_id, tap.number, key)
    except NotNow as refusal:
        await viewing.open_panel(reply, await reply.game(tap.subject), note=words.refusal(refusal))
        return
    screen = await viewing.own_screen(reply, moved.game, tab, text_only=moved.text_only)
    note = _("{tool} is put back, unpaid.").format(tool=_(moved.put_back.name)) if moved.put_back else None
    await viewing.open_panel(reply, moved.game, screen, note)


async def on_take_die(reply: Reply, tap: ButtonId) -> None:
    key = OptionKey.parse(tap.key)
    await _reach(reply, tap, Tab.MAIN, key if key.kind is Kind.POOL_DIE else None)


async def on_wheel(reply: Reply, tap: ButtonId) -> None:
    await _reach(reply, tap, Tab.WHEEL)


async def on_tools(reply: Reply, tap: ButtonId) -> None:
    await _reach(reply, tap, Tab.TOOLS)


async def on_pass(reply: Reply, tap: ButtonId) -> None:
    try:
        moved = await moves.pass_turn(reply.service, tap.subject, reply.user_id, tap.number)
    except NotNow as refusal:
        await viewing.open_panel(reply, await reply.game(tap.subject), note=words.refusal(refusal))
        return
    if moved.played:
        await reply.send_private(_ended(moved))
    else:
        screen = await viewing.own_screen(reply, moved.game, Tab.PASS, text_only=moved.text_only)
        await viewing.open_panel(reply, moved.game, screen)


ROUTES: Routes = {
    CoreVerb.CHOOSE: on_choose,
    CoreVerb.TAKE_DIE: on_take_die,
    CoreVerb.WHEEL: on_wheel,
    CoreVerb.TOOLS: on_tools,
    CoreVerb.PASS: on_pass,
}
