"""A progress bar for long work, in a private message that the finished answer then replaces."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.errors import Refusal
from bot.service.limits import Progress
from bot.ui import codes, words
from bot.ui.components import Screen, lines
from bot.ui.reply import Reply
from render.words.formats import percent

FIRST_SECONDS = 0.1  # Work that is done sooner needs no bar.
EDIT_SECONDS = 1.5  # The bar is edited no more often than this.
BAR_LENGTH = 10


def bar(heading: str, done: int, total: int) -> Screen:
    filled = BAR_LENGTH * done // total
    return Screen(lines(f"⏳ {heading}", f"{'▰' * filled:▱<{BAR_LENGTH}} {percent(done / total)}"))


@asynccontextmanager
async def showing_progress(
    reply: Reply, heading: str, in_worker: bool = False, at_once: bool = False
) -> AsyncIterator[Progress]:
    """Wrap costly work that ends in `reply.revise`. A refusal takes the bar's place."""
    due = FIRST_SECONDS
    showing: asyncio.Task[None] | None = None

    async def show(screen: Screen) -> None:
        nonlocal due
        with suppress(*codes.ANY_FAILURE):  # The work goes on even if the bar can't be shown.
            await reply.revise(screen)
        due = reply.responder.seconds + EDIT_SECONDS

    async def progress(done: int, total: int) -> None:
        nonlocal showing
        is_due = reply.responder.seconds >= due or not done
        if done < total and is_due and (showing is None or showing.done()):
            showing = asyncio.create_task(show(bar(heading, done, total)))  # The work needn't wait for it.
            await asyncio.sleep(0)  # This puts the bar in line ahead of the finished answer.

    async with reply.costly(in_worker):
        if at_once:
            await progress(0, 1)
        try:
            yield progress
        except Refusal as refusal:
            await reply.revise(Screen(words.refusal(refusal)))
        finally:
            if showing:
                await showing
