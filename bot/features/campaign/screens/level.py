"""A level's briefing, its stars on the panel, and its ending."""

from dataclasses import replace
from functools import partial
from itertools import chain, repeat

from discord import ButtonStyle

from bot.features.campaign.screens import cathedral
from bot.features.campaign.screens.cathedral import back_button, play_button, retry_button
from bot.features.campaign.service import attempts, stars
from bot.features.campaign.service.goals import PLAYER, STARS, GoalFacts, stars_earned
from bot.features.campaign.service.levels import FOLLOWING, CampaignLevel
from bot.features.campaign.service.progress import CampaignProgress
from bot.features.coach.screens.goals import last_pool
from bot.service.hooks import Hooks
from bot.service.views import PrivateGame, PublicGame
from bot.ui import fit, words
from bot.ui.components import Button, Screen, lines, sentences
from bot.ui.hooks import FINISHED_GAME_BUTTON
from bot.ui.screens import buttons, frame, private_table, recap, target
from bot.ui.screens.buttons import Tab
from bot.ui.screens.ending import explain_button, score_card
from render.cathedral import draw_won_window
from render.words.formats import signed
from rules.language import N_, _

WON_WINDOW_HEIGHT = 275
SURE_TO_QUIT = N_("Give up this try at the level?")


def ways_on(game: PublicGame) -> list[Button]:
    level = attempts.level_of(game)
    return [retry_button(level, bright=True), back_button()] if level else [back_button()]


def briefing(own: PrivateGame, level: CampaignLevel) -> Screen:
    """Introduce a level. Its picture is the one that the first turn keeps."""
    conditions = (f"{'★' * count} {text}" for count, text in enumerate(stars.conditions(level), 1))
    told = lines(f"**{stars.title(level)}**", _(level.idea), *conditions, last_pool(own.game, own.view))
    start = replace(buttons.to_tab(own.game.id, _("Start"), Tab.MAIN), style=ButtonStyle.success)
    rules = [] if level.rivals else [_(target.GOAL), _(target.COSTS)]
    if own.text_only:
        return Screen(lines(told, *rules), [[start, back_button()]])
    screen = Screen(told, [[start, back_button()]], spare=rules)
    return frame.backdropped(screen, own.view, words.names(own.game))


def panel(own: PrivateGame, screen: Screen) -> Screen:
    """Add the level's goals, and then a puzzle's Retry and the rivals' news as far as there is room."""
    level, turn = attempts.level_of(own.game), own.view.turn
    opening = turn is not None and not turn.choices and not screen.spare_picture  # The tools' page has one.
    has_news = opening and len(own.game.seats) > 1
    if has_news:
        screen = private_table.with_rivals(own, screen)
    if level:
        screen = _with_goals(own, level, screen, opening)
    if level and level.position and opening:
        retry = retry_button(level, giving_up=own.game.id)  # A puzzle is short, so it asks no question.
        screen = _if_it_fits(own, replace(screen, rows=[*screen.rows, [retry]]), screen)
    return _if_it_fits(own, private_table.on_panel(own, screen), screen) if has_news else screen


def _if_it_fits(own: PrivateGame, fuller: Screen, screen: Screen) -> Screen:
    return fuller if own.text_only or fit.room_in(fuller) >= 0 else screen


def _with_goals(own: PrivateGame, level: CampaignLevel, screen: Screen, opening: bool) -> Screen:
    """Add the stars' conditions and a puzzle's last pool: in full, or the next star's, or in small print."""
    seat = own.game.seats[PLAYER]
    facts = GoalFacts.so_far(own.view, seat.tools_used, seat.hints)
    coming = last_pool(own.game, own.view)
    goals = lines(stars.in_a_line(level, facts), coming)
    if own.text_only:
        return screen.under(goals)
    spare = [line for line in screen.spare if line != target.advice(own.view)]  # The level has its own.
    first_turn = opening and own.view.table.turn_number == 1
    if own.view.offers or (first_turn and len(level.patterns) == 1):  # The idea speaks of the first choice.
        spare.insert(0, words.small(_(level.idea)))
    if fit.text_height(goals) > fit.room_in(screen):  # The position shows all that these two lines say.
        repeated = (recap.moves(own.view.moves), None if level.rivals else target.status(own.view))
        kept = (line for line in screen.text.split("\n") if line not in repeated)
        screen = replace(screen, text=lines(*kept))
    briefest = lines(stars.next_to_earn(level, facts), coming)
    for told in (goals, briefest, words.small(briefest)):
        if fit.text_height(told) <= fit.room_in(screen):
            return replace(screen, text=lines(screen.text, told), spare=spare)
    return replace(screen, spare=[*words.small(briefest).split("\n"), *spare])


def ending(
    game: PublicGame, level: CampaignLevel, done: CampaignProgress, hooks: Hooks, text_only: bool
) -> Screen:
    """Show the window large after a win, and the score card after a loss."""
    facts = attempts.final_facts(game)
    earned = stars_earned(level.stars, facts)
    told = _("**{level}** is lit! {stars}") if earned else _("**{level}:** no star this time.")
    marks = chain(["✅"] * earned, ["❌"], repeat("▫️"))
    marked = [f"{mark} {text}" for mark, text in zip(marks, stars.conditions(level, facts), strict=False)]
    own = game.final.result.scores[PLAYER].total
    if level.rivals:
        score = _("You scored {total} against the best rival's {other}.")
    else:
        score = _("You scored {total} against a target of {other}.")
    heading = told.format(stars=stars.earned(earned), level=stars.title(level))
    scores = score.format(total=signed(own), other=signed(own - (facts.lead or 0)))
    onward, review = _onward(level, earned, done), hooks.ask(FINISHED_GAME_BUTTON, game.id)
    if not earned:
        rows = [*fit.rows([*onward, *review], 2), *fit.rows([explain_button(game.id), back_button()], 2)]
        if text_only:
            return Screen(lines(heading, scores, *marked), rows)
        return replace(score_card(game, hooks), text=lines(heading, scores, marked[0]), rows=rows)
    rows = fit.rows([cathedral.unveil_button(level), *onward, *review, explain_button(game.id)], 3)
    if text_only:
        return Screen(lines(heading, scores, *marked), rows)
    draw = partial(draw_won_window, facts.window, stars.title(level), earned)
    lit = Screen(lines(heading, scores), rows, draw, picture_height=WON_WINDOW_HEIGHT)
    # The conditions stand a line each, or run on, or give way to the first that was missed.
    wordings = (lines(*marked), sentences(*marked), sentences(*marked[earned : earned + 1]))
    fitting = (each for each in wordings if fit.text_height(each) <= fit.room_in(lit))
    return replace(lit, text=lines(lit.text, next(fitting, None)))


def _onward(level: CampaignLevel, earned: int, done: CampaignProgress) -> list[Button]:
    retry = retry_button(level, bright=not earned)
    following = FOLLOWING.get(level.id)
    if following not in done.open_levels:
        following = done.next_level if earned else None
    if following is None or following is level:
        return [retry] if earned < STARS else []
    if earned:
        return [play_button(_("Next level"), following), retry]
    return [retry, play_button(_("Next level") if done.stars_of(level) else _("Skip"), following)]
