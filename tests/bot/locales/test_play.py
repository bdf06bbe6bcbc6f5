"""Every feature is played by people who read Greek letters, in a server that reads Cyrillic ones."""

import logging
import re
from dataclasses import replace
from itertools import product
from unittest.mock import AsyncMock

import pytest

from bot.ui import fit
from bot.ui.ids import LONGEST
from tests.bot.locales.lengths import is_fixed, longest_in
from tests.bot.locales.scenes import SCENES
from tests.bot.locales.scenes.results import a_companion, a_real_table
from tests.bot.locales.scenes.stage import Stage
from tests.bot.locales.test_catalogs import LOCALES, SHARE_OF_LIMIT
from tests.bot.locales.transcript import Transcript, words_in
from tests.support.pseudo import MESSAGES, forms, transliterated

pytestmark = pytest.mark.slow

READERS, SERVER = "el", "ru"
_TRANSCRIPTS = {}


@pytest.fixture
def played(readers, tmp_path, caplog, monkeypatch):
    """A scene's transcript. Each scene is played once for all of these tests."""
    readers.others = READERS
    # Even a table with one person speaks the server's language here, so that any other in public is a leak.
    monkeypatch.setattr("bot.service.game_messages._own_language", AsyncMock(return_value=None))

    async def transcript_of(scene):
        if scene not in _TRANSCRIPTS:
            transcript = Transcript()
            async with Stage(tmp_path / f"{scene.__name__}.db") as stage:
                stage.mod = stage.moderator()
                await stage.speak(SERVER)
                await stage.env.settle()
                with transcript.of(stage):
                    await scene(stage)
            assert not [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR]
            _TRANSCRIPTS[scene] = transcript
        return _TRANSCRIPTS[scene]

    return transcript_of


def with_words_in(locale, texts):
    return {text: words for text in texts if (words := words_in(locale, text))}


@pytest.mark.parametrize("scene", SCENES)
async def test_no_english_word_escapes(played, scene):
    texts = (await played(scene)).texts()
    assert with_words_in(READERS, texts)
    assert with_words_in("en", texts) == {}


@pytest.mark.parametrize("scene", SCENES)
async def test_no_message_has_a_word_in_anothers_language(played, scene):
    transcript = await played(scene)
    assert with_words_in(READERS, transcript.texts("public")) == {}
    assert with_words_in(SERVER, transcript.texts("private", "dm")) == {}


@pytest.mark.parametrize("scene", [scene for scene in SCENES if scene not in (a_real_table, a_companion)])
async def test_no_die_is_written_like_a_cell(played, scene):
    """Only a window that is typed in has such dice. Blue ones look like cells here too."""
    transcript = await played(scene)
    shown = transcript.texts("public", "private", "dm")
    assert [text for text in shown if re.search(r"\b[RYGP][1-6]\b", re.sub("`[^`]*`", "", text))] == []
    assert [text for text in transcript.plain if "<:" in text] == []


async def test_the_scenes_play_every_feature_command_and_verb(played, tmp_path):
    transcripts = [await played(scene) for scene in SCENES]
    verbs = {verb for each in transcripts for verb in each.verbs}
    commands = {command for each in transcripts for command in each.commands}
    async with Stage(tmp_path / "games.db") as world:
        offered = [command for group in world.bot.tree.get_commands() for command in group.commands]
    assert set(world.bot.app.routes) - verbs == set()
    assert {command.qualified_name for command in offered} - commands == set()

    cogs = {type(command.binding) for command in offered}
    for feature in (each for each in world.bot.features if each.routes or each.cogs):
        assert verbs & set(feature.routes) or cogs & {type(cog) for cog in feature.cogs}, feature


async def test_every_label_is_well_within_discords_limit_in_every_language(played):
    shown = {each for scene in SCENES for each in (await played(scene)).limited}
    assert {limit for _text, limit in shown} == {45, 80, 100, 150}
    too_long = [
        (longest, limit)
        for text, limit in shown
        for locale in LOCALES
        if len(longest := longest_in(locale, text)) > limit * SHARE_OF_LIMIT
    ]
    assert too_long == []


async def test_no_row_of_fixed_labels_wraps_on_a_phone_360_px_wide_in_any_language(played):
    shown = {row for scene in SCENES for row in (await played(scene)).fixed_rows if len(row) > 1}
    fixed = [row for row in shown if all(is_fixed(button.label) for button in row)]
    wrapping = set()
    for row, locale in product(fixed, ["en", *LOCALES]):
        real = [replace(button, label=longest_in(locale, button.label)) for button in row]
        # A panel's buttons have icons, and it narrows their row further than any other screen does.
        real = fit.narrowed(real, fit.NARROW_LABELS if any(button.icon for button in row) else fit.WIDTH)
        if fit.row_width(real) > fit.NARROW_LABELS:
            wrapping.add(" | ".join(button.label for button in real))
    assert len(fixed) > 50 and wrapping == set()


async def test_every_id_has_a_margin_with_the_largest_plausible_numbers(played):
    shown = {each for scene in SCENES for each in (await played(scene)).ids}
    grown = set()
    for custom_id in shown:
        verb, _subject, _number, key = custom_id.split(":", 3)
        # A subject or a number is at most a Unix time, and a number in a key at most a user's id.
        grown.add(f"{verb}:{'9' * 10}:{'9' * 10}:{re.sub(r'[0-9]{15,}', '9' * 20, key)}")
    assert len(grown) > 200 and [each for each in grown if len(each) > LONGEST * 0.9] == []


async def test_the_scenes_show_most_messages(played):
    """`pytest -s` prints the share. A message counts if one text has all of it, up to its placeholders."""
    texts = [text for scene in SCENES for text in (await played(scene)).texts()]
    everything = "\0".join(set(texts))

    def is_shown(translation):
        parts = [re.escape(part) for part in re.split(r"\{[^{}]*\}", translation) if part]
        return re.search("[^\0]*?".join(parts), everything)

    seen = [
        message
        for message in MESSAGES
        if any(
            is_shown(transliterated(form, locale)) for form in forms(message) for locale in (READERS, SERVER)
        )
    ]
    print(f"The scenes show {len(seen)} of {len(MESSAGES)} messages, {len(seen) / len(MESSAGES):.0%}.")
    assert len(seen) > len(MESSAGES) / 2
