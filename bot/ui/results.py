"""Looking at a server's results, and confirming, correcting, deleting and exporting them."""

from contextlib import suppress
from io import BytesIO

import discord

from bot.errors import Refusal
from bot.service import drafts, export, rankings, results
from bot.store.messages import Placement
from bot.ui import words
from bot.ui.ids import ButtonId
from bot.ui.recording import actor_of, id_in, post
from bot.ui.reply import Reply
from bot.ui.screen import Screen
from bot.ui.screens import rankings as screens
from bot.ui.screens import recorded, recording
from bot.ui.screens import result as ending


async def _board(reply: Reply, page: int) -> Screen:
    return screens.leaderboard(
        await rankings.leaderboard(reply.service, actor_of(reply).guild_id, reply.user_id, page)
    )


async def leaderboard(reply: Reply) -> None:
    await reply.announce(await _board(reply, 0))


async def on_leaderboard(reply: Reply, tap: ButtonId) -> None:
    await reply.show(await _board(reply, tap.number))


async def stats(reply: Reply, user_id: int) -> None:
    found = await rankings.stats(reply.service, actor_of(reply).guild_id, user_id)
    if found is None:
        who = "You have" if user_id == reply.user_id else f"<@{user_id}> has"
        raise Refusal(f"{who} no finished game here yet. Play `/sagrada new`, or `/sagrada record` one.")
    await reply.announce(screens.stats(found))


async def history(reply: Reply, user_id: int | None, page: int = 0) -> None:
    found = await rankings.history(reply.service, actor_of(reply).guild_id, user_id, page)
    await reply.show(screens.history(found, user_id))


async def on_history(reply: Reply, tap: ButtonId) -> None:
    await history(reply, id_in(tap.key) if tap.key else None, tap.number)


async def on_result(reply: Reply, tap: ButtonId) -> None:
    """An online game that can't be loaded any more still has the card that its result holds."""
    result = await results.load(reply.service, actor_of(reply).guild_id, tap.subject)
    games = await reply.service.load_all([result.game_id] if result.game_id else [])
    await reply.whisper(ending.result(games[0]) if games else recorded.card(result))


async def on_confirm(reply: Reply, tap: ButtonId) -> None:
    result = await results.confirm(reply.service, actor_of(reply), tap.subject, tap.number)
    await reply.replace(recorded.card(result))
    if result.revision != tap.number and not result.rated:
        await reply.whisper("That game has been corrected since. Check the card as it is now, then confirm.")


async def on_correct(reply: Reply, tap: ButtonId) -> None:
    """A correction is made in the open, on the result's own card if that is where it was asked for."""
    draft = await results.reopen(reply.service, actor_of(reply), tap.subject)
    message = reply.interaction.message
    if message is None or reply.on_private_message:
        await post(reply, draft)
        return
    await reply.replace(recording.card(draft))
    await drafts.shown_in(reply.service, draft, reply.place.channel_id, message.id)


async def on_delete(reply: Reply, tap: ButtonId) -> None:
    actor, message = actor_of(reply), reply.interaction.message
    result = await results.load(reply.service, actor.guild_id, tap.subject)
    results.require_say_in(result, actor)
    await reply.show(
        recorded.sure_to_delete(result, message.id if message and not reply.on_private_message else 0)
    )


async def on_erase(reply: Reply, tap: ButtonId) -> None:
    message_id = id_in(tap.key)
    await results.delete(reply.service, actor_of(reply), tap.subject)
    gone = Screen(f"Result {tap.subject} was deleted by {words.plain(reply.person.name)}.")
    await reply.show(gone)
    if message_id:
        with suppress(discord.HTTPException):  # the card is gone too, or out of the bot's reach
            await reply.app.courier.edit(Placement(reply.place.channel_id, message_id), gone)


async def send_export(reply: Reply) -> None:
    actor, sent = actor_of(reply), 0
    await reply.acknowledge()
    async for part in export.export(reply.service, actor.guild_id):
        file = discord.File(BytesIO(part.data), part.filename)
        said = f"Part {sent + 1}." if sent else "This server's results, a row for each player of each game."
        await reply.interaction.followup.send(said, file=file, ephemeral=True)
        sent += 1
    if not sent:
        raise Refusal("This server has no results to export yet.")


ROUTES = {
    "leaderboard": on_leaderboard,
    "history": on_history,
    "result": on_result,
    "result-confirm": on_confirm,
    "result-correct": on_correct,
    "result-delete": on_delete,
    "result-erase": on_erase,
}
