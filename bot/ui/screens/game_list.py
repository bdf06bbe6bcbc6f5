"""A person's games, as a list and as choices."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.service.table import Status
from bot.service.views import PublicGame
from bot.ui import fit, words
from bot.ui.components import Button, Screen, lines
from bot.ui.ids import ButtonId, CoreVerb
from bot.ui.screens import turn_message
from render.words.formats import series
from rules.language import N_, _

MOST = 20

_STATUSES = {
    Status.LOBBY: N_("lobby"),
    Status.FINISHED: N_("finished"),
    Status.ENDED: N_("ended"),
    Status.EXPIRED: N_("expired"),
}


def label(game: PublicGame) -> str:
    """For autocomplete, which shows text as it is."""
    which = f"{kind(game)} {game.occasion}" if game.occasion else kind(game)
    players = series(name.display for name in words.names(game))
    return f"{game.id} · {which} · {progress(game)} · {players}"[:100]


def waits_for(game: PublicGame, user_id: int) -> bool:
    at = game.own_seat(user_id)
    return at in game.waiting and game.seats[at].present


def mine(games: Sequence[PublicGame], user_id: int) -> Screen:
    told = []
    for game in games:
        waiting = waits_for(game, user_id)
        parts = [
            title(game),
            kind(game),
            progress(game),
            *([_("**waiting for you**"), due(game)] if waiting else []),
        ]
        told.append(f"{'🔔' if waiting else '▫️'} {' · '.join(filter(None, parts))}")
    buttons = (opener(game, user_id) for game in games)
    return Screen(_("**Your games**"), fit.rows(buttons, fit.MOST_ROWS), embed=lines(*told))


def title(game: PublicGame) -> str:
    """A link to where it is played, if others play it too."""
    told = _("Game {game}") if game.kind.private else _("[Game {game}]({link})")
    return told.format(game=game.id, link=words.link(game))


def opener(game: PublicGame, user_id: int) -> Button:
    if waits_for(game, user_id):
        target = ButtonId(CoreVerb.NEXT_GAME, game.id)
        return Button(_("Play {game}").format(game=game.id), target, ButtonStyle.success)
    return Button(_("See {game}").format(game=game.id), ButtonId(CoreVerb.MY_VIEW, game.id))


def due(game: PublicGame) -> str | None:
    clock = turn_message.clock(game)
    return clock and clock.removeprefix("-# ")


def progress(game: PublicGame) -> str:
    if game.status is not Status.PLAYING:
        return _(_STATUSES[game.status])
    if game.pause:
        return _("paused")
    return _("round {round}").format(round=game.view.round) if game.view.round else _("choosing patterns")


def kind(game: PublicGame) -> str:
    return _(game.kind.name or words.MODES[game.options.mode])
