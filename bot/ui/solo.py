"""Starting a solo game, and personal bests."""

from bot.service import finding, lobbies, solo
from bot.service.solo import Difficulty
from bot.ui import viewing
from bot.ui.ids import ButtonId
from bot.ui.reply import Reply, outdated
from bot.ui.screens.solo import personal_bests


async def start(reply: Reply, difficulty: Difficulty) -> None:
    waiting = any(game.solo and not game.daily for game in await finding.mine(reply.service, reply.user_id))
    game = await lobbies.start_solo(reply.service, reply.person, reply.place, difficulty.value)
    note = "-# Your unfinished solo game is kept: `/sagrada games` leads back to it." if waiting else None
    await viewing.open_panel(reply, game, note=note)


async def on_solo(reply: Reply, tap: ButtonId) -> None:
    if tap.number not in list(Difficulty):
        raise outdated()
    for game in await finding.mine(reply.service, reply.user_id):
        just_dealt = game.solo and not game.daily and not game.play.round and game.place == reply.place
        if just_dealt and game.options.tool_count == tap.number:  # a double tap
            await viewing.open_panel(reply, game)
            return
    await start(reply, Difficulty(tap.number))


async def on_bests(reply: Reply, tap: ButtonId) -> None:
    await reply.whisper(personal_bests(await solo.bests_of(reply.service, reply.user_id)))


ROUTES = {"solo": on_solo, "bests": on_bests}
