"""A table at which moves are queued. Ana starts, so the order is Ana, Ben, Ben, Ana."""

from rules.dice import in_order, parse_dice
from tests.support.positions import window

POOL = "R2 Y1 G4 B3 P5 P6 Y6"
WHEEL = "R5 Y2 G1"


async def set_up(world, *people, **options):
    def blank(state):
        for seat in range(len(state.players)):
            wheel = in_order(parse_dice(WHEEL)) if state.setup.wheels else ()
            state = state.with_player(seat, window=window(), wheel=wheel)
        return state

    await world.start(*people, **options)
    await world.rig(blank, pool=in_order(parse_dice(POOL)))


async def queue(world, person, die="G4", cell="A1"):
    return await world.press(person, world.turn_message(), f"pool:{die}", f"@{cell}")


async def play(world, die="R2", cell="D5"):
    await world.press(world.mover(), world.turn_message(), f"pool:{die}", f"cell:{cell}", ":end")


async def placed(world, seat=1):
    dice = (await world.game()).state.players[seat].window.placed
    return {str(cell): str(die) for cell, die in dice.items()}


async def three_choices(world, person):
    for die, cell in (("G4", "A1"), ("B3", "D1"), ("P5", "A1")):
        panel = await queue(world, person, die, cell)
    return panel


async def queued(world, seat=1):
    return [f"{move.face}@{move.cell}" for move in (await world.game()).seats[seat].queued]
