"""`sagrada sandbox` from the terminal, and what its server refuses."""

import os
import signal
import socket
import subprocess
import sys
from urllib.request import urlopen

import aiohttp
import pytest

from bot.cli import main
from bot.client import SagradaBot
from bot.sandbox import fields, sandbox
from bot.sandbox.simulator import simulating
from bot.settings import Settings
from bot.ui.publishing import threads
from bot.worker import Worker

# A shell's background job ignores Ctrl-C, and so would a sandbox that its tests start.
AS_IN_A_TERMINAL = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
SAGRADA = [sys.executable, "-c", f"{AS_IN_A_TERMINAL}; import sys, bot.cli; sys.exit(bot.cli.main())"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_it_prints_its_address_serves_the_page_and_stops_quietly(closed_port):
    words = [*SAGRADA, "sandbox", "--no-browser", "--port", str(closed_port)]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().split()[-1]
            with urlopen(address) as response:
                page = response.read().decode()
        finally:
            process.send_signal(signal.SIGINT)
        errors = process.communicate()[1]
    assert address == f"http://127.0.0.1:{closed_port}/" and "Play against a computer" in page
    assert (process.returncode, errors) == (130, "")


def test_a_port_in_use_names_the_cure(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["sandbox", "--no-browser", "--port", str(taken.getsockname()[1])]) == 1
    assert "Choose another --port" in capsys.readouterr().err


def test_without_simcord_it_says_what_to_install(sagrada, monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    status, printed = sagrada("sandbox")
    assert status == 1 and 'pip install ".[sandbox]"' in printed


@pytest.fixture
async def client():
    async with sandbox() as address, aiohttp.ClientSession(address) as session:
        yield session


async def view_of(client, name):
    async with client.ws_connect(f"/live?as={name}") as live:
        return await live.receive_json()


async def act(client, view, verb, **details):
    body = {"do": verb, "user": view["me"], "room": view["rooms"][0]["id"]} | details
    return await (await client.post("/act", json=body)).json()


async def test_it_answers_only_its_own_page(client):
    for headers in ({"Origin": "http://other.invalid"}, {"Origin": "null"}, {"Host": "other.invalid"}):
        assert (await client.get("/", headers=headers)).status == 403
        assert (await client.post("/act", headers=headers)).status == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await client.ws_connect("/live", headers=headers)
    assert "default-src 'self'" in (await client.get("/")).headers["Content-Security-Policy"]
    for path in ("/server.py", "/..%2Fserver.py", "/attachments/1/2/x.png", "/emojis/1"):
        assert (await client.get(path)).status == 404


async def test_bad_input_is_explained_and_changes_nothing(client):
    ben = await view_of(client, "Ben")
    for verb, details, told in [
        ("command", {"name": "sagrada-admin export"}, "no such command"),
        ("command", {"name": "sagrada new", "answers": {"computers": ["many"]}}, "computers can't be many"),
        ("command", {"name": "sagrada new", "answers": {"computers": ["9"]}}, "must be ≤ 5"),
        ("command", {"name": "sagrada new", "answers": {"starting_player": ["1.0"]}}, "can't be 1.0"),
        ("command", {"name": "sagrada new", "answers": {"starting_player": ["123"]}}, "can't be 123"),
        ("command", {"name": "sagrada patterns", "answers": {"file": ["a.txt"]}}, "choose it in the form"),
        ("submit", {"form": "sheet:1:0:", "answers": {}}, "Open it again"),
        ("say", {"text": "x" * 2001}, "2,000 characters"),
        ("say", {"text": "x", "user": "1"}, "Reload"),
        ("speak", {"locale": "xx"}, "Pick one"),
        ("dance", {}, "Invalid value"),
    ]:
        assert told in (await act(client, ben, verb, **details))["error"]
    assert (await view_of(client, "Ben"))["changed"] == []


@pytest.mark.slow
async def test_a_player_is_sent_only_their_own_secrets(client):
    await act(client, await view_of(client, "Ana"), "computer")
    await act(client, await view_of(client, "Ana"), "command", name="sagrada me")
    ana, ben = [str((await view_of(client, name))["changed"]) for name in ("Ana", "Ben")]
    assert ana.count("Your secret") >= 2 and "Your secret" not in ben and "Choose your pattern" in ben


@pytest.mark.slow
async def test_a_tap_on_a_button_that_an_edit_has_just_removed_reaches_the_bot(client):
    ana, ben = await view_of(client, "Ana"), await view_of(client, "Ben")
    await act(client, ana, "computer")
    card = (await view_of(client, "Ben"))["changed"][0]
    assert "join:" not in str(card)
    await act(client, ben, "tap", message=card["id"], custom_id="join:1:0:", component_type=2)
    assert "already started" in str((await view_of(client, "Ben"))["changed"])


def test_a_menus_emoji_reaches_the_page_with_its_whole_id():
    choices = [{"label": "Red", "value": "1", "emoji": {"id": 2**60 + 1, "name": "red"}}]
    (choice,) = fields.of_component(None, {"type": 3, "custom_id": "mark", "options": choices}).choices
    assert choice.emoji == {"id": str(2**60 + 1), "name": "red"}


async def test_a_tap_does_not_wait_for_a_worker_to_end(world):
    worker = Worker(niceness=0, idle_seconds=30)
    try:
        with world.env._bot_scope():
            pid = await worker.run(os.getpid, 10)
        await world.env.settle()
        assert await worker.run(os.getpid, 10) == pid
    finally:
        worker.close()


async def test_a_private_thread_is_listed_for_its_members_alone(tmp_path):
    bot = SagradaBot(Settings(database=tmp_path / "games.db"), shard_count=1)
    async with simulating(bot) as simulator:
        ben = list(simulator.people)[1]
        async with simulator._one_at_a_time:
            await threads.open_private(
                bot.app.sender, bot.guilds[0].id, simulator.channel_id, "Hidden", [ben]
            )
        listed = {user: [room.name for room in simulator.rooms(user)] for user in simulator.people}
    assert [user for user, names in listed.items() if "Hidden" in names] == [ben]
