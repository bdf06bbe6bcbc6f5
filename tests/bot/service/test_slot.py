from datetime import date

import pytest

from bot.features.daily.service import Podium
from bot.features.events.service.records import Announcement, Champions, EventCard
from bot.features.matchmaking.service.queue_card import OffTheCard, QueueCard
from bot.features.matchmaking.service.tables import RolePing
from bot.features.moderation.service.log import DueEntry
from bot.features.rankings.service import results
from bot.service.cards import Card
from bot.service.digest import Digest
from bot.service.message_slots import (
    GAME_SLOTS,
    Footer,
    News,
    Notice,
    Postscript,
    QueuedTurnDm,
    RematchLink,
    ResultDm,
    StaleNotices,
)
from bot.service.slot import parse
from bot.wiring import build_features
from tests.support.slots import RELEASED

SPELLINGS = RELEASED | {
    "card:1456074450326781988": Card(1456074450326781988),  # migration 5 writes this one too
    "podium:2027-01-15": Podium(date(2027, 1, 15)),
    "notice:4:resumed:0": Notice(4, News.RESUMED, 0),
    "notice:4:host:0": Notice(4, News.NEW_HOST, 0),
    "notice:4:dms:0": Notice(4, News.DMS_CLOSED, 0),
    "queued:7": QueuedTurnDm(7),
    "footer:9": Footer(9),
    "rematch:9": RematchLink(9),
    "stale": StaleNotices(),
    "outcome:1": ResultDm(1),
    "confirm": results.CallToConfirm(),
    "request:2": results.Request(2),
    "amended:2": results.Announcement(2),
    "entry:2": DueEntry(2),
    "answered": results.StaleCalls(),
    "unsealed": Postscript(),
    "seeking": QueueCard(),
    "unlisted": OffTheCard(),
    "call": RolePing(),
    "board": EventCard(),
    "news:3": Announcement(3),
    "champions": Champions(),
    "digest:20833": Digest(20833),
    "notice:4:removed:9": Notice(4, News.REMOVED, 9),
    "notice:4:full:0": Notice(4, News.FULL, 0),
    "notice:4:last-round:0": Notice(4, News.LAST_ROUND, 0),
    "notice:4:resigned:1": Notice(4, News.RESIGNED, 1),
    "notice:4:offer:1": Notice(4, News.END_OFFERED, 1),
    "notice:4:declined:1": Notice(4, News.PLAYING_ON, 1),
    "notice:4:over-limit:3": Notice(4, News.OVER_THE_LIMIT, 3),
    "notice:4:away:1": Notice(4, News.CLOCK_STOPPED, 1),
}
SUBJECTS = [each.slots for feature in build_features() for each in feature.deliveries.values()]


@pytest.mark.parametrize(("stored", "slot"), SPELLINGS.items(), ids=SPELLINGS)
def test_a_slot_is_stored_and_read_in_its_released_spelling(stored, slot):
    assert str(slot) == stored
    assert {parse(stored, types) for types in SUBJECTS if type(slot) in types} == {slot}


def test_every_slot_has_its_spelling_listed():
    assert {each for types in SUBJECTS for each in types} == set(map(type, SPELLINGS.values()))
    assert {slot.news for slot in SPELLINGS.values() if isinstance(slot, Notice)} == set(News)


def test_what_players_wait_for_goes_before_what_only_tidies():
    tags = [each.__struct_config__.tag for each in GAME_SLOTS]
    assert tags.index("opening") < tags.index("turn") < min(map(tags.index, ["secrets", "nudge", "fold"]))
