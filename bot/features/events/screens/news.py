"""What an event announces in its channel."""

from discord import ButtonStyle

from bot.features.events.screens import card, labels, managing
from bot.features.events.screens.verbs import EventVerb
from bot.features.events.service.event import TABLES_A_NOTICE, Event, EventTable, NewsItem, Stage, What
from bot.features.events.service.rounds import lists_tables
from bot.features.events.service.standings import BYE_POINTS
from bot.ui import words
from bot.ui.components import Button, Screen, lines
from bot.ui.ids import ButtonId
from render.standings import points_label
from render.words.formats import series
from rules.language import N_, _

_TOLD = {
    What.CHECK_IN: N_("{players} Start of **{event}**: {start}. Tap **Check in** to keep your place."),
    What.TOO_FEW: N_("Too few came for **{event}**. {organizer}, tap **Start** once there are two."),
    What.PROMOTED: N_("{players} A place has come free, so you're in **{event}**."),
    What.WARNING: N_("⏰ {players} Time limit of this round of **{event}**: {end}."),
    What.DROPPED: N_(
        "{players} You forfeited a game of **{event}**, so you're out. **Sign up** brings you back."
    ),
    What.NO_RESULT: N_(
        "⏰ {players} Table {table} of **{event}** has no result, so those who came share its points. If you "
        "played, tap **Enter result**. {organizer} can also save it."
    ),
    What.EXTENDED: N_("⏰ {by} extended this round of **{event}**. Its new end: {end}."),
    What.REMOVED: N_("{by} removed {players} from **{event}**."),
    What.CANCELLED: N_("{by} cancelled **{event}**. {players}"),
    What.EXPIRED: N_("{players} **{event}** was idle for a month, so it is cancelled."),
    What.ABSENT: N_(
        "{by} says that {players} didn't come to table {table} of **{event}**, which is a forfeit. If you "
        "played, tap **Enter result**. **Sign up** keeps you in."
    ),
    What.NEW_SEASON: N_("{players} You're signed up for **{event}**. Its start: {start}."),
    What.NEXT_WEEK: N_("{players} Too few came for **{event}**, so it moves to next week: {start}."),
    What.EDITED: N_("✏️ {by} changed **{event}**. {players}"),
    What.ADDED: N_("{by} added {players} to **{event}**."),
    What.BACK_IN: N_("{players} Your forfeit was lifted, so you're back in **{event}**."),
    What.PRESENT: N_("{by} is here after all, so table {table} of **{event}** goes on. {players}"),
    What.SEATED_AGAIN: N_(
        "🔁 {players} A result was corrected, so I'm seating this again: **{event}**, {round}."
    ),
    What.SEATING_IN_DOUBT: N_(
        "{organizer}, a corrected result would have changed who sits where: **{event}**, {round}. Play has "
        "begun, so it goes on, unless you seat it again."
    ),
    What.SEATING_STANDS: N_(
        "A corrected result would have changed who sat where: **{event}**, {round}. Its games have gone too "
        "far to be seated again, so they stand."
    ),
    What.DIVIDED_AGAIN: N_(
        "{players} A result of last season was corrected, which changes your division in **{event}**."
    ),
    What.NEW_PODIUM: N_(
        "🏆 {players} A result has changed, and with it the podium of **{event}**. The title follows it."
    ),
}
_NOT_CHECKED_IN = N_(
    "{players} You didn't check in, so **{event}** began without you. **Sign up** brings you back."
)
_TIME_TO_OBJECT = N_(
    "{by} says that {players} didn't come to table {table} of **{event}**. If you did, tap **I'm here**, or "
    "it is a forfeit. Deadline: {end}."
)


def announcement(event: Event, news: NewsItem) -> Screen | None:
    """Word a news item, or return None if it has been overtaken while it waited to be sent."""
    current = event.current if news.round == len(event.rounds) else None
    if news.what in (What.SEATED, What.WARNING, What.EXTENDED, What.SEATING_IN_DOUBT) and not current:
        return None
    if news.what is What.CHECK_IN and event.stage is not Stage.CHECK_IN:
        return None
    if news.what is What.DROPPED and not event.is_open:
        return None
    if news.what is What.SEATED:
        return _seating(event, news)
    if news.what is What.CORRECTED:
        return _correction(event, news)
    pinged, table = event.users(news.who), _table_in_doubt(event, news)
    told, end = _TOLD[news.what], current.ends_at if current else 0
    if table:
        told, end = _TIME_TO_OBJECT, table.objections_until
    elif news.what is What.DROPPED and not news.round:
        told = _NOT_CHECKED_IN
    told = _(told).format(
        players=words.users(pinged),
        event=labels.title(event),
        by=_by(news),
        table=news.table,
        round=labels.round_name(event, news.round),
        organizer=words.user(event.organizer) if event.organizer else _("A moderator"),
        start=words.timestamp(event.starts_at or 0),
        end=words.timestamp(end),
    )
    if news.what in (What.TOO_FEW, What.SEATING_IN_DOUBT) and event.organizer:
        pinged = [event.organizer]
    return Screen(lines(told.strip(), *_details(event, news)), [_buttons(event, news)], ping=pinged)


def _table_in_doubt(event: Event, news: NewsItem) -> EventTable | None:
    """Return the table of an absence to which there is time to object."""
    if news.what is not What.ABSENT or news.round != len(event.rounds):
        return None
    table = event.playing_at(news.who[0])
    return table if table and table.objections_until else None


def _details(event: Event, news: NewsItem) -> list[str]:
    if news.what is What.NEW_PODIUM:
        return card.podium_steps(event)
    if news.what is not What.EDITED:
        return []
    plan = [words.small(labels.described(event.plan)), words.small(labels.length(event.plan))]
    if event.starts_at and not event.has_begun:
        return [_("It begins {when}.").format(when=labels.moment(event.starts_at)), *plan]
    return plan


def _buttons(event: Event, news: NewsItem) -> list[Button]:
    sign_up, withdraw = card.sign_up_button(event), card.withdraw_button(event)
    if news.what in (What.CHECK_IN, What.PROMOTED, What.NEW_SEASON, What.ADDED, What.BACK_IN, What.NEXT_WEEK):
        may_check_in = event.stage is Stage.CHECK_IN and news.what in (What.CHECK_IN, What.PROMOTED)
        return [sign_up, withdraw] if may_check_in else [withdraw]
    if news.what is What.DROPPED:
        return [sign_up, card.standings_button(event.id)]
    if news.what is What.TOO_FEW:
        return [sign_up, card.start_button(event)]
    if news.what is What.SEATING_IN_DOUBT:
        return [managing.seat_again_button(event)]
    if _table_in_doubt(event, news):
        return [present_button(event, news.round), sheet_button(event, news.round)]
    if news.what is What.NO_RESULT:
        return [sheet_button(event, news.round), card.standings_button(event.id)]
    if news.what is What.ABSENT:
        return [sheet_button(event, news.round), sign_up]
    return [card.standings_button(event.id)] if event.rounds else []


def sheet_button(event: Event, round_number: int) -> Button:
    return Button(_("Enter result"), ButtonId(EventVerb.SHEET, event.id, round_number), ButtonStyle.success)


def present_button(event: Event, round_number: int) -> Button:
    return Button(_("I'm here"), ButtonId(EventVerb.PRESENT, event.id, round_number), ButtonStyle.success)


def absent_button(event: Event, round_number: int) -> Button:
    return Button(_("Someone didn't come"), ButtonId(EventVerb.ABSENT, event.id, round_number))


def _seating(event: Event, news: NewsItem) -> Screen:
    """Announce some of a round's tables. A game in Discord pings its players itself."""
    played = event.rounds[news.round - 1]
    tables = played.tables[news.table - 1 :][:TABLES_A_NOTICE]
    told = [f"🎲 **{labels.title(event)}** · {labels.round_name(event, news.round)}"]
    if lists_tables(event, played):
        for number, table in enumerate(tables, news.table):
            players = series(labels.mention(event, n) for n in table.players)
            told.append(_("**Table {table}:** {players}").format(table=number, players=players))
    pinged = []
    if played.byes and news.table == 1:
        pinged = event.users(played.byes)
        bye = _("**Sitting out,** for {points}: {players}")
        told.append(bye.format(points=points_label(BYE_POINTS), players=words.users(pinged)))
    if played.same_deal:
        told.append(_("-# The tables share one deal, so each is hidden until the round ends."))
    elif event.plan.same_deal and len(played.tables) > 1:
        told.append(_("-# No deal is shared in this round, as too many players can see private threads."))
    own_deals = [str(number) for number, table in enumerate(tables, news.table) if table.own_deal]
    if own_deals:
        note = _(
            "-# These tables get deals of their own, as a player there can see private threads: {tables}."
        )
        told.append(note.format(tables=series(own_deals)))
    standings = card.standings_button(event.id)
    if event.plan.online:
        told.append(_("-# I'll ping you in your table's thread."))
        return Screen(lines(*told), [[card.my_table_button(event), standings]], ping=pinged)
    told.append(_("-# The first one named starts."))
    pinged += event.users(n for table in tables for n in table.players)
    rows = [[sheet_button(event, news.round), standings], [absent_button(event, news.round)]]
    return Screen(lines(*told), rows, ping=pinged)


def _correction(event: Event, news: NewsItem) -> Screen:
    table = event.rounds[news.round - 1].tables[news.table - 1]
    order = (
        f"{place}\\. {labels.mention(event, n)}"
        for place, n in sorted(zip(table.places, table.players, strict=True))
    )
    told = _("✏️ {by} corrected table {table} of **{event}**, {round}.")
    told = told.format(
        by=_by(news), table=news.table, event=labels.title(event), round=labels.round_name(event, news.round)
    )
    own = _("-# They played at that table.") if news.by in event.users(table.players) else None
    text = lines(told, " · ".join(order), own)
    return Screen(text, [[card.standings_button(event.id)]], ping=event.users(table.players))


def _by(news: NewsItem) -> str:
    return words.user(news.by) if news.by else _("The organizer")
