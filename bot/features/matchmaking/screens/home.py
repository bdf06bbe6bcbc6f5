"""The home screen, and the list of a server's tables."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle

from bot.features.matchmaking.screens import quick_match
from bot.features.matchmaking.screens.verbs import MatchVerb
from bot.features.matchmaking.service import queues
from bot.features.matchmaking.service.tables import Tables
from bot.features.matchmaking.store import Queue, Wish
from bot.service.views import PublicGame
from bot.ui import fit, words
from bot.ui.additions import Additions, Listing, Spot
from bot.ui.components import Button, Screen, lines
from bot.ui.ids import ButtonId, CoreVerb
from bot.ui.screens import game_list
from rules.language import N_, _, ngettext

IN_HELP = N_("**Start with `/sagrada play`.** It has your games, a quick match, a computer and all the rest.")
FOR_A_RATING = N_("A quick match from `/sagrada play` is rated too.")
ON_HOME, ON_LIST, LISTINGS = 2, 4, 3  # how many of each sort


class Home(NamedTuple):
    user_id: int
    mine: Sequence[PublicGame]  # those that wait for the player come first
    wish: Wish
    queue: Queue | None  # the one that they wait in
    tables: Tables | None  # None outside a server
    listings: Sequence[Listing] = ()


class _Part(NamedTuple):
    text: str
    buttons: list[Button]


def opener(subject: int, number: int) -> Button:
    return Button(_("Play"), ButtonId(MatchVerb.HOME), ButtonStyle.success)


def home(found: Home, additions: Additions) -> Screen:
    parts = [_mine(found), _quick_match(found), _others(found.tables, found.listings)]
    parts = [part for part in parts if part.text]
    rows = [fit.squeezed(part.buttons) for part in parts if part.buttons]
    rest = [*additions.buttons(Spot.HOME), Button(_("Preferences"), ButtonId(CoreVerb.PREFERENCES))]
    return Screen(
        lines(*(part.text for part in parts), words.small(additions.notes(Spot.HOME))),
        [*rows, *fit.rows(rest, fit.MOST_ROWS - len(rows))],
    )


def all_tables(tables: Tables, listings: Sequence[Listing]) -> Screen:
    listings = listings[:LISTINGS]
    return Screen(
        lines(
            *(words.small(each.line) for each in listings),
            _("**Open tables**"),
            *map(_open_table, tables.to_join),
            None if tables.to_join else _("-# None just now. `/sagrada new` opens one."),
            _("**Games to watch**"),
            *map(_under_way, tables.to_watch),
            None if tables.to_watch else _("-# None just now."),
        ),
        [
            fit.squeezed([each.button for each in listings]),
            *fit.rows([*map(_join, tables.to_join), *map(_watch, tables.to_watch)], 3),
            [Button(_("Back"), ButtonId(MatchVerb.HOME))],
        ],
    )


def _mine(found: Home) -> _Part:
    if not found.mine:
        return _Part(_("**Sagrada** · draft dice, and build a window"), [])
    waiting = [game for game in found.mine if game_list.waits_for(game, found.user_id)]
    if waiting:
        told = ngettext(
            "🔔 **{count} game is waiting for you**", "🔔 **{count} games are waiting for you**", len(waiting)
        )
    else:
        told = _("✅ **None of your games is waiting for you**")
    shown = waiting[:ON_HOME]
    details = (
        " · ".join(filter(None, [game_list.title(game), _rivals(game, found.user_id), game_list.due(game)]))
        for game in shown
    )
    return _Part(
        lines(told.format(count=len(waiting)), *map(words.small, details)),
        [
            *(game_list.opener(game, found.user_id) for game in shown),
            Button(_("My games"), ButtonId(CoreVerb.MY_GAMES)),
        ],
    )


def _rivals(game: PublicGame, user_id: int) -> str:
    rivals = [at for at, seat in enumerate(game.seats) if seat.user_id != user_id]
    if not rivals:
        return game_list.kind(game)
    return words.short_name(game, rivals[0]) + (f" +{len(rivals) - 1}" if rivals[1:] else "")


def _quick_match(found: Home) -> _Part:
    if queue := found.queue:
        (own,) = (each for each in queue.seekers if each.user_id == found.user_id)
        told = lines(
            _("🔎 **Looking for a match**"),
            words.small(quick_match.described(queue.wish)),
            _("-# I'll ping you when it starts. The search ends {when}."),
        )
        told = told.format(when=words.timestamp(queues.expiry(queue, own)))
        stop = Button(_("Stop waiting"), ButtonId(MatchVerb.STOP_SEEKING), ButtonStyle.danger)
        return _Part(told, [stop, Button(_("Change"), ButtonId(MatchVerb.WISH))] if found.tables else [stop])
    if found.tables is None:
        return _Part(_("-# To play with other people, use `/sagrada play` in a server that I am in."), [])
    return _Part(
        lines(_("⚡ **Quick match**"), words.small(quick_match.described(found.wish))),
        [quick_match.seek_button(_("Quick match")), Button(_("Change"), ButtonId(MatchVerb.WISH))],
    )


def _others(tables: Tables | None, listings: Sequence[Listing]) -> _Part:
    """What other features list, then tables to join, then games to watch, as far as there is room."""
    if tables is None or not (any(tables) or listings):
        return _Part("", [])
    shown = [
        *(Listing(words.small(line), button) for line, button in listings),
        *(Listing(_open_table(game), _join(game)) for game in tables.to_join),
        *(Listing(_under_way(game), _watch(game)) for game in tables.to_watch),
    ][:ON_HOME]
    return _Part(
        lines(_("🪑 **In this server**"), *(each.line for each in shown)),
        [*(each.button for each in shown), Button(_("All"), ButtonId(MatchVerb.TABLES))],
    )


def _open_table(game: PublicGame) -> str:
    host = words.short_name(game, game.seat_of(game.host) or 0)
    seats = _("{taken} of {seats} seats").format(taken=len(game.seats), seats=game.capacity)
    rated = _("rated") if game.would_be_rated(game.kind) else None
    facts = [
        game_list.title(game),
        host,
        _(words.PACES[game.options.pace]),
        game_list.kind(game),
        seats,
        rated,
    ]
    return words.small(" · ".join(filter(None, facts)))


def _under_way(game: PublicGame) -> str:
    return words.small(" · ".join([game_list.title(game), _rivals(game, 0), game_list.progress(game)]))


def _join(game: PublicGame) -> Button:
    return Button(
        _("Join {game}").format(game=game.id), ButtonId(CoreVerb.JOIN, game.id), ButtonStyle.primary
    )


def _watch(game: PublicGame) -> Button:
    return Button(_("Watch {game}").format(game=game.id), ButtonId(CoreVerb.TABLE, game.id))
