"""What a failure to log in is called."""

import ssl
from types import SimpleNamespace

import aiohttp
import pytest
from discord import ConnectionClosed

from bot.errors import Refusal
from bot.hosting.token_check import TokenRefused, explained
from scripts.loopback.process import TOKEN


def test_a_token_reset_under_a_running_bot_counts_as_refused():
    with pytest.raises(TokenRefused), explained(TOKEN):
        raise ConnectionClosed(SimpleNamespace(close_code=4004), shard_id=0)


@pytest.mark.parametrize(
    ("system", "cure"), [("Darwin", "Install Certificates.command"), ("Linux", "ca-certificates")]
)
def test_a_certificate_that_cannot_be_verified_has_this_systems_cure(monkeypatch, system, cure):
    monkeypatch.setattr("platform.system", lambda: system)
    with pytest.raises(Refusal, match=cure), explained(TOKEN):
        raise aiohttp.ClientConnectorCertificateError(None, ssl.SSLCertVerificationError())
