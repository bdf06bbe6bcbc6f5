"""The messages that picture a game. Each has a slot; a change makes due those whose content it alters."""

from enum import StrEnum

from bot.service import clocks
from bot.service.game import Game, Status


class Slot(StrEnum):
    """In the order in which they are sent. A stored slot may add details: `secrets:2`."""

    OPENING = "opening"
    LOBBY = "lobby"
    NOTICE = "notice"  # :revision:kind:number
    TURN = "turn"
    RESULT = "result"
    SUMMARY = "summary"  # the result, in the thread's parent channel
    SECRETS = "secrets"  # :seat
    NUDGE = "nudge"  # :turn
    FOLD = "fold"  # :the tag of a turn message that has had its day

    def of(self, *details: object) -> str:
        return ":".join(map(str, (self, *details)))


class Notice(StrEnum):
    """Its number is a seat; for a reminder it is the turn, and for an invitation the user."""

    INVITED = "invited"
    REMINDER = "reminder"
    MINDED = "minded"
    LEFT = "left"
    BACK = "back"
    FORCED_PASS = "forced"
    PAUSED = "paused"
    RESUMED = "resumed"
    WARNING = "warning"
    CLOSED = "closed"


def parse(slot: str) -> tuple[Slot, list[str]]:
    name, *details = slot.split(":")
    return Slot(name), details


def contents(game: Game) -> dict[str, object]:
    """For each standing message, a value that changes whenever the message should."""
    if game.solo:
        return {}  # played in answers to its player's taps alone
    if game.state is None:
        return {Slot.LOBBY: (game.status, game.host, game.options, [seat.name for seat in game.seats])}
    state = game.state.settled
    shown: dict[str, object] = {
        Slot.LOBBY: (game.status, game.thread_id),
        Slot.TURN: game.turn_tag
        and (game.turn_tag, game.room_id, clocks.deadline(game), state.pool, state.used_tools),
    }
    if game.status is Status.FINISHED:
        shown[Slot.RESULT] = game.room_id
        shown[Slot.SUMMARY] = game.thread_id
    if game.status is Status.PLAYING:
        choosing = game.waiting, clocks.deadline(game), [seat.dms_closed for seat in game.seats], game.room_id
        shown[Slot.OPENING] = "play" if state.round else choosing
        for at, (seat, player) in enumerate(zip(game.seats, state.players, strict=True)):
            if seat.user_id is not None and not seat.dms_closed:
                shown[Slot.SECRETS.of(at)] = (bool(player.offers), player.wheel)
    return shown


def changed(before: dict[str, object], game: Game) -> list[str]:
    return [slot for slot, content in contents(game).items() if before.get(slot) != content]
