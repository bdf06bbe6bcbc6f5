import hashlib
import json
import logging

import pytest

from rules.dice import in_order, parse_dice
from rules.objectives import OBJECTIVES
from tests.support.positions import window
from tests.support.world import World, ids, text

PLAYED = "G3"  # the one wheel die that both games have, and place


async def public_output(path, private, unplayed):
    """Every public message after every tap of a game whose public moves are fixed."""
    async with World(path) as world:
        seen = {}

        async def look():
            watched = await world.slash(world.cy, "table", game="1")
            for at, message in enumerate([*world.public(), watched]):
                files = [
                    (
                        a["filename"],
                        a["description"],
                        hashlib.sha256(world.env.backend.cdn.get(a["url"])).hexdigest(),
                    )
                    for a in message.attachments
                ]
                shown = (
                    text(message),
                    json.dumps(message.components),
                    tuple(files),
                    tuple(message.ping_user_ids),
                )
                seen.setdefault((at, shown), len(seen))

        def deal_secrets(state):
            for seat, name in enumerate(private):
                wheel = in_order(parse_dice(f"{PLAYED} {unplayed}"))
                state = state.with_player(
                    seat, private=(OBJECTIVES[name],), wheel=wheel, window=window(), tokens=9
                )
            return state

        await world.start(mode="wheels")
        await world.rig(deal_secrets, tools=(1, 13, 14))
        for turn in range(19):
            person = world.mover()
            panel = await world.tap(person, world.turn_message(), "Wheel")
            # A secret die is tried and taken back, and in round 2 another is rerolled.
            if tried := [i for i in ids(panel, ":wheel:") if PLAYED not in i]:
                await world.tap(person, panel, custom_id=tried[0])
                await world.tap(person, panel, custom_id=ids(panel, ":cell:")[0])
                await look()
                await world.tap(person, panel, "Undo")
            else:
                await look()
            panel = await world.tap(person, world.turn_message(), "Wheel" if turn < 2 else "My view")
            parts = (
                [f"wheel:{PLAYED}", ":cell:"]
                if turn < 2
                else [":tools", "tool:14", ":wheel:", "roll"] * (turn < 4)
            )
            for part in [
                *parts,
                *[":pool:", ":cell:"] * bool(ids(world.turn_message(), "die:") and turn >= 2),
                ":end",
            ]:
                await world.tap(person, panel, custom_id=ids(panel, part)[0])
            await look()
        return list(seen)


@pytest.mark.slow
async def test_public_output_does_not_depend_on_secrets(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.ui.uplink.Uplink.slow", True)  # A picture's format follows the line's speed.
    first = await public_output(tmp_path / "a.db", ["private_red", "private_wall"], "R1 R2 Y3 B4 P5")
    second = await public_output(tmp_path / "b.db", ["private_port", "private_blue"], "Y6 Y6 B1 P2 P2")
    assert len(first) == len(second) > 40
    for one, other in zip(first, second, strict=True):
        assert one == other


async def test_no_secret_reaches_the_log_even_on_an_error(world, caplog, monkeypatch):
    world.errors_expected = True
    caplog.set_level(logging.DEBUG, logger="bot")
    await world.start(mode="wheels")
    panel = await world.tap(world.ana, world.turn_message(), "Wheel")
    secret = (await world.game()).state.players[0]
    monkeypatch.setattr("bot.ui.screens.frame.secret", lambda view: 1 / 0)
    answer = await world.tap(world.ana, panel, custom_id=ids(panel, ":wheel:")[0])
    assert "Something went wrong" in answer.content and "a tap on 'do' in game 1" in caplog.text
    for word in (secret.private[0].id, secret.private[0].name, *map(str, secret.wheel)):
        assert word not in caplog.text
