"""The simulated Discord is as strict as the figures measured against it assume."""

import asyncio
import json
import random
from types import SimpleNamespace
from typing import NamedTuple

import aiohttp
import pytest

from scripts.loopback.answers import ended_turn, goes_on
from scripts.loopback.refusals import error
from scripts.loopback.server import Discord
from scripts.loopback.table import SimulatedTable, people
from scripts.loopback.world import BOT_ID, INVITE_PERMISSIONS, TOKEN, Install, Message, snowflake

COMMANDS = f"/applications/{BOT_ID}/commands"


class Response(NamedTuple):
    status: int
    body: dict
    headers: dict


@pytest.fixture
def clock(monkeypatch):
    """Rate limits see time pass only when a test adds to `now`."""
    frozen = SimpleNamespace(now=7.0, monotonic=lambda: frozen.now, time=lambda: 1e9 + frozen.now)
    monkeypatch.setattr("scripts.loopback.rate_limits.time", frozen)
    return frozen


@pytest.fixture
async def discord(clock):
    """A simulated Discord with one table, and with helpers that make requests as a bot would."""
    login = {"Authorization": f"Bot {TOKEN}"}
    async with (
        Discord() as running,
        aiohttp.ClientSession(f"http://127.0.0.1:{running.port}", headers=login) as session,
    ):

        async def call(method, path, body=None, data=None):
            async with session.request(method, f"/api{path}", json=body, data=data) as response:
                return Response(response.status, await response.json(content_type=None), response.headers)

        running.session, running.call = session, call
        running.post = lambda path, **body: call("POST", path, body)
        running.table = lay_table(running)
        running.messages = messages_of(running.table)
        yield running


def lay_table(discord, install=Install.WITH_BOT):
    return SimulatedTable(discord, people(1, random.Random(1)), random.Random(1), discord.new_guild(install))


def messages_of(table):
    return f"/channels/{table.channel.id}/messages"


def answer_to(interaction):
    return f"/interactions/{interaction.id}/token/callback"


def button(custom_id="a", **details):
    return {"type": 2, "style": 1, "label": "Tap", "custom_id": custom_id, **details}


def row(*controls):
    return [{"type": 1, "components": [button(each) if isinstance(each, str) else each for each in controls]}]


async def connect(discord, op, data):
    socket = await discord.session.ws_connect("/gateway")
    assert (await socket.receive_json())["op"] == 10
    await socket.send_json({"op": op, "d": data})
    return socket


async def identify(discord, shard):
    """Log a shard in. Return its socket and its READY, after reading past its servers."""
    socket = await connect(discord, 2, {"shard": [shard, 2]})
    ready = (await socket.receive_json())["d"]
    for _ in ready["guilds"]:
        assert (await socket.receive_json())["t"] == "GUILD_CREATE"
    return socket, ready


async def tap_on(discord, custom_id):
    discord.socket, _ = await identify(discord, 1)  # Nobody waits for a tap that no bot can hear of.
    sent = (await discord.post(discord.messages, components=row(custom_id))).body
    return discord.tap(discord.table.users[0], discord.table.channel.messages[int(sent["id"])], custom_id)


def command_in(discord, table):
    return discord.command(table.users[0], table.channel, "games")


# What simulated people make of answers


async def test_end_turn_is_confirmed_when_its_panel_goes(discord):
    tap = await tap_on(discord, "do:1:7:end")
    await discord.post(answer_to(tap), type=6)
    assert not ended_turn(tap)
    await discord.call("DELETE", f"/webhooks/{BOT_ID}/token{tap.id}/messages/@original")
    assert ended_turn(await discord.table.answered(tap))


@pytest.mark.parametrize("next_turn", [3, 4])
async def test_pass_is_confirmed_when_the_table_moves_on(discord, next_turn):
    tap = await tap_on(discord, "pass:1:3:")
    await discord.post(answer_to(tap), type=6)
    await discord.post(discord.messages, components=row(f"pass:1:{next_turn}:"))
    answer = asyncio.create_task(discord.table.answered(tap))
    if next_turn == 3:
        await asyncio.sleep(0.05)
        await discord.post(f"/webhooks/{BOT_ID}/token{tap.id}", content="Resume the game first.")
    assert ended_turn(await answer) == (next_turn == 4)


@pytest.mark.parametrize("prompt", [7, 8, 9])
async def test_a_choice_was_accepted_if_the_very_next_prompt_follows(discord, prompt):
    tap = await tap_on(discord, "do:1:7:pool:R3")
    await discord.post(answer_to(tap), type=7, data={"components": row(f"do:1:{prompt}:undo")})
    assert goes_on(tap) == (prompt == 8)


@pytest.mark.parametrize("beside", ["page:1:0:main", "page:1:0:tools"])
async def test_a_tap_on_the_turn_message_was_refused_if_the_main_page_follows(discord, beside):
    tap = await tap_on(discord, "die:1:3:pool:R3")
    await discord.post(answer_to(tap), type=4, data={"components": row("do:1:8:undo", beside)})
    assert goes_on(tap) == beside.endswith("main")


@pytest.mark.parametrize("note", ["", "That turn is over."])
async def test_a_wheels_page_in_words_may_belong_to_the_movers_next_turn(discord, note):
    tap = await tap_on(discord, "wheel:1:3:")
    panel = {"content": f"**Round 2 of 10**\n{note}", "components": row("do:1:8:wheel:R3")}
    await discord.post(answer_to(tap), type=4, data=panel)
    assert goes_on(tap) == (not note)


# Messages, threads and tokens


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


# Rate limits


async def test_a_channel_takes_five_sends_in_five_seconds_and_says_so(discord, clock):
    sends = [await discord.post(discord.messages, content="hi") for _ in range(5)]
    assert [each.headers["X-RateLimit-Remaining"] for each in sends] == list("43210")
    clock.now += 1.5
    status, body, headers = await discord.post(discord.messages, content="hi")
    assert (status, body["retry_after"], body["global"]) == (429, 3.5, False)
    assert (headers["Retry-After"], headers["X-RateLimit-Scope"]) == ("4", "user")
    assert (await discord.post(messages_of(lay_table(discord)), content="hi")).status == 200
    clock.now += 3.5
    assert (await discord.post(discord.messages, content="hi")).status == 200


async def test_a_time_scale_shortens_the_window_of_sends_but_not_that_of_threads(clock):
    async with Discord(time_scale=0.1) as discord, aiohttp.ClientSession() as session:
        channel = f"http://127.0.0.1:{discord.port}/api/channels/{lay_table(discord).channel.id}"
        for path, body, seconds in (("messages", {"content": "a"}, 0.5), ("threads", {"name": "a"}, 300)):
            async with session.post(
                f"{channel}/{path}", json=body, headers={"Authorization": f"Bot {TOKEN}"}
            ) as response:
                assert float(response.headers["X-RateLimit-Reset-After"]) == seconds


async def test_each_token_has_a_limit_of_its_own(discord):
    for command in [command_in(discord, discord.table) for _ in range(2)]:
        await discord.post(answer_to(command), type=5)
        webhook = f"/webhooks/{BOT_ID}/token{command.id}"
        assert [(await discord.post(webhook, content="hi")).status for _ in range(6)] == [200] * 5 + [429]


async def test_edits_of_an_old_message_run_out_before_their_headers_say(discord):
    old = discord.chats.store(Message(snowflake(seconds_ago=3601), discord.table.channel, None, {}))
    edits = [await discord.call("PATCH", f"{discord.messages}/{old.id}", {"content": "a"}) for _ in range(4)]
    assert [each.status for each in edits] == [200, 200, 200, 429]
    assert (edits[3].body["code"], edits[3].headers["X-RateLimit-Remaining"]) == (30046, "1")


async def test_the_51st_request_in_a_second_is_refused_but_an_answer_is_not(discord, clock):
    assert {(await discord.call("GET", "/users/@me")).status for _ in range(50)} == {200}
    clock.now += 0.25
    status, body, headers = await discord.post(discord.messages, content="hi")
    assert (status, body["retry_after"], body["global"]) == (429, 0.75, True)
    assert (headers["X-RateLimit-Global"], headers["X-RateLimit-Scope"]) == ("true", "global")
    assert (await discord.post(answer_to(command_in(discord, discord.table)), type=5)).status == 200


# The application


def command(**details):
    return {"name": "play", "description": "Play", **details}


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


# The gateway


async def test_a_servers_events_come_on_its_shard_and_a_dms_on_the_first(discord):
    (first, no_servers), (second, ready) = [await identify(discord, shard) for shard in range(2)]
    (user,), channel = discord.table.users, discord.table.channel
    assert (no_servers["guilds"], ready["guilds"][0]["id"]) == ([], str(channel.guild_id))
    for chat in (channel, discord.table.inboxes[user]):
        discord.command(user, chat, "games")
    assert [(await socket.receive_json())["d"]["context"] for socket in (first, second)] == [1, 0]


async def test_a_server_without_the_bot_sends_commands_and_refuses_posts(discord):
    table = lay_table(discord, Install.COMMANDS_ONLY)
    socket, ready = await identify(discord, 0)
    command_in(discord, table)
    owners = (await socket.receive_json())["d"]["authorizing_integration_owners"]
    assert (ready["guilds"], owners) == ([], {"0": str(table.channel.guild_id)})
    assert (await discord.post(messages_of(table), content="hi")).body["code"] == 50001


@pytest.mark.parametrize("resumable", [True, False])
async def test_a_resume_replays_what_was_missed_unless_the_session_is_lost(discord, resumable):
    first_socket, ready = await identify(discord, 1)
    discord.gateway.drop(1, resumable)
    missed = command_in(discord, discord.table)
    assert (await first_socket.receive()).type is not aiohttp.WSMsgType.TEXT
    socket = await connect(discord, 6, {"session_id": ready["session_id"], "seq": 2})
    first = await socket.receive_json()
    if resumable:
        assert (first["s"], first["d"]["id"]) == (3, str(missed.id))
        assert (await socket.receive_json())["t"] == "RESUMED"
    else:
        assert first == {"op": 9, "d": False}


# The limits on a request's body. Each case makes a body from a size, and gives the largest size allowed.


def embed(**parts):
    return {"embeds": [parts]}


def select(options=1, **details):
    listed = [{"label": "a", "value": str(number)} for number in range(options)]
    return {"type": 3, "custom_id": "s", "options": listed, **details}


def modal(inputs=1, title="a", label="a"):
    texts = [{"type": 4, "custom_id": str(number), "style": 1} for number in range(inputs)]
    labels = [{"type": 18, "label": label, "component": text} for text in texts]
    return {"type": 9, "data": {"custom_id": "m", "title": title, "components": labels}}


def options(count, **details):
    return [{"type": 3, "name": f"o{number:02}", "description": "a", **details} for number in range(count)]


def command_of_size(size):
    """Only the longest version of a text counts, so the short English descriptions here add nothing."""
    choices = [{"name": "a" * 99, "value": "a" * 97}]
    translated = {"de": "a" * 100, "fr": "a" * 100}
    filling = options(25, choices=choices, description_localizations=translated)  # These take 7,475.
    filling[0]["choices"] = choices + [{"name": "a" * 100, "value": "a" * 50}] * 3  # These add 450.
    return [command(options=filling, description="a" * (size - 7475 - 450 - len("play")))]


LIMITS = [
    ("message", "content", 2000, lambda n: {"content": "a" * n}),
    ("message", "nonce", 25, lambda n: {"content": "a", "nonce": "a" * n}),
    ("message", "embeds.0.description", 4096, lambda n: embed(description="a" * n)),
    ("message", "embeds.0.fields", 25, lambda n: embed(fields=[{"name": "a", "value": "a"}] * n)),
    ("message", "embeds", 6000, lambda n: embed(description="a" * 4000, footer={"text": "a" * (n - 4000)})),
    ("message", "components", 5, lambda n: {"components": [row(str(each))[0] for each in range(n)]}),
    ("message", "components.0.components", 5, lambda n: {"components": row(*"abcdef"[:n])}),
    ("message", "components.0.components.1", 1, lambda n: {"components": row(*[select(), "b"][:n])}),
    ("message", "components.0.components.1.custom_id", 1, lambda n: {"components": row(*"a" * n)}),
    ("message", "components.0.components.0.custom_id", 100, lambda n: {"components": row("a" * n)}),
    ("message", "components.0.components.0.label", 80, lambda n: {"components": row(button(label="a" * n))}),
    ("message", "components.0.components.0.options", 25, lambda n: {"components": row(select(n))}),
    (
        "message",
        "components.0.components.0.emoji.name",
        0,
        lambda n: {"components": row(button(emoji={"name": "🎲A"[n]}))},
    ),
    (
        "message",
        "allowed_mentions",
        0,
        lambda n: {"content": "a", "allowed_mentions": {"parse": ["users"], "users": [1] * n}},
    ),
    ("answer", "data.content", 2000, lambda n: {"type": 4, "data": {"content": "a" * n}}),
    ("answer", "data.title", 45, lambda n: modal(title="a" * n)),
    ("answer", "data.components", 5, modal),
    ("answer", "data.components.0.label", 45, lambda n: modal(label="a" * n)),
    ("thread", "name", 100, lambda n: {"name": "a" * n}),
    ("commands", "0.options", 25, lambda n: [command(options=options(n))]),
    ("commands", "0", 8000, command_of_size),
    (
        "commands",
        "0.description_localizations.nl",
        100,
        lambda n: [command(description_localizations={"nl": "a" * n})],
    ),
    ("commands", "0.name_localizations.de", 0, lambda n: [command(name_localizations={"de": "üÜ"[n]})]),
    (
        "commands",
        "0.name_localizations.es",
        0,
        lambda n: [command(name_localizations={["fr", "es"][n]: "a"})],
    ),
    ("emoji", "name", 32, lambda n: {"name": "a" * n, "image": "data:image/png;base64,"}),
]


@pytest.mark.parametrize(("kind", "path", "most", "make"), LIMITS, ids=[f"{c[0]} {c[1]}" for c in LIMITS])
async def test_a_body_at_its_limit_is_taken_and_one_past_it_is_refused(discord, kind, path, most, make):
    async def send(size):
        method, route = {
            "message": ("POST", discord.messages),
            "answer": ("POST", answer_to(command_in(discord, discord.table))),
            "thread": ("POST", f"/channels/{discord.table.channel.id}/threads"),
            "commands": ("PUT", COMMANDS),
            "emoji": ("POST", f"/applications/{BOT_ID}/emojis"),
        }[kind]
        return await discord.call(method, route, make(size))

    assert (await send(most)).status == 200 and not discord.complaints
    status, body, _ = await send(most + 1)
    assert (status, body["code"], len(discord.complaints)) == (400, 50035, 1)
    errors = body["errors"]
    for step in path.split("."):
        errors = errors[step]
    assert errors["_errors"][0].keys() == {"code", "message"}
