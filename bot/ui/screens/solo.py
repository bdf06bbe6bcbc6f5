"""What a solo game says before its first die and after its last."""

from collections.abc import Mapping
from dataclasses import replace

from discord import ButtonStyle

from bot.service.game import Game
from bot.service.outcomes import Outcome
from bot.service.solo import Difficulty
from bot.store.bests import Best
from bot.ui import words
from bot.ui.ids import ButtonId
from bot.ui.screen import Button, Screen, lines
from bot.ui.screens import result
from render.daily import margin_text
from render.text import signed

GOAL = (
    "Each round you place two of four dice. The dice you leave add up to the **target**: score more than "
    "that to win. An empty cell costs 3. Each tool works once, and costs a die of its color."
)


def named(difficulty: Difficulty) -> str:
    return f"{difficulty.title} ({words.counted(difficulty.value, 'tool')})"


def outcome_text(outcome: Outcome) -> str:
    return f"**{margin_text(outcome.margin)}** ({signed(outcome.score)} against {outcome.target})"


def introduction(game: Game) -> str:
    return f"**Solo** · {named(Difficulty(game.options.tool_count))}\n{GOAL}\n"


def ending(game: Game, bests: Mapping[Difficulty, Best]) -> Screen:
    difficulty, screen = Difficulty(game.options.tool_count), result.result(game)
    told = None
    if best := bests.get(difficulty):
        new = best.game_id == game.id and best.games > 1
        told = f"{'⭐ A new personal best' if new else 'Your best'} as {difficulty.title}: {_best_text(best)}"
    onward = [Button("Personal bests", ButtonId("bests"))]
    if Outcome.of(game.play).margin > 0 and difficulty is not Difficulty.ARCHITECT:
        harder = Difficulty(difficulty - 1)
        onward.append(play_button(f"Try {named(harder)}", harder))
    return replace(screen, text=lines(screen.text, told), rows=[*screen.rows, onward])


def play_button(label: str, difficulty: Difficulty) -> Button:
    return Button(label, ButtonId("solo", number=difficulty.value), ButtonStyle.primary)


def personal_bests(bests: Mapping[Difficulty, Best]) -> str:
    told = [
        f"**{named(difficulty)}:** {_best_text(best)} · won {best.wins} of {best.games}"
        if (best := bests.get(difficulty))
        else f"**{named(difficulty)}:** not played yet"
        for difficulty in Difficulty
    ]
    return lines("**Your solo bests,** by the margin over the target", *told)


def _best_text(best: Best) -> str:
    helped = f", with {words.counted(best.hints, 'hint')}" if best.hints else ""
    return outcome_text(Outcome(best.score, best.target)) + helped
