"""Starting, killing and stopping the real bot."""

import asyncio
import inspect
import os
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from scripts.loopback.server import Discord
from scripts.loopback.world import TOKEN

LAUNCHER = Path(__file__).with_name("launcher.py")
START_SECONDS = 90
# Simulated people tap far faster than any limit meant for real ones.
UNLIMITED = {"SAGRADA_TAPS_PER_SECOND": "1000"}


@dataclass
class Bot:
    """The bot's process. `async with` starts it, and at the end kills it. Its files are in `folder`."""

    discord: Discord
    folder: Path
    python: str = sys.executable
    settings: Mapping[str, str] = field(default_factory=dict)
    patches: Sequence[Callable[[], None]] = ()  # Each is called in the bot's process, before it starts.
    process: asyncio.subprocess.Process = field(init=False)

    def __post_init__(self) -> None:
        if "/" in self.python:  # The bot runs in another folder, where a relative path would be wrong.
            self.python = str(Path(self.python).absolute())

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.kill()

    @property
    def database(self) -> Path:
        return self.folder / "games.db"

    @property
    def log(self) -> str:
        file = self.folder / "bot.log"
        return file.read_text(errors="replace") if file.exists() else ""

    @property
    def errors(self) -> list[str]:
        """Return the log's entries that are errors, or have a traceback."""
        entries = re.split(r"\n(?=\d{4}-\d\d-\d\d )", self.log)
        return [entry for entry in entries if _is_error(entry)]

    async def spawn(self, command: str = "run") -> None:
        """Start `sagrada COMMAND`, without waiting for it to connect."""
        patches = [f"{inspect.getfile(patch)}:{patch.__name__}" for patch in self.patches]
        environment = {
            **os.environ,
            "DISCORD_TOKEN": TOKEN,
            "SAGRADA_DB": str(self.database),
            **self.settings,
        }
        env_file = self.folder / ".env"
        if not env_file.exists():  # Nearly every host has one, and reading it costs time and memory.
            env_file.write_text("# The settings come from the environment.\n")
        with (self.folder / "bot.log").open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *(self.python, "-P", str(LAUNCHER), str(self.discord.port), str(self.discord.time_scale)),
                *(command, *patches),
                cwd=self.folder,
                env=environment,
                stdin=asyncio.subprocess.PIPE,
                stdout=log,
                stderr=log,
            )

    async def start(self) -> None:
        await self.spawn()
        connected = asyncio.create_task(self.discord.gateway.connected.wait())
        ended = asyncio.create_task(self.process.wait())
        try:
            await asyncio.wait([connected, ended], timeout=START_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            if not connected.done():
                await self.kill()
                raise RuntimeError(f"The bot did not connect. Its log ends:\n{self.log[-2000:]}")
        finally:
            connected.cancel()
            ended.cancel()

    async def kill(self) -> None:
        if self.process.returncode is None:
            self.process.kill()
        await self._gone()

    async def stop(self) -> int:
        """Stop the bot with SIGTERM, and return its exit status."""
        if self.process.returncode is None:
            self.process.terminate()
        return await asyncio.wait_for(self._gone(), 30)

    async def _gone(self) -> int:
        status = await self.process.wait()
        self.discord.bot_has_ended()
        return status


def _is_error(entry: str) -> bool:
    if " ERROR " in entry:
        return True
    # A worker that is still starting when the bot is killed leaves a traceback from `spawn_main`.
    return "Traceback" in entry and "spawn_main" not in entry
