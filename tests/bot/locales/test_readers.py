"""Who gets which language."""

import asyncio
from unittest.mock import patch

import pytest

from bot.locales import language_for
from rules.language import ENGLISH, _, ngettext, pgettext, speaking
from tests.bot.locales.scenes.stage import Stage
from tests.bot.locales.transcript import languages_of, texts_of
from tests.support.pictures import lettered
from tests.support.pseudo import PSEUDO, cyrillic
from tests.support.world import ids


@pytest.fixture
async def stage(readers, tmp_path):
    async with Stage(tmp_path / "games.db") as running:
        yield running


async def set_discords_locale(stage, locale):
    stage.env.backend.edit_guild(stage.guild.id, {"preferred_locale": locale})
    await stage.env.settle()


async def at_once(stage, people, command):
    """simcord lets one person act at a time, so their commands are held up on the way to the bot."""
    with patch.object(stage.env.backend, "emit") as held:
        for person in people:
            await person.slash(stage.channel, command)
    for event in held.call_args_list:
        stage.env.backend.emit(*event.args)
    await stage.env.settle()


def language_of(message):
    (language,) = languages_of(texts_of(message))
    return language


def picture_of(stage, message):
    return stage.env.backend.cdn.get(message.attachments[0]["url"])


@pytest.mark.slow
async def test_a_private_answer_follows_its_reader_and_a_public_message_the_server(stage, readers):
    await stage.speak("ru")
    readers[stage.ana.id] = "el"
    await stage.deal(stage.ana, stage.ben, chosen=False)
    assert [language_of(stage.dms(person)[0]) for person in (stage.ana, stage.ben)] == ["el", "en"]
    for person in (stage.ana, stage.ben):
        await stage.press(person, stage.dms(person)[0], "pattern:")

    for person, language in ((stage.ana, "el"), (stage.ben, "en")):
        await stage.prefer(person, cell_list=True)  # Only then has a panel at the table a picture.
        with lettered() as drawn:
            panel = await stage.press(person, stage.turn_message(), "me:")
        assert language_of(panel) == language and languages_of(drawn) == {language}

    question = await stage.press(stage.ana, stage.turn_message(), "pass:")
    with lettered() as drawn:
        await stage.press(stage.ana, question, ":end")  # one tap, with an answer and a new turn message
    assert language_of(question) == "el" and language_of(stage.turn_message()) == "ru"
    assert languages_of(drawn) == {"ru"}


@pytest.mark.slow
async def test_answers_under_way_at_once_each_keep_their_language(stage, readers, monkeypatch):
    monkeypatch.setattr("bot.ui.uplink.Uplink.slow", True)  # A picture's format follows the line's speed.
    await stage.deal(stage.ana, stage.ben)
    readers.update({stage.ana.id: "el", stage.ben.id: "ru"})
    people = (stage.ana, stage.ben, stage.cy)
    alone = [picture_of(stage, await stage.slash(person, "table")) for person in people]

    # Each answer is held back until all three are about to be drawn.
    painter, together = stage.bot.app.painter, asyncio.Barrier(len(people))

    async def paint(screen, editing=None, make=painter.paint):
        if not editing:
            await together.wait()
        return await make(screen, editing)

    monkeypatch.setattr(painter, "paint", paint)
    await at_once(stage, people, "sagrada table")
    answers = [stage.private(person)[-1] for person in people]
    assert [language_of(answer) for answer in answers] == ["el", "ru", "en"]
    assert [picture_of(stage, answer) for answer in answers] == alone and len(set(alone)) == 3


async def test_a_table_with_one_person_speaks_their_language_once_it_has_begun(stage, readers):
    await stage.speak("ru")
    readers[stage.ana.id] = "el"
    card = await stage.slash(stage.ana, "new", computer="easy")
    assert language_of(card) == "ru"
    await stage.press(stage.ana, card, "start:")
    await stage.press(stage.ana, stage.dms(stage.ana)[0], "pattern:")
    assert stage.turn_message() and set(map(language_of, stage.public())) == {"el"}


async def test_a_locale_with_no_catalog_gets_english(stage, readers):
    await stage.speak("pt_BR")
    readers[stage.ana.id] = "ja"
    card = await stage.slash(stage.ana, "new")
    options = await stage.press(stage.ana, card, "options:")
    assert ids(options, "set:") and language_of(card) == language_of(options) == "en"
    assert language_for("ja") is ENGLISH


async def test_a_server_speaks_english_until_a_moderator_agrees_to_discords_suggestion(stage):
    await set_discords_locale(stage, "ru")
    stage.mod = stage.moderator()
    assert language_of(await stage.slash(stage.ana, "new")) == "en"
    settings = await stage.admin("settings")
    assert "Discord suggests **Русский**" in settings.content
    assert (
        "Manage Server"
        in (await stage.send_id(stage.ana, await stage.slash(stage.ana, "help"), "speak:0:0:ru")).content
    )
    await stage.tap(stage.mod, settings, "Switch to Русский")
    assert "Tables speak:** Русский" in settings.content and "suggests" not in settings.content
    await stage.restart()
    assert language_of(await stage.slash(stage.ben, "new")) == "ru"
    await stage.pick(stage.mod, settings, "speak:", "en")
    assert language_of(await stage.slash(stage.cy, "new")) == "en" and "suggests" not in settings.content


async def test_a_chosen_language_beats_discords_in_answers_refusals_and_dms_until_it_is_forgotten(
    stage, readers
):
    readers[stage.ana.id] = "el"
    panel = await stage.slash(stage.ana, "preferences")
    await stage.pick(stage.ana, panel, "language", "ru")
    assert language_of(panel) == language_of(await stage.slash(stage.ana, "me")) == "ru"
    await stage.deal(stage.ben, stage.ana, chosen=False)
    assert language_of(stage.dms(stage.ana)[0]) == "ru"
    await stage.pick(stage.ana, panel, "language", "discord")
    assert language_of(panel) == "el"
    assert await stage.sql("SELECT user_id, language, locale FROM preferences") == [(stage.ana.id, "", "el")]
    await stage.press(stage.ana, await stage.slash(stage.ana, "forget"), "forget:")
    assert not await stage.sql("SELECT * FROM preferences")


def test_the_pseudo_language_has_only_what_was_extracted():
    with speaking(PSEUDO):
        assert _("Join") == "Йоин" and _("No such message") == "No such message"
        assert pgettext("a player", "unrated") == "унратед" and pgettext("no such", "unrated") == "unrated"
        hints = [ngettext("used {count} hint", "used {count} hints", count) for count in (1, 2, 5)]
    assert hints == ["усед {count} хинт", "усед {count} хинтс", "усед {count} хинтс"]


def test_the_pseudo_language_keeps_what_a_translator_would():
    english = "A {die} on B2: R5, `/sagrada new` or [go](https://discord.com) (go)"
    assert cyrillic(english) == "А {die} он B2: R5, `/sagrada new` ор [го](https://discord.com) (го)"
