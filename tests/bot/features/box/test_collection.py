import pytest

from bot.errors import Refusal
from bot.features.box.service import collection, workshop
from bot.features.box.store import patterns as store
from bot.features.privacy import service as privacy
from bot.service.table import Actor
from rules.pattern_reading import Entry

ENTRY = Entry("Rose", 0, rows="R.B.Y 4P3G2 .1.5. ..6..", tokens=4)


async def test_an_author_who_is_forgotten_during_the_rating_offers_nothing(world):
    designs = await workshop.add(world.service, world.ana.id, [ENTRY])
    await privacy.forget(world.service, world.ana.id)
    with pytest.raises(Refusal, match="is gone"):
        await collection.offer(world.service, Actor(world.guild.id, world.ana.id), designs)
    assert await world.sql("SELECT * FROM patterns") == []


async def test_a_removed_offer_is_gone_and_can_be_made_again(world):
    ana = Actor(world.guild.id, world.ana.id)
    designs = await workshop.add(world.service, ana.user_id, [ENTRY])
    await collection.offer(world.service, ana, designs)
    await collection.remove(world.service, ana, 2)
    with pytest.raises(Refusal, match="is gone"):
        await collection.remove(world.service, ana, 2)
    await collection.offer(world.service, ana, designs)
    assert [design.id for design in await world.service.query(store.in_server, ana.guild_id)] == [3]


async def test_an_update_that_is_refused_leaves_the_old_offer(world, monkeypatch):
    ana = Actor(world.guild.id, world.ana.id)
    (design,) = await workshop.add(world.service, ana.user_id, [ENTRY])
    await collection.offer(world.service, ana, [design])
    monkeypatch.setattr(collection, "MOST_OFFERS", 0)
    with pytest.raises(Refusal, match="offers can wait"):
        await collection.offer(world.service, ana, [design._replace(name="Lily")], update=True)
    assert [each.name for each in await world.service.query(store.in_server, ana.guild_id)] == ["Rose"]
