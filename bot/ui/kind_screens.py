"""How a kind of game looks. `bot.service.kinds` has how it behaves."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.service.core import Service
from bot.service.hooks import Hooks
from bot.service.message_slots import News
from bot.service.table import Location
from bot.service.views import PrivateGame, PublicGame
from bot.ui.components import Button, Screen, sentences
from bot.ui.hooks import RESULT_REMARKS
from bot.ui.screens import ending, lobby, notices
from bot.ui.screens.ending import Remarks
from rules.language import _


class KindScreens:
    """An ordinary table's screens. A feature overrides those that differ for its kind."""

    def lobby_card(self, game: PublicGame, hooks: Hooks) -> Screen:
        return lobby.card(game, hooks)

    def thread_name(self, game: PublicGame) -> str | None:
        """Return a name for its thread, if its number alone won't do."""
        return None

    def panel(self, own: PrivateGame, ordinary: Screen) -> Screen:
        return ordinary

    def notice(self, game: PublicGame, news: News, number: int) -> Screen | None:
        return notices.notice(game, news, number)

    def leaving_question(self, game: PublicGame) -> str:
        asked = _("Leave game {game}? A computer plays for you until you take your seat back.")
        return sentences(asked.format(game=game.id), notices.absence_warning(game))

    def after_leaving(self, game: PublicGame) -> list[Button]:
        """Return the ways onward for someone who has left for good."""
        return []

    def instead_of_resigning(self) -> str | None:
        return _(
            "-# To step out for a while, use **Leave game**: a computer plays for you until you come back."
        )

    def aborting_question(self, game: PublicGame) -> str:
        return _("Give up game {game}? Not everyone has had a turn, so it is aborted.").format(game=game.id)

    def ending_question(self, game: PublicGame) -> str:
        return _("End game {game} for everyone? It gets no result, and can't be resumed.").format(
            game=game.id
        )

    def score_card(self, game: PublicGame, hooks: Hooks, remarks: Remarks, ping: bool) -> Screen:
        """Return the message that ends the game."""
        return ending.score_card(game, hooks, remarks, ping)

    def score_card_by_dm(self, game: PublicGame, hooks: Hooks, remarks: Remarks) -> Screen:
        return self.score_card(game, hooks, remarks, ping=False)

    def score_card_later(self, game: PublicGame, hooks: Hooks, remarks: Remarks) -> Screen:
        return ending.score_card(game, hooks, remarks)

    def summary(self, game: PublicGame, hooks: Hooks) -> Screen | None:
        """Return what is posted of the result in the channel that its thread hangs from."""
        return ending.summary(game, hooks)

    def postscript(self, game: PublicGame, remarks: Remarks) -> Screen | None:
        """Return the message for a `Postscript` that the kind has made due."""
        return None

    async def result(self, service: Service, game: PublicGame, location: Location) -> Screen:
        """Return what someone is shown who looks the finished game up."""
        remarks = await service.hooks.tell(RESULT_REMARKS, service, game.subject)
        return self.score_card_later(game, service.hooks, remarks)


@dataclass
class PrivateScreens(KindScreens):
    """The screens of a `PrivateKind`, where leaving and ending are the same."""

    add_to_panel: Callable[[PrivateGame, Screen], Screen]
    make_result: Callable[[Service, PublicGame, Location], Awaitable[Screen]]
    sure_to_quit: str  # This is a message id.
    ways_onward: Callable[[PublicGame], list[Button]]

    def panel(self, own: PrivateGame, ordinary: Screen) -> Screen:
        return self.add_to_panel(own, ordinary)

    def leaving_question(self, game: PublicGame) -> str:
        return _(self.sure_to_quit)

    ending_question = leaving_question

    def after_leaving(self, game: PublicGame) -> list[Button]:
        return self.ways_onward(game)

    async def result(self, service: Service, game: PublicGame, location: Location) -> Screen:
        return await self.make_result(service, game, location)
