"""What a failure to log in is called."""

from types import SimpleNamespace

import pytest
from discord import ConnectionClosed

from bot.hosting.token_check import TokenRefused, explained
from scripts.loopback.process import TOKEN


def test_a_token_reset_under_a_running_bot_counts_as_refused():
    with pytest.raises(TokenRefused), explained(TOKEN):
        raise ConnectionClosed(SimpleNamespace(close_code=4004), shard_id=0)
