"""The messages of a quick match."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.computer.levels import Level
from bot.features.events.screens.lists import Listing
from bot.features.matchmaking.screens import doors
from bot.features.matchmaking.screens.verbs import MatchVerb, WishKey
from bot.features.matchmaking.service import queues
from bot.features.matchmaking.store import Avoided, Queue, Wish
from bot.features.practice import screens as practice
from bot.service.message_slots import News
from bot.service.table import Pace
from bot.service.views import PublicGame
from bot.ui import fit, words
from bot.ui.components import ActionRow, Button, Choice, MemberMenu, Menu, Screen, lines, sentences
from bot.ui.ids import ButtonId
from bot.ui.kind_screens import KindScreens
from bot.ui.screens import buttons, game_list, lobby, table
from render.names import Name
from render.words.formats import listed
from rules.language import N_, _, ngettext
from rules.modes import Mode

FOR_A_RATING = N_("A quick match from `/sagrada play` is rated too.")
_WAIT = N_("-# Whoever keeps missing or aborting quick matches must wait for the next.")
MOST_NAMED = 6


def described(wish: Wish) -> str:
    return f"{_(words.PACES[Pace(wish.pace)])} · {_(words.MODES[Mode(wish.mode)])} · {_players(wish.seats)}"


def seek_button(label: str, wish: Wish | None = None) -> Button:
    """Return a button that joins the queue for this wish, or else for the player's last one."""
    return Button(
        label, ButtonId(MatchVerb.SEEK, key=str(WishKey(*wish)) if wish else ""), ButtonStyle.success
    )


def listing(queue: Queue) -> Listing:
    """Return the line and the button by which someone else's search can be joined."""
    if len(queue.seekers) > 1:
        who, label = _players(len(queue.seekers)), _("Join the match")
    else:
        names = [Name(queue.seekers[0].name, queue.seekers[0].username)]
        who = words.plain(words.shortened(names, 0, game_list.NAME_ON_LINE), 80)
        label = _("Join {table}").format(table=words.shortened(names, 0, game_list.NAME_ON_BUTTON))
    told = _("Waiting: {players}").format(players=who)
    # The sign tells it from the button of a table that the same person hosts.
    join = Button(f"🔎 {label}", ButtonId(MatchVerb.SEEK, queue.id), ButtonStyle.primary)
    return Listing(f"🔎 {told} · {described(queue.wish)} · {_('rated')}", join)


class MatchScreens(KindScreens):
    def notice(self, game: PublicGame, news: News, number: int) -> Screen | None:
        """Offer another match to those who came to one that was void."""
        screen = super().notice(game, news, number)
        if screen and news is News.CLOSED and game.no_shows:
            return replace(screen, text=lines(screen.text, _(_WAIT)), rows=[[seek_button(_("Quick match"))]])
        return screen

    def aborting_question(self, game: PublicGame) -> str:
        return lines(super().aborting_question(game), _(_WAIT))


def queue_card(queue: Queue) -> Screen:
    names = words.told_apart([Name(each.name, each.username) for each in queue.on_card[:MOST_NAMED]])
    # It doesn't say how many are missing, as someone who is not on the card may be waiting too.
    terms = _("-# It starts once a table is full, and is rated. The search ends {when}.")
    return Screen(
        lines(
            _("🔎 **Sagrada quick match** · {table}").format(table=described(queue.wish)),
            _("Waiting: {players}").format(players=listed(map(words.whole_name, names))),
            terms.format(when=words.timestamp(queues.expiry(queue, queue.on_card[-1]))),
        ),
        [[seek_button(_("Join"), queue.wish), Button(_("Stop waiting"), ButtonId(MatchVerb.STOP_SEEKING))]],
    )


def match_found(game: PublicGame, already: bool = False) -> Screen:
    if already:
        told = _("You are already in a quick match: game {game}, in {channel}.")
        told = told.format(game=game.id, channel=words.channel(game.room_id))
    else:
        told = sentences(_("⚡ **Found!**"), table.begun(game))
    onward = buttons.my_view(game.id) if game.view.round else buttons.choose_pattern(game.id)
    return Screen(told, [[onward]])


def search_over(wish: Wish, level: Level) -> Screen:
    """Offer what needs nobody to be here now: a computer, or a search that lasts for days."""
    told, onward = [_("This search ended without a match.")], [practice.start_button(level)]
    if wish.pace == Pace.LIVE:
        told.append(_("A **Slow game** looks for three days, and gives each turn a day."))
        onward.append(seek_button(_("Slow game"), wish._replace(pace=Pace.ASYNC)))
    again = seek_button(_("Quick match"), wish)
    return Screen(sentences(*told), [*fit.rows(onward), [again, doors.back()]])


def wish_panel(wish: Wish) -> Screen:
    def menu(placeholder: str, field: str, choices: list[Choice]) -> Menu:
        marked = [choice._replace(chosen=choice.value == str(getattr(wish, field))) for choice in choices]
        return Menu(placeholder, ButtonId(MatchVerb.WISH, key=field), marked)

    paces = [Choice(_(lobby.PACES[each][0]), each, _(lobby.PACES[each][1])) for each in queues.PACES]
    modes = [Choice(_(lobby.MODES[each][0]), each, _(lobby.MODES[each][1])) for each in queues.MODES]
    return Screen(
        _("**What are you looking for?** A quick match is rated, and has no hints."),
        [
            menu(_("Pace"), "pace", paces),
            menu(_("Mode"), "mode", modes),
            menu(_("Table size"), "seats", [Choice(_players(seats), str(seats)) for seats in queues.SEATS]),
            [Button(_("Never match me with…"), ButtonId(MatchVerb.AVOID))],
            [seek_button(_("Quick match")), Button(_("Back"), ButtonId(MatchVerb.TABLES))],
        ],
    )


def avoided(people: Sequence[Avoided]) -> Screen:
    names = words.told_apart([words.stored_name(each.name, each.username) for each in people])
    rows: list[ActionRow] = [MemberMenu(_("Add someone"), ButtonId(MatchVerb.AVOID))]
    if people:
        choices = [Choice(name.display, str(each.id)) for name, each in zip(names, people, strict=True)]
        rows.append(Menu(_("Take someone off the list"), ButtonId(MatchVerb.STOP_AVOIDING), choices))
    told = lines(
        _("**A quick match never seats you with anyone on this list,** in any server. They aren't told."),
        _("With a list, your search isn't posted in the channel. The others find it in `/sagrada play`."),
        words.small(listed(map(words.whole_name, names))) if people else _("-# Your list is empty."),
    )
    return Screen(told, [*rows, [Button(_("Back"), ButtonId(MatchVerb.WISH))]])


def _players(count: int) -> str:
    return ngettext("{count} player", "{count} players", count).format(count=count)
