"""What screens say when the rules set a target to beat instead of rivals."""

from bot.ui.screens import table
from render.words.formats import margin_text, signed
from rules.language import N_, _
from rules.views import SeatView

GOAL = N_(
    "Each round you place two of four dice. The dice you leave add up to the **target**: score more than "
    "that to win. An empty cell costs 3. Each tool works once, and costs a die of its color."
)


def status(view: SeatView) -> str:
    told = _("-# Solo · {round} · target {target}")
    return told.format(round=table.round_and_pick(view.table), target=view.table.target)


def advice(view: SeatView) -> str | None:
    if view.table.round != 1:
        return None
    return _(
        "-# Your score starts at −60, as each empty cell costs 3. Leave low dice, to keep the target low."
    )


def outcome(score: int, target: int) -> str:
    told = _("**{margin}** ({score} against {target})")
    return told.format(margin=margin_text(score - target), score=signed(score), target=target)
