"""The scripts that start processes, or measure them."""

import os
import subprocess
import sys
from importlib import import_module
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from scripts.bench_load.meters import cpu_seconds


class HandedOver(Exception):
    pass


@pytest.mark.parametrize("line", ["campaign solve", "campaign curve", "measure_coach", "train --out unused"])
def test_a_pools_job_is_outside_the_main_module(monkeypatch, line):
    """On macOS and Windows a worker is spawned, and can't find what a package's `__main__` defines."""

    def hand_over(job, *arguments):
        raise HandedOver(getattr(job, "func", job).__module__)

    script, pool = import_module(f"scripts.{line.split()[0]}.__main__"), MagicMock()
    pool().__enter__.return_value = SimpleNamespace(map=hand_over, submit=hand_over)
    monkeypatch.setattr(script, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(sys, "argv", line.split())
    with pytest.raises(HandedOver) as handed:
        script.main()
    assert str(handed.value) != script.__name__


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_worker_that_has_ended_still_counts_toward_the_cpu_time():
    bot = SimpleNamespace(process=SimpleNamespace(pid=os.getpid()))
    before = cpu_seconds(bot)
    subprocess.run([sys.executable, "-c", "import time\nwhile time.process_time() < 0.1: pass"], check=True)
    assert cpu_seconds(bot) - before > 0.07
