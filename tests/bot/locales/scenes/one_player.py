"""Scenes of playing alone, and of making patterns."""

from bot.features.daily.service import set_channel
from bot.features.tutorial.service import LESSONS
from tests.support import alone
from tests.support import campaign as levels


async def solo(w):
    panel = await w.slash(w.ana, "solo")
    for part in ("pattern:", ":pool:", ":cell:", "tools", "main", ":end"):
        await w.press(w.ana, panel, part)
    await w.press(w.ana, await w.slash(w.ana, "leave"), "cancel:")
    await alone.finish(w, 1)
    ending = await w.slash(w.ana, "me", game="1")
    for part in ("bests:", "replay:"):
        await w.press(w.ana, ending, part)


async def patterns(w):
    await w.text_only(w.ben)
    for person in (w.ana, w.ben):
        card = await w.follow(person, await w.slash(person, "patterns"), "-make:", "-edit:", "-cell:")
        await w.pick(person, card, "-mark:", "6")
        await w.press(person, card, "-look:")
        await w.fill(person, card, "-name:", pattern="201")
    await w.pick(w.ben, card, "-tokens:", "6")
    await w.press(w.ben, card, "-offer:")
    await w.pick(w.ben, card, "-tokens:", "5")
    await w.follow(w.ben, card, "-update:", "-shelf:", "-make:")
    await w.fill(w.ben, card, "-type:", pattern="202 4 1.... ..... ..... .....\n33... ..... ..... .....")
    await w.follow(w.ben, card, "-shelf:", "-print:")
    shelf = await w.follow(w.mod, await w.slash(w.mod, "patterns"), ":offers", "-accept:")
    await w.pick(w.mod, shelf, "-look:", "4")
    for part in ("-share:", "-try:"):
        await w.press(w.mod, shelf, part)
    await w.press(w.cy, w.latest("-shared:"), "-shared:")
    await alone.finish(w, 1)
    await w.slash(w.mod, "me", game="1")
    await w.follow(w.mod, shelf, "-remove:", "-remove:")


async def daily(w):
    await set_channel(w.service, w.guild.id, w.channel.id)
    await w.admin("daily")
    await w.text_only(w.ben, w.cy)
    await alone.play_daily(w, w.ben, alone.passing)
    await alone.play_daily(w, w.ana)
    ending = await w.slash(w.ana, "daily")
    for part in ("daily-share:", "daily-ranking:"):
        await w.press(w.ana, ending, part)
    await w.slash(w.cy, "daily")
    await w.slash(w.cy, "games")
    await alone.pass_midnight(w)
    await alone.set_par(w)
    await w.press(w.cy, await w.slash(w.cy, "daily"), "daily:")  # today's, or yesterday's?
    await w.wait(3600)
    await w.press(w.ben, w.latest("daily-ranking:"), "daily-ranking:")
    for person in (w.ana, w.cy):
        await w.press(person, w.latest("daily-best:"), "daily-best:")
    await w.press(w.cy, await w.slash(w.cy, "leave", game="4"), "leave:")
    await w.slash(w.cy, "daily")


async def campaign(w):
    page = await w.slash(w.ana, "campaign")
    await w.follow(w.ana, page, "glaze:", "page:")
    await levels.tap_keys(w, w.ana, page, levels.own_keys("last-four"))
    page = await w.press(w.ana, page, "cathedral:")
    await w.press(w.ana, page, "unveil:")
    await w.press(w.ana, page, "chapter:")
    await w.slash(w.ana, "stats")
    await w.text_only(w.ben)
    await levels.lose(w, w.ben, await levels.begin(w, w.ben, "both-hands"))


async def tutorial(w):
    ways = (
        "pool:G3 pool:R5 cell:B3 cell:B1",
        "cell:D4 cell:C2",
        "cell:A2 cell:B2",
        "cell:B3 cell:C1 cell:A1",
        "pool:G3 cell:D2 end",
        "pool:P2 tool:10 pool:Y4 pool:P2 cell:C3",
        "pool:Y1 end",
        "pool:R3 pool:P6 cell:A4",
        "pool:B2 cell:D4 end",
    )
    panel = await w.slash(w.ana, "tutorial")
    await w.text_only(w.ana)
    for number, (_lesson, way) in enumerate(zip(LESSONS, ways, strict=True)):
        if number:
            await w.press(w.ana, panel, f"tutorial:1:{number}:")
        for key in way.split():
            await w.press(w.ana, panel, key)
    await w.press(w.ana, panel, "first-game:")
