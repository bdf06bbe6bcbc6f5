"""Sends a player's daily digest."""

from dataclasses import replace

import discord

from bot.service import lookup, preferences, views
from bot.service.digest import Digest
from bot.ui import codes
from bot.ui.components import lines
from bot.ui.publishing.delivery import Delivery
from bot.ui.screens import game_list
from rules.language import _


class DigestDelivery(Delivery):
    slots = (Digest,)

    @property
    def can_wait(self) -> bool:
        return True

    async def run(self) -> None:
        user_id = self.job.subject.id
        games = await lookup.slow_games_waiting_for(self.service, user_id)
        chosen = await preferences.of(self.service, user_id)
        if games and chosen.digest:
            with self.sender.addressing(chosen.spoken):
                listed = game_list.mine([views.public(game) for game in games], user_id, self.service.now())
                text = lines(
                    _("**Your daily digest.** These games are waiting for you."),
                    _("-# `/sagrada preferences` turns the digest off."),
                )
                await self.send(await self.sender.open_dm(user_id), replace(listed, text=text))

    async def refused(self, error: discord.HTTPException) -> None:
        """Turn the digest off if the player's DMs are closed, so that they are pinged again."""
        if error.code in (*codes.DMS_CLOSED, *codes.DENIED):
            await preferences.change(self.service, self.job.subject.id, digest=False)
        await super().refused(error)
