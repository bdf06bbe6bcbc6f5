"""The audit of a game night knows that resigning before all have had a turn is a forfeit."""

import pytest

from bot.features.events.service.event import Entrant, Event, EventTable, Plan, Round
from scripts.soak.audit import Harm
from scripts.soak.night import audit_rounds

RESIGNER = 104


def played(game_id, players):
    return EventTable(players, game_id, places=[1] * len(players), scores=[30] * len(players))


@pytest.fixture
def night():
    """The last of five resigns game 2 at once, and so the second round has four players."""
    event = Event(guild_id=1, channel_id=2, organizer=3, plan=Plan("Night"))
    event.entrants = [Entrant(100 + n, "Name", "name", n) for n in range(5)]
    aborted = EventTable([3, 4], 2, places=[1, 2], forfeits=[4])
    event.rounds = [
        Round([played(1, [0, 1, 2]), aborted], [], 0),
        Round([played(3, [0, 3]), played(4, [1, 2])], [], 0),
    ]
    return event


def harms(event, aborted):
    return {harm for harm, _what in audit_rounds(event, aborted)}


def test_an_early_resignation_is_no_harm(night):
    assert not harms(night, {2: {RESIGNER}})


def test_a_game_that_nobody_saw_aborted_must_have_its_scores(night):
    assert harms(night, {}) == {Harm.LOST, Harm.RESULTS}


def test_only_those_who_resigned_may_forfeit(night):
    assert harms(night, {2: {103}}) == {Harm.RESULTS}


@pytest.mark.parametrize("players", [[1], [1, 2, 4], [1, 2, 3]])
def test_a_round_seats_exactly_those_who_are_still_in(night, players):
    night.rounds[1].tables[1] = played(4, players)
    assert harms(night, {2: {RESIGNER}}) == {Harm.LOST}
