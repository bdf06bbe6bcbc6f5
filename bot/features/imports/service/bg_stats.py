"""Reads an export of the app Board Game Stats. Its keys vary between versions, so few are required."""

import msgspec
from msgspec import Raw, Struct

from bot.features.imports.model import Play, Seat, Unfit, verbatim
from bot.features.imports.service import cells, vocabulary
from bot.features.imports.service.geek import SAGRADA
from bot.features.imports.service.plays import Collector, play_at
from bot.features.imports.service.spool import TOO_MUCH
from rules.language import N_

MOST_OBJECTS = 450_000  # 50,000 plays of six are 350,000.


class _Object(Struct, gc=False):
    pass


class _Outline(Struct):
    plays: list[_Object]


class _Named(Struct, rename="camel"):
    id: int
    name: str | None = None
    bgg_id: int | None = None


class _Score(Struct, rename="camel"):
    player_ref_id: int | None = None
    score: str | float | None = None
    winner: bool | None = None
    rank: int | None = None


class _Game(Struct, rename="camel"):
    game_ref_id: int | None = None


class _Play(Struct, rename="camel"):
    uuid: str | None = None
    play_date: str | None = None
    ignored: bool | None = None
    player_scores: list[_Score] = []


class _Export(Struct):
    games: list[_Named]
    plays: list[Raw]
    players: list[_Named] = []


def read(data: bytearray, found: Collector) -> None:
    # Decoding can't be interrupted, so its memory is bounded first: its lists hold only objects, and few.
    if data.count(b"{") > MOST_OBJECTS:
        raise Unfit(TOO_MUCH)
    try:
        msgspec.json.decode(data, type=_Outline)
        export = msgspec.json.decode(data, type=_Export, strict=False)
    except (msgspec.DecodeError, RecursionError):
        raise Unfit(
            N_("That is not a whole BG Stats export. Export it again from the app's settings.")
        ) from None
    found.findings.kind = verbatim("BG Stats")
    ours = {
        game.id
        for game in export.games
        if game.bgg_id == SAGRADA or (not game.bgg_id and vocabulary.is_sagrada(game.name or ""))
    }
    namesakes, players = cells.Namesakes(), sorted(export.players, key=lambda each: each.id)
    names: dict[int | None, str] = {each.id: namesakes.told_apart(each.name or "") for each in players}
    for number, raw in enumerate(export.plays, 1):
        try:
            if msgspec.json.decode(raw, type=_Game, strict=False).game_ref_id in ours:
                _add(msgspec.json.decode(raw, type=_Play, strict=False), names, found)
            else:
                found.findings.others += 1
        except msgspec.ValidationError:
            found.leave_out(play_at(number), Unfit(N_("it isn't written as the app writes a play")))
        except Unfit as problem:
            found.leave_out(play_at(number), problem)


def _add(play: _Play, names: dict[int | None, str], found: Collector) -> None:
    if play.ignored:
        raise Unfit(N_("the app leaves it out of its statistics"))
    seats = [
        Seat(
            cells.name(names.get(each.player_ref_id, "")),
            cells.total("" if each.score is None else str(each.score)[:100]),
            each.rank if each.rank and 0 < each.rank < 100 else 0,
            bool(each.winner),
        )
        for each in play.player_scores
    ]
    played_at = found.moment((play.play_date or "")[:100])
    found.check(seats, "bgstats")
    found.add(Play(played_at, seats, f"bgstats:{play.uuid[:40].lower()}" if play.uuid else None))
