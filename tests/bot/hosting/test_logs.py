"""The log of the real process."""

import asyncio
import logging

import pytest

from bot.hosting import logs
from bot.store.subjects import Subject
from bot.store.trouble import Corrupt
from scripts.loopback.process import TOKEN, Bot


def crash_while_quoting_tokens():
    from bot.client import SagradaBot

    async def connect(self):
        raise RuntimeError(f"Bot {self.http.token} at /api/webhooks/12/their-token/messages")

    SagradaBot.connect = connect


@pytest.mark.slow
async def test_not_even_a_crash_puts_a_token_in_the_log(loopback, home):
    bot = Bot(loopback, home, patches=[crash_while_quoting_tokens])
    await bot.spawn()
    assert await asyncio.wait_for(bot.process.wait(), 90) == 1
    assert "RuntimeError: Bot [token] at /api/webhooks/12/[token]/messages" in bot.log
    assert TOKEN not in bot.log


def meet_damage_in_an_event_and_then_at_the_start():
    from bot.client import SagradaBot

    async def fail(*_):
        raise Corrupt

    async def setup_hook(self):
        await self._run_event(fail, "on_raw_message_delete")
        await fail()

    SagradaBot.setup_hook = setup_hook


@pytest.mark.slow
async def test_damage_gets_no_traceback_and_a_start_that_it_stops_names_the_cure(loopback, home):
    bot = Bot(loopback, home, patches=[meet_damage_in_an_event_and_then_at_the_start])
    await bot.spawn()
    assert await asyncio.wait_for(bot.process.wait(), 90) == 1
    (line,) = bot.log.splitlines()
    assert "too damaged to start on" in line and "sagrada restore" in line
    (dm,) = loopback.owners_inbox.messages.values()
    assert "The bot has stopped" in dm.text and "sagrada restore" in dm.text


@pytest.mark.parametrize(("level", "lines"), [("debug", 3), ("info", 2), ("warning", 1), ("error", 0)])
def test_the_level_chooses_the_bots_lines_and_a_server_is_named(level, lines, capsys, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(logging.root, "handlers", [])
        names = None, "bot", "discord", "discord.http", "discord.webhook"
        levels = {name: logging.getLogger(name).level for name in names}
        logs.start(TOKEN, level)
        logs.name_servers({7: "Board\ngames"}.get)
        logging.getLogger("aiosqlite").debug("a private objective")
        for each in (logging.DEBUG, logging.INFO, logging.WARNING):
            logging.getLogger("bot.test").log(each, "%s, %s", Subject("game", 1, 7), Subject("game", 2, 8))
        for name, earlier in levels.items():
            logging.getLogger(name).setLevel(earlier)
    told = [line[28:] for line in capsys.readouterr().err.splitlines()]
    assert told == ["Game 1 (server 7, 'Board\\ngames'), Game 2 (server 8)"] * lines
