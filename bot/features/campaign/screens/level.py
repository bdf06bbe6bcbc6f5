"""What a level adds to the panel: its idea at first, and its stars throughout."""

from dataclasses import replace

from bot.features.campaign.screens import stars, verbs
from bot.features.campaign.service import attempts
from bot.features.campaign.service.goals import PLAYER, Tally
from bot.features.campaign.service.levels import CampaignLevel
from bot.service.views import PrivateGame, PublicGame
from bot.ui import fit, words
from bot.ui.components import Button, Screen, lines
from bot.ui.screens import frame, private_table, target
from rules.language import N_, _
from rules.modes import ROUNDS

SURE_TO_QUIT = N_("Give up this try at the level?")


def after_quitting(game: PublicGame) -> list[Button]:
    level = attempts.level_of(game)
    return [*([verbs.play(_("Retry"), level, bright=True)] if level else []), verbs.to_cathedral()]


def panel(own: PrivateGame, screen: Screen) -> Screen:
    level, view = attempts.level_of(own.game), own.view
    untouched = not (view.turn and view.turn.choices)
    if level and not screen.spare_picture:  # as the list of tools has, which fills the screen
        if untouched and view.table.turn_number == (0 if len(level.patterns) > 1 else 1):
            return _briefing(own, level, screen)
        screen = _with_stars(own, level, screen)
        if level.position and untouched:  # a puzzle is over in a minute, so this needs no question
            screen = replace(
                screen, rows=[*screen.rows, [verbs.play(_("Retry"), level, giving_up=own.game.id)]]
            )
    return private_table.on_panel(own, screen) if len(own.game.seats) > 1 else screen


def _briefing(own: PrivateGame, level: CampaignLevel, screen: Screen) -> Screen:
    told = lines(
        f"**{stars.title(level)}**",
        words.small(lines(_(level.idea), stars.in_a_line(level))),
        _last_pool(own, level),
    )
    if own.text_only:
        return screen.after(told)
    if own.view.offers:  # the idea is the question
        return replace(screen, text=told)
    question = [line for line in screen.text.split("\n") if line.startswith("**")]
    screen = replace(screen, text=told, spare=[*question, None if level.rivals else _(target.COSTS)])
    return private_table.with_rivals(own, screen) if level.position and level.rivals else screen


def _with_stars(own: PrivateGame, level: CampaignLevel, screen: Screen) -> Screen:
    """They come before the total so far, where there is no room for both."""
    seat, total = own.game.seats[PLAYER], frame.total(own.view)
    told = [
        _last_pool(own, level),
        words.small(stars.in_a_line(level, Tally.so_far(own.view, seat.tools_used, seat.hints))),
    ]
    if own.text_only:
        return replace(screen, text=lines(screen.text, *told))
    text = lines(*(line for line in screen.text.split("\n") if line != total))
    idea = words.small(_(level.idea)) if len(level.patterns) == 1 else None
    rest = [line for line in screen.spare if line != target.advice(own.view)]  # the level has its own
    whole = replace(
        screen,
        text=lines(text, *told),
        spare=[idea, total, *rest] if level.position else [total, *rest, idea],
    )
    return whole if fit.room_in(whole) >= 0 else replace(screen, text=text, spare=[*told, total, *rest])


def _last_pool(own: PrivateGame, level: CampaignLevel) -> str | None:
    if not level.position or own.view.table.round == ROUNDS:
        return None
    return _("-# The last round brings {dice}").format(dice=words.dice(level.last_pool(own.view.table.bag)))
