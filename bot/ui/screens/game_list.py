"""A person's games, as a list and as choices."""

from collections.abc import Sequence

from bot.service.table import Status
from bot.service.views import PublicGame
from bot.ui import fit, words
from bot.ui.components import Button, Screen, lines
from bot.ui.ids import ButtonId, CoreVerb
from bot.ui.screens import turn_message
from render.words.formats import series
from rules.language import N_, _

_STATUSES = {
    Status.LOBBY: N_("lobby"),
    Status.FINISHED: N_("finished"),
    Status.ENDED: N_("ended"),
    Status.EXPIRED: N_("expired"),
}


def label(game: PublicGame) -> str:
    """For autocomplete, which shows text as it is."""
    kind = f"{_kind(game)} {game.occasion}" if game.occasion else _kind(game)
    players = series(words.stored_name(seat.name, seat.username).display for seat in game.seats)
    return f"{game.id} · {kind} · {_progress(game)} · {players}"[:100]


def mine(games: Sequence[PublicGame], user_id: int) -> Screen:
    told = []
    for game in games:
        at = game.own_seat(user_id)
        waiting = at in game.waiting and game.seats[at].present
        parts = [
            _("[Game {game}]({link})").format(game=game.id, link=words.link(game)),
            _kind(game),
            _progress(game),
            *([_("**waiting for you**"), _due(game)] if waiting else []),
        ]
        told.append(f"{'🔔' if waiting else '▫️'} {' · '.join(filter(None, parts))}")
    buttons = (
        Button(_("My view of {game}").format(game=game.id), ButtonId(CoreVerb.MY_VIEW, game.id))
        for game in games
    )
    return Screen(_("**Your games**"), fit.rows(buttons, fit.MOST_ROWS), embed=lines(*told))


def _due(game: PublicGame) -> str | None:
    clock = turn_message.clock(game)
    return clock and clock.removeprefix("-# ")


def _kind(game: PublicGame) -> str:
    return _(game.kind.name or words.MODES[game.options.mode])


def _progress(game: PublicGame) -> str:
    if game.status is not Status.PLAYING:
        return _(_STATUSES[game.status])
    if game.pause:
        return _("paused")
    return _("round {round}").format(round=game.view.round) if game.view.round else _("choosing patterns")
