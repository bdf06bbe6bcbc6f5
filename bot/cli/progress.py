"""Telling someone at a terminal what a command is busy with."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def showing(activity: str) -> Iterator[None]:
    """Show a line for as long as the block runs. A pipe or a file gets nothing."""
    if not (sys.stdout.isatty() and sys.stderr.isatty()):
        yield
        return
    line = f"{activity}..."
    print(line, end="", file=sys.stderr, flush=True)
    try:
        yield
    finally:
        print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
