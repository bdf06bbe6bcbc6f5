"""A game to and from its row."""

import json

import msgspec

from bot.service import clocks
from bot.service.game import Game, Status, Table
from bot.store.frames import compact
from bot.store.games import GameRow, Saved
from rules import codec
from rules.errors import Malformed


def to_row(game: Game) -> GameRow:
    record = msgspec.json.encode({name: getattr(game, name) for name in Table.__struct_fields__}).decode()
    snapshot = compact(codec.encode(game.state)) if game.state else None
    chore = clocks.next_chore(game)
    due_at = chore.at if chore else None
    return GameRow(game.guild_id, game.channel_id, game.thread_id, game.is_open, due_at, record, snapshot)


def from_row(game_id: int, saved: Saved) -> Game:
    """Raises `Malformed` if the row is damaged."""
    try:
        table = msgspec.json.decode(saved.record, type=Table)
        snapshot = None if saved.snapshot is None else json.loads(saved.snapshot)
    except (msgspec.DecodeError, ValueError) as error:
        raise Malformed(f"The saved game is damaged ({type(error).__name__}).") from None
    state = None if snapshot is None else codec.decode(snapshot)
    under_way = table.status in (Status.PLAYING, Status.FINISHED)
    if len(table.seats) != len(state.players) if state else under_way:
        raise Malformed("The saved game is damaged: its seats and its state disagree.")
    return Game(**msgspec.structs.asdict(table), id=game_id, revision=saved.revision, state=state)


def players(game: Game) -> dict[int, bool]:
    """Everyone whom the game names, and whether it counts among their open games."""
    named = [game.host, *game.options.invited, *filter(None, [game.options.starter])]
    seated = {seat.user_id: not seat.left for seat in game.seats if seat.user_id is not None}
    return dict.fromkeys(named, False) | seated
