"""A question before something that can't be undone."""

from discord import ButtonStyle

from bot.ui.components import Button, Screen
from bot.ui.ids import ButtonId, CoreVerb
from rules.language import pgettext


def confirmation(question: str, label: str, target: ButtonId) -> Screen:
    """Ask the question, with Cancel in the last row, where the second half of a double tap lands."""
    game_id = target.subject if isinstance(target.verb, CoreVerb) else 0
    # Translators: It stands under a button such as "Cancel the game", and must not read like that one.
    cancel = Button(pgettext("declines a question", "Cancel"), ButtonId(CoreVerb.CANCEL, game_id))
    return Screen(question, [[Button(label, target, ButtonStyle.danger)], [cancel]])
