from bot.ui.reference import CARDS
from bot.ui.screens.manual import HELP, TOPICS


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
        "Did you mean Flux Brush, Flux Remover?"
        in (await world.slash(world.ana, "rules", topic="flux")).content
    )


async def test_help_names_every_command(world):
    for command in world.bot.tree.get_command("sagrada").commands:
        assert command.name == "help" or f"{command.name}`" in HELP


async def test_a_command_with_no_game_says_what_to_do(world):
    for command in ("table", "me", "leave", "end", "pause", "resume", "games"):
        assert "/sagrada new" in (await world.slash(world.ana, command)).content
    assert "can't find" in (await world.slash(world.ana, "me", game="²")).content
