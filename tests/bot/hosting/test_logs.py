"""The log of the real process."""

import asyncio

from scripts.loopback.process import TOKEN, Bot


def crash_while_quoting_tokens():
    from bot.client import SagradaBot

    async def connect(self):
        raise RuntimeError(f"Bot {self.http.token} at /api/webhooks/12/their-token/messages")

    SagradaBot.connect = connect


async def test_not_even_a_crash_puts_a_token_in_the_log(loopback, home):
    bot = Bot(loopback, home, patches=[crash_while_quoting_tokens])
    await bot.spawn()
    assert await asyncio.wait_for(bot.process.wait(), 90) == 1
    assert "RuntimeError: Bot [token] at /api/webhooks/12/[token]/messages" in bot.log
    assert TOKEN not in bot.log
