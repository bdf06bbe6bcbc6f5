"""The simulated application's emojis and commands."""

from scripts.loopback.world import BOT_ID
from tests.support.loopback import COMMANDS, button, command, row


async def test_an_emoji_has_a_name_of_its_own_and_serves_until_it_is_deleted(discord):
    emojis, face = f"/applications/{BOT_ID}/emojis", {"name": "blue_3_v1", "image": "data:image/png;base64,"}
    emoji = (await discord.post(emojis, **face)).body
    assert (await discord.post(emojis, **face)).status == 400
    assert (await discord.post(discord.messages, components=row(button(emoji=emoji)))).status == 200
    assert (await discord.call("DELETE", f"{emojis}/{emoji['id']}")).status == 204
    assert (await discord.post(discord.messages, components=row(button(emoji=emoji)))).status == 400
    assert (discord.counts["emoji requests"], discord.counts["channel requests"]) == (3, 2)


async def test_a_sync_must_keep_the_entry_point_and_is_rationed(discord):
    discord.portal.add_entry_point()
    assert (await discord.call("PUT", COMMANDS, [command()])).body["code"] == 50240
    assert (await discord.call("PUT", COMMANDS, [command(), *discord.portal.commands])).status == 200
    assert (await discord.call("PUT", COMMANDS, discord.portal.commands)).status == 429


async def test_a_command_may_use_only_the_installs_that_are_switched_on(discord):
    discord.portal.user_install = False
    application = (await discord.call("GET", "/oauth2/applications/@me")).body
    assert list(application["integration_types_config"]) == ["0"]
    assert (await discord.call("PUT", COMMANDS, [command(integration_types=[0, 1])])).status == 400
    assert (await discord.call("PUT", COMMANDS, [command(integration_types=[0])])).status == 200


async def test_null_contexts_are_taken_with_a_complaint(discord):
    assert (await discord.call("PUT", COMMANDS, [command(contexts=None)])).status == 200
    assert "0.contexts is null" in discord.complaints[0]
