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
from render.words.formats import margin_text, signed
from rules.views import seat_view

GOAL = (
    "Each round you place two of four dice. The dice you leave add up to the **target**: score more than "
    "that to win. An empty cell costs 3. Each tool works once, and costs a die of its color."
)
LOW_START = "-# Your score starts at −60, as each empty cell costs 3. Leave low dice, to keep the target low."
MOST_EXPLAINED = 3  # tools; more would push the picture off a phone, and Tools explains them anyway


def named(difficulty: Difficulty) -> str:
    return f"{difficulty.title} ({words.counted(difficulty.value, 'tool')})"


def outcome_text(outcome: Outcome) -> str:
    return f"**{margin_text(outcome.margin)}** ({signed(outcome.score)} against {outcome.target})"


def introduction(game: Game) -> str:
    return f"**Solo** · {named(Difficulty(game.options.tool_count))}\n{GOAL}\n"


def under_way(game: Game, panel: Screen) -> Screen:
    table = seat_view(game.play, 0).table
    if panel.card and len(table.tools) > MOST_EXPLAINED:
        left = [f"{words.SQUARES[card.tool.color]} {card.tool.name}" for card in table.tools if not card.used]
        objectives = words.cards(replace(table, tools=()), brief=True)
        panel = replace(panel, card=lines(objectives, f"🛠️ {', '.join(left) or 'All used up'}"))
    return panel.after(LOW_START if table.round == 1 else None)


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
