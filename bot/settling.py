"""The first thing that a worker's process runs. It stands apart, so that the process needn't load asyncio."""

import multiprocessing
import os
import signal
import threading


def settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot to handle.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """End this process when the bot's ends, since a bot that is killed has no chance to call `close`."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)
