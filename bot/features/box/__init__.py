"""Playing with your own box: home-made patterns, and a table's choice of cards."""

from bot.feature import Feature
from bot.features.box.cog import PatternsCog
from bot.features.box.handlers import choice as choice_handlers
from bot.features.box.handlers import patterns, workshop
from bot.features.box.screens import choice as choice_screens
from bot.features.box.screens import patterns as pattern_screens
from bot.features.box.screens.verbs import PatternVerb
from bot.features.box.service import choice, collection
from bot.features.box.service.workshop import TRIAL
from bot.features.solo.screens import SURE_TO_QUIT
from bot.service.core import FORGET_USER, LOBBY_OPENED, REMATCH_OPENED, SETUP_CHANGES
from bot.service.lobbies import WHY_UNRATED
from bot.ui.hooks import LOBBY_LINES, OPTIONS_BUTTON, SETTING_LINE
from bot.ui.kind_screens import PrivateScreens
from bot.ui.router import routes


def build() -> Feature:
    typing = workshop.Typing()
    return Feature(
        cogs=[PatternsCog()],
        routes={
            **routes(PatternVerb, patterns, patterns.Sharing(), workshop, typing),
            **routes(choice_screens.ChoiceVerb, choice_handlers),
        },
        kinds={
            TRIAL: PrivateScreens(
                pattern_screens.trial_panel,
                patterns.trial_ending,
                SURE_TO_QUIT,
                pattern_screens.after_a_trial,
            )
        },
        listeners=[
            FORGET_USER.calls(collection.forget_user),
            FORGET_USER.calls(typing.forget),
            OPTIONS_BUTTON.calls(choice_screens.lobby_opener),
            LOBBY_LINES.calls(choice_screens.lobby_lines),
            SETTING_LINE.calls(choice_handlers.describe_setting),
            LOBBY_OPENED.calls(choice.apply_defaults),
            REMATCH_OPENED.calls(choice.keep_for_rematch),
            SETUP_CHANGES.calls(choice.changes_to_setup),
            WHY_UNRATED.calls(choice.why_unrated),
        ],
    )
