import pytest

from bot.service import thinker
from rules.modes import Setup
from rules.views import seat_view
from tests.support.positions import started


async def test_a_worker_that_runs_over_is_replaced(monkeypatch):
    view, worker = seat_view(started(Setup(starter=0)), 0), thinker.Thinker()
    try:
        monkeypatch.setattr(thinker, "TURN_SECONDS", 0)
        with pytest.raises(TimeoutError):
            await worker.plan("hard", view, 0)
        monkeypatch.setattr(thinker, "TURN_SECONDS", 120)
        assert (await worker.plan("hard", view, 0))[0] in view.decision.keys
    finally:
        worker.close()
