"""The edge: every tap and command enters here, gets its reader's language, and is always answered."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Concatenate, NamedTuple, ParamSpec

import discord

from bot.errors import ForTheHost, Refusal
from bot.service import lookup, names, recovery, views
from bot.service.runners import current_work
from bot.ui import codes, responder, words
from bot.ui.background import tap_answered
from bot.ui.components import lines
from bot.ui.ids import ButtonId, CoreVerb, Outdated, Verb, outdated
from bot.ui.reply import Reply
from bot.ui.screens import game_list
from rules.language import N_, _, speaking

log = logging.getLogger(__name__)

P = ParamSpec("P")
Handler = Callable[Concatenate[Reply, P], Awaitable[object]]
TapHandler = Callable[[Reply, ButtonId], Awaitable[None]]
Routes = Mapping[Verb, TapHandler]

SORRY = N_(
    "Something went wrong on my side, and it has been logged. Please try again. "
    "If you were playing, `/sagrada me` leads back to your game."
)


class _Asked(NamedTuple):
    """A tap or a command as the log names it, with its age at that moment."""

    what: str
    interaction: discord.Interaction

    def __str__(self) -> str:
        age = discord.utils.utcnow() - self.interaction.created_at
        where = f" (server {self.interaction.guild_id})" if self.interaction.guild_id else ""
        return f"Answering {self.what}{where}, {age.total_seconds():.1f} s after it"


def routes(verbs: type[Verb], *holders: object) -> dict[Verb, TapHandler]:
    """Pair each verb with its handler by name: `PLAY` goes to `on_play`, which exactly one holder has."""
    found = {}
    for verb in verbs:
        name = f"on_{verb.name.lower()}"
        handlers = [getattr(holder, name) for holder in holders if hasattr(holder, name)]
        if len(handlers) != 1:
            raise LookupError(f"{verbs.__name__}.{verb.name} has {len(handlers)} handlers called {name}.")
        found[verb] = handlers[0]
    return found


async def route(interaction: discord.Interaction) -> None:
    """Send a tap, a menu choice or a submitted form to the handler of the verb in its id."""
    if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
        return
    reply = Reply(interaction)
    tap = ButtonId.parse(str(reply.data.get("custom_id")), reply.app.verbs)
    if tap is None:
        await _answer(reply, "an unknown button", lambda: _show_games(reply))
        return
    of_what = "in game" if isinstance(tap.verb, CoreVerb) else "for number"
    asked = f"a tap on {tap.verb.value!r} {of_what} {tap.subject}"  # Its key can name a wheel die, a secret.
    await _answer(reply, asked, lambda: _handle(reply, tap), tap.subject)


async def _handle(reply: Reply, tap: ButtonId) -> None:
    message = reply.interaction.message
    if tap.subject and message:
        written_at = (message.edited_at or message.created_at).timestamp()
        if await recovery.was_undone(reply.service, message.id, written_at):
            raise outdated()
    await reply.app.routes[tap.verb](reply, tap)


async def answer(
    interaction: discord.Interaction, handler: Handler[P], *args: P.args, **kwargs: P.kwargs
) -> None:
    reply = Reply(interaction)
    await _answer(reply, _command(interaction), lambda: handler(reply, *args, **kwargs))


async def answer_publicly(
    interaction: discord.Interaction, handler: Handler[P], *args: P.args, **kwargs: P.kwargs
) -> None:
    """Answer a command for the whole channel. If that is slow, Discord must be told so in advance."""
    reply = Reply(interaction, public=True)
    await _answer(reply, _command(interaction), lambda: handler(reply, *args, **kwargs))


@asynccontextmanager
async def completing(interaction: discord.Interaction) -> AsyncIterator[Reply]:
    """Run an autocomplete in its reader's language."""
    reply = Reply(interaction)
    await reply.load_preferences()
    with speaking(reply.language):
        yield reply


async def _answer(
    reply: Reply, asked: str, handle: Callable[[], Awaitable[object]], subject: int | None = None
) -> None:
    await reply.app.arrivals.handle(_run, reply, asked, handle, subject)


async def _run(
    reply: Reply, asked: str, handle: Callable[[], Awaitable[object]], subject: int | None
) -> None:
    """Run a handler, and explain any failure. Each interaction has its own task, so no context is reset."""
    app, guild_id = reply.app, reply.location.guild_id
    current_work.set(_Asked(asked, reply.interaction))
    tap_answered.set(reply.answered)
    patience = asyncio.create_task(_acknowledge_if_slow(reply))
    with suppress(Refusal):  # Whatever is wrong with the database, the handler will say.
        await reply.load_preferences()
    had_faces = app.sender.faces.in_use
    with app.sender.addressing(reply.language, reply.preferences, guild_id):
        try:
            app.limits.admit(reply.user_id, guild_id)
            async with reply.place_in_queue:
                await reply.wait_for_earlier_taps(asked, subject)
                async with names.kept_current(app.service, guild_id, reply.person):
                    await handle()
            await reply.acknowledge()
        except Exception as error:
            await _quietly(_explain(reply, error, had_faces))
        finally:
            reply.let_messages_go()
            patience.cancel()
            app.tap_seconds.append(reply.responder.seconds)
            log.debug("%s: done", current_work.get())


async def _acknowledge_if_slow(reply: Reply) -> None:
    await asyncio.sleep(responder.PATIENCE)
    reply.let_messages_go()
    await asyncio.shield(_quietly(reply.acknowledge()))


async def _explain(reply: Reply, error: Exception, had_faces: bool) -> None:
    if isinstance(error, Outdated):
        await _show_games(reply)
    elif isinstance(error, Refusal):
        log.debug("%s: refused with %s", current_work.get(), type(error).__name__)
        contact = reply.service.settings.contact if isinstance(error, ForTheHost) else ""
        await reply.send_private(lines(words.refusal(error), words.host(contact)))
    elif responder.lost_contact(error):
        _log_lost_answer(error)
        await reply.acknowledge()
    elif reply.app.sender.faces.dropped_for(error, had_faces):
        await reply.send_private(_("I couldn't show that. Please try again."))
    else:
        log.error("%s: it failed", current_work.get(), exc_info=error)
        await reply.send_private(_(SORRY))


async def _show_games(reply: Reply) -> None:
    """Answer a button that is no longer understood with how the user's games stand."""
    games = []
    with suppress(Refusal):
        games = [views.public(game) for game in await lookup.mine(reply.service, reply.user_id)]
    note = str(outdated())
    listed = game_list.mine(games, reply.user_id, reply.service.now())
    await reply.send_private(listed.after(note) if games else note)


def _command(interaction: discord.Interaction) -> str:
    return f"/{interaction.command.qualified_name}" if interaction.command else "an unknown command"


async def _quietly(attempt: Awaitable[None]) -> None:
    try:
        await attempt
    except codes.ANY_FAILURE as error:
        _log_lost_answer(error)


def _log_lost_answer(error: Exception) -> None:
    log.warning("%s: the answer was lost (%s)", current_work.get(), codes.describe(error))
