import pytest

from bot.service import preferences
from bot.service.clocks import DAY
from bot.store.preferences import Preferences


@pytest.mark.parametrize("garbled", ["locale = CAST(x'64ff' AS TEXT)", "cell_list = 'x'"])
async def test_a_damaged_preference_costs_no_other_and_no_turn(world, garbled):
    await world.prefer(world.ana, text_only=True, language="en")
    await world.sql(f"UPDATE preferences SET {garbled}")
    await world.start()
    assert world.mover() is world.ana
    await world.tap(world.ana, await world.slash(world.ana, "preferences"), "DM")
    chosen = await preferences.of(world.service, world.ana.id)
    assert chosen == Preferences(text_only=True, turn_dms=True, language="en")


async def test_no_digest_comes_to_someone_whose_preferences_say_none(world):
    await world.prefer(world.ana, digest=True)
    await world.sql("UPDATE preferences SET digest = 'x'")
    await world.start(pace="async")
    await world.wait(DAY)
    assert not [message for message in world.dms(world.ana) if "digest" in message.content]
