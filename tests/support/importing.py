"""Shorthand for a moderator who imports a file, through simcord."""

from bot.service import zones
from tests.support.world import controls, labels

ROWS = "Date;Ana;Ben;@everyone\n13/5/2024;52;47;31\n13/5/2024;53;47;31\n2/6/2024;40;61;\n3/6/2024;?;21;\n"
ONE = "Date,Ana,Ben\n2024-05-13,52,47\n"
ALL_PLAY = "Yes, all are players"


async def upload(world, mod, data=ROWS, channel=None, zone="UTC"):
    await zones.choose(world.service, world.guild.id, zone)
    file = ("plays.csv", data.encode() if isinstance(data, str) else data)
    return await world.slash(mod, "import", channel, group="sagrada-admin", file=file)


async def send(world, mod, *file, **where):
    """Upload a file, and confirm its players if that is asked."""
    preview = await upload(world, mod, *file, **where)
    return await world.tap(mod, preview, ALL_PLAY) if ALL_PLAY in labels(preview) else preview


async def history(world):
    sql = """SELECT group_concat(name || ' ' || total, ', ') FROM
             (SELECT * FROM finishers ORDER BY result_id, place) GROUP BY result_id"""
    return [each for (each,) in await world.sql(sql)]


async def change(world, mod, preview, title, answer):
    await world.tap(mod, preview, "Change the reading")
    (menu,) = (each for each in controls(preview) if "options" in each)
    await world.pick(
        mod, preview, "import-reading", next(o["value"] for o in menu["options"] if o["label"] == title)
    )
    await world.pick(mod, preview, "import-answer", answer)


async def link(world, mod, preview, *members):
    for n, member in enumerate(members):
        await world.pick(mod, await world.pick(mod, preview, "import-name", str(n)), "import-link", member)


async def stored(world):
    return (await world.sql("SELECT count(*) FROM results"))[0][0]


async def correct_from(world, mod, data):
    preview = await send(world, mod, data)
    while "Import" not in labels(preview):
        await world.tap(mod, preview, "Correct it to the file's")
    await world.tap(mod, preview, "Import")
    return preview
