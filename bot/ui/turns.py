"""The taps that play a turn."""

from bot.service import moves, outbox
from bot.service.game import Game
from bot.service.moves import NotNow
from bot.service.slots import Slot
from bot.ui import viewing, words
from bot.ui.ids import ButtonId
from bot.ui.reply import Reply
from bot.ui.screen import Screen
from bot.ui.screens import table
from bot.ui.screens.panel import Page
from rules.options import Kind


async def on_choice(reply: Reply, tap: ButtonId) -> None:
    in_letter = tap.key.startswith(Kind.PATTERN) and await _lend_letter(reply, tap.subject)
    try:
        game, ended = await moves.choose(reply.service, tap.subject, reply.user_id, tap.number, tap.key)
    except NotNow as refusal:
        game = await reply.game(tap.subject)
        if in_letter:
            await viewing.open_panel(reply, game, note=str(refusal))
        else:
            await viewing.update_panel(
                reply, game, (await viewing.own_screen(reply, game)).after(str(refusal))
            )
        return
    if in_letter:
        return
    if game.solo:
        await reply.show(await _solo_screen(reply, game, ended))
    elif ended:
        reply.app.courier.panels.take((game.id, ended))
        await reply.show(await _folded(reply, game, ended))
    elif tap.key.startswith(Kind.PATTERN):
        pattern = game.play.players[game.own_seat(reply.user_id)].window.pattern
        await reply.show(f"✅ Your pattern is **{pattern.name}**. You'll get a ping on your turn.")
    else:
        await viewing.update_panel(reply, game, await viewing.own_screen(reply, game))


async def _lend_letter(reply: Reply, game_id: int) -> bool:
    """If the tap is on the DM that the publisher keeps current, leave its edit to the publisher."""
    message = reply.interaction.message
    if reply.place.guild_id or message is None:
        return False
    at = (await reply.game(game_id)).seat_of(reply.user_id)
    letter = await outbox.placement_of(reply.service, game_id, Slot.SECRETS.of(at))
    if letter is None or letter.message_id != message.id:
        return False
    await reply.acknowledge()
    reply.app.courier.tokens.keep(message.id, reply.interaction)
    return True


async def _solo_screen(reply: Reply, game: Game, ended: int | None) -> Screen:
    screen = await viewing.own_screen(reply, game)
    if ended and game.is_open:
        return screen.after(table.recap(game, 0, await reply.service.recent_turns(game.id)))
    return screen


async def _folded(reply: Reply, game: Game, number: int) -> str:
    played = game.play.played
    if played is None or played.number != number:  # later turns have passed themselves
        played = next(each for each in await reply.service.recent_turns(game.id) if each.number == number)
    again = " **It's your turn again.**" if game.waiting == (played.seat,) else ""
    return f"✅ {words.turn(game, played, 'You')}{again}"


async def _reach(reply: Reply, tap: ButtonId, page: Page) -> None:
    try:
        game, put_back = await moves.reach_for(
            reply.service, tap.subject, reply.user_id, tap.number, tap.key or None
        )
    except NotNow as refusal:
        await viewing.open_panel(reply, await reply.game(tap.subject), note=str(refusal))
    else:
        await viewing.open_panel(
            reply, game, page, f"{put_back.name} is put back, unpaid." if put_back else None
        )


async def on_die(reply: Reply, tap: ButtonId) -> None:
    await _reach(reply, tap if tap.key.startswith(Kind.POOL_DIE) else tap._replace(key=""), Page.MAIN)


async def on_wheel(reply: Reply, tap: ButtonId) -> None:
    await _reach(reply, tap._replace(key=""), Page.WHEEL)


async def on_tools(reply: Reply, tap: ButtonId) -> None:
    await _reach(reply, tap._replace(key=""), Page.TOOLS)


async def on_pass(reply: Reply, tap: ButtonId) -> None:
    try:
        game, ended = await moves.pass_turn(reply.service, tap.subject, reply.user_id, tap.number)
    except NotNow as refusal:
        await viewing.open_panel(reply, await reply.game(tap.subject), note=str(refusal))
        return
    if ended:
        await reply.whisper(await _folded(reply, game, tap.number))
    else:
        await viewing.open_panel(reply, game, Page.PASS)


ROUTES = {"do": on_choice, "die": on_die, "wheel": on_wheel, "tools": on_tools, "pass": on_pass}
