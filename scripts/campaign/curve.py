"""Has each computer try the levels, and reports how they fare."""

from statistics import fmean

from bot.computer.levels import Level
from bot.features.campaign.service.levels import CHAPTERS, LEVELS, NUMBERS
from bot.features.campaign.service.playing import Try

SURE_ONES = (Level.HARD, Level.EXPERT)  # These play a deal in nearly one way, so they get fewer tries.


def fare(level_id: str, tries: int) -> list[list[int]]:
    """Return the stars of each computer's tries."""
    start = Try.begin(LEVELS[level_id])
    counts = {name: max(1, tries // 10) if name in SURE_ONES else tries for name in Level}
    return [[start.played_by(name, seed).stars for seed in range(count)] for name, count in counts.items()]


def report(fared: dict[str, list[list[int]]]) -> None:
    def row(title: str, levels: list[list[list[int]]]) -> None:
        won = [fmean(fmean(map(bool, stars)) for stars in some) for some in zip(*levels, strict=True)]
        means = [fmean(map(fmean, some)) for some in zip(*levels, strict=True)]
        cells = "".join(f"{share:>8.0%} {mean:.1f}*" for share, mean in zip(won, means, strict=True))
        print(f"{title:<28}{cells}{fmean(won):>8.0%}")

    print("The share of tries that won a star, and the mean stars. These are computers' results.")
    print(f"{'':<28}{''.join(f'{name:>13}' for name in Level)}{'all':>8}")
    for chapter in CHAPTERS:
        some = [level for level in chapter.levels if level.id in fared]
        if some:
            for level in some:
                row(f"{NUMBERS[level.id]:>3} {level.name}", [fared[level.id]])
            row(chapter.name, [fared[level.id] for level in some])
