"""Handlers for the More menu: leaving, coming back, pausing, resuming and ending."""

from bot.errors import Refusal
from bot.service import presence
from bot.service.game import Game
from bot.service.table import Status
from bot.ui import permissions, words
from bot.ui.components import Screen, sentences
from bot.ui.handlers import server_policy, viewing
from bot.ui.ids import ButtonId, CoreVerb
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.screens import buttons
from bot.ui.screens.confirm import confirmation
from rules.language import _


async def leave(reply: Reply, game: Game, confirmed: bool = False) -> None:
    game.require_open()
    game.own_seat(reply.user_id)
    if game.status is Status.PLAYING and not confirmed:
        question = _kinds_question(reply, game) or sentences(
            _("Leave game {game}? A computer plays for you until you take your seat back.").format(
                game=game.id
            ),
            _("While you're gone it counts as last place.") if game.rated else None,
        )
        await reply.show(confirmation(question, _("Leave game"), ButtonId(CoreVerb.LEAVE, game.id, 1)))
        return
    game = await presence.leave(reply.service, game.id, reply.user_id)
    if game.status is not Status.PLAYING:
        await reply.show(_("You've left game {game}.").format(game=game.id))
        return
    told = _("You left game {game}, and a computer took over your seat.").format(game=game.id)
    await reply.show(Screen(told, [[buttons.take_seat_back(game.id)]]))


async def end(reply: Reply, game: Game, confirmed: bool = False) -> None:
    game.require_open()
    moderator = reply.moderates(game.guild_id)
    game.require_host(reply.user_id, moderator, presence.HOST_ENDS)
    if confirmed:
        await presence.end(reply.service, game.id, reply.person, moderator)
        await reply.show(_("Game {game} is ended.").format(game=game.id))
        return
    asked = _("End game {game} for everyone? It gets no result, and can't be resumed.").format(game=game.id)
    question = _kinds_question(reply, game) or asked
    await reply.show(confirmation(question, _("End game"), ButtonId(CoreVerb.END, game.id, 1)))


def _kinds_question(reply: Reply, game: Game) -> str | None:
    kind = reply.app.kind_screens.get(game.kind.key)
    return _(kind.sure_to_quit) if kind else None


async def pause(reply: Reply, game: Game) -> None:
    await presence.pause(reply.service, game.id, reply.person, reply.moderates(game.guild_id))
    told = _("You paused game {game}.")
    await reply.show(Screen(told.format(game=game.id), [[buttons.resume(game.id)]]))


async def resume(reply: Reply, game: Game) -> None:
    here, moderator = reply.location, reply.moderates(game.guild_id)
    if game.pause and here.guild_id == game.guild_id and (names := viewing.missing_here(reply)):
        raise Refusal(sentences(_("I still can't post here."), permissions.ask_for(names)))
    if game.would_move_to(here):
        await server_policy.require_allowed(reply, here)
    game = await presence.resume(reply.service, game.id, reply.person, moderator, here)
    if reply.public_message and here.channel_id == game.room_id:
        return  # the table is told
    told = _("▶️ Game {game} goes on in {channel}.")
    told = told.format(game=game.id, channel=words.channel(game.room_id))
    await reply.show(Screen(told, [[buttons.my_view(game.id)]]))


async def on_cancel(reply: Reply, tap: ButtonId) -> None:
    await reply.show(_("Nothing was changed."))


async def on_leave(reply: Reply, tap: ButtonId) -> None:
    await leave(reply, await reply.game(tap.subject), confirmed=bool(tap.number))


async def on_end(reply: Reply, tap: ButtonId) -> None:
    await end(reply, await reply.game(tap.subject), confirmed=bool(tap.number))


async def on_pause(reply: Reply, tap: ButtonId) -> None:
    await pause(reply, await reply.game(tap.subject))


async def on_resume(reply: Reply, tap: ButtonId) -> None:
    await resume(reply, await reply.game(tap.subject))


async def on_take_seat_back(reply: Reply, tap: ButtonId) -> None:
    game = await presence.take_back(reply.service, tap.subject, reply.user_id)
    await viewing.update_panel(reply, game, note=_("Welcome back!"))


ROUTES: Routes = {
    CoreVerb.CANCEL: on_cancel,
    CoreVerb.LEAVE: on_leave,
    CoreVerb.END: on_end,
    CoreVerb.PAUSE: on_pause,
    CoreVerb.RESUME: on_resume,
    CoreVerb.TAKE_SEAT_BACK: on_take_seat_back,
}
