"""A game under way as anyone may see it: its opening message, how it stands, and its More menu."""

from functools import partial

from bot.service.hooks import Hooks
from bot.service.table import FORGOTTEN_NAME, Pause, Status
from bot.service.views import PublicGame
from bot.store.preferences import Preferences
from bot.ui import fit, words
from bot.ui.components import ActionRow, Button, Screen, Urgency, lines
from bot.ui.hooks import MODERATORS_BUTTON
from bot.ui.ids import ButtonId, CoreVerb
from bot.ui.screens import buttons, cells, frame, turn_message
from render.brushes.theme import MARKERS
from render.cards import draw_cards
from render.table import draw_table, draw_window
from render.words.formats import listed
from render.words.text import public_points_text, tokens_text, window_rows
from rules.dice import in_order, on_track
from rules.language import _
from rules.modes import ROUNDS
from rules.views import PublicView


def round_and_pick(view: PublicView) -> str:
    if view.setup.wheels:
        told = _("round {round} of {rounds}")
    elif view.second_turn:
        told = _("round {round} of {rounds}, second pick")
    else:
        told = _("round {round} of {rounds}, first pick")
    return told.format(round=view.round, rounds=ROUNDS)


def actors_name(game: PublicGame) -> str | None:
    """Name whoever last paused, resumed or ended the game."""
    if game.acted_by is None:
        return None
    at = game.seat_of(game.acted_by.id)
    if at is not None:
        return words.name(game, at)
    return _("A moderator") if game.plain_names else words.plain(game.acted_by.name)


def paused(game: PublicGame) -> str:
    """Say why the game is paused, in words that stay true after it goes on."""
    name = actors_name(game)
    if game.pause is Pause.BLOCKED:
        return _("⏸️ I can't post this game in its channel, so the clocks are stopped.")
    if game.pause is Pause.NOBODY:
        return _("⏸️ Nobody was left at the table, so the game paused. A paused game is kept for 30 days.")
    if game.pause_until is not None:
        told = _(
            "⏸️ **{name}** paused the game. Any player can resume it. End of the pause, unless all agree to "
            "more: {when}."
        )
        return told.format(name=name or _(FORGOTTEN_NAME), when=words.timestamp(game.pause_until))
    if game.agreed_to_pause:
        return _("⏸️ Everyone agreed to keep the game paused. Any player can resume it.")
    if name:
        return _("⏸️ **{name}** paused the game and its clocks. Any player can resume it.").format(name=name)
    return _("⏸️ The game was paused, with its clocks. Any player can resume it.")


def begun(game: PublicGame) -> str:
    """Say where a new game is. Its thread, if it is to have one, may not be open yet."""
    if game.options.in_thread and not game.thread_id:
        told = _("Game {game} has begun. Its card in {channel} leads to the table.")
    else:
        told = _("Game {game} has begun, in {channel}.")
    return told.format(game=game.id, channel=words.channel(game.room_id))


def opening(game: PublicGame) -> Screen:
    view = game.view
    choosing = game.is_open and not view.round
    seats = []
    for at, seat in enumerate(view.seats):
        told = "{player}"
        if choosing:
            told = "{player} ✅" if seat.ready else _("{player} is choosing")
        seats.append(f"{MARKERS[at].emoji} {told.format(player=words.mention(game, at))}")
    closed = listed(words.name(game, at) for at, seat in enumerate(game.seats) if seat.dms_closed)
    asked = lines(
        _("**See your secret objective, and choose a window pattern.**"),
        closed and _("I can't DM {players}, but the button shows the same.").format(players=closed),
        (turn_message.clock(game) or "").removeprefix("-# "),
    )
    heading = _("**Sagrada** · game {game} · {mode}")
    text = lines(heading.format(game=game.id, mode=_(words.MODES[view.setup.mode])), *seats)
    if view.setup.private_deck is not view.setup.asked_deck:
        text = lines(text, _("-# Private objectives come from the mixed deck: six can't share five colors."))
    button = buttons.choose_pattern(game.id) if choosing else buttons.my_view(game.id)
    return Screen(
        text=text,
        draw=partial(draw_cards, view),
        urgency=Urgency.TURN_MESSAGE,
        # What is asked goes last, next to its button.
        embed=lines(_("**More** explains these cards."), asked if choosing else None) if game.is_open else "",
        rows=[[button, buttons.more(game.id)] if game.is_open else []],
        ping=[] if view.round else game.people_at(game.waiting),
    )


def standing(game: PublicGame) -> Screen:
    """Show the table to anyone who asks, whether or not a turn message stands."""
    view = game.view
    if game.turn_tag:
        return turn_message.turn(game)
    if game.running and not view.round:
        return opening(game)
    ways = [buttons.my_view(game.id), buttons.more(game.id)]
    if game.pause:
        text = paused(game)
        ways.insert(0, buttons.resume(game.id))
    elif game.is_open:
        text = _("A computer is thinking · {round}").format(round=round_and_pick(view))
    else:
        text = _("Game {game} was closed before its end.").format(game=game.id)
        text = lines(text, None if game.kind.private else _("-# `/sagrada new` opens another table."))
        ways = []
    return Screen(text, [ways], partial(draw_table, view, words.names(game)) if view.round else None)


def window(game: PublicGame, at: int, text_only: bool) -> Screen:
    """Show one window up close, with a button for each of the others."""
    view, seat = game.view, game.view.seats[at]
    points = public_points_text(seat.points)
    facts = [f"**{words.name(game, at)}**", words.pattern(seat.window.pattern), points]
    track = in_order(on_track(view.track))
    others = [
        Button(
            words.shortened(words.names(game), other, 90),
            ButtonId(CoreVerb.WINDOW, game.id, key=str(other)),
            emoji=MARKERS[other].emoji,
            disabled=other == at,
        )
        for other in range(len(game.seats))
    ]
    return Screen(
        lines(
            " · ".join(facts if view.setup.solo else [*facts, tokens_text(seat.tokens)]),
            *(window_rows(seat.window) if text_only else ()),
            frame.open_wheel_in_words(seat) if text_only else turn_message.open_wheel(seat),
            _("-# On the round track: {dice}").format(dice=words.dice(track)) if track else None,
        ),
        fit.rows(others) if len(others) > 1 else [[buttons.my_view(game.id)]],
        None if text_only else partial(draw_window, view, at, words.names(game)),
    )


def more(
    game: PublicGame, hooks: Hooks, user_id: int, moderator: bool, secret: str | None, chosen: Preferences
) -> Screen:
    """Show the cards in full, and those ways to pause, leave or end that this user has."""
    at = game.seat_of(user_id)
    looking = [
        Button(_("Help and rules"), ButtonId(CoreVerb.HELP)),
        Button(_("Preferences"), ButtonId(CoreVerb.PREFERENCES)),
    ]
    views = [buttons.my_view(game.id)] if at is not None else []
    if game.view.round:
        views.append(Button(_("Windows up close"), ButtonId(CoreVerb.WINDOW, game.id)))
    if at is not None and game.status is Status.PLAYING and not chosen.text_only:
        switch = ButtonId(CoreVerb.LIST_CELLS, game.id, int(not chosen.cell_list))
        if chosen.cell_list:
            looking.append(Button(_("Window of buttons"), switch))
        elif cells.as_buttons():
            looking.append(Button(_("List of cells"), switch))
    ways = []
    if game.status is Status.PLAYING:
        judges = game.is_judged_by(user_id, moderator)
        if game.pause and (judges or (at is not None and not game.seats[at].resigned)):
            ways.append(buttons.resume(game.id))
        elif not (game.pause or game.kind.why_no_pause) and (judges or at in game.staying):
            ways.append(Button(_("Pause"), ButtonId(CoreVerb.PAUSE, game.id)))
        if at is not None and not game.seats[at].left:
            ways.append(Button(_("Leave game"), ButtonId(CoreVerb.LEAVE, game.id)))
        if at is not None and not game.seats[at].resigned and not game.kind.private:
            ways.append(Button(_("Resign"), ButtonId(CoreVerb.RESIGN, game.id)))
        ways += _way_to_end(game, user_id, moderator)
        if moderator and len(game.people) > 1:
            ways += hooks.ask(MODERATORS_BUTTON, game.id)
    if len(ways) == 1:  # Solo's five tools leave no room for a row with one button.
        looking.append(ways.pop())
    rows: list[ActionRow] = [views, *fit.rows(looking, 2), *fit.rows(ways, 2)]
    heading, cards = _("**The cards of this game**"), words.cards(game.view)
    screen = Screen(lines(heading, cards, secret), rows)
    if fit.room_in(screen) >= -fit.COMMAND_HEADER:  # Only a button opens it.
        return screen
    return Screen(lines(heading, words.small(cards), secret), rows)


def _way_to_end(game: PublicGame, user_id: int, moderator: bool) -> list[Button]:
    at = game.seat_of(user_id)
    target = ButtonId(CoreVerb.END, game.id)
    if game.kind.private or game.kind.why_not_end(game, user_id, moderator):
        return []
    if at is not None and game.kind.ends_by_agreement(game, game.view.round):
        return [Button(_("Offer to end"), target)] if at in game.staying else []
    hosts = user_id == game.host and not (at is not None and game.seats[at].resigned)
    return [Button(_("End game"), target)] if hosts or game.is_judged_by(user_id, moderator) else []
