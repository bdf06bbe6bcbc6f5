import re

import pytest

from bot.ui import fit
from bot.ui.screens.rulebook import TOPICS
from rules import naming
from tests.support.world import labels

CARDS = naming.CARD.matching("")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "title"),
    [("column colour variety", "Column Color Variety"), ("violet", "Shades of Purple"), ("ties", "Ties")],
)
async def test_rules_and_its_autocomplete_know_every_spelling_that_score_knows(world, typed, title):
    assert f"**{title}**" in (await world.slash(world.ana, "rules", topic=typed)).content
    choices = await world.ana.autocomplete(world.channel, "sagrada rules", "topic", typed)
    assert [choice["value"] for choice in choices] == [title]


@pytest.mark.slow
async def test_every_topic_and_card_can_be_looked_up(world):
    assert len(CARDS) == 21 + 14 + 36
    for title in [*TOPICS, *CARDS]:
        answer = await world.slash(world.ana, "rules", topic=title)
        assert f"**{title}**" in answer.content and bool(answer.attachments) == (title in CARDS)


async def test_a_topic_is_found_from_part_of_its_name(world):
    choices = await world.ana.autocomplete(world.channel, "sagrada rules", "topic", "PLIERS")
    assert [choice["name"] for choice in choices] == ["Grozing Pliers", "Running Pliers"]
    assert "Esperança" in (await world.slash(world.ana, "rules", topic="esperanca")).content
    assert (
        "Did you mean Flux Brush or Flux Remover?"
        in (await world.slash(world.ana, "rules", topic="flux")).content
    )


async def test_help_is_one_screen_with_three_commands(world):
    shown = await world.slash(world.ana, "help")
    assert re.findall(r"`(.*?)`", shown.content) == ["/sagrada play", "/sagrada new", "/sagrada rules"]
    assert labels(shown)[:2] == ["Tutorial", "Play"]
    assert fit.text_height(shown.content, fit.NARROW) + 2 * fit.BUTTON_ROW < fit.SCREEN - fit.PRIVATE_HEADER


async def test_a_command_with_no_game_says_what_to_do(world):
    for command in ("table", "me", "leave", "end", "pause", "resume", "games"):
        assert "/sagrada new" in (await world.slash(world.ana, command)).content
    assert "can't find" in (await world.slash(world.ana, "me", game="²")).content


async def test_a_topic_leads_back_to_the_help_and_no_word_gets_no_guess(world):
    page = await world.pick(world.ana, await world.slash(world.ana, "help"), "rules:", "Ties")
    assert "Tutorial" in labels(await world.tap(world.ana, page, "Help"))
    assert "Start typing" in (await world.slash(world.ana, "rules", topic="?")).content
