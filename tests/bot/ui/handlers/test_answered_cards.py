"""A card that answers a command ends true and single, even if it was sent twice or never stored."""

import asyncio
from unittest.mock import AsyncMock

import discord
import pytest

from bot.features.events.service import entries, organizing, records
from bot.features.matchmaking import store as searches
from bot.features.matchmaking.service import queues
from bot.features.tabletop.screens import companion
from bot.features.tabletop.service import score_sheets
from bot.service import cards, lobbies, outbox, presence
from bot.service.message_slots import LobbyCard
from bot.service.table import Location, Person
from bot.store import messages
from bot.ui.publishing.sender import MessageSender
from bot.ui.reply import Reply
from tests.bot.features.matchmaking.test_quick_match import seek
from tests.support.events import crowd, open_event
from tests.support.tabletop import score
from tests.support.world import ids, text


class Lobby:
    button, join = "start:", "Join"

    async def open(self, world):
        return await world.slash(world.ana, "new")

    async def store(self, service, card):
        await outbox.remember(service, (await service.load(1)).subject, LobbyCard(), card)

    async def add(self, service, person):
        await lobbies.join(service, 1, person)

    async def close(self, reply):
        await presence.leave(reply.service, 1, reply.user_id)


class GameNight:
    button, join = "event-start:", "Sign up"

    async def open(self, world):
        return await world.slash(world.moderator(), "new", group="sagrada-event", name="Friday")

    async def store(self, service, card):
        await outbox.remember(service, (await records.load(service, 1)).subject, records.EventCard(), card)

    async def add(self, service, person):
        await entries.sign_up(service, 1, person)

    async def close(self, reply):
        await organizing.cancel(reply.service, reply.actor, 1)


each_kind = pytest.mark.parametrize("kind", [Lobby(), GameNight()], ids=["lobby", "event"])


def cards_in(world, button):
    return [message for message in world.public() if ids(message, button)]


def in_the_channel(world):
    """The bot's messages outside threads, without Discord's own note that a thread has begun."""
    note = discord.MessageType.thread_created.value
    return [each for each in world.public() if each.channel_id == world.channel.id and each.type != note]


def ben(world):
    return Person(world.ben.id, "Ben", "ben")


async def until_published(reply):
    reply.let_messages_go()
    while await reply.service.query(messages.all_due):  # noqa: ASYNC110
        await asyncio.sleep(0.01)


def before_the_answer_returns(monkeypatch, meanwhile):
    """Let something happen once Discord has the next public answer, and before the bot has stored it."""
    send_public = Reply.send_public

    async def slowly(reply, *arguments):
        monkeypatch.setattr(Reply, "send_public", send_public)
        card = await send_public(reply, *arguments)
        await meanwhile(reply)
        return card

    monkeypatch.setattr(Reply, "send_public", slowly)
    monkeypatch.setattr("bot.ui.responder.PATIENCE", 0)  # Otherwise the test would wait that long.


class Delay:
    """The bot waits for a reply from Discord until the test lets it come."""

    def __init__(self, world):
        self._env, self._begun, self._over = world.env, asyncio.Event(), asyncio.Event()

    async def wait(self):
        self._begun.set()
        await self._env.external_wait(self._over.wait(), reason="Discord's reply is late.")

    async def begun(self, reply):
        reply.let_messages_go()
        await self._begun.wait()

    async def end(self):
        self._over.set()
        await self._env.settle()


def delay_the_publisher(world, monkeypatch, lost=False):
    """Have Discord take the publisher's next message, and reply late, or lose its reply after all."""
    delay, by_nonce, send = Delay(world), {}, MessageSender.send

    async def slowly(sender, channel_id, screen, identity, *more):
        if identity not in by_nonce:  # Discord posts a nonce only once, which simcord doesn't model.
            by_nonce[identity] = await send(sender, channel_id, screen, identity, *more)
            if len(by_nonce) == 1:
                await delay.wait()
                if lost:
                    raise TimeoutError
        return by_nonce[identity]

    monkeypatch.setattr(MessageSender, "send", slowly)
    return delay


def send_twice(monkeypatch, meanwhile, has_landed):
    """Send the next public answer again, once the publisher has shown what happened `meanwhile`."""
    send_public = Reply.send_public

    async def twice(reply, make, *arguments):
        card = await send_public(reply, make, *arguments)
        await meanwhile(reply, card)
        reply.let_messages_go()
        while not has_landed():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        await reply.responder.revise(make(*arguments), private=False)
        return card

    monkeypatch.setattr(Reply, "send_public", twice)


@each_kind
async def test_a_card_that_arrives_true_is_not_edited(world, kind):
    card = await kind.open(world)
    await world.wait(1)
    assert cards_in(world, kind.button) == [card] and not card.edited_timestamp


@each_kind
@pytest.mark.parametrize("lost", [False, True], ids=["late", "lost"])
async def test_an_answer_gives_way_to_a_card_that_the_publisher_is_posting(world, monkeypatch, kind, lost):
    async def ben_joins(reply):
        await kind.add(reply.service, ben(world))
        await delay.begun(reply)

    delay = delay_the_publisher(world, monkeypatch, lost)
    before_the_answer_returns(monkeypatch, ben_joins)
    await kind.open(world)
    await delay.end()
    await world.wait(1)
    (card,) = cards_in(world, kind.button)
    assert "Ben" in text(card)


@each_kind
@pytest.mark.parametrize("which", [0, 1], ids=["the answer", "the publisher's"])
async def test_a_tap_while_the_publisher_is_posting_leaves_one_true_card(world, monkeypatch, kind, which):
    async def ben_joins(reply):
        await kind.add(reply.service, ben(world))
        await delay.begun(reply)
        await answer.wait()

    delay, answer = delay_the_publisher(world, monkeypatch), Delay(world)
    before_the_answer_returns(monkeypatch, ben_joins)
    await kind.open(world)
    both = cards_in(world, kind.button)
    await world.tap(world.cy, both[which], kind.join)
    await answer.end()
    await delay.end()
    await world.wait(1)
    assert cards_in(world, kind.button) == [both[1]] and "Ben" in text(both[1]) and "Cy" in text(both[1])


@pytest.mark.slow
async def test_a_game_that_starts_while_the_publisher_posts_its_card_has_its_thread_there(world, monkeypatch):
    async def ben_joins_and_ana_starts(reply):
        await lobbies.join(reply.service, 1, ben(world))
        await delay.begun(reply)
        await lobbies.start(reply.service, 1, reply.user_id)

    delay = delay_the_publisher(world, monkeypatch)
    before_the_answer_returns(monkeypatch, ben_joins_and_ana_starts)
    await world.slash(world.ana, "new")
    await delay.end()
    await world.wait(1)
    (card,) = in_the_channel(world)
    assert (await world.game()).thread_id == card.id and not ids(card, "start:")


@pytest.mark.slow
async def test_a_card_that_is_posted_for_a_thread_gives_way_to_one_that_was_stored_first(world, monkeypatch):
    async def the_game_starts(reply):
        await lobbies.start(reply.service, 1, reply.user_id)
        async with reply.service.transaction() as db:  # The publisher found no lobby to show any more.
            await outbox.withdraw(db, (await reply.service.read(db, 1)).subject, [LobbyCard()])
        await delay.begun(reply)

    delay = delay_the_publisher(world, monkeypatch)
    before_the_answer_returns(monkeypatch, the_game_starts)
    card = await world.slash(world.ana, "new", computer="easy")
    await delay.end()
    await world.wait(1)
    assert in_the_channel(world) == [card]
    assert (await world.game()).thread_id == card.id and not ids(card, "start:")


@each_kind
async def test_a_card_that_was_never_stored_goes_at_its_first_tap(world, monkeypatch, kind):
    with monkeypatch.context() as patch:
        patch.setattr("bot.ui.handlers.single_card.posted", AsyncMock())
        stray = await kind.open(world)
    with world.env._bot_scope():
        await kind.add(world.service, ben(world))
    await world.wait(1)
    assert len(cards_in(world, kind.button)) == 2
    await world.tap(world.cy, stray, kind.join)
    (card,) = cards_in(world, kind.button)
    assert card.id != stray.id and "Cy" in text(card)


@each_kind
@pytest.mark.parametrize("tapped", [False, True])
async def test_what_changes_while_its_card_is_sent_ends_with_one_true_card(world, monkeypatch, kind, tapped):
    async def ben_joins(reply, card):
        if tapped:
            await kind.store(reply.service, card)
        await kind.add(reply.service, ben(world))

    send_twice(monkeypatch, ben_joins, lambda: any("Ben" in text(c) for c in cards_in(world, kind.button)))
    await kind.open(world)
    await world.wait(1)
    (card,) = cards_in(world, kind.button)
    assert "Ben" in text(card)


@each_kind
async def test_what_closes_while_its_card_is_sent_leaves_no_live_card(world, monkeypatch, kind):
    async def slowly(reply, *arguments):
        await kind.close(reply)
        await until_published(reply)
        return await send_public(reply, *arguments)

    send_public = Reply.send_public
    monkeypatch.setattr(Reply, "send_public", slowly)
    card = await kind.open(world)
    await world.wait(1)
    assert card in world.public() and not cards_in(world, kind.button)


@pytest.mark.slow
async def test_an_events_sheet_that_is_tapped_while_it_is_sent_keeps_its_card(world, monkeypatch):
    async def enter_a_score(reply, card):
        sheet = await score_sheets.load(reply.service, world.guild.id, 1)
        await cards.adopt(reply.service, sheet.subject, card)
        await score_sheets.enter_score(reply.service, reply.actor, 1, sheet.players[0].key, {"total": "77"})
        sent.append(card.message_id)

    people, sent = crowd(world, 2), []
    await open_event(world, people, format="table")
    send_twice(monkeypatch, enter_a_score, lambda: any("77" in text(c) for c in cards_in(world, "draft-")))
    seated = world.latest("event-sheet:")
    await people[0].click(world.handle(seated), label="Enter result")
    await world.wait(1)
    (card,) = cards_in(world, "draft-")
    assert [card.id] == sent and "77" in text(card)


async def test_a_window_that_is_added_while_its_sheet_is_sent_leaves_one_card(world, monkeypatch):
    window, delay = await score(world, world.ben), Delay(world)
    before_the_answer_returns(monkeypatch, lambda reply: delay.wait())
    await world.slash(world.ana, "record", player1=world.ben)
    await world.tap(world.ben, window, "Add to sheet")
    await delay.end()
    (card,) = cards_in(world, "draft-")
    assert "Ben: **40**" in text(card)


async def test_a_sheet_that_is_saved_while_it_is_sent_is_not_called_discarded(world, monkeypatch):
    async def save_on_another_card(reply):
        sheet = await score_sheets.load(reply.service, world.guild.id, 1)
        await cards.adopt(reply.service, sheet.subject, await reply.send_public(companion.card, sheet))
        for total, player in enumerate(sheet.players, 40):
            await score_sheets.enter_score(reply.service, reply.actor, 1, player.key, {"total": str(total)})
        await score_sheets.save(reply.service, reply.actor, world.channel.id, 1)

    before_the_answer_returns(monkeypatch, save_on_another_card)
    await world.slash(world.ana, "record", guests="Gran")
    await world.wait(1)
    (card,) = world.public()
    assert "Gran wins with 41" in text(card)


async def test_a_search_that_ends_while_its_screen_is_sent_says_so(world, monkeypatch):
    async def slowly(reply, *arguments):
        if queue := await reply.service.query(searches.queue_of, reply.user_id):
            here = Location(world.guild.id, world.channel.id)
            await queues.seek(reply.service, ben(world), here, queue.wish, takes_anyone=True)
            await until_published(reply)
        await show(reply, *arguments)

    show = Reply.show
    monkeypatch.setattr(Reply, "show", slowly)
    home = await seek(world, world.ana)
    await world.wait(1)
    assert "Found!" in text(home)


@each_kind
@pytest.mark.parametrize("killed", [False, True], ids=["lost reply", "kill"])
async def test_a_repeated_send_that_returns_the_older_card_is_edited(world, monkeypatch, kind, killed):
    async def ben_joins(reply):
        await kind.add(reply.service, ben(world))
        await delay.begun(reply)
        await kind.add(reply.service, Person(world.cy.id, "Cy", "cy"))

    delay = delay_the_publisher(world, monkeypatch, lost=True)
    before_the_answer_returns(monkeypatch, ben_joins)
    await kind.open(world)
    if killed:
        monkeypatch.setattr("bot.ui.publishing.publisher.CLOSING_SECONDS", 0)
        await world.restart()
    else:
        await delay.end()
    await world.wait(1)
    (card,) = cards_in(world, kind.button)
    assert "Cy" in text(card)
