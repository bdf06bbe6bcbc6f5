"""CPU time and memory of the bot's processes, as Linux tells them."""

import re
import time
from collections.abc import Sequence
from pathlib import Path

import psutil

from scripts.loopback.process import Bot


def cpu_seconds(bot: Bot) -> float:
    return sum(cpu_of_each(bot))


def cpu_of_each(bot: Bot) -> list[float]:
    """Return the CPU seconds of the bot's main process, of each worker, and of the workers that ended."""
    running = [time.clock_gettime(_cpu_clock_of(pid)) for pid in _family(bot)]
    times = psutil.Process(bot.process.pid).cpu_times()
    return [*running, times.children_user + times.children_system]


def _cpu_clock_of(pid: int) -> int:
    """Return the id that clock_getcpuclockid(3) would, as Python doesn't offer that call."""
    return ~pid << 3 | 2


def peak_megabytes(bot: Bot) -> list[float]:
    """Return each process's peak resident memory. A library that they share is counted in each."""
    statuses = "".join(Path(f"/proc/{pid}/status").read_text() for pid in _family(bot))
    return [int(peak) * 1024 / 1e6 for peak in re.findall(r"VmHWM:\s*(\d+)", statuses)]


def proportional_megabytes(bot: Bot) -> float:
    """Return the memory that the processes take now, with each page that they share counted once."""
    rollups = "".join(Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in _family(bot))
    return sum(int(size) * 1024 / 1e6 for size in re.findall(r"^Pss:\s*(\d+)", rollups, re.MULTILINE))


def _family(bot: Bot) -> list[int]:
    children = Path(f"/proc/{bot.process.pid}/task").glob("*/children")
    return [bot.process.pid, *(int(pid) for listed in children for pid in listed.read_text().split())]


def percentile(values: Sequence[float], percent: int) -> float:
    if not values:
        return float("nan")
    rank = min(len(values) - 1, len(values) * percent // 100)
    return sorted(values)[rank]
