"""The home screen. Its last three rows never change places, and whatever waits stands above them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from discord import ButtonStyle

from bot.computer.levels import Level
from bot.features.events.screens.lists import Listing
from bot.features.matchmaking.screens import quick_match
from bot.features.matchmaking.screens.verbs import MatchVerb
from bot.features.matchmaking.service import queues
from bot.features.matchmaking.store import Queue, Wish
from bot.features.practice import screens as practice
from bot.service.lookup import waits_for
from bot.service.table import Pace
from bot.service.views import PublicGame
from bot.ui import fit, words
from bot.ui.components import Button, Screen, dotted, lines
from bot.ui.ids import ButtonId, CoreVerb
from bot.ui.screens import game_list
from bot.ui.screens.manual import HelpEntry
from render.words.formats import listed
from rules.language import _, ngettext, pgettext

MOST_IN_A_ROW = 2


class Home(NamedTuple):
    user_id: int
    in_server: bool
    mine: Sequence[PublicGame]  # Games that wait for the player come first.
    wish: Wish
    queue: Queue | None  # The player waits in this queue.
    openings: Sequence[Listing]  # These are the server's events, searches and tables that want players.
    computer_level: Level  # The player last chose a computer of this level.
    end_of_wait: float | None = None  # Until then, their walkouts keep them from a quick match.


class _Part(NamedTuple):
    text: str
    buttons: list[Button]


def help_entry() -> HelpEntry:
    told = _("**Want a game?** `/sagrada play` finds you people or a computer.")
    return HelpEntry(told, Button(_("Play"), ButtonId(MatchVerb.HOME), ButtonStyle.success))


def back_button() -> Button:
    return Button(_("Back to home"), ButtonId(MatchVerb.HOME))


def home(found: Home) -> Screen:
    parts = [_mine(found), _openings(found.openings), _with_people(found)]
    doors = [
        Button(_("Play alone"), ButtonId(MatchVerb.ALONE)),
        Button(_("Real table"), ButtonId(MatchVerb.REAL_TABLE)),
        # Translators: A button that leads to one's own stats and preferences.
        Button(pgettext("a door on the home screen", "Me"), ButtonId(MatchVerb.ABOUT_ME)),
    ]
    rows = [*(part.buttons for part in parts if part.buttons), practice.home_buttons(found.computer_level)]
    return Screen(lines(*(part.text for part in parts)), [*rows, doors])


def _how_many(buttons: Sequence[Button], *beside: Button) -> int:
    """Return how many buttons to show. One is better than two in a row that wraps."""
    return MOST_IN_A_ROW if fit.row_width([*buttons[:MOST_IN_A_ROW], *beside]) <= fit.NARROW_LABELS else 1


def _mine(found: Home) -> _Part:
    if not found.mine:
        way_in = _("-# Never played? **Play alone** has the tutorial.")
        return _Part(lines(_("**Sagrada** · draft dice, and build a window"), way_in), [])
    waiting = [game for game in found.mine if waits_for(game, found.user_id)]
    if waiting:
        told = ngettext(
            "🔔 **{count} game is waiting for you**", "🔔 **{count} games are waiting for you**", len(waiting)
        )
    else:
        told = _("✅ **None of your games is waiting for you**")
    openers = game_list.openers(waiting[:MOST_IN_A_ROW], found.user_id)
    all_mine = Button(_("My games"), ButtonId(CoreVerb.MY_GAMES))
    count = _how_many(openers, all_mine)
    if fit.row_width([*openers[:count], all_mine]) > fit.NARROW_LABELS:
        openers = [replace(openers[0], label=_("Play"))]  # The line above it says which game that is.
    details = (_waiting(game, found.user_id) for game in waiting[:count])
    return _Part(lines(told.format(count=len(waiting)), *details), [*openers[:count], all_mine])


def _waiting(game: PublicGame, user_id: int) -> str:
    which = game_list.against(game, user_id) or game_list.kind(game)
    return words.small(dotted(game_list.title(game), which, game_list.due(game)))


def _openings(openings: Sequence[Listing]) -> _Part:
    if not openings:
        return _Part("", [])
    shown = openings[: _how_many([each.button for each in openings])]
    told = lines(_("🪑 **In this server**"), *(each.line for each in shown))
    return _Part(told, [each.button for each in shown])


def _with_people(found: Home) -> _Part:
    door = Button(_("With people"), ButtonId(MatchVerb.TABLES), disabled=not found.in_server)
    if found.queue:
        stop = Button(_("Stop waiting"), ButtonId(MatchVerb.STOP_SEEKING), ButtonStyle.danger)
        return _Part(_search(found, found.queue), [stop, door])
    seek = quick_match.seek_button(_("Quick match"))
    if not found.in_server:
        told = _("-# To play with other people, use `/sagrada play` in a server that I am in.")
        return _Part(told, [replace(seek, disabled=True), door])
    below = words.small(quick_match.described(found.wish))
    if found.end_of_wait:
        below = _("You missed or aborted several. End of your wait: {when}.")
        below, seek = below.format(when=words.timestamp(found.end_of_wait)), replace(seek, disabled=True)
    return _Part(lines(_("⚡ **Quick match** · rated"), below), [seek, door])


def _search(found: Home, queue: Queue) -> str:
    until = words.timestamp(queues.expiry(queue, queue.seeker(found.user_id)))
    lobbies = [str(game.id) for game in found.mine if queues.is_live_lobby(game)]
    costs_a_seat = lobbies and queue.wish.pace == Pace.LIVE
    return lines(
        _("🔎 **Looking for a match** · rated"),
        words.small(quick_match.described(queue.wish)),
        _("-# I'll ping you when it starts. End of the search: {when}.").format(when=until),
        _("A match takes you out of game {game}.").format(game=listed(lobbies)) if costs_a_seat else None,
    )
