"""Getting to the end of a game without the taps."""

from rules import fallback


async def play_out(world, game_id=1):
    with world.env._bot_scope():  # so that simcord waits for the publisher
        async with world.service.changing(game_id) as change:
            while waiting := change.game.waiting:
                change.play_through(waiting[0], fallback.simple_move)
    await world.env.settle()
    return world.latest(f"credit:{game_id}:")
