"""Turns in words. Each sentence has two forms: one to the player who moved, and one about them."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.service.views import PublicGame
from bot.ui import words
from bot.ui.components import lines, sentences
from render.words.formats import listed, series
from rules import events
from rules.language import _, ngettext
from rules.tools import TOOLS

RECAP_LENGTH = 1200


def since_last_turn(game: PublicGame, at: int) -> str:
    """Everything since the seat's last turn, oldest first."""
    told: list[str] = []
    for played in reversed(game.recent):
        own = played.seat == at
        if own and not played.forced and played.number not in game.timeouts:
            break
        told.append(turn(game, played, own))
        if sum(map(len, told)) > RECAP_LENGTH:
            told[-1] = "…"
            break
        if own and not played.forced:
            break
    return lines(*reversed(told))


def turn(game: PublicGame, played: events.Played, own: bool = False) -> str:
    name = None if own else words.name(game, played.seat)
    if played.number in game.timeouts:
        last = _("You ran out of time.") if own else _("{name} ran out of time.")
    elif played.moves:
        last = ""
    elif played.forced:
        last = _("You had no legal move, and passed.") if own else _("{name} had no legal move, and passed.")
    else:
        last = _("You passed.") if own else _("{name} passed.")
    return sentences(moves(played.moves, name), last.format(name=name))


def moves(made: Sequence[events.Move], name: str | None = None) -> str:
    """Such as "Ana placed B5 on C2. Ana used Lathekin: G2 A1→B2, R6 D1→D3." With no name, to the mover."""
    changes = series(_changes(made))
    told = []
    for placing, run in groupby(made, lambda move: isinstance(move, events.Placed)):
        if placing:
            # Translators: {placements} is a list such as "B5 on C2 and R3 on A1".
            sentence = _("{name} placed {placements}.") if name else _("You placed {placements}.")
            told.append(sentence.format(name=name, placements=listed(_placements(run))))
        else:
            told += [_tool_step(move, name, changes) for move in run]
    return sentences(*told)


def _placements(run: Iterator[events.Move]) -> list[str]:
    placed = (move for move in run if isinstance(move, events.Placed))
    return [_("{die} on {cell}").format(die=move.die, cell=move.cell) for move in placed]


def _changes(made: Sequence[events.Move]) -> Iterator[str]:
    """What the turn's tool did to dice, in notation."""
    for move in made:
        if isinstance(move, events.Moved):
            yield f"{move.die} {move.origin}→{move.cell}"
        elif isinstance(move, events.Changed):
            yield f"{move.before}→{move.after}"


def _tool_step(move: events.Move, name: str | None, changes: str) -> str:
    match move:
        case events.UsedTool(tool) if changes:
            told = _("{name} used {tool}: {changes}.") if name else _("You used {tool}: {changes}.")
            return told.format(name=name, tool=_(TOOLS[tool].name), changes=changes)
        case events.UsedTool(tool):
            told = _("{name} used {tool}.") if name else _("You used {tool}.")
            return told.format(name=name, tool=_(TOOLS[tool].name))
        case events.PaidDie(die):
            return (_("{name} paid {die}.") if name else _("You paid {die}.")).format(name=name, die=die)
        case events.Returned(die):
            told = _("{name} returned {die} to the pool.") if name else _("You returned {die} to the pool.")
            return told.format(name=name, die=die)
        case events.RerolledPool():
            return (_("{name} rerolled the pool.") if name else _("You rerolled the pool.")).format(name=name)
        case events.RerolledWheel(count):
            told = (
                ngettext("{name} rerolled {count} wheel die.", "{name} rerolled {count} wheel dice.", count)
                if name
                else ngettext("You rerolled {count} wheel die.", "You rerolled {count} wheel dice.", count)
            )
            return told.format(name=name, count=count)
    return ""  # told with its tool
