"""Scenes of keeping score: games at a real table, old plays and the rankings."""

from msgspec.structs import replace

from bot.service import zones
from tests.support import tabletop


async def a_real_table(w):
    await w.slash(w.ana, "score", **tabletop.CARDS | {"public1": "?"})
    for option in ("public1", "private", "pattern"):
        await w.ana.autocomplete(w.channel, "sagrada score", option, "")
    fault = await tabletop.score(w, w.ana, "R1 G2", pattern="Sol")
    scored = await w.fill(w.ana, fault, "sheet:", window=tabletop.EXAMPLE)
    await w.press(w.ana, scored, "sheet-share:")
    await w.press(w.ana, await w.press(w.ana, scored, "sheet-add:"), "sheet-draft:")

    card = w.latest("draft-cancel:")
    await w.pick(w.ana, card, "draft-members:", w.ben, w.cy)
    await w.pick(w.ana, await w.press(w.ana, card, "draft-players:"), "draft-remove:", "3")
    await w.fill(w.ana, card, "draft-guests:", guests="7, 7")
    await w.fill(w.ana, card, "draft-guests:", guests="7")
    await w.press(w.ben, card, "draft-cancel:")  # not the recorder
    await w.press(w.ana, await w.press(w.ana, scored, "sheet-add:"), "sheet-for:")
    await w.follow(w.ana, await tabletop.score(w, w.ana), "sheet-add:", "sheet-for:", "sheet-over:")
    fault = await w.fill(w.ben, card, "draft-score:", 1, total=41, public=26, private=17, empty=3)
    await w.fill(w.ben, fault, "draft-score:", tokens=1)
    await w.fill(w.ana, card, "draft-score:", 2, total="?")
    await w.fill(w.ana, card, "draft-score:", 2, total=41)
    await w.press(w.ana, card, "draft-save:")
    for person in (w.cy, w.ben):
        await w.press(person, card, "result-confirm:")
    await w.press(w.ana, card, "result-correct:")
    await w.fill(w.ana, card, "draft-score:", 2, total=50)
    await w.press(w.ana, card, "draft-save:")
    await w.press(w.ben, w.latest("result-keep:"), "result-keep:")
    for answerer, verb, total in ((w.ben, "result-agree:", 51), (w.mod, "result-overrule:", 52)):
        await w.press(w.ana, card, "result-correct:")
        await w.fill(w.ana, card, "draft-score:", 2, total=total)
        await w.press(w.ana, card, "draft-save:")
        await w.press(answerer, w.latest(verb), verb)
    await w.press(w.ana, await w.press(w.ana, card, "result-delete:"), "result-erase:")
    await w.press(w.mod, await w.press(w.mod, card, "result-delete:"), "result-erase:")

    card = await w.slash(w.ana, "record", player1=w.ben)
    await w.fill(w.ana, card, "draft-score:", total=1)
    await w.press(w.ana, await w.press(w.ana, card, "draft-cancel:"), "sure")


async def a_companion(w):
    await w.slash(w.cy, "tabletop")
    await w.slash(w.cy, "tabletop", guests="7", mode="wheels")
    card = await w.slash(w.ana, "tabletop", player1=w.ben, player2=w.ana, guests="7")
    await w.press(w.ana, card, ":deal")
    await w.pick(w.ana, await w.press(w.ana, card, ":pick"), ":tools", "1", "2", "8")
    await w.follow(w.ana, card, "draft-players:", "draft-order:", "draft-order:")
    for part in (":timer", ":pliers", ":limit", ":pass", ":pause", ":scores"):
        await w.press(w.ana, card, part)
    asked = await w.fill(w.ana, card, "draft-day:", day="3/4/2026")
    await w.pick(w.ana, asked, "zone:", "UTC")
    await tabletop.enter_window(w, w.ana, card)
    for seat in range(3):
        await w.fill(w.ana, card, "draft-score:", seat, total=1, public="", private="", tokens="", empty="")
    await w.press(w.ana, card, "draft-save:")
    await w.pick(w.ana, await w.press(w.ana, card, "guest-pick:"), "guest-pick:", w.cy)
    await w.press(w.cy, w.latest("guest-link:"), "guest-link:")
    await w.press(w.ana, card, "result-again:")


async def old_plays(w):
    await w.admin("import")
    await zones.choose(w.service, w.guild.id, "UTC")
    await w.admin("import", file=("1.csv", b"?"))
    rows = (",★,☆\n3/4/2026,41,52\n3/4/2026,47,53\n" + "3/4/2026,?,31\n" * 4).encode()
    preview = await w.admin("import", file=("1.csv", rows))
    await w.follow(w.mod, preview, "import-answer:", "import-reading:", "import-reset:")
    await w.follow(w.mod, preview, "import-answer:", "import-answer:", "import-reading:")
    await w.pick(w.mod, preview, "import-reading:", "0")
    for part in ("import-preview:", "import-skipped:", "import-rated:"):
        await w.press(w.mod, preview, part)
    await w.pick(w.mod, await w.pick(w.mod, preview, "import-name:", "0"), "import-link:", w.ana)
    await w.press(w.mod, preview, "import-go:")
    changed = await w.admin("import", file=("1.csv", rows.replace(b"53", b"54")))
    await w.follow(w.mod, changed, "import-verdict:", "import-go:")
    await w.press(w.ana, await w.slash(w.ana, "stats"), "export:")
    await w.follow(w.mod, await w.admin("import"), "import-undo:", "import-undo:")


async def rankings(w):
    for command in ("leaderboard", "stats", "history"):  # with nothing to show
        await w.slash(w.ana, command)
    await w.admin("export")
    results = [tabletop.finished(w.guild.id, [w.ana.id, rival], played_at=w.now) for rival in range(1, 25)]
    for result in results:
        result.finishers = [replace(one, name=str(one.user_id)[-3:]) for one in result.finishers]
    await tabletop.enter(w.service, *results)
    await w.press(w.ana, await w.slash(w.ana, "leaderboard"), "leaderboard:")
    history = await w.press(w.ben, await w.slash(w.ben, "stats", member=w.ana), "history:")
    await w.press(w.ben, history, "result:")
    await w.admin("export")
    await w.follow(w.ana, await w.slash(w.ana, "play"), "about-me:", "stats:")
