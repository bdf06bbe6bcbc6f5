"""What a solo game says before its first die and after its last."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from discord import ButtonStyle

from bot.features.solo.service import DEFAULT, Difficulty, Outcome
from bot.features.solo.store import Best
from bot.service.hooks import Hooks
from bot.service.views import PrivateGame, PublicGame
from bot.ui import fit
from bot.ui.components import Button, Screen, lines
from bot.ui.ids import ButtonId, Verb
from bot.ui.screens import target
from bot.ui.screens.ending import explain_button, score_card
from rules.language import N_, _, ngettext


class SoloVerb(Verb):
    PLAY = "solo"
    BESTS = "bests"


class Title(NamedTuple):
    plain: str
    with_tools: str


TITLES = {
    Difficulty.NOVICE: Title(N_("Novice"), N_("Novice (5 tools)")),
    Difficulty.APPRENTICE: Title(N_("Apprentice"), N_("Apprentice (4 tools)")),
    Difficulty.ARTISAN: Title(N_("Artisan"), N_("Artisan (3 tools)")),
    Difficulty.MASTER: Title(N_("Master"), N_("Master (2 tools)")),
    Difficulty.ARCHITECT: Title(N_("Architect"), N_("Architect (1 tool)")),
}
SURE_TO_QUIT = N_("Give up this solo game?")
INSTEAD = N_("On your own, you can play `/sagrada solo` right here.")


def home_button() -> Button:
    return Button(_("Solo"), ButtonId(SoloVerb.PLAY, number=DEFAULT.value))


def panel(own: PrivateGame, screen: Screen) -> Screen:
    if own.view.table.round:
        return screen
    title = _(TITLES[Difficulty(own.game.options.tool_count)].with_tools)
    return target.introduced(screen, _("**Solo** · {difficulty}").format(difficulty=title), _(target.GOAL))


def ending(game: PublicGame, hooks: Hooks, bests: Mapping[Difficulty, Best]) -> Screen:
    difficulty = Difficulty(game.options.tool_count)
    screen = score_card(game, hooks)
    best = bests.get(difficulty)
    if best:
        told = _("Your best as {difficulty}: {best}")
        if best.game_id == game.id and best.games > 1:
            told = _("⭐ A new personal best as {difficulty}: {best}")
        told = told.format(difficulty=_(TITLES[difficulty].plain), best=_best_text(best))
        screen = replace(screen, text=lines(screen.text, told))
    onward = [explain_button(game.id), Button(_("Personal bests"), ButtonId(SoloVerb.BESTS))]
    if Outcome.of(game.final.result).margin > 0 and difficulty is not Difficulty.ARCHITECT:
        harder = Difficulty(difficulty - 1)
        label = _("Try {difficulty}").format(difficulty=_(TITLES[harder].with_tools))
        onward.append(Button(label, ButtonId(SoloVerb.PLAY, number=harder.value), ButtonStyle.primary))
    return replace(screen, rows=[*screen.rows[:-1], *fit.rows(onward)])


def ways_on(game: PublicGame) -> list[Button]:
    return [Button(_("New solo game"), ButtonId(SoloVerb.PLAY, number=game.options.tool_count))]


def personal_bests(bests: Mapping[Difficulty, Best]) -> str:
    told = [f"**{_(TITLES[each].with_tools)}:** {_record(bests.get(each))}" for each in Difficulty]
    return lines(_("**Your solo bests,** by the margin over the target"), *told)


def in_stats(bests: Mapping[Difficulty, Best]) -> str | None:
    games, wins = sum(best.games for best in bests.values()), sum(best.wins for best in bests.values())
    return _("🪟 Solo: won {wins} of {games}.").format(wins=wins, games=games) if games else None


def _record(best: Best | None) -> str:
    if best is None:
        return _("not played yet")
    return _("{best} · won {wins} of {games}").format(best=_best_text(best), wins=best.wins, games=best.games)


def _best_text(best: Best) -> str:
    outcome = target.outcome(best.score, best.target)
    if not best.hints:
        return outcome
    told = ngettext("{outcome}, with {count} hint", "{outcome}, with {count} hints", best.hints)
    return told.format(outcome=outcome, count=best.hints)
