from unittest.mock import patch

import pytest
from simcord import interactions

from tests.support import pseudo


class Readers(dict):
    """The locale of each user's Discord, by their id."""

    others = "en-US"


@pytest.fixture
def readers(real_readers):
    """With the pseudo-languages in place of the real ones."""
    with pseudo.installed():
        yield real_readers


@pytest.fixture
def real_readers():
    """simcord itself sends every interaction as en-US."""
    chosen, base_payload = Readers(), interactions.base_payload

    def in_own_locale(backend, **details):
        record, payload = base_payload(backend, **details)
        return record, payload | {"locale": chosen.get(details["user_id"], chosen.others)}

    with patch.object(interactions, "base_payload", in_own_locale):
        yield chosen
