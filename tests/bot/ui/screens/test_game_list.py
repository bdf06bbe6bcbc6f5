from tests.support.alone import set_par
from tests.support.world import text


async def test_the_list_and_autocomplete_name_each_kind_of_game(world):
    await set_par(world)
    await world.slash(world.ana, "solo")
    await world.slash(world.ana, "daily")
    await world.lobby(world.ana, mode="wheels")

    listed = [line.split(" · ") for line in text(await world.slash(world.ana, "games")).splitlines()[1:]]
    kinds = {link.split("Game ")[1][0]: kind for link, kind, *_ in listed}
    assert kinds == {"1": "solo", "2": "daily", "3": "wheels"}
    assert sorted(
        each["name"] for each in await world.ana.autocomplete(world.channel, "sagrada me", "game", "")
    ) == [
        "1 · solo · choosing patterns · Ana",
        "2 · daily 2027-01-15 · choosing patterns · Ana",
        "3 · wheels · lobby · Ana",
    ]
