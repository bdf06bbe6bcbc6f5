"""After a game, its players all ask for the review at once, and go on asking until they have it."""

import asyncio

from scripts.loopback.world import Account, Message
from scripts.soak.audit import Finding, Harm
from scripts.soak.rough import RoughTable

PATIENCE = 4  # A review waits behind every turn, so it may stand still this many times as long as a game.


async def ask_for_reviews(table: RoughTable, stuck_after: float) -> list[Finding]:
    result = table.newest("review")
    if result is None:
        return []
    deadline = table.discord.gateway.uptime + PATIENCE * stuck_after
    firsts = await asyncio.gather(*(_review(table, user, result, deadline) for user in table.users))
    again = await _review(table, table.users[0], result, deadline)
    if None in (*firsts, again):
        return [(Harm.STUCK, f"game {table.game_id}: its review never came")]
    table.mischief["reviews"] += 1
    if again != firsts[0]:
        return [(Harm.LOST, f"game {table.game_id}: its review changed")]
    return []


async def _review(table: RoughTable, user: Account, result: Message, deadline: float) -> str | None:
    while table.discord.gateway.uptime < deadline:
        await table.discord.gateway.connected.wait()
        shown = (await table.answered(table.discord.tap(user, result, result.buttons("review")[0]))).shown
        if (
            shown
            and "⏳" not in shown.text
            and (shown.buttons("habits") or "nothing to review" in shown.text)
        ):
            return shown.text
        await asyncio.sleep(1)
    return None
