"""Looking at a server's results, and confirming, changing and exporting them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import discord

from bot.errors import Refusal, User
from bot.features.rankings.model import Act, Amendment, Reader
from bot.features.rankings.screens import amendments as amendment_screens
from bot.features.rankings.screens import boards as board_screens
from bot.features.rankings.screens import results as result_screens
from bot.features.rankings.service import amendments, boards, export, guests, ratings, results
from bot.features.rankings.service.boards import OWN_STATS, Period
from bot.features.rankings.service.guests import Guest
from bot.service import names, views
from bot.service.core import Service
from bot.service.table import Person
from bot.store.subjects import Subject
from bot.ui import fit, surroundings
from bot.ui.components import Screen
from bot.ui.ids import ButtonId, read
from bot.ui.progress import showing_progress
from bot.ui.reply import Reply
from rules.language import _


async def leaderboard(reply: Reply, period: Period) -> None:
    board = await boards.leaderboard(reply.service, reply.actor.guild_id, reply.user_id, period=period)
    await reply.send_public(board_screens.leaderboard, board, reply.hooks)


async def on_leaderboard(reply: Reply, tap: ButtonId) -> None:
    period = read(tap.key, Period)
    board = await boards.leaderboard(reply.service, reply.actor.guild_id, reply.user_id, tap.number, period)
    await reply.show(board_screens.leaderboard(board, reply.hooks))


async def stats(reply: Reply, member: discord.User | discord.Member) -> None:
    person = Person(member.id, member.display_name, member.name)
    async with names.kept_current(reply.service, reply.actor.guild_id, person), reply.costly():
        await reply.send_public(await _stats(reply, member.id))


async def on_stats(reply: Reply, tap: ButtonId) -> None:
    async with reply.costly():
        await reply.send_private((await _stats(reply, reply.user_id))())


async def _stats(reply: Reply, user_id: int) -> Callable[[], Screen]:
    own = await reply.hooks.tell(OWN_STATS, reply.service, user_id) if user_id == reply.user_id else []
    found = await boards.stats(reply.service, reply.actor.guild_id, user_id)
    if found:
        return partial(board_screens.stats, found, reply.hooks, own)
    if any(line() for line in own):
        return partial(board_screens.only_own_stats, reply.hooks, own)
    raise Refusal(board_screens.no_stats(None if user_id == reply.user_id else user_id))


def _reader(reply: Reply) -> Reader:
    return Reader(reply.user_id, surroundings.hidden_channels(reply.interaction))


async def history(reply: Reply, user_id: int | None, page: int = 0) -> None:
    found = await boards.history(reply.service, reply.actor.guild_id, _reader(reply), user_id, page)
    await reply.show(board_screens.history(found, user_id, reply.hooks))


async def on_history(reply: Reply, tap: ButtonId) -> None:
    await history(reply, read(tap.key, int) if tap.key else None, tap.number)


async def on_result(reply: Reply, tap: ButtonId) -> None:
    """Show a result's score card. An online game that can't be loaded any more gets its result's."""
    result = await reply.service.query(results.read, reply.actor.guild_id, tap.subject)
    if not _reader(reply).sees(result):
        raise results.not_found()
    games = await reply.service.load_all([result.game_id] if result.game_id else [])
    if games and reply.may_see(games[0]) and result.counts:
        game = views.public(games[0])
        # The result's names are kept current, and the game's are not.
        for seat, finisher in zip(game.seats, result.finishers, strict=True):
            seat.name, seat.username = finisher.name, finisher.username
        card = await reply.screens_of(game).result(reply.service, game, reply.location)
        shown = {button.label for row in card.rows if isinstance(row, Sequence) for button in row}
        more = fit.rows(
            each for each in result_screens.buttons(result, reply.hooks) if each.label not in shown
        )
        await reply.send_private(replace(card, rows=[*card.rows, *more]))
    else:
        await reply.send_private(result_screens.card(result, reply.hooks))


async def on_confirm(reply: Reply, tap: ButtonId) -> None:
    await reply.on_card_of(results.subject(reply.actor.guild_id, tap.subject))
    result = await results.confirm(reply.service, reply.actor, tap.subject, tap.number)
    if reply.on_private_message:
        await reply.show(result_screens.card(result, reply.hooks))
    if result.revision != tap.number and not result.rated:
        await reply.send_private(
            _("That game has been corrected since. Check the card as it is now, then confirm.")
        )


async def on_delete(reply: Reply, tap: ButtonId) -> None:
    await reply.on_card_of(results.subject(reply.actor.guild_id, tap.subject))
    async with reply.service.reading() as db:
        result = await amendments.changeable(reply.service, db, reply.actor, tap.subject)
        deletion = Amendment(Act.DELETE, reply.user_id, reply.location.channel_id, result, None)
        needs_agreement = await amendments.needs_agreement(reply.service, db, reply.actor, deletion)
    await reply.show(amendment_screens.sure_to_delete(result, needs_agreement))


async def on_erase(reply: Reply, tap: ButtonId) -> None:
    amendment = await amendments.delete(reply.service, reply.actor, reply.location.channel_id, tap.subject)
    await reply.show(result_screens.deleted() if amendment.applied else amendment_screens.asked(amendment))


async def on_agree(reply: Reply, tap: ButtonId) -> None:
    await reply.leave_edit_to_publisher()
    await amendments.agree(reply.service, reply.actor, tap.number)


async def on_decline_change(reply: Reply, tap: ButtonId) -> None:
    await amendments.decline(reply.service, reply.actor, tap.number)


async def on_overrule(reply: Reply, tap: ButtonId) -> None:
    await amendments.overrule(reply.service, reply.actor, tap.number)


async def send_export(reply: Reply, exporter: export.Exporter, user_id: int | None = None) -> None:
    if user_id:
        first = _("Your games in this server, a row for each player of each.")
    else:
        first = _("This server's results, a row for each player of each game.")
    guild_id = reply.actor.guild_id
    async with showing_progress(reply, _("I am putting the results into a file…")) as progress:
        parts = await exporter.export(reply.service, guild_id, user_id, reply.app.uplink.slow, progress)
        if not parts:
            raise Refusal(_("There are no results to export yet."))
        await reply.revise(Screen(first, file=parts[0]))
        for number, part in enumerate(parts[1:], 2):
            await reply.send_private(Screen(_("Part {number}.").format(number=number), file=part))


async def on_guests(reply: Reply, tap: ButtonId) -> None:
    actor = reply.actor
    result = await reply.service.query(results.read, actor.guild_id, tap.subject)
    if not (actor.moderator or actor.user_id == result.recorder):
        raise Refusal(_("Only its recorder or a moderator can link a guest of this game. Ask them."))
    guests.require_linkable(result, actor.moderator)
    if not tap.key:
        await reply.send_private(result_screens.which_member(result))
        return
    guest = Guest(result.id, tap.number, read(tap.key, int), actor.user_id, actor.moderator)
    name, games = await guests.games_of(reply.service, actor.guild_id, guest)
    for member in reply.members:
        if member.id in result.members:
            raise Refusal(_("They played in that game too, so they can't be its guest."))
        if member.id == actor.user_id and not actor.moderator:
            raise Refusal(_("You recorded those games, so ask a moderator to link you."))
        await reply.show(_("✅ I have asked them."))
        await reply.send_public(result_screens.ask_to_link, guest, name, len(games), member.id)


async def on_link(reply: Reply, tap: ButtonId) -> None:
    key = result_screens.LinkKey.parse(tap.key)
    if key.member != reply.user_id:
        raise Refusal(_("That is for {players} to answer."), players=User(key.member))
    games = None
    if key.agreed:
        guest = Guest(tap.subject, tap.number, key.seat, key.by, key.by_moderator)
        games = await guests.link(reply.service, reply.location, guest, reply.person)
    await reply.edit_public(result_screens.linked, key.member, games)


async def rating_remarks(service: Service, game: Subject) -> dict[int, str]:
    async with service.reading() as db:
        result = await results.of_game(db, game.guild_id or 0, game.id)
        if result is None:
            return {}
        changes = await ratings.changes_in(db, result) if result.rated else {}
    return result_screens.remarks(result, changes)


async def on_export(exporter: export.Exporter, reply: Reply, tap: ButtonId) -> None:
    await send_export(reply, exporter, reply.user_id)
