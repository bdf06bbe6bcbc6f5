"""More, and what it leads to: leaving, coming back, pausing, resuming and ending."""

from discord import ButtonStyle

from bot.errors import Refusal
from bot.service import presence
from bot.service.game import Game, Status
from bot.ui import house_rules, permissions, viewing, words
from bot.ui.ids import ButtonId
from bot.ui.reply import Reply
from bot.ui.screen import Button, Screen


async def on_more(reply: Reply, tap: ButtonId) -> None:
    game = await reply.game(tap.subject)
    rows = [[Button("Help and rules", ButtonId("help")), Button("Preferences", ButtonId("prefer"))]]
    if game.is_open:
        verbs = {"Pause": "pause", "Leave game": "leave", "End game": "end"}
        rows.append([Button(label, ButtonId(verb, game.id)) for label, verb in verbs.items()])
    track = "".join(f"\n{n}. {words.dice(stack)}" for n, stack in enumerate(game.play.settled.track, 1))
    await reply.whisper(Screen(f"**Round track**{track or ': empty'}", rows))


def _confirmation(question: str, label: str, target: ButtonId) -> Screen:
    return Screen(
        question, [[Button("Cancel", ButtonId("cancel")), Button(label, target, ButtonStyle.danger)]]
    )


def _last_try(game: Game) -> str:
    return " It is your one attempt at that day's window." if game.daily else ""


async def on_cancel(reply: Reply, tap: ButtonId) -> None:
    await reply.show("Nothing was changed.")


async def leave(reply: Reply, game: Game, confirmed: bool = False) -> None:
    game.require_open()
    game.own_seat(reply.user_id)
    if game.solo and not confirmed:
        await reply.show(
            _confirmation(
                f"Give up this solo game?{_last_try(game)}", "Leave game", ButtonId("leave", game.id, 1)
            )
        )
        return
    game = await presence.leave(reply.service, game.id, reply.user_id)
    if game.status is Status.PLAYING:
        rated = " While you're gone it counts as last place." if game.rated else ""
        back = Button("Take my seat back", ButtonId("back", game.id))
        await reply.show(
            Screen(f"You've left game {game.id}, and a computer minds your seat.{rated}", [[back]])
        )
    else:
        await reply.show(f"You've left game {game.id}.")


async def end(reply: Reply, game: Game, confirmed: bool = False) -> None:
    game.require_open()
    moderator = reply.moderates(game.guild_id)
    game.require_host(reply.user_id, moderator, "end the game")
    if confirmed:
        await presence.end(reply.service, game.id, reply.user_id, moderator)
        await reply.show(f"Game {game.id} is ended.")
    else:
        question = (
            f"End game {game.id} for everyone? It gets no result, and can't be resumed.{_last_try(game)}"
        )
        await reply.show(_confirmation(question, "End game", ButtonId("end", game.id, 1)))


async def pause(reply: Reply, game: Game) -> None:
    await presence.pause(reply.service, game.id, reply.user_id, reply.moderates(game.guild_id))
    await reply.show(f"Game {game.id} is paused. Any of its players can `/sagrada resume` it.")


async def resume(reply: Reply, game: Game) -> None:
    if game.pause and reply.place.guild_id == game.guild_id and (names := viewing.missing_here(reply)):
        raise Refusal(f"I still can't post here. {permissions.ask_for(names)}")
    if game.would_move_to(reply.place):
        await house_rules.require_allowed(reply, reply.place)
    game = await presence.resume(
        reply.service, game.id, reply.user_id, reply.moderates(game.guild_id), reply.place
    )
    await reply.show(f"▶️ Game {game.id} goes on in <#{game.room_id}>.")


async def on_leave(reply: Reply, tap: ButtonId) -> None:
    await leave(reply, await reply.game(tap.subject), confirmed=bool(tap.number))


async def on_end(reply: Reply, tap: ButtonId) -> None:
    await end(reply, await reply.game(tap.subject), confirmed=bool(tap.number))


async def on_pause(reply: Reply, tap: ButtonId) -> None:
    await pause(reply, await reply.game(tap.subject))


async def on_resume(reply: Reply, tap: ButtonId) -> None:
    await resume(reply, await reply.game(tap.subject))


async def on_back(reply: Reply, tap: ButtonId) -> None:
    game = await presence.take_back(reply.service, tap.subject, reply.user_id)
    await viewing.update_panel(reply, game, (await viewing.own_screen(reply, game)).after("Welcome back!"))


ROUTES = {
    "more": on_more,
    "cancel": on_cancel,
    "leave": on_leave,
    "end": on_end,
    "pause": on_pause,
    "resume": on_resume,
    "back": on_back,
}
