"""What screens say when the rules set a target to beat instead of rivals."""

from dataclasses import replace

from bot.ui import words
from bot.ui.components import lines
from bot.ui.screens import table
from render.words.formats import margin_text, series, signed
from rules.language import N_, _
from rules.views import PublicView, SeatView

GOAL = N_(
    "Each round you place two of four dice. The dice you leave add up to the **target**: score more than "
    "that to win. An empty cell costs 3. Each tool works once, and costs a die of its color."
)
MOST_EXPLAINED = 3  # tools; more would push the picture off a phone, and Tools explains them anyway


def status(view: SeatView) -> str:
    told = _("Solo · {round} · target {target} · you {score}")
    return told.format(
        round=table.round_and_pick(view.table), target=view.table.target, score=view.score.total
    )


def advice(view: SeatView) -> str | None:
    if view.table.round != 1:
        return None
    return _(
        "-# Your score starts at −60, as each empty cell costs 3. Leave low dice, to keep the target low."
    )


def cards(view: PublicView) -> str:
    if len(view.tools) <= MOST_EXPLAINED:
        return words.cards(view, brief=True)
    left = series(f"{words.SQUARES[c.tool.color]} {_(c.tool.name)}" for c in view.tools if not c.used)
    return lines(words.cards(replace(view, tools=()), brief=True), "🛠️ " + (left or _("All used up")))


def outcome(score: int, target: int) -> str:
    told = _("**{margin}** ({score} against {target})")
    return told.format(margin=margin_text(score - target), score=signed(score), target=target)
