"""What a game played alone adds to the screens that every game has."""

from bot.service import solo
from bot.service.game import Game
from bot.ui.reply import Reply
from bot.ui.screen import Screen
from bot.ui.screens import solo as solo_screens


def heading(game: Game) -> str | None:
    return solo_screens.introduction(game) if game.solo and not game.play.round else None


async def ending(reply: Reply, game: Game) -> Screen:
    return solo_screens.ending(game, await solo.bests_of(reply.service, reply.user_id))
