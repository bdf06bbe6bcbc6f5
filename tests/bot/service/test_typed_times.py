from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import locales
from bot.service import time_words
from bot.service.typed_times import coming, day_comes_first, past, written
from render.words.formats import day_text, moment_text, short_day, weekday_text
from rules.language import speaking

ZONE = ZoneInfo("Europe/Madrid")
NOW = datetime(2027, 1, 13, 15, tzinfo=ZONE).timestamp()  # a Wednesday


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(
            (each, ["01-15 19:30"])
            for each in ("Friday 19:30", "fri 7:30PM", "this Friday at 19.30", "friday 19h30")
        ),
        *((each, ["01-15 19:30"]) for each in ("15/1 19:30", "15.01.2027 19:30", "Jan 15th, 7:30 p.m.")),
        *(
            (each, ["01-13 20:00"])
            for each in ("8pm", "20h", "20", "tonight at 8", "in 5 hours", "19:00 UTC")
        ),
        ("2027-03-04 19:00", ["03-04 19:00"]),
        ("tomorrow noon", ["01-14 12:00"]),
        ("tomorrow 07:30", ["01-14 07:30"]),
        ("in 30 min", ["01-13 15:30"]),
        ("<t:1800000000:F>", ["01-15 09:00"]),
        ("friday at 8", ["01-15 08:00", "01-15 20:00"]),
        ("3/4 19:00", ["03-04 19:00", "04-03 19:00"]),
        ("wednesday 19:00", ["01-13 19:00", "01-20 19:00"]),
        ("31 October 2027 2:30am", ["10-31 02:30", "10-31 02:30"]),  # the clocks go back
        *((each, []) for each in ("Friday", "soon", "25:99", "")),
    ],
)
def test_a_time_is_read_as_people_type_it(typed, meant):
    found = coming(typed, ZONE, NOW)
    assert [datetime.fromtimestamp(at, ZONE).strftime("%m-%d %H:%M") for at in found] == meant


@pytest.mark.parametrize(
    ("typed", "zone", "now", "meant"),
    [
        *(
            (each, "Europe/Berlin", "2027-01-13 19:30", "2027-01-13 20:00")
            for each in ("8pm CET", "20h CET", "at 19:00 UTC", "20:00 +01:00", "21:00 UTC+2", "8pm today")
        ),
        ("20:00 UTC", "America/Los_Angeles", "2027-01-13 18:00", "2027-01-14 12:00"),
        ("8pm EST", "Asia/Tokyo", "2027-01-14 08:00", "2027-01-14 10:00"),
        ("8pm", "UTC", "2027-01-31 21:00", "2027-02-01 20:00"),
        ("midnight", "Europe/Berlin", "2027-12-31 21:00", "2028-01-01 00:00"),
        ("8pm", "Europe/Berlin", "2027-03-27 21:00", "2027-03-28 20:00"),  # the clocks go forward
        ("8pm sat", "Europe/Berlin", "2027-01-13 19:30", "2027-01-16 20:00"),
    ],
)
def test_a_time_with_no_day_is_its_next_occurrence(typed, zone, now, meant):
    now, meant = (datetime.fromisoformat(each).replace(tzinfo=ZoneInfo(zone)) for each in (now, meant))
    assert coming(typed, ZoneInfo(zone), now.timestamp()) == [meant.timestamp()]


GREENWICH = ZoneInfo("UTC")
WEDNESDAY = datetime(2027, 1, 13, 10, 5, tzinfo=UTC).timestamp()


def _days(moments):
    return [f"{datetime.fromtimestamp(at, UTC):%y-%m-%d %H:%M}" for at in moments]


@pytest.mark.parametrize(
    ("locale", "friday", "tomorrow", "soon", "last_friday", "long_ago"),
    [
        ("de", "am Freitag um 19.30 Uhr", "morgen 20 Uhr", "in 2 Stunden", "letzten Freitag", "3. Mai 2024"),
        (
            "fr",
            "vendredi prochain à 19h30",
            "demain à 20h",
            "dans 2 heures",
            "vendredi dernier",
            "3 mai 2024",
        ),
        (
            "es_419",
            "el viernes a las 19:30",
            "mañana a las 20",
            "en 2 horas",
            "el viernes pasado",
            "3 de mayo de 2024",
        ),
        ("it", "venerdì alle 19.30", "domani ore 20", "tra 2 ore", "venerdì scorso", "3 maggio 2024"),
        (
            "pt_BR",
            "sexta-feira às 19h30",
            "amanhã às 20h",
            "em 2 horas",
            "sexta passada",
            "3 de maio de 2024",
        ),
        ("pl", "w piątek o 19:30", "jutro o 20", "za 2 godziny", "w zeszły piątek", "3 maja 2024"),
        ("nl", "vrijdag 19.30 uur", "morgen om 20 uur", "over 2 uur", "afgelopen vrijdag", "3 mei 2024"),
    ],
)
def test_dates_follow_the_language(locale, friday, tomorrow, soon, last_friday, long_ago):
    ahead = (friday, "Friday 19:30", tomorrow, soon, "3/2/2027 19:00")
    assert [_days(coming(typed, GREENWICH, WEDNESDAY, locale)) for typed in ahead] == [
        ["27-01-15 19:30"], ["27-01-15 19:30"], ["27-01-14 20:00"], ["27-01-13 12:05"], ["27-02-03 19:00"]
    ]  # fmt: skip
    back = [
        _days(past(typed, GREENWICH, WEDNESDAY, locale)) for typed in (last_friday, long_ago, "03.05.2024")
    ]
    assert back == [["27-01-08 12:00"], ["24-05-03 12:00"], ["24-05-03 12:00"]]


@pytest.mark.parametrize(
    ("locale", "tonight", "friday_evening", "in_two_days", "last_night"),
    [
        ("en", "this evening at 8", "Friday evening at 8", "day after tomorrow 8pm", "yesterday evening"),
        ("de", "heute Abend um 8", "Freitagabend um 8 Uhr", "übermorgen 20 Uhr", "gestern Abend"),
        ("fr", "ce soir à 20h", "vendredi soir à 8h", "après-demain à 20h", "hier soir"),
        ("es", "esta noche a las 8", "el viernes a las 8 de la tarde", "pasado mañana a las 20", "anoche"),
        ("it", "stasera alle 8", "venerdì sera alle 8", "dopodomani alle 20", "ieri sera"),
        ("pt_BR", "hoje à noite às 8", "sexta às 8 da noite", "depois de amanhã às 20h", "ontem à noite"),
        ("pl", "dziś wieczorem o 8", "w piątek wieczorem o 8", "pojutrze o 20", "wczoraj wieczorem"),
        ("nl", "vanavond om 8 uur", "vrijdagavond om 8 uur", "overmorgen om 20 uur", "gisteravond"),
    ],
)
def test_an_evening_is_read_in_every_language(locale, tonight, friday_evening, in_two_days, last_night):
    ahead = [
        _days(coming(typed, GREENWICH, WEDNESDAY, locale)) for typed in (tonight, friday_evening, in_two_days)
    ]
    assert ahead == [["27-01-13 20:00"], ["27-01-15 20:00"], ["27-01-15 20:00"]]
    assert _days(past(last_night, GREENWICH, WEDNESDAY, locale)) == ["27-01-12 12:00"]


@pytest.mark.parametrize(
    ("locale", "typed", "meant"),
    [
        ("fr", "vendredi à 20 h 30", ["15 20:30"]),
        ("fr", "ce vendredi 20 h", ["15 20:00"]),
        ("fr", "demain 20 heures", ["14 20:00"]),
        ("fr", "vendredi 8h du matin", ["15 08:00"]),
        ("fr", "dans 1h30", ["13 11:35"]),
        ("fr", "dans une heure", ["13 11:05"]),
        ("fr", "mar. 20h", ["19 20:00"]),
        ("es", "mañana a las 20 horas", ["14 20:00"]),
        ("es", "este viernes a las 8:30 de la mañana", ["15 08:30"]),
        ("es", "esta tarde a las 5", ["13 17:00"]),
        ("es", "en 2h", ["13 12:05"]),
        ("es", "mar 20:00", ["19 20:00"]),
        ("es", "miercoles 20:00", ["13 20:00", "20 20:00"]),
        ("pt_BR", "amanhã 20 horas", ["14 20:00"]),
        ("pt_BR", "sexta às 3 da tarde", ["15 15:00"]),
        ("pt_BR", "daqui a 2 horas", ["13 12:05"]),
        ("it", "fra 2 ore", ["13 12:05"]),
        ("it", "tra 30 minuti", ["13 10:35"]),
        ("it", "mercoledi 21:00", ["13 21:00", "20 21:00"]),
        ("de", "Sonnabend 20 Uhr", ["16 20:00"]),
        ("de", "morgen früh um 8", ["14 08:00"]),
        ("de", "morgen um 8", ["14 08:00", "14 20:00"]),
        ("de", "15.1. 20 Uhr", ["15 20:00"]),
        ("nl", "vrijdag 20u30", ["15 20:30"]),
        ("nl", "morgenavond om 8 uur", ["14 20:00"]),
        ("pl", "w środę o 19", ["13 19:00", "20 19:00"]),
        ("pl", "piątek godz. 19", ["15 19:00"]),
        ("nl", "komende zaterdag 20:00", ["16 20:00"]),
        ("pt_BR", "sábado que vem 20hs", ["16 20:00"]),
        ("pt_BR", "dia 20 às 19h", ["20 19:00"]),
        ("en", "tonight at midnight", ["14 00:00"]),
    ],
)
def test_an_hour_is_read_as_people_spell_it(locale, typed, meant):
    assert _days(coming(typed, GREENWICH, WEDNESDAY, locale)) == [f"27-01-{each}" for each in meant]


def _at(text, zone):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp()


def test_everyday_phrases_in_every_language():
    now, misread = _at("2027-07-14 15:00", ZONE.key), []
    for line in Path(__file__).with_name("typed_times.tsv").read_text("utf-8").splitlines()[1:]:
        locale, way, typed, *meant = line.split("\t")
        read, form = (coming, "%m-%d %H:%M") if way == ">" else (past, "%m-%d")
        found = [datetime.fromtimestamp(at, ZONE).strftime(form) for at in read(typed, ZONE, now, locale)]
        if ", ".join(found) != "".join(meant):
            misread.append((line, found))
    assert not misread


@pytest.mark.parametrize(
    ("typed", "zone", "now", "meant"),
    [
        ("Friday 8pm ET", "America/New_York", "07-14 10:00", ["07-16 20:00"]),
        ("Friday 8pm EST", "America/New_York", "07-14 10:00", ["07-16 20:00"]),
        ("Friday 8pm EDT", "America/Chicago", "01-13 10:00", ["01-15 19:00"]),
        ("7pm CT", "America/New_York", "07-14 10:00", ["07-14 20:00"]),
        ("7pm CT", "America/Mexico_City", "07-14 10:00", ["07-14 18:00", "07-14 19:00"]),
        ("7pm MST", "America/Phoenix", "07-14 10:00", ["07-14 19:00"]),
        ("7pm MST", "America/Los_Angeles", "07-14 10:00", ["07-14 18:00", "07-14 19:00"]),
        ("7pm MST", "America/Los_Angeles", "01-13 10:00", ["01-13 18:00"]),
        ("8pm IST", "Asia/Kolkata", "07-14 10:00", ["07-14 20:00"]),
        ("8pm IST", "Europe/Dublin", "07-14 10:00", ["07-14 20:00"]),
        ("8pm IST", "UTC", "07-14 10:00", ["07-14 14:30", "07-14 17:00", "07-14 19:00"]),
        ("8pm GMT", "Europe/London", "07-14 10:00", ["07-14 20:00"]),
        ("Friday 8pm EST", "Australia/Sydney", "07-14 10:00", ["07-16 20:00", "07-17 10:00"]),
        ("tomorrow 8pm ET", "Asia/Tokyo", "07-14 08:00", ["07-15 09:00", "07-16 09:00"]),
        ("Dec 25 8pm Christmas", "UTC", "07-14 10:00", []),
        ("tonight at 12:30", "Europe/Berlin", "07-15 00:10", ["07-15 00:30", "07-16 00:30"]),
        ("tomorrow 8pm", "Europe/Berlin", "07-15 00:30", ["07-15 20:00", "07-16 20:00"]),
        ("Friday 12:30am", "Europe/Berlin", "07-14 10:00", ["07-16 00:30", "07-17 00:30"]),
        ("in 24 hours", "Europe/Berlin", "03-27 20:00", ["03-28 21:00"]),  # The clocks go forward.
        ("in 1 day at 20:00", "Europe/Berlin", "03-27 20:00", ["03-28 20:00"]),
        ("tomorrow 02:30", "Europe/Berlin", "03-27 20:00", ["03-28 01:30", "03-28 03:30"]),
        ("in 2 days", "Europe/Berlin", "03-27 20:00", []),
    ],
)
def test_zones_and_nights_mean_what_their_writer_meant(typed, zone, now, meant):
    found = coming(typed, ZoneInfo(zone), _at(f"2027-{now}", zone))
    assert found == [_at(f"2027-{each}", zone) for each in meant]


@pytest.mark.parametrize(
    ("typed", "zone", "now", "meant"),
    [
        ("Thursday", "Australia/Sydney", "01-15 08:00", ["01-14 12:00"]),
        ("yesterday", "Pacific/Auckland", "01-15 08:00", ["01-14 12:00"]),
        ("today", "America/Chicago", "01-15 22:00", ["01-15 22:00"]),
        ("16 January 2027", "America/Chicago", "01-15 22:00", []),
        ("Friday", "Europe/Athens", "01-15 22:00", ["01-08 12:00", "01-15 22:00"]),
        ("tonight", "Europe/Athens", "01-16 00:30", ["01-15 12:00", "01-16 00:30"]),
        ("3 May 2015", "UTC", "01-15 22:00", []),
    ],
)
def test_a_day_played_is_the_servers_day(typed, zone, now, meant):
    found = past(typed, ZoneInfo(zone), _at(f"2027-{now}", zone))
    assert found == [_at(f"2027-{each}", zone) for each in meant]


@pytest.mark.parametrize(
    ("texts", "meant"),
    [
        (["2024-05-13", "2024/5/13", "20240513", "45425", "13-May-24", "Mon, May 13th, 2024"], "12:00"),
        (["13 de mayo de 2024", "13 maja 2024 r.", "13. Mai 2024", "13 mag 2024", "13 mei 2024"], "12:00"),
        (["2024-05-13 22:40:00", "13 May 2024 10:40 PM", "45425.944444", "45425,944444"], "22:40"),
        (["2024-05-13T19:40:00.000Z", "2024-05-13T14:40:00-05:00", "13 May 2024 19:40 GMT"], "22:40"),
        (["2024-05-13 22:40:00 UTC+03:00", "2024-05-13 16:10:00 UTC-03:30"], "22:40"),
        (["2024-05-13 7:30", "13 mai 2024 7h30"], "07:30"),
    ],
)
def test_a_files_date_is_read_in_the_servers_zone(texts, meant):
    at = _at(f"2024-05-13 {meant}", "Europe/Athens")
    assert {written(text, ZoneInfo("Europe/Athens")) for text in texts} == {(at, at)}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "13 May",
        "May 2024",
        "yesterday",
        "31/2/2024",
        "0/0/2024",
        "Fri 13 May 2024",
        "2024-05-13 25:00",
        "Ana",
    ],
)
def test_a_files_date_is_never_completed_by_a_guess(text):
    assert written(text, ZONE) == (None, None)


@pytest.mark.parametrize("typed", ["13/5 2024", "13.5 2024", "May 13 24", "May 13, '24", "13 May 24"])
def test_a_year_is_not_taken_for_an_hour(typed):
    assert past(typed, ZONE, NOW) == [_at("2024-05-13 12:00", ZONE.key)]


def test_a_column_settles_its_order_or_is_asked_about():
    assert day_comes_first(["3/4/24", "13/4/24"]) is True
    assert day_comes_first(["3/4/24", "4/13/24"]) is False
    assert day_comes_first(["4/4/24", "3/4/24"]) == "3/4/24"
    assert day_comes_first(["3/4/24", "13/4/24", "4/13/24"]) == "3/4/24"


@pytest.mark.parametrize("locale", locales.choices())
def test_what_the_bot_writes_it_reads_back(locale):
    """Discord sends a suggestion's name in place of its value if the option is edited after picking it."""
    now = _at("2027-01-01 09:00", ZONE.key)
    with speaking(locales.language_for(locale)):
        for month in range(1, 13):
            start, played = (datetime(year, month, month + 3, 12, tzinfo=ZONE) for year in (2027, 2026))
            start = start.replace(hour=19, minute=30)
            assert coming(moment_text(start), ZONE, now, locale) == [start.timestamp()], moment_text(start)
            for write in (day_text, short_day, weekday_text):
                assert past(write(played.date()), ZONE, now, locale) == [played.timestamp()]


PIECES = [
    *" ".join(time_words.WORDS.values()).split(),
    *time_words.MONTHS,
    *time_words.WEEKDAYS,
    "utc+",
    "ist",
]
NUMBERS = st.from_regex(r"[+-]?\d{1,5}([-./:h]\d{1,4}){0,2}", fullmatch=True)


@pytest.mark.slow
@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | NUMBERS | st.text(max_size=3), max_size=5).map(" ".join))
def test_any_text_is_read_or_refused(text):
    assert all(at <= NOW for at in past(text, ZONE, NOW))
    assert len(coming(text, ZONE, NOW)) <= 20  # So many fit under a question as buttons.
    written(text, ZONE)
