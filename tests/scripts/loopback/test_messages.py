"""The simulated Discord's messages, threads and tokens."""

import json

import aiohttp

from scripts.loopback.refusals import error
from scripts.loopback.world import BOT_ID, INVITE_PERMISSIONS
from tests.support.loopback import answer_to, command_in


async def test_a_message_is_deleted_once(discord):
    path = f"{discord.messages}/{(await discord.post(discord.messages, content='hi')).body['id']}"
    assert (await discord.call("DELETE", path)).status == 204
    assert (await discord.call("DELETE", path))[:2] == (404, {"message": "Unknown Message", "code": 10008})


async def test_a_repeated_nonce_returns_the_first_message(discord):
    sends = [await discord.post(discord.messages, content="hi", nonce=n, enforce_nonce=True) for n in "aab"]
    assert sends[0].body == sends[1].body != sends[2].body
    assert len(discord.table.channel.messages) == 2


async def test_an_edit_keeps_only_the_files_that_it_names(discord):
    form = aiohttp.FormData(quote_fields=False)
    listed = [{"id": index, "description": "A window"} for index in range(2)]
    form.add_field("payload_json", json.dumps({"attachments": listed}))
    for index in range(2):
        form.add_field(f"files[{index}]", b"\r\n" * (index + 1), filename=f"{index}.png")
    sent = (await discord.call("POST", discord.messages, data=form)).body
    path, (first, second) = f"{discord.messages}/{sent['id']}", sent["attachments"]
    assert (second["filename"], second["size"], second["description"]) == ("1.png", 4, "A window")
    await discord.call("PATCH", path, {"attachments": [{"id": second["id"]}]})
    await discord.call("PATCH", path, {"content": "hi"})
    assert (await discord.call("GET", path)).body["attachments"] == [second]
    assert (await discord.call("PATCH", path, {"attachments": [{"id": first["id"]}]})).status == 400
    assert not discord.complaints and discord.counts["pictures replaced meanwhile"] == 1
    assert (await discord.call("PATCH", path, {"attachments": [{"id": "12345"}]})).status == 400
    assert discord.complaints


async def test_a_private_thread_is_open_to_those_who_were_added_while_it_was_invitable(discord):
    (user,), threads = discord.table.users, f"/channels/{discord.table.channel.id}/threads"
    for invitable, status in ((True, 204), (False, 403)):
        thread_id = int((await discord.post(threads, name="one", type=12, invitable=invitable)).body["id"])
        assert (await discord.call("PUT", f"/channels/{thread_id}/thread-members/{user.id}")).status == status
        assert discord.chats.by_id[thread_id].is_open_to(user) == invitable
    discord.chats.guild_of(discord.table.channel).permissions = INVITE_PERMISSIONS
    assert (await discord.post(threads, name="one", type=12)).body["code"] == 50013


async def test_an_interaction_is_answered_once_and_within_three_seconds(discord):
    prompt, late = (command_in(discord, discord.table) for _ in range(2))
    late.sent_at -= 3.1
    assert (await discord.post(answer_to(prompt), type=5)).status == 200
    assert (await discord.post(answer_to(prompt), type=5)).body["code"] == 40060
    assert (await discord.post(answer_to(late), type=5)).body["code"] == 10062
    prompt.sent_at -= 901
    assert (await discord.post(f"/webhooks/{BOT_ID}/token{prompt.id}", content="hi")).body["code"] == 50027


async def test_a_test_can_refuse_chosen_requests_and_that_is_no_complaint(discord):
    discord.refuse = lambda request: error(50035) if request.body["content"] == "no" else None
    assert [(await discord.post(discord.messages, content=word)).status for word in ("no", "ok")] == [
        400,
        200,
    ]
    assert not discord.complaints
