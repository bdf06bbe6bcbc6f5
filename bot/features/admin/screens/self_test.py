"""Makes the self-test's messages. Each question has a phone's screen to itself."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.features.admin.service.self_test import Check, Progress
from bot.orders import as_webp
from bot.ui import words
from bot.ui.components import Button, Screen, lines
from bot.ui.dice_faces import SQUARES
from bot.ui.ids import ButtonId, Verb
from render.cards import draw_card
from render.picture import Picture
from rules.dice import parse_dice
from rules.language import N_, _
from rules.objectives import PUBLIC_OBJECTIVES

ANSWERS = {"yes": True, "no": False, "unsure": None}
MENTION_ME = N_("Mention me")


class AdminVerb(Verb):
    """A button's subject is the number of its run."""

    CONTINUE = "test-continue"
    ANSWER = "test-answer"  # Its number is the question's place, and its key is the answer.
    MENTION = "test-mention"


def sample_picture(number: int) -> Callable[[], Picture]:
    return partial(draw_card, PUBLIC_OBJECTIVES[number])


def checked(progress: Progress, channel_id: int, told: Sequence[str], all_is_well: bool) -> Screen:
    text = lines(
        _("**Sagrada self-test** in {channel}").format(channel=words.channel(channel_id)),
        *told,
        _("All is well.") if all_is_well else _("Mend that, and run this again."),
        _("Next come a few questions about what you see. They are best answered on a phone."),
    )
    onward = Button(_("Continue"), ButtonId(AdminVerb.CONTINUE, progress.number), ButtonStyle.primary)
    return Screen(text, [[onward]])


def question(progress: Progress, check: Check, for_owner: bool) -> Screen:
    place = progress.questions.index(check)
    target = ButtonId(AdminVerb.ANSWER, progress.number, place)
    asked = _asked(progress, check, target)
    heading = _("**Sagrada self-test** · question {number} of {total}")
    if for_owner:
        reach = _(
            "-# You own this bot, so your answer also holds in DMs, and in servers that have given none."
        )
    else:
        reach = _("-# Your answer holds for this server.")
    answers = [
        Button(_("Yes"), target._replace(key="yes"), ButtonStyle.success),
        Button(_("No"), target._replace(key="no"), ButtonStyle.danger),
        Button(_("Can't tell"), target._replace(key="unsure")),
    ]
    text = lines(heading.format(number=place + 1, total=len(progress.questions)), asked.text, reach)
    return replace(asked, text=text, rows=[*asked.rows, answers])


def _asked(progress: Progress, check: Check, target: ButtonId) -> Screen:
    """Return a question's words, and the sample that it is about."""
    if check is Check.WEBP:
        return Screen(
            _("**Do you see a picture below?** If not, I will send pictures as JPEG."),
            draw=partial(as_webp, sample_picture(2)),
        )
    if check is Check.FACES:
        dice = [Button("", target._replace(key=str(die)), die=die) for die in parse_dice("R2 G4 P6")]
        return Screen(
            _("**Do you see three buttons with a die on each?** If not, I will use squares and digits."),
            [dice],
        )
    if check is Check.FIVE_IN_A_ROW:
        squares = [
            Button("", target._replace(key=color.word), emoji=emoji) for color, emoji in SQUARES.items()
        ]
        return Screen(
            _(
                "**Do you see five colored buttons in one row?** If not, I will use shorter rows where a "
                "message has room."
            ),
            [squares],
        )
    if progress.thread_id:
        how = _("Tap **Mention me**, and stay here. I will mention you silently in {thread}.")
        how = how.format(thread=words.channel(progress.thread_id))
    else:
        how = _("Tap **Mention me**, and stay here. I will mention you silently in a DM.")
    asked = _(
        "**Did your device stay quiet?** A red badge doesn't count. If it rang or showed a pop-up, I will "
        "name people without notifying them, though a name may then show as unknown."
    )
    return Screen(lines(how, asked), [[Button(_(MENTION_ME), ButtonId(AdminVerb.MENTION, progress.number))]])


def mention(user_id: int) -> Screen:
    told = _("**Sagrada self-test** · {player}, this mention should be silent.")
    return Screen(told.format(player=words.user(user_id)))


def ending(report: str) -> Screen:
    told = _(
        "**The self-test is done.** Run it again to change an answer. If you report a bug, paste this in. "
        "It holds no token, name or id."
    )
    return Screen(lines(told, "```", report, "```"))
