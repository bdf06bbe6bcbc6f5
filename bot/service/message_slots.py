"""The messages that picture a game. A change makes due those whose content it alters."""

from enum import StrEnum
from typing import ClassVar

from bot.service import clocks
from bot.service.game import Game
from bot.service.slot import Slot
from bot.service.table import Status


class News(StrEnum):
    INVITED = "invited"
    REMINDER = "reminder"
    AUTOPILOT = "minded"
    LEFT = "left"
    BACK = "back"
    FORCED_PASS = "forced"
    PAUSED = "paused"
    RESUMED = "resumed"
    WARNING = "warning"
    CLOSED = "closed"
    NEW_HOST = "host"
    DMS_CLOSED = "dms"
    REMOVED = "removed"
    FULL = "full"
    RESIGNED = "resigned"
    END_OFFERED = "offer"
    PLAYING_ON = "declined"
    AWAY = "away"


class Opening(Slot, frozen=True, tag="opening"):
    leads: ClassVar[bool] = True


class LobbyCard(Slot, frozen=True, tag="lobby"):
    aside: ClassVar[bool] = True


class Notice(Slot, frozen=True, tag="notice"):
    revision: int
    news: News
    number: int  # a seat; for a reminder the turn, and for an invitation or a removal the user

    @property
    def order(self) -> int:
        return self.revision

    @property
    def user_id(self) -> int | None:
        return self.number if self.news in (News.INVITED, News.REMOVED) else None


class TurnMessage(Slot, frozen=True, tag="turn"):
    pass


class ScoreCard(Slot, frozen=True, tag="result"):
    pass


class Unsealed(Slot, frozen=True, tag="unsealed"):
    """What a sealed game's result has changed, once it counts."""


class Summary(Slot, frozen=True, tag="summary"):
    """The score card again, in the thread's parent channel."""

    aside: ClassVar[bool] = True


class SecretsDm(Slot, frozen=True, tag="secrets"):
    aside: ClassVar[bool] = True
    seat: int


class ResultDm(Slot, frozen=True, tag="outcome"):
    aside: ClassVar[bool] = True
    seat: int


class _OfOneTurn(Slot, frozen=True):
    aside: ClassVar[bool] = True
    turn: int
    posting: int

    def __str__(self) -> str:
        return f"{self.__struct_config__.tag}:{self.turn}.{self.posting}"


class TurnDm(_OfOneTurn, frozen=True, tag="nudge"):
    pass


class Collapse(_OfOneTurn, frozen=True, tag="fold"):
    """An earlier turn message, which shrinks to one line."""


class QueuedTurnDm(Slot, frozen=True, tag="queued"):
    """Tells a player that their queued move was played."""

    aside: ClassVar[bool] = True
    turn: int


class StaleNotices(Slot, frozen=True, tag="stale"):
    """Takes the buttons off posted notices that no longer hold, and reminders and the like away."""

    aside: ClassVar[bool] = True


GAME_SLOTS = (
    *(Opening, Notice, TurnMessage, ScoreCard, Unsealed, LobbyCard, Summary),
    *(SecretsDm, ResultDm, TurnDm, QueuedTurnDm, Collapse, StaleNotices),
)


def contents(game: Game) -> dict[Slot, object]:
    """For each standing message, a value that changes whenever the message should."""
    if game.kind.private:
        return {}
    if game.state is None:
        return {
            LobbyCard(): (game.status, game.host, game.options, [seat.name for seat in game.seats]),
            StaleNotices(): game.status if len(game.seats) == game.capacity else None,
        }
    state, deadline = game.state.settled, clocks.deadline(game)
    shown: dict[Slot, object] = {
        LobbyCard(): (game.status, game.thread_id),
        TurnMessage(): game.turn_tag
        and (game.turn_tag, game.room_id, deadline, state.pool, state.used_tools),
    }
    away, reminded_in = (
        [(seat.autopilot, seat.resigned) for seat in game.seats],
        game.reminded and state.turn and state.now.number,
    )
    offers = game.pause_until is None, game.has_offer_to_end(state.round)
    shown[StaleNotices()] = game.status, game.pause, game.warned, bool(state.round), away, reminded_in, offers
    if not game.is_open and (game.cut_short or not state.round):
        shown[Opening()] = game.status
        shown |= {SecretsDm(at): game.status for at, seat in enumerate(game.seats) if seat.user_id}
    if game.status is Status.FINISHED:
        shown[ScoreCard()] = game.room_id
        shown[Summary()] = None if game.kind.organized else game.thread_id
    if game.status is Status.PLAYING:
        choosing = game.waiting, deadline, [seat.dms_closed for seat in game.seats], game.room_id
        shown[Opening()] = "begun" if state.round else choosing
        for at, (seat, player) in enumerate(zip(game.seats, state.players, strict=True)):
            if seat.user_id is not None and not seat.dms_closed:
                shown[SecretsDm(at)] = (bool(player.offers), player.wheel)
    return shown


def announcement(game: Game) -> tuple[Slot, str] | None:
    """The slot and the tag of the message that tells people that they are being waited for."""
    if not game.running or game.kind.private:
        return None
    if not game.play.round:
        return Opening(), ""
    return (TurnMessage(), str(game.turn_tag)) if game.turn_tag else None


def changed(before: dict[Slot, object], game: Game) -> list[Slot]:
    return [slot for slot, content in contents(game).items() if before.get(slot) != content]
