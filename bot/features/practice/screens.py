"""The choice of a computer, and the start and end of a game against it."""

from dataclasses import replace
from itertools import pairwise

from discord import ButtonStyle

from bot.computer.levels import Level
from bot.service.hooks import Hooks
from bot.service.views import PrivateGame, PublicGame
from bot.ui import fit, words
from bot.ui.components import Button, Screen, lines
from bot.ui.hooks import HOME_BUTTON
from bot.ui.ids import ButtonId, Verb
from bot.ui.screens import private_table
from bot.ui.screens.ending import explain_button, score_card
from bot.ui.screens.lobby import LEVELS
from rules.language import N_, _

SURE_TO_QUIT = N_("Give up this game against the computer?")
_STRONGER = dict(pairwise(Level))


class PracticeVerb(Verb):
    PLAY = "practice"
    LEVEL = "level"


def home_buttons(level: Level) -> list[Button]:
    return [start_button(level), Button(_("Levels"), ButtonId(PracticeVerb.LEVEL))]


def start_button(level: Level) -> Button:
    return _play_button(_("Computer: {difficulty}").format(difficulty=_(LEVELS[level][0])), level)


def levels(last: Level, hooks: Hooks) -> Screen:
    told = (_(LEVELS[level][1]) for level in Level)
    offered = [_play_button(_(LEVELS[level][0]), level, level is last) for level in Level]
    rows = [*fit.rows(offered, room=fit.NARROW), hooks.ask(HOME_BUTTON)]
    return Screen(lines(_("**Choose a computer,** and the game begins."), *told), rows)


def panel(own: PrivateGame, screen: Screen) -> Screen:
    if not own.view.table.round:
        return screen.after(_("-# Against {name}").format(name=words.name(own.game, 1)))
    return private_table.on_panel(own, screen)


def ending(game: PublicGame, hooks: Hooks) -> Screen:
    screen = score_card(game, hooks)
    onward = [explain_button(game.id)]
    stronger = _STRONGER.get(game.seats[1].level or Level.HARD)
    if game.places[0] == 1 and stronger:
        onward.append(_play_button(_("Try {difficulty}").format(difficulty=_(LEVELS[stronger][0])), stronger))
    return replace(screen, rows=[*screen.rows[:-1], *fit.rows(onward)])


def ways_on(game: PublicGame) -> list[Button]:
    return [start_button(game.seats[1].level or Level.NORMAL)]


def in_stats(games: int, wins: int) -> str | None:
    told = _("🤖 Private games against a computer: won {wins} of {games}.")
    return told.format(wins=wins, games=games) if games else None


def _play_button(label: str, level: Level, bright: bool = True) -> Button:
    style = ButtonStyle.primary if bright else ButtonStyle.secondary
    return Button(label, ButtonId(PracticeVerb.PLAY, key=level), style)
