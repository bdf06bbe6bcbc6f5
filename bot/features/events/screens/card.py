"""An event's one public card, its podium, and its standings in full."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.features.events.screens import labels
from bot.features.events.screens.verbs import EventVerb
from bot.features.events.service import standings
from bot.features.events.service.event import MOST_PLAYERS, Entry, Event, Stage
from bot.features.events.service.standings import BYE_POINTS, MOST_POINTS, EventStanding
from bot.features.rankings.screens.boards import MEDALS, page_buttons
from bot.features.rankings.service.boards import nearest_page
from bot.ui import fit, words
from bot.ui.components import ActionRow, Button, Screen, lines
from bot.ui.ids import ButtonId
from render.standings import StandingsRow, draw_champions, draw_standings, points_figure, points_label
from render.words.formats import decimal, listed, series
from rules.language import _, ngettext

PICTURED, PAGE = 8, 8
PLAYERS_ROOM, WAITING_ROOM = 4 * fit.WIDTH, fit.WIDTH  # The names may take this many pixels.


def card(event: Event) -> Screen:
    heading = f"🏆 {labels.heading(event)}"
    if event.stage is Stage.CANCELLED:
        return Screen(heading, [[standings_button(event.id)] if standings.has_results(event) else []])
    stranded = _(
        "⚠️ I can't post in {channel}, so this event is on hold. Its organizer can move it with **Manage**."
    )
    points = _("-# Points by place: {most} for first, 0 for last.")
    text = lines(
        heading,
        stranded.format(channel=words.channel(event.channel_id)) if event.stranded_at else None,
        words.small(lines(labels.described(event.plan), labels.choice(event))),
        _progress(event) if event.has_begun else _start(event),
        None if event.has_begun else labels.length(event.plan),
        None if standings.has_results(event) else _entrants(event),
        points.format(most=MOST_POINTS) if event.has_begun else None,
    )
    if not standings.has_results(event):
        return Screen(text, _buttons(event))
    text = lines(text, _by_the_final(event) or _("-# Ties: fewer forfeits, rivals' points, score."))
    order = standings.of(event)
    top = [each for each in order if event.entrants[each.entrant].division == 0][:PICTURED]
    stage = labels.stage(event)
    if event.entrants[order[-1].entrant].division:
        stage = series([stage, labels.division(0)])
    picture = partial(draw_standings, labels.name(event), stage, _rows(event, top))
    return Screen(text, _buttons(event), picture)


def podium(event: Event) -> Screen:
    top = standings.champions(event)
    told = _("**{event}** is over.").format(event=labels.title(event))
    if standings.is_all_void(event):
        return Screen(lines(told, _("None of its results stands, so it has no winner.")))
    if not top:
        return Screen(lines(told, _("Nobody earned a point, so it has no winner.")))
    pictured = labels.name(event), _("the podium"), _rows(event, top[:3])
    best = event.entrants[top[0].entrant].best
    names = labels.names(event)
    winners = [words.whole_name(names[each.entrant]) for each in top if each.rank == 1]
    won = ngettext("🏆 **{names} wins!**", "🏆 **{names} share the win!**", len(winners))
    won = won.format(names=listed(winners)) if 0 < len(winners) <= 4 else _("🏆 **The win is shared!**")
    return Screen(
        lines(won, told, *podium_steps(event), _by_the_final(event)),
        [[standings_button(event.id)]],
        partial(draw_champions, *pictured, best[1].restored) if best else partial(draw_standings, *pictured),
        ping=event.users(each.entrant for each in top[:20]),
    )


def _by_the_final(event: Event) -> str | None:
    """Say why the first places aren't in the order of their points. A final with no result decides none."""
    finals = (table for played in event.rounds if played.final for table in played.tables)
    decided = any(len(set(table.places)) > 1 and not table.is_struck for table in finals)
    return _("-# The final table decided the first places.") if decided else None


def podium_steps(event: Event) -> list[str]:
    top = standings.champions(event)[:20]
    return [f"{MEDALS[e.rank]} {labels.mention(event, e.entrant)} · {points_label(e.points)}" for e in top]


def all_standings(event: Event, user_id: int, page: int | None) -> Screen:
    """Show a page of the standings. If none is given, it is the one that has the user on it."""
    order, names, own = standings.of(event), labels.names(event), event.number_of(user_id)
    if page is None:
        page = next((at // PAGE for at, each in enumerate(order) if each.entrant == own), 0)
    paging = nearest_page(page, len(order), PAGE)
    shown, division = [], None
    for each in order[paging.page * PAGE :][:PAGE]:
        entrant = event.entrants[each.entrant]
        if event.entrants[order[-1].entrant].division and entrant.division != division:
            division = entrant.division
            shown.append(f"**{labels.division(division)}**")
        remark = "" if entrant.entry is Entry.IN else _("(out)")
        if each.entrant == own:
            remark = _("← you")
        name = words.name_among(names, each.entrant, 16)
        shown.append(f"`{each.rank:>2}` {name} · **{points_label(each.points)}** {remark}".rstrip())
        tie_breaks = _tie_breaks(each)
        if tie_breaks and sum(other.points == each.points for other in order) > 1:
            shown.append(f"*{tie_breaks}*")
    target = ButtonId(EventVerb.STANDINGS, event.id, key="page")
    key = _("-# Equal places share points. A forfeit earns 0, and a bye {points} when its round ends.")
    text = lines(
        labels.heading(event),
        key.format(points=points_figure(BYE_POINTS)),
        _by_the_final(event),
    )
    return Screen(text, [page_buttons(target, paging, _("Higher"), _("Lower"))], embed=lines(*shown))


def _tie_breaks(standing: EventStanding) -> str:
    rivals = _("rivals' mean {points}").format(points=decimal(standing.rivals))
    told = [rivals] if standing.rivals or standing.score is not None else []
    if standing.forfeits:
        forfeits = ngettext("{count} forfeit", "{count} forfeits", standing.forfeits)
        told.insert(0, forfeits.format(count=standing.forfeits))
    if standing.score is not None:
        told.append(_("mean score {score}").format(score=decimal(standing.score)))
    return " · ".join(told)


def standings_button(event_id: int, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(_("Standings"), ButtonId(EventVerb.STANDINGS, event_id), style)


def points_earned(points: float) -> str:
    # Translators: An event's points for one game, beside a player's name.
    return _("event **+{points}**").format(points=points_figure(points))


def my_table_button(event: Event) -> Button:
    return Button(_("My table"), ButtonId(EventVerb.MY_TABLE, event.id), ButtonStyle.primary)


def sign_up_button(event: Event) -> Button:
    label = _("Check in") if event.stage is Stage.CHECK_IN else _("Sign up")
    style = ButtonStyle.secondary if event.has_begun else ButtonStyle.success
    return Button(label, ButtonId(EventVerb.SIGN_UP, event.id), style)


def start_button(event: Event) -> Button:
    return Button(_("Start"), ButtonId(EventVerb.START, event.id))


def withdraw_button(event: Event) -> Button:
    return Button(_("Withdraw"), ButtonId(EventVerb.WITHDRAW, event.id))


def _buttons(event: Event) -> list[ActionRow]:
    manage = Button(_("Manage"), ButtonId(EventVerb.MANAGE, event.id))
    if not event.is_open:
        return [[standings_button(event.id), manage]]
    coming_and_going = [withdraw_button(event)]
    if event.takes_entries:
        coming_and_going.insert(0, sign_up_button(event))
    if event.has_begun:
        others = fit.rows([*coming_and_going, manage], room=fit.NARROW_LABELS)
        return [[my_table_button(event), standings_button(event.id)], *others]
    return [coming_and_going, [start_button(event), manage]]


def _start(event: Event) -> str:
    if event.starts_at is None and event.organizer:
        told = _("It begins when {organizer} taps **Start**.")
    elif event.starts_at is None:
        told = _("A moderator starts it.")
    elif event.stage is Stage.CHECK_IN:
        told = _("It begins {when}, with those who have checked in.")
    elif event.plan.live:
        told = _("It begins {when}. I'll ask you to check in 15 minutes before.")
    else:
        told = _("It begins {when}.")
    return told.format(organizer=words.user(event.organizer or 0), when=labels.moment(event.starts_at or 0))


def _progress(event: Event) -> str | None:
    current = event.current
    if not current:
        return _("Seating the next round…") if event.is_open else None
    done = sum(bool(table.places) for table in current.tables)
    told = _("Tables finished: {done} of {tables}. The round ends {when} at the latest.")
    if current.calls_time and event.plan.online:
        told = _("Tables finished: {done} of {tables}. Time limit: {when}.")
    return told.format(done=done, tables=len(current.tables), when=words.timestamp(current.ends_at))


def _entrants(event: Event) -> str:
    playing, waiting = event.those(Entry.IN), event.those(Entry.WAITING)
    if not playing:
        return _("**Nobody has signed up yet.**")
    told = _("**Players ({count}):** {names}")
    if event.plan.cap < MOST_PLAYERS:
        told = _("**Players ({count} of {cap}):** {names}")
    told = told.format(count=len(playing), cap=event.plan.cap, names=_named(event, playing, PLAYERS_ROOM))
    if not waiting:
        return told
    more = _("**Waiting list ({count}):** {names}")
    return lines(told, more.format(count=len(waiting), names=_named(event, waiting, WAITING_ROOM)))


def _named(event: Event, entrants: list[int], room: float) -> str:
    names = labels.names(event)
    shown: list[str] = []
    for n in entrants:
        tick = "✅ " if event.stage is Stage.CHECK_IN and event.entrants[n].checked_in else ""
        name = tick + words.name_among(names, n, 16)
        room -= fit.width(f"{name}, ")
        if room < 0:
            return series([*shown, "…"])
        shown.append(name)
    return series(shown)


def _rows(event: Event, shown: Sequence[EventStanding]) -> list[StandingsRow]:
    names = labels.names(event)
    return [
        StandingsRow(each.rank, names[each.entrant], each.points, each.rivals, each.score) for each in shown
    ]
