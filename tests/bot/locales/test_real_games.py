"""A whole game in each real language."""

import re

import pytest

from bot import locales
from rules.language import _, speaking
from tests.bot.locales.scenes.stage import Stage
from tests.bot.locales.test_catalogs import LOCALES, pairs
from tests.bot.locales.transcript import Transcript
from tests.support.pseudo import forms
from tests.support.world import ids, labels


async def test_the_commands_are_synced_with_their_translations(world):
    players = next(each for each in await world.bot.tree.fetch_commands() if each.name == "sagrada")
    assert {each.value for each in players.description_localizations} == {*LOCALES.values(), "es-419"}
    assert not players.name_localizations


@pytest.mark.slow
@pytest.mark.parametrize("locale", LOCALES)
async def test_a_game_is_played_from_lobby_to_score_card_with_no_english(locale, real_readers, tmp_path):
    real_readers.others, transcript = LOCALES[locale], Transcript()
    async with Stage(tmp_path / "games.db") as w:
        await w.speak(locale)
        with transcript.of(w):
            await w.deal(w.ana, mode="wheels", computer="easy")
            while table := w.turn_message():
                panel = await w.press(w.ana, table, "die:" if ids(table, "die:") else "me:")
                await w.follow(w.ana, panel, *[":cell:"] * bool(ids(panel, ":cell:")))
                await w.follow(w.ana, panel, *[":pass"] * (not ids(panel, ":end")), ":end")
        with speaking(locales.language_for(locale)):
            assert _("Rematch") in labels(w.latest("credit:"))
    shown = "\n".join(transcript.texts())
    english = {
        part
        for each, text in pairs(locale)
        for part in re.split(r"\{\w+\}", forms(each)[0])
        if part not in text
    }
    assert len(shown) > 5000 and [part for part in english if len(part.split()) > 2 and part in shown] == []
