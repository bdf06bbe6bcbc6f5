"""What to send or edit for each of a game's slots."""

from bot.service import game_messages
from bot.service import message_slots as slots
from bot.service.table import Status
from bot.ui.components import Screen
from bot.ui.publishing import game_dms, game_notices, game_rooms, game_turns
from bot.ui.publishing.game_attempt import GameAttempt
from bot.ui.screens import notices
from rules.language import speaking


class GameDelivery(GameAttempt):
    async def run(self) -> None:
        material = await game_messages.material_for(self.service, self.job)
        self.game, self.recent, self.preferences, language = material
        with speaking(language):
            await self._deliver()

    async def _deliver(self) -> None:
        if self.needs_private_thread() and not await game_rooms.enter_private_thread(self):
            return
        game, screens = self.game, self.screens
        match self.job.slot:
            case slots.LobbyCard() if self.standing or game.status is Status.LOBBY:
                self.cosmetic = game.status is not Status.LOBBY
                await self.show(game.channel_id, screens.lobby_card(self.public(), self.hooks))
            case slots.Opening():
                await game_turns.show_opening(self)
            case slots.TurnMessage():
                await game_turns.show_turn(self)
            case slots.Collapse(turn):
                await game_turns.collapse(self, turn)
            case slots.Notice(news=news, number=number):
                await game_notices.send_notice(self, news, number)
            case slots.Footer(below):
                await game_notices.send_footer(self, below)
            case slots.RematchLink(thread_id):
                lobby = await game_rooms.lobby_card(self)
                self.cosmetic = True
                await self.send(thread_id, notices.rematch(self.public(), lobby.message_id))
            case slots.ScoreCard():
                card = screens.score_card(self.public(), self.hooks, await self.remarks(), ping=game.slow)
                await self.send(game.room_id, card)
                if game.slow:
                    self.follow_ups += map(slots.ResultDm, game.staying)
            case slots.Postscript():
                await self._send_any(game.room_id, screens.postscript(self.public(), await self.remarks()))
            case slots.ResultDm(seat) if self.preferences.turn_dms:
                await game_dms.send_result(self, seat)
            case slots.Summary() if game.thread_id:
                self.cosmetic = True
                await self._send_any(game.channel_id, screens.summary(self.public(), self.hooks))
            case slots.SecretsDm(seat):
                await game_dms.show_secrets(self, seat)
            case slots.TurnDm(turn, posting) if game.turn_tag == (turn, posting):
                await game_dms.send_turn(self)
            case slots.QueuedTurnDm(turn):
                await game_dms.tell_of_queued(self, turn)
            case slots.StaleNotices():
                await game_notices.retire_stale(self)

    async def _send_any(self, channel_id: int, screen: Screen | None) -> None:
        if screen:
            await self.send(channel_id, screen)
