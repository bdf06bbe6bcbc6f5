"""`sagrada score`: score a window from a file, and point out its mistakes."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from bot import locales
from bot.cli import files
from bot.decoding import LOCAL_CODE_PAGE, text_of
from bot.errors import Refusal
from render.words.score_rows import score_rows
from rules import naming
from rules.errors import Malformed
from rules.language import understand
from rules.mistakes import Inspection, inspect
from rules.objectives import OBJECTIVES, PRIVATE_OBJECTIVES, PUBLIC_OBJECTIVES
from rules.patterns import BLANK
from rules.reading import EXAMPLE, MOST_BYTES, read_window, require_small
from rules.scoring import Score


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=f"four rows such as '{EXAMPLE}'; - is standard input")
    parser.add_argument(
        "--public",
        action="append",
        default=[],
        metavar="CARDS",
        help="public objectives, by name or id; separate them with commas, or repeat the option",
    )
    parser.add_argument("--private", metavar="CARD", help="the private objective, such as purple or fence")
    parser.add_argument("--tokens", type=int, choices=range(7), metavar="N", help="favor tokens left, 0 to 6")
    parser.add_argument("--pattern", metavar="NAME", help="point out dice that are off this pattern")
    parser.add_argument("--picture", type=Path, metavar="OUT", help="draw it to a .png, .jpg or .webp file")
    parser.add_argument("--json", action="store_true", help="print JSON instead of text")


def main(arguments: argparse.Namespace) -> int:
    understand(locales.translated)
    try:
        names = [name for given in arguments.public for name in given.split(",") if name.strip()]
        public = naming.public_objectives(names)
        private = naming.PRIVATE.find(arguments.private) if arguments.private else None
        pattern = naming.PATTERN.find(arguments.pattern) if arguments.pattern else BLANK
        data = files.read(arguments.file, MOST_BYTES)
        require_small(len(data))
        window = read_window(text_of(data, LOCAL_CODE_PAGE), pattern)
    except Malformed as error:
        raise Refusal(str(error)) from None
    found = inspect(window, public, private, arguments.tokens or 0)
    totalled = bool(public or private or arguments.tokens is not None)
    if arguments.picture:
        from render.inspection import draw_inspection

        files.write_picture(draw_inspection(found).data, arguments.picture)
    print(json.dumps(_report(found, totalled)) if arguments.json else "\n".join(_lines(found, totalled)))
    return 0


def _report(found: Inspection, totalled: bool) -> dict[str, object]:
    def card(score: Score) -> dict[str, object]:
        public = {objective.id: n for objective, n in zip(found.public, score.public, strict=True)}
        parts = {"public": public, "private": score.private, "tokens": score.tokens, "empty": score.empty}
        return parts | {"total": score.total}

    report: dict[str, object] = {
        "objectives": {name: objective.points(found.window) for name, objective in OBJECTIVES.items()},
        "empty": len(found.window.gaps),
        "conflicts": [[str(cell) for cell in pair] for pair in found.conflicts],
        "remove": [str(cell) for cell in found.removed],
    }
    if found.window.pattern is not BLANK:
        report["off_pattern"] = [str(cell) for cell in found.off_pattern]
    if totalled:
        report |= {"score": card(found.score), "score_after_removal": card(found.mended_score)}
    return report


def _lines(found: Inspection, totalled: bool) -> Iterator[str]:
    def line(label: str, values: list[int] | list[str]) -> str:
        return f"{label:<24}{''.join(f'{value:>7}' for value in values)}".rstrip()

    windows = [found.window, found.mended] if found.removed else [found.window]
    columns = ["typed", "legal"] if found.removed else []
    yield "   1  2  3  4  5"
    yield from (f"{letter}  {row}" for letter, row in zip("ABCD", str(found.window).split("\n"), strict=True))
    for title, cards in (
        ("Public objectives", PUBLIC_OBJECTIVES),
        ("Private objectives", PRIVATE_OBJECTIVES),
    ):
        yield f"\n{line(title, columns)}"
        yield from (line(f"  {card.name}", [card.points(window) for window in windows]) for card in cards)
    if totalled:
        yield f"\n{line('Score card', columns)}"
        yield from (line(f"  {label}", values) for label, values in score_rows(found))
    else:
        yield f"\n{line('Empty cells', [len(window.gaps) for window in windows])}"
    if found.conflicts or found.off_pattern:
        from render.words.findings import findings  # A sound window is scored faster without it.

        yield from ("", *findings(found))
