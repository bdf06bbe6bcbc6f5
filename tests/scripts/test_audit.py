"""The soak's audit passes a true diary, and finds each kind of harm in a false one."""

import pytest

from bot.ui import words
from render.words.text import dice_text
from scripts.soak.audit import Harm, audit
from scripts.soak.diary import Diary, TurnNotes, secrets_in


@pytest.fixture
async def played(world):
    """Two turns with wheels, and a diary that agrees with them."""
    await world.start(mode="wheels")
    await world.play_turn()
    await world.play_turn()
    game, frames, diary = await world.game(), await world.service.frames(1), Diary()
    for number, frame in enumerate(frames[1:], 1):
        keys = list(frame.played_choices)
        told = [(str(move.die), str(move.cell)) for move in frame.played.moves]
        diary.turns[number] = TurnNotes([*keys, "end"], keys[1:2], told)
    diary.seen.add((world.ana.id, game.play.players[0].private[0].name))
    return diary, game, frames


async def test_each_kind_of_harm_is_found(world, played):
    diary, game, frames = played
    ana = game.play.players[0]

    def harms(**false):
        return {harm for harm, _ in audit(Diary(**vars(diary) | false), game, frames)}

    def with_turn(number, **notes):
        return {**diary.turns, number: TurnNotes(**vars(diary.turns.get(number, TurnNotes())) | notes)}

    assert harms() == set()
    assert harms(turns=with_turn(1, standing=["roll"])) == {Harm.LOST}
    assert harms(turns=with_turn(1, told=[("R1", "B3")])) == {Harm.LOST}
    assert harms(turns=with_turn(3, told=[])) == {Harm.LOST}
    assert harms(patterns={(world.ana.id, "Blank")}) == {Harm.LOST}
    assert harms(turns=with_turn(2, tapped=diary.turns[2].tapped[:-1])) == {Harm.TWICE}
    for text in (words.objective(ana.private[0]), words.dice(ana.wheel), dice_text(ana.wheel)):
        for reader in (None, world.ben.id):
            assert harms(seen={(reader, secret) for secret in secrets_in(text)}) == {Harm.SECRET}
