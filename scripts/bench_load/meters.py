"""CPU time and memory of the bot's processes, as Linux tells them."""

import re
import time
from collections.abc import Sequence
from pathlib import Path

from scripts.loopback.process import Bot


def cpu_seconds(bot: Bot) -> float:
    """Of all its threads, without the computers' worker."""
    return time.clock_gettime(~bot.process.pid << 3 | 2)  # what clock_getcpuclockid(3) returns


def peak_megabytes(bot: Bot) -> list[float]:
    """The peak resident memory of the bot, and of each process that it started."""
    children = Path(f"/proc/{bot.process.pid}/task").glob("*/children")
    family = [str(bot.process.pid), *(pid for listed in children for pid in listed.read_text().split())]
    statuses = "".join(Path(f"/proc/{pid}/status").read_text() for pid in family)
    return [int(peak) * 1024 / 1e6 for peak in re.findall(r"VmHWM:\s*(\d+)", statuses)]


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[min(len(values) - 1, len(values) * percent // 100)] if values else float("nan")
