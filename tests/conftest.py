import gc
import os
import random
import secrets

import hypothesis
import pytest

from rules.language import understand
from tests.support import sprites
from tests.support.world import World, errors_in

# Every run tries the same examples, however slow the machine is.
hypothesis.settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("repeatable")


def pytest_collectstart():
    gc.disable()  # Looking for garbage would take a quarter of the time that collecting the tests takes.


def pytest_collection_finish():
    sprites.keep_more()
    gc.freeze()  # Otherwise the collector goes through every module and test, again and again.
    gc.set_threshold(20_000, 20, 50)
    gc.enable()


@pytest.fixture(autouse=True)
def same_luck_every_time(request):
    """The secrets, ids and deals that a host's bot takes from the system follow from the test's name."""
    luck = random.Random(request.node.nodeid)
    random.seed(luck.random())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(secrets, "token_bytes", lambda size=None: luck.randbytes(size or 32))
        patch.setattr(secrets, "randbits", luck.getrandbits)
        patch.setattr(random, "SystemRandom", lambda: random.Random(luck.random()))
        yield


@pytest.fixture(autouse=True)
def as_in_a_new_process():
    """An earlier test's bot has taught the rules its languages, and its command has changed the umask."""
    understand(tuple)
    os.umask(0o022)


@pytest.fixture(autouse=True)
def the_checkouts_env_file_is_left_alone(request):
    """A host may run the tests in the folder that holds their token."""
    file = request.config.rootpath / ".env"
    before = file.exists() and file.stat().st_mtime_ns
    yield
    assert (file.exists() and file.stat().st_mtime_ns) == before, "A test wrote .env. Give it `home`."


@pytest.fixture
async def world(tmp_path, caplog):
    """The real bot on simcord, with a real SQLite file. A test fails if the bot logs an error."""
    async with World(tmp_path / "games.db") as running:
        yield running
    assert running.errors_expected or not errors_in(caplog)
