"""What a moderator can do about one member, the list of bars, and the forms that bar and remove."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.moderation.screens import log, voiding
from bot.features.moderation.screens.verbs import MemberKey, ModerationVerb
from bot.features.moderation.service.bars import FOR_GOOD, LENGTHS
from bot.features.moderation.store import Bar
from bot.service.table import FORGOTTEN_NAME
from bot.service.views import PublicGame
from bot.ui import fit, words
from bot.ui.components import ActionRow, Button, Choice, Field, Form, MemberMenu, Menu, Screen, lines
from bot.ui.ids import ButtonId
from bot.ui.screens import game_list
from rules.language import _

BARS_A_PAGE = 6
LENGTH, SEAT = "length", "seat"


def member(who: MemberKey, bar: Bar | None, games: Sequence[PublicGame], is_self: bool) -> Screen:
    barring = ButtonId(ModerationVerb.BAR, key=str(who))
    if bar:
        told = lines(f"🛡️ {_bar_line(who.id, bar)}", log.reason_line(bar.reason))
        lift = Button(_("Lift the bar"), ButtonId(ModerationVerb.LIFT, bar.id), ButtonStyle.success)
        buttons = [lift, Button(_("Change the bar"), barring)]
    else:
        told = "🛡️ " + _("{member} isn't barred.").format(member=words.user(who.id))
        buttons = [Button(_("Bar"), barring, ButtonStyle.danger)]
    rows = [] if is_self else fit.rows(buttons)
    if games:
        choices = [Choice(game_list.label(game), str(game.id)) for game in games[: game_list.MOST]]
        rows.append(Menu(_("Remove from a game"), ButtonId(ModerationVerb.REMOVE, key=str(who.id)), choices))
    scope = _("-# A bar keeps them from tables, quick matches and events here. Their games under way go on.")
    return Screen(lines(told, None if is_self else scope), [*rows, voiding.period_menu(who.id)])


def _bar_line(user_id: int | None, bar: Bar) -> str:
    told = _("{member} is barred until {until}.") if bar.until else _("{member} is barred for good.")
    return told.format(member=log.person(user_id), until=log.moment(bar.until))


def bar_form(who: MemberKey) -> Form:
    lengths = [
        Choice(_("For good") if each == FOR_GOOD else words.duration(each), str(each)) for each in LENGTHS
    ]
    fields = [
        Field(LENGTH, _("For how long?"), "", choices=lengths),
        log.reason_field(_("The member is shown this")),
    ]
    return Form(_("Bar a member"), ButtonId(ModerationVerb.BAR, key=str(who)), fields, {})


def lift_form(bar: Bar) -> Form:
    field = log.reason_field(_("This goes into the moderators' log"))
    return Form(_("Lift the bar"), ButtonId(ModerationVerb.LIFT, bar.id), [field], {})


def bars(standing: Sequence[Bar], page: int) -> Screen:
    pick = MemberMenu(_("Bar a member"), ButtonId(ModerationVerb.MEMBER))
    if not standing:
        return Screen(_("Nobody is barred in this server."), [pick])
    last_page = (len(standing) - 1) // BARS_A_PAGE
    page = min(page, last_page)
    shown = list(enumerate(standing, 1))[page * BARS_A_PAGE : (page + 1) * BARS_A_PAGE]
    choices = [Choice(f"{n}. {bar.username or _(FORGOTTEN_NAME)}", str(bar.id)) for n, bar in shown]
    rows: list[ActionRow] = [Menu(_("Lift a bar"), ButtonId(ModerationVerb.LIFT), choices), pick]
    turning = []
    if page:
        turning.append(Button(_("Newer"), ButtonId(ModerationVerb.BARS, number=page - 1)))
    if page < last_page:
        turning.append(Button(_("Older"), ButtonId(ModerationVerb.BARS, number=page + 1)))
    return Screen(lines(*(f"{n}. {_bar_line(bar.user_id, bar)}" for n, bar in shown)), [*rows, turning])


def remove_button(game_id: int) -> Button:
    return Button(_("Remove a player"), ButtonId(ModerationVerb.REMOVE, game_id))


def remove_form(game: PublicGame, seats: Sequence[int], moderator_id: int) -> Form:
    names = words.names(game)
    final = _("They come last, and can't take the seat back")
    choices = [Choice(names[at].display, str(at), final, chosen=len(seats) == 1) for at in seats]
    if game.rated and moderator_id in game.people:
        readers = _("You play in this rated game, so this is announced")
    else:
        readers = _("This goes into the moderators' log")
    fields = [Field(SEAT, _("Who must leave for good?"), "", choices=choices), log.reason_field(readers)]
    return Form(_("Remove a player"), ButtonId(ModerationVerb.REMOVE, game.id), fields, {})


def removed(game: PublicGame, at: int, may_bar: bool) -> Screen:
    seat = game.seats[at]
    told = _("You removed {member} from game {game}.").format(member=words.mention(game, at), game=game.id)
    bar = Button(_("Bar"), ButtonId(ModerationVerb.BAR, key=str(MemberKey(seat.user_id or 0, seat.username))))
    return Screen(told, [[bar] if may_bar else []])
