"""What can be done with a finished game."""

from functools import partial

from bot.errors import Refusal
from bot.service import lobbies
from bot.service.game import Game, Status
from bot.ui import house_rules, viewing, words
from bot.ui.ids import ButtonId
from bot.ui.reply import Reply, index_in
from bot.ui.screen import Screen
from bot.ui.screens import result
from render.replay import draw_replay
from rules.views import public_view


async def finished_game(reply: Reply, game_id: int) -> Game:
    game = await reply.game(game_id)
    if game.status is not Status.FINISHED:
        raise Refusal("That game hasn't been played to its end. `/sagrada table` shows how it stands.")
    return game


async def on_rematch(reply: Reply, tap: ButtonId) -> None:
    game = await finished_game(reply, tap.subject)
    if not game.solo:  # which nobody else sees
        await house_rules.require_allowed(reply, game.place)
    again = await lobbies.rematch(reply.service, game.id, reply.person)
    if again.solo:
        await viewing.open_panel(reply, again)
    else:
        await reply.whisper(f"You have a seat at game {again.id}, in <#{again.channel_id}>.")


async def on_credit(reply: Reply, tap: ButtonId) -> None:
    game = await finished_game(reply, tap.subject)
    if not tap.key:
        await reply.whisper(result.credit(game, game.seat_of(reply.user_id) or 0, 0))
        return
    player, card = (reply.value, str(tap.number)) if tap.key == "player" else (str(tap.number), reply.value)
    at = index_in(player, len(game.seats))
    await reply.show(result.credit(game, at, index_in(card, len(result.scored_objectives(game, at)))))


async def replay(reply: Reply, game: Game) -> None:
    await reply.take_time()
    views = [public_view(frame) for frame in await reply.service.frames(game.id)]
    film = await reply.app.painter.draw_slowly(partial(draw_replay, views, words.names(game)))
    await reply.whisper(Screen(f"Game {game.id}, die by die.", draw=lambda: film))


async def on_replay(reply: Reply, tap: ButtonId) -> None:
    await replay(reply, await finished_game(reply, tap.subject))


ROUTES = {"rematch": on_rematch, "credit": on_credit, "replay": on_replay}
