"""What a frozen database holds, as the bot reads it. `python -m tests.support.census NAME` prints that."""

import asyncio
import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

from bot.features.away import store as away
from bot.features.box.store import patterns
from bot.features.campaign.service import progress
from bot.features.events.service import records, standings
from bot.features.imports import store as imports
from bot.features.matchmaking import store as matchmaking
from bot.features.moderation import store as moderation
from bot.features.rankings.service import results
from bot.features.tabletop.service import score_sheets
from bot.store import forgotten
from scripts.loopback.stored import service_on
from tests.support.released import copy_of, rows


async def all_games(service):
    return await service.load_all([game_id for (game_id,) in await rows(service, "SELECT id FROM games")])


async def census(service):
    async def each(read, keys):
        """Read something for each row of keys. `read` takes the connection first."""
        return [await service.query(read, *key) for key in await rows(service, f"SELECT DISTINCT {keys}")]

    games = await all_games(service)
    events = [await records.load(service, *key) for key in await rows(service, "SELECT id FROM events")]
    drafts = await rows(service, "SELECT guild_id, id FROM drafts")
    sheets = [await score_sheets.load(service, *key) for key in drafts]
    glaziers = await rows(service, "SELECT DISTINCT user_id FROM campaign_records")
    designs = await each(patterns.load, "id FROM patterns")
    stored = await each(results.read, "guild_id, id FROM results")
    found = {
        "games": Counter(f"{game.kind.key}, {game.status}" for game in games),
        "scores": [sum(s.total for s in game.play.result.scores) for game in games if _has_result(game)],
        "frames": [len(await service.frames(game.id)) for game in games],
        "results": [f"{each.rated}: {[one.total for one in each.finishers]}" for each in stored],
        "events": [f"{event.stage}: {[each.points for each in standings.of(event)]}" for event in events],
        "timed turns": [len(sheet.timer.taken) for sheet in sheets if sheet.timer],
        "stars": [(await progress.of(service, *key)).stars for key in glaziers],
        "patterns": [f"{design.name}: {design.rows}, {bool(design.accepted)}" for design in designs],
        "linked names": [sorted(links) for links in await each(imports.links, "guild_id FROM import_links")],
        "bars": list(map(len, await each(moderation.bars_in, "guild_id, 0 FROM bars"))),
        "absences": list(map(len, await each(away.load, "user_id, 0 FROM absences"))),
        "avoided": list(map(len, await each(matchmaking.avoided_by, "user_id FROM avoided"))),
        "waiting": [len(queue.seekers) for queue in await each(matchmaking.queue_of, "user_id FROM seekers")],
        "forgotten": len(await service.query(forgotten.stored)),
    }
    # The order of rows is no part of the promise.
    return {name: sorted(value) if isinstance(value, list) else value for name, value in found.items()}


def _has_result(game):
    return game.state and game.state.result


async def main(name):
    with tempfile.TemporaryDirectory() as folder:
        async with service_on(copy_of(name, Path(folder))) as service:
            found = await census(service)
    print("{", ",\n".join(f'"{key}": {json.dumps(value)}' for key, value in found.items()), "}", sep="\n")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
