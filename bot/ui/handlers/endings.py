"""What can be done with a finished game."""

from functools import partial

from bot.errors import Refusal
from bot.service import lobbies, lookup, views
from bot.service.game import Game
from bot.service.table import Status
from bot.ui import words
from bot.ui.components import Screen, lines, sentences
from bot.ui.handlers import server_policy, viewing
from bot.ui.handlers.lookup import number_in
from bot.ui.hooks import NO_FINISHED_GAME_NOTE
from bot.ui.ids import ButtonId, index_in, read
from bot.ui.reply import Reply
from bot.ui.screens import ending, table
from render.replay import draw_replay
from rules.language import _
from rules.views import public_view


async def finished_game(reply: Reply, game_id: int) -> Game:
    game = await reply.game(game_id)
    if game.status is not Status.FINISHED:
        raise Refusal(_("That game hasn't been played to its end. `/sagrada table` shows how it stands."))
    return game


async def replay(reply: Reply, chosen: str | None) -> None:
    if chosen:
        await _send_replay(reply, number_in(chosen))
        return
    found = await lookup.finished(reply.service, reply.user_id, reply.location)
    if not found:
        others = reply.hooks.ask(NO_FINISHED_GAME_NOTE)
        raise Refusal(sentences(_("You have no finished game here yet."), *others))
    await _send_replay(reply, found[0].id)


async def _send_replay(reply: Reply, game_id: int) -> None:
    game = await finished_game(reply, game_id)
    async with reply.costly():
        await reply.acknowledge(with_new_message=True)  # A film is never quick enough for one round trip.
        frames = [public_view(frame) for frame in await reply.service.frames(game.id)]
        title = _("Game {game}, die by die.").format(game=game.id)
        public = views.public(game)
        result = None if game.won_by_resignation else public.final.result
        why = ending.verdict(public) if result and result.passed_over is not None else None
        draw = partial(draw_replay, frames, words.names(game), result)
        await reply.send_private(Screen(lines(title, why), draw=draw, film=True))


async def on_rematch(reply: Reply, tap: ButtonId) -> None:
    game = await finished_game(reply, tap.subject)
    if not game.kind.private:
        await server_policy.require_allowed(reply, game.location)
    again = await lobbies.rematch(reply.service, game.id, reply.person)
    if again.kind.private:
        await viewing.open_panel(reply, again)
    elif again.status is Status.PLAYING:
        if again.room_id != reply.location.channel_id:  # In its own channel, its opening is the answer.
            await reply.send_private(table.begun(views.public(again)))
    else:
        told = _("You have a seat at game {game}, in {channel}.")
        await reply.send_private(told.format(game=again.id, channel=words.channel(again.channel_id)))


async def on_explain_score(reply: Reply, tap: ButtonId) -> None:
    game = views.public(await finished_game(reply, tap.subject))
    if not tap.key:
        await reply.send_private(ending.explanation(game, game.seat_of(reply.user_id) or 0, 0))
        return
    picked = read(reply.value, int)  # The id's number holds what the other menu has chosen.
    player = picked if tap.key == "player" else tap.number
    card = tap.number if tap.key == "player" else picked
    at = index_in(player, len(game.seats))
    await reply.show(ending.explanation(game, at, index_in(card, len(ending.scored_objectives(game, at)))))


async def on_replay(reply: Reply, tap: ButtonId) -> None:
    await _send_replay(reply, tap.subject)
