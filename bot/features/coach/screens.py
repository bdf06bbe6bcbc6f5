from collections.abc import Sequence
from functools import partial

from bot.computer.coach.advice import Mistake
from bot.computer.coach.words import better_text, played_text
from bot.ui.components import Button, Screen, lines
from bot.ui.ids import ButtonId, Verb
from render.review import draw_comparison
from render.words.formats import decimal
from rules.language import _


class CoachVerb(Verb):
    HINT = "hint"
    REVIEW = "review"


def hint_button(game_id: int, prompt: int) -> Button:
    return Button(_("Hint"), ButtonId(CoachVerb.HINT, game_id, prompt), emoji="💡")


def review_button(game_id: int, number: int) -> Button:
    return Button(_("Review"), ButtonId(CoachVerb.REVIEW, game_id))


def review(mistakes: Sequence[Mistake] | None) -> list[Screen]:
    if mistakes is None:
        return [Screen(_("You played no turn of this game yourself, so there is nothing to review."))]
    if not mistakes:
        return [Screen(_("The coach found no turn of yours to better. Well played!"))]
    return [_mistake(number, mistake) for number, mistake in enumerate(mistakes, 1)]


def _mistake(number: int, mistake: Mistake) -> Screen:
    heading = _("**{number}. Round {round}:** about {points} points lost.")
    text = lines(
        _("**Your costliest turns,** judged on what you could see at the time.") if number == 1 else None,
        heading.format(number=number, round=mistake.round, points=decimal(mistake.loss)),
        played_text(mistake),
        better_text(mistake),
    )
    return Screen(
        text, draw=partial(draw_comparison, mistake.before, mistake.played_window, mistake.better_window)
    )
