from collections.abc import Awaitable, Callable
from functools import partial

from bot.features.coach.screens import habits as habit_screens
from bot.features.coach.screens import hints as hint_screens
from bot.features.coach.screens import puzzles as puzzle_screens
from bot.features.coach.screens import review as review_screens
from bot.features.coach.screens.puzzles import Puzzle
from bot.features.coach.screens.verbs import AGREED, PuzzleKey, TurnKey
from bot.features.coach.service import habits, hints, puzzles, reviewing
from bot.features.coach.service.kinds import KindWithGoals
from bot.features.coach.service.review import Judged, Review
from bot.service import views, zones
from bot.service.core import Service
from bot.service.game import Game
from bot.service.moves import NotNow
from bot.ui import words
from bot.ui.components import Screen, lines
from bot.ui.handlers import endings, viewing
from bot.ui.ids import ButtonId, index_in, outdated
from bot.ui.progress import showing_progress
from bot.ui.reply import Reply
from bot.ui.screens import panel
from rules.language import _


async def on_hint(reply: Reply, tap: ButtonId) -> None:
    try:
        if tap.key != AGREED and await _asked_first(reply, tap):
            return
        game, hint = await hints.hint(reply.service, tap.subject, reply.user_id, tap.number)
    except NotNow as refusal:
        await viewing.update_panel(reply, await reply.game(tap.subject), note=words.refusal(refusal))
        return
    own = viewing.as_player(reply, game)
    assert own
    screen = panel.panel(own, reply.hooks)
    in_its_kind = partial(reply.screens_of(game).panel, own)
    if isinstance(game.kind, KindWithGoals):
        screen = hint_screens.toward_goal(own, screen, hint, in_its_kind)
    else:
        screen = hint_screens.on_panel(own, in_its_kind(screen), hint)
    await viewing.update_panel(reply, game, screen)


async def _asked_first(reply: Reply, tap: ButtonId) -> bool:
    game = await reply.game(tap.subject)
    own = viewing.as_player(reply, game)
    question = game.kind.price_of_hint(game) if isinstance(game.kind, KindWithGoals) else None
    if not (question and own and own.prompt == tap.number and own.view.decision):
        return False
    await viewing.update_panel(reply, game, hint_screens.asking(own, question))
    return True


async def on_review(reviewer: reviewing.Reviewer, reply: Reply, tap: ButtonId) -> None:
    game = await endings.finished_game(reply, tap.subject)
    at = game.own_seat(reply.user_id)

    def overview(review: Review) -> Screen:
        return review_screens.overview(views.public(game), review, at, reply.preferences.text_only)

    async def fill_in(stage: Awaitable[Review]) -> None:
        await reply.place_in_queue.aclose()  # They can look at their own turns meanwhile.
        further = await stage
        # A tap that is being answered goes first, or this edit could land on top of its answer.
        await reply.wait_for_earlier_taps("review-stage", game.id)
        await reply.revise(overview(further))

    review = await reviewing.kept(reply.service, game)
    if review and at not in review.unfinished:
        await (reply.show if tap.key else reply.send_private)(overview(review))
    else:
        review = None  # It stays so if the work is refused, which `showing_progress` tells.
        heading = lines(_("The coach is going through your turns…"), words.if_it_stops(_("Review")))
        async with showing_progress(reply, heading, in_worker=True, at_once=True) as progress:
            review = await reviewer.review(reply.service, game, [at], progress)
            await reply.revise(overview(review))
    if review and (review.unfinished or reviewing.lacks_chart(game, review)):
        if len(review.unfinished) > 1 and reviewing.lacks_chart(game, review):
            await fill_in(reviewer.chart(reply.service, game))
        await fill_in(reviewer.finish(reply.service, game))


async def on_turn(reply: Reply, tap: ButtonId) -> None:
    game, at, review = await _reviewed(reply, tap)
    key = TurnKey.parse(reply.value or tap.key)
    judged = next((one for one in review.turns_of(key.seat) if one.turn == key.turn), None)
    if judged is None:
        raise outdated()
    view = await reviewing.view_of(reply.service, game, judged)
    text_only = reply.preferences.text_only
    await reply.show(review_screens.turn(views.public(game), review, judged, view, at, text_only))


async def on_try_again(reply: Reply, tap: ButtonId) -> None:
    game, judged, puzzle = await _puzzle(reply, tap)
    key = PuzzleKey.parse(tap.key)
    attempt = puzzles.follow(puzzle.view, key.path)
    if attempt is None:
        raise outdated()
    if attempt.keys is None:
        await reply.show(puzzle_screens.asked(puzzle, attempt, key))
    else:
        tried = await reviewing.judge(reply.service, game, judged, puzzle.view, attempt.keys)
        await reply.show(puzzle_screens.judged(puzzle, tried))


async def on_answer(reply: Reply, tap: ButtonId) -> None:
    _game, _judged, puzzle = await _puzzle(reply, tap)
    await reply.show(puzzle_screens.answer(puzzle))


async def on_habits(reply: Reply, tap: ButtonId) -> None:
    await reply.send_private(await _habits(reply))


async def on_catch_up(reviewer: reviewing.Reviewer, reply: Reply, tap: ButtonId) -> None:
    heading = lines(_("The coach is going through your latest games…"), words.if_it_stops(_("My habits")))
    async with showing_progress(reply, heading, in_worker=True, at_once=True) as progress:
        games = await habits.to_catch_up_on(reply.service, reply.user_id)

        async def of_all(number: int, done: int, turns: int) -> None:
            await progress(number * turns + done, len(games) * turns)

        for number, game in enumerate(games):
            await reviewer.finish(reply.service, game, partial(of_all, number))
        await reply.revise(await _habits(reply))


async def own_stats(service: Service, user_id: int) -> Callable[[], str | None]:
    return partial(habit_screens.in_stats, await habits.history(service, user_id))


async def _habits(reply: Reply) -> Screen:
    history = await habits.history(reply.service, reply.user_id)
    games = await habits.to_catch_up_on(reply.service, reply.user_id)
    zone = await reply.service.query(zones.of, reply.location.guild_id)
    return habit_screens.page(history, len(games), reply.preferences.text_only, zone)


async def _reviewed(reply: Reply, tap: ButtonId) -> tuple[Game, int, Review]:
    """Return the tap's game, the user's seat in it, and its stored review."""
    game = await endings.finished_game(reply, tap.subject)
    at = game.own_seat(reply.user_id)
    review = await reviewing.kept(reply.service, game)
    if review is None or at in review.unfinished:
        raise outdated()
    return game, at, review


async def _puzzle(reply: Reply, tap: ButtonId) -> tuple[Game, Judged, Puzzle]:
    game, at, review = await _reviewed(reply, tap)
    mistakes = review.mistakes_of(at)
    judged = mistakes[index_in(tap.number, len(mistakes))]
    view = await reviewing.view_of(reply.service, game, judged)
    text_only = reply.preferences.text_only
    return (
        game,
        judged,
        Puzzle(views.public(game), view, judged.verdict, tap.number, len(mistakes), text_only),
    )
