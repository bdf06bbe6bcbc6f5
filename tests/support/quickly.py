"""Getting to the end of a game without the taps."""

from rules import fallback


async def play_out(world, game_id=1):
    async with world.changing(game_id) as change:
        while waiting := change.game.waiting:
            change.play_through(waiting[0], fallback.simple_move)
    return world.latest(f"credit:{game_id}:")
