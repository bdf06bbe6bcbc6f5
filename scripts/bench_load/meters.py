"""CPU time and memory of the bot's processes, as Linux tells them."""

import re
import time
from collections.abc import Sequence
from pathlib import Path

from scripts.loopback.process import Bot


def cpu_seconds(bot: Bot) -> float:
    return sum(cpu_of_each(bot))


def cpu_of_each(bot: Bot) -> list[float]:
    """The bot's own, and that of each process that it started."""
    return [time.clock_gettime(~pid << 3 | 2) for pid in _family(bot)]  # what clock_getcpuclockid(3) returns


def peak_megabytes(bot: Bot) -> list[float]:
    """The peak resident memory of each. Libraries that they share are counted every time."""
    statuses = "".join(Path(f"/proc/{pid}/status").read_text() for pid in _family(bot))
    return [int(peak) * 1024 / 1e6 for peak in re.findall(r"VmHWM:\s*(\d+)", statuses)]


def proportional_megabytes(bot: Bot) -> float:
    """What they take of the machine now, with each page that they share counted once."""
    rollups = "".join(Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in _family(bot))
    return sum(int(size) * 1024 / 1e6 for size in re.findall(r"^Pss:\s*(\d+)", rollups, re.MULTILINE))


def _family(bot: Bot) -> list[int]:
    children = Path(f"/proc/{bot.process.pid}/task").glob("*/children")
    return [bot.process.pid, *(int(pid) for listed in children for pid in listed.read_text().split())]


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[min(len(values) - 1, len(values) * percent // 100)] if values else float("nan")
