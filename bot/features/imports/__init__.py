"""Bringing old plays in from a file, whose owner sees how it was read and can say otherwise."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.feature import Feature


def build() -> "Feature":
    # The reader's process loads this package too, and discord.py would take half of its memory.
    from bot.feature import Feature
    from bot.features.imports import handlers, store
    from bot.features.imports.cog import ImportsAdminCog
    from bot.features.imports.screens import outcomes
    from bot.features.imports.screens.verbs import ImportVerb
    from bot.features.imports.service import importing, pending
    from bot.features.rankings.screens.hooks import NO_RESULTS_NOTE
    from bot.features.rankings.service.guests import GUEST_LINKED
    from bot.features.rankings.service.results import RESULT_CHANGED
    from bot.service.core import FORGET_USER, NAME_SEEN
    from bot.ui.router import routes
    from rules.language import _

    previews = pending.Previews()
    importer = handlers.Importer(previews)
    return Feature(
        cogs=[ImportsAdminCog(importer)],
        routes=routes(ImportVerb, importer),
        listeners=[
            NO_RESULTS_NOTE.calls(lambda: _(outcomes.OLD_PLAYS)),
            GUEST_LINKED.calls(importing.remember_link),
            RESULT_CHANGED.calls(store.drop_corrections_if_deleted),
            NAME_SEEN.calls(store.rename),
            FORGET_USER.calls(previews.forget_user),
        ],
    )
