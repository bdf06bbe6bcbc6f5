"""A card that answers a command ends true and single, even if it was sent twice or never stored."""

import asyncio
from unittest.mock import AsyncMock

import pytest

from bot.features.events.service import entries, organizing, records
from bot.features.tabletop.service import score_sheets
from bot.service import cards, lobbies, outbox, presence
from bot.service.message_slots import LobbyCard
from bot.service.table import Person
from bot.store import messages
from bot.ui.reply import Reply
from tests.support.events import crowd, open_event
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


def ben(world):
    return Person(world.ben.id, "Ben", "ben")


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
        reply.let_messages_go()
        while await reply.service.query(messages.all_due):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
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
