"""Sends each tap, menu choice and submitted form to its handler, by the verb in its id."""

from collections.abc import Awaitable, Callable
from typing import Any, cast

import discord

from bot.ui import (
    coach,
    daily,
    endings,
    forgetting,
    lobbies,
    preferences,
    presence,
    recording,
    reference,
    results,
    scoring,
    solo,
    turns,
    tutorial,
    viewing,
)
from bot.ui.ids import ButtonId
from bot.ui.reply import Reply, answer, outdated

# A released verb stays for good: its buttons are still out there.
ROUTES: dict[str, Callable[[Reply, ButtonId], Awaitable[None]]] = {
    **coach.ROUTES,
    **daily.ROUTES,
    **endings.ROUTES,
    **forgetting.ROUTES,
    **lobbies.ROUTES,
    **preferences.ROUTES,
    **presence.ROUTES,
    **recording.ROUTES,
    **reference.ROUTES,
    **results.ROUTES,
    **scoring.ROUTES,
    **solo.ROUTES,
    **turns.ROUTES,
    **tutorial.ROUTES,
    **viewing.ROUTES,
}


async def route(interaction: discord.Interaction) -> None:
    if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
        await answer(interaction, _dispatch, str(cast(dict[str, Any], interaction.data).get("custom_id")))


async def _dispatch(reply: Reply, custom_id: str) -> None:
    tap = ButtonId.parse(custom_id)
    if tap is None or tap.verb not in ROUTES:
        raise outdated()
    await ROUTES[tap.verb](reply, tap)
