"""Looking at patterns, using them, and the server's collection."""

from bot.errors import Refusal
from bot.features.box.screens import patterns as screens
from bot.features.box.service import collection, workshop
from bot.features.box.service.workshop import Shelf, Shelves
from bot.features.box.store.patterns import Design
from bot.service import conduct
from bot.service.core import Service
from bot.service.limits import Buckets
from bot.service.table import Location
from bot.service.views import PublicGame
from bot.ui import words
from bot.ui.components import Screen, sentences
from bot.ui.handlers import viewing
from bot.ui.ids import ButtonId, read
from bot.ui.reply import Reply
from rules.language import _

SHARE_SECONDS, SHARES_IN_A_ROW = 60, 3


async def shelves_of(reply: Reply) -> Shelves:
    guild_id = reply.location.guild_id
    return await reply.service.query(workshop.shelves, reply.user_id, guild_id, reply.moderates(guild_id))


async def show_shelf(
    reply: Reply, which: Shelf | None = None, page: int = 0, note: str | None = None
) -> None:
    """Show a shelf: by default, or if no offer waits, the server's, and outside a server the user's own."""
    shelves = await shelves_of(reply)
    if not shelves.in_server:
        which = Shelf.OWN
    elif which is None or (which is Shelf.OFFERS and not shelves.designs[which]):
        which = Shelf.SERVER
    await reply.show(screens.shelf(shelves, which, page).after(note))


async def card(reply: Reply, design_id: int) -> Screen:
    shelves = await shelves_of(reply)
    return screens.card(shelves, shelves.find(design_id), reply.preferences.text_only)


async def show_rated(reply: Reply, design: Design) -> None:
    """Show a pattern's card. A new one is shown in words until it is rated, or the limits refuse that."""
    if design.suggested is not None:
        await reply.show(await card(reply, design.id))
        return
    await reply.show(screens.being_rated([design]))
    note = None
    try:
        async with reply.costly(in_worker=True):
            await workshop.rate(reply.service, design)
    except Refusal as refusal:
        note = words.small(sentences(_("It has no suggestion yet."), words.refusal(refusal)))
    await reply.revise((await card(reply, design.id)).after(note))


async def _with_tokens(reply: Reply, designs: list[Design], in_place: bool) -> list[Design]:
    """Rate those that have no tokens. That is told `in_place` of the tapped message, or else below it."""
    unrated = [design for design in designs if not design.pattern.tokens]
    if not unrated:
        return designs
    if in_place:
        await reply.acknowledge()  # Otherwise `costly` would begin a new message.
    async with reply.costly(in_worker=True):
        if in_place:
            await reply.show(screens.being_rated(unrated))
        return [each if each.pattern.tokens else await workshop.rate(reply.service, each) for each in designs]


async def on_shelf(reply: Reply, tap: ButtonId) -> None:
    await show_shelf(reply, read(tap.key, Shelf) if tap.key else None, tap.number)


async def on_look(reply: Reply, tap: ButtonId) -> None:
    design = (await shelves_of(reply)).find(tap.subject or read(reply.value, int))
    if tap.key:  # The button is under a trial's result, which should stay.
        await reply.send_private(await card(reply, design.id))
    else:
        await show_rated(reply, design)


async def on_try(reply: Reply, tap: ButtonId) -> None:
    design = (await shelves_of(reply)).find(tap.subject)
    game = await workshop.start_trial(reply.service, reply.person, reply.location, design)
    await viewing.open_panel(reply, game)


async def trial_ending(service: Service, game: PublicGame, location: Location) -> Screen:
    return screens.trial_ending(game, service.hooks)


async def on_print(reply: Reply, tap: ButtonId) -> None:
    shelves = await shelves_of(reply)
    if tap.subject:
        designs = [shelves.find(tap.subject)]
    else:
        designs = screens.on_page(shelves.designs[read(tap.key, Shelf)], tap.number)
    if not designs:
        raise collection.Gone
    patterns = [design.pattern for design in await _with_tokens(reply, designs, in_place=False)]
    async with reply.costly():
        await reply.send_private(screens.to_print(patterns))


async def on_offer(reply: Reply, tap: ButtonId) -> None:
    actor, shelves = reply.actor, await shelves_of(reply)
    designs = [shelves.find(tap.subject)] if tap.subject else shelves.unoffered
    designs, left_over = await reply.service.query(collection.offerable, actor, designs)
    count = await collection.offer(reply.service, actor, await _with_tokens(reply, designs, in_place=True))
    note = screens.offered(count, left_over, actor.moderator)
    if tap.subject:
        await reply.show((await card(reply, tap.subject)).after(note))
    else:
        await show_shelf(reply, Shelf.SERVER if actor.moderator else Shelf.OFFERS, note=note)


async def on_update_offer(reply: Reply, tap: ButtonId) -> None:
    actor, design = reply.actor, (await shelves_of(reply)).find(tap.subject)
    rated = await _with_tokens(reply, [design], in_place=True)
    count = await collection.offer(reply.service, actor, rated, update=True)
    await reply.show((await card(reply, design.id)).after(screens.offered(count, 0, actor.moderator)))


async def on_accept(reply: Reply, tap: ButtonId) -> None:
    if tap.subject:
        (await shelves_of(reply)).find(tap.subject)
    await collection.accept(reply.service, reply.actor, range(tap.subject, (tap.subject or tap.number) + 1))
    await show_shelf(reply, Shelf.OFFERS, note=_("✅ Accepted."))


async def on_remove(reply: Reply, tap: ButtonId) -> None:
    design = (await shelves_of(reply)).find(tap.subject)
    if tap.key != screens.SURE:
        await reply.show(screens.sure_to_remove(design))
        return
    if design.guild_id:
        await collection.remove(reply.service, reply.actor, design.id)
    else:
        await workshop.delete(reply.service, reply.user_id, design.id)
    await show_shelf(reply, workshop.shelf_of(design))


class Sharing:
    def __init__(self) -> None:
        self._shares = Buckets(1 / SHARE_SECONDS, SHARES_IN_A_ROW * SHARE_SECONDS)

    async def on_share(self, reply: Reply, tap: ButtonId) -> None:
        design = (await shelves_of(reply)).find(tap.subject)
        async with reply.service.reading() as db:
            await conduct.require_not_barred(reply.service, db, reply.location.guild_id, reply.user_id)
        if not self._shares.take(reply.user_id):
            raise Refusal(_("You have just shared some patterns. Try again in a minute."))
        await reply.send_public(screens.shared, design, reply.user_id)
