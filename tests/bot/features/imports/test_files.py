"""Files as people keep them."""

import json
from datetime import date, datetime, time
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from bot.features.imports.model import Unfit
from bot.features.imports.service import code_pages, files, sheets, xlsx
from tests.support.imports import answering, in_brief, plays_of, read, results_of, workbook, zipped

CASES = Path(__file__).parent / "cases"
RIGHT = json.loads((CASES / "right.json").read_bytes())
PLAYS = [
    ("2024-05-13", [("Ana", 52, 1), ("Zoë", 47, 2)]),
    ("2024-06-02", [("Ana", 40, 3), ("Zoë", 61, 1), ("Cy", 44, 2)]),
]
WIDE = "Date,Ana,Zoë,Cy\n2024-05-13,52,47,\n2024-06-02,40,61,44\n"
LONG = (
    "Date,Player,Score\n2024-05-13,Ana,52\n2024-05-13,Zoë,47\n"
    "2024-06-02,Ana,40\n2024-06-02,Zoë,61\n2024-06-02,Cy,44\n"
)


SAVED = {
    "as it is": lambda text: text,
    "semicolons and decimal commas": lambda text: text.replace(",", ";").replace("52", "52,0"),
    "tabs in UTF-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "a byte order mark": lambda text: text.encode("utf-8-sig"),
    "a title and empty rows": lambda text: "Our Sagrada games,,\n\n" + text.replace("\n", "\n,,\n"),
    "capitals": lambda text: text.replace("Date", " DATE ").replace("Player,Score", "NAME, Points"),
    "days first": lambda text: text.replace("2024-05-13", "13.05.2024").replace("2024-06-02", "2.6.24"),
    "months first": lambda text: text.replace("2024-05-13", "5/13/2024").replace("2024-06-02", "6/2/2024"),
    "months in words": lambda text: text.replace("2024-05-13", '"May 13, 2024"'),
    "a spreadsheet's count of days": lambda text: text.replace("2024-05-13", "45425"),
    "sums": lambda text: text.replace("47", "=30+19-2").replace("61", "60+1+"),
    "zipped": lambda text: zipped("plays.csv", text),
    "xlsx": lambda text: workbook(Notes=[["Hi"]], Sheet1=[row.split(",") for row in text.splitlines()]),
}


@pytest.mark.parametrize("text", [WIDE, LONG], ids=["a column a player", "a row a player"])
@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_however_it_is_saved_it_holds_the_same_plays_and_raises_no_question(text, saved):
    assert plays_of(answering(saved(text))) == PLAYS


@pytest.mark.parametrize("name", RIGHT)
def test_the_awkward_files_are_read_rightly(name):
    answers = {"seat-called-rank.csv": ["scores"], "polish-excel.csv": ["cp1250"]}.get(name, [])
    found = answering((CASES / name).read_bytes(), *answers)
    assert in_brief(found) == [", ".join(play) for play in RIGHT[name]]


def test_a_file_in_its_senders_code_page_raises_no_question():
    found = answering((CASES / "polish-excel.csv").read_bytes(), code_page="cp1250")
    assert in_brief(found) == ["Michał 52, Żaneta 41"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le"])
def test_an_accent_far_down_a_file_is_read(monkeypatch, encoding):
    for size in range(30, 50):
        monkeypatch.setattr(code_pages, "SAMPLE_BYTES", size)
        assert plays_of(answering(LONG.encode(encoding))) == PLAYS


def test_a_time_is_the_servers_own():
    athens = ZoneInfo("Europe/Athens")
    (result,) = results_of(read((CASES / "late-evening.json").read_bytes(), zone=athens))
    assert result.played_at == datetime(2024, 8, 31, 22, 40, tzinfo=athens).timestamp()


D, E, F = "2024-05-13", "2024-05-20", "2024-05-27"
ONE, TWO = ["A 52, B 41"], ["A 52, B 41", "C 63, D 34"]
THREE = ["A 52, B 41", "B 63, A 34", "A 47, B 38"]
THREE_ROWS = f"{D},52,41\n{E},34,63\n{F},47,38\n"
# Each has a file, the answers to its questions, and its plays.
SHAPES = {
    "a date on each first row": (f"Date,Player,Score\n{D},A,52\n,B,41\n{D},C,63\n,D,34", [], TWO),
    "places begin again": (
        f"Date,Player,Score,Place\n{D},A,52,1st\n{D},B,41,2nd\n{D},C,63,1st\n{D},D,34,2nd",
        [],
        TWO,
    ),
    "an empty row may or may not split": (
        f"Date,Player,Score\n{D},A,52\n{D},B,41\n\n{D},C,63\n{D},D,34",
        ["gap"],
        TWO,
    ),
    "a table's column in an unknown language": (
        f"Päivä,Pöytä,Pelaaja,Pisteet\n{D},1,A,52\n{D},1,B,41\n{D},2,C,63\n{D},2,D,34",
        ["play"],
        TWO,
    ),
    "names that come again, in two possible ways": (
        f"Date,Player,Score\n{D},A,52\n{D},B,41\n{D},C,30\n{D},A,34\n{D},B,63",
        ["repeat"],
        ["A 52, B 41, C 30", "B 63, A 34"],
    ),
    "sorted by player": (
        f"Play,Date,Name,Score\n1,{D},A,52\n2,{D},A,34\n1,{D},B,41\n2,{D},B,63",
        [],
        THREE[:2],
    ),
    "numbered rows": (f"#,Date,Player,Score\n1,{D},A,52\n2,{D},B,41\n,,Total,93", [], ONE),
    "a form's timestamps": (f"Timestamp,Name,Score\n{D} 20:01:07,A,52\n{D} 20:01:44,B,41", [], ONE),
    "footers with no label": (f"Date,A,B\n{THREE_ROWS},133,142\n,44.3,47.3\n,2,1", [], THREE),
    "a footer of bests": (f"Date,A,B\n{THREE_ROWS},52,63", ["yes"], THREE),
    "a mean by an unknown word": (f"Date,Player,Score\n{D},A,52\n{D},B,41\n,Keskiarvo,46.5", ["yes"], ONE),
    "other games": (f"Date,Game,A,B\n{D},Azul,71,82\n,,73,84\n{E},Sagrada,52,41\n,,34,63", [], THREE[:2]),
    "another game under its own title": (f"Sagrada\nDate,A,B\n{D},52,41\n\nAzul\n{E},71,82", ["no"], ONE),
    "Max and Win play": (f"Date,A,Max,Win,Difference\n{D},21,50,43,7", [], ["Max 50, Win 43, A 21"]),
    "the best, by an unknown word": (
        f"Date,A,B,Paras\n{D},52,41,52\n{E},34,63,63\n{F},47,38,47",
        [],
        THREE,
    ),
    "minutes, by an unknown word": (
        f"Date,Kesto,A,B\n{D},45,52,41\n{E},60,34,63\n{F},40,47,38",
        ["ignored"],
        THREE,
    ),
    "a count of wins": (f"Date,A,B,Voitot\n{D},52,41,1\n{E},34,63,1\n{F},47,38,2", [], THREE),
    "one 0": (f"Date,A,B,C\n{D},52,41,0\n{E},34,63,20", ["yes"], [*ONE, "B 63, A 34, C 20"]),
    "many zeros": (
        f"Date,A,B,C\n{D},52,41,0\n{E},0,63,34\n{F},47,0,38",
        ["no"],
        ["A 52, B 41, C 0", "B 63, C 34, A 0", "A 47, C 38, B 0"],
    ),
    "someone's only score is 0": (f"Date,A,B,C\n{D},52,41,0", ["player", "no"], ["A 52, B 41, C 0"]),
    "new players with no new heading for dates": (f"Date,A,B\n{D},52,41\n,C,D\n{E},63,34", [], TWO),
    "a header of two rows": (f",A,,B,\nDate,Score,Place,Score,Place\n{D},52,1,41,2", [], ONE),
    "dates along the top": (f"Player,{D},{E}\nA,52,34\nB,41,63", [], THREE[:2]),
    "winner and loser": (f"Date,Winner,Score,Loser,Score\n{D},A,52,B,41\n{E},C,63,D,34", [], TWO),
    "tables side by side": (f"Date,A,B,,Date,C,D\n{D},52,41,,{E},63,34", [], TWO),
    "a date over each table": (f"{D}\nPlayer,Score\nA,52\nB,41\n\n{E}\nPlayer,Score\nC,63\nD,34", [], TWO),
    "a score pad": (f"Date,,A,B\n{D},Public,32,24\n,Private,20,17\n,Total,52,41", [], ONE),
    "no header": (f"{D},A,52\n{D},B,41", [], ONE),
    "an open quote": (f'Date,A,B,Notes\n{D},52,41,"close\n{E},34,63,\n{F},47,38', [], THREE),
    "a note of two lines": (f'Date,A,B,Notes\n{D},52,41,"close,\nand late"\n{E},34,63,', [], THREE[:2]),
    "a winner who didn't score most": (f"Date,A,B,Winner\n{D},52,41,B", ["file"], ["B 41, A 52"]),
    "a winner who isn't a player": (f"Date,A,B,Winner\n{D},52,41,Cy", ["drop"], []),
    "two winners": (f"Play,Date,Name,Score,Won\n1,{D},A,52,x\n1,{D},B,41,x", ["scores"], ONE),
    "two winners at one table of four": (
        f"Date,Table,Name,Score,Won\n{D},1,A,52,x\n{D},1,B,41,\n{D},1,C,33,x\n{D},1,D,24,",
        ["scores"],
        ["A 52, B 41, C 33, D 24"],
    ),
    "a star on the best score": (f"Date,A,B\n{D},52*,41", [], ONE),
    "a temperature": (f"Date,A,B,Temp\n{D},52,41,21\n{E},34,63,24\n{F},47,38,28", ["ignored"], THREE),
    "a slip in one row's date": (
        f"Date,Name,Score\n{D},A,52\n{D},B,41\n2024-06-13,C,33",
        ["above"],
        ["A 52, B 41, C 33"],
    ),
    "one player's scores are unreadable": (f"Date,A,B,C\n{D},5.2E+01,41,33", ["player"], []),
    "each player's parts and total": (f"Date,A public,A total,B public,B total\n{D},32,52,30,41", [], ONE),
    "running totals": (f"Date,A,B,A total,B total\n{D},52,41,52,41\n{E},34,63,86,104", [], THREE[:2]),
    "two games' columns": (f",Sagrada,,Azul,\nDate,A,B,A,B\n{D},52,41,71,96", [], ONE),
    "a sum between the players": (f"Date,A,Toplam,B\n{D},52,93,41\n{E},34,97,63\n{F},47,85,38", [], THREE),
    "a margin, by an unknown word": (f"Date,A,B,Ero\n{D},52,41,11\n{E},34,63,29\n{F},47,38,9", [], THREE),
    "a winner breaks a tie": (f"Date,A,B,Winner\n{D},41,41,B", [], ["B 41, A 41"]),
    "each side of a duel": (
        f"Date,Player,Opponent,Score,Opponent score\n{D},A,B,52,41\n{D},B,A,41,52",
        [],
        ONE,
    ),
    "a column for each of a night's games": (
        f"Date,Player,Round 1,Round 2,Total\n{D},A,52,34,86\n{D},B,41,63,104\n{D},C,30,,30",
        [],
        ["A 52, B 41, C 30", "B 63, A 34"],
    ),
    "a column for each title": (f"Date,Player,Azul,Sagrada\n{D},A,71,52\n{D},B,80,41", [], ONE),
    "parts with no total": (f"Date,Player,Rows,Secret\n{D},A,12,20\n{D},B,10,21", ["ignored"], []),
    "sums of several games": (f"Date,A,B\n{D},96,109", ["drop"], []),
    "a solo game's target": (f"Date,Me,Target\n{D},52,61", [], []),
    "two scores in a cell": (f"Date,A,B\n{D},52,41\n{E},63-34,20", [], ONE),
    "someone always wins": (
        f"Date,A,B,C\n{D},41,52,\n{E},34,63,\n{F},38,55,20",
        [],
        ["B 52, A 41", "B 63, A 34", "B 55, A 38, C 20"],
    ),
    "a word for a score": (f"Date,Name,Score\n{D},A,52\n{D},B,41\n{E},A,DNF\n{E},B,50\n{E},C,33", [], ONE),
    "the last row lacks its score": (f"Date,Name,Score\n{D},A,52\n,B,41\n{E},A,34\n,B,63\n,C,lots", [], ONE),
    "a guest named like a heading": (
        f"Date,A,B,Elo\n{D},52,41,\n{E},34,63,71",
        ["player"],
        [*ONE, "Elo 71, B 63, A 34"],
    ),
    "a slip in the game's name": (f"Date,Game,A,B\n{D},Sagarda,52,41\n{E},Azul,71,80", ["yes"], ONE),
    "the game's name in another script": (
        f"日付,ゲーム,A,B\n{D},サグラダ,52,41\n{E},アズール,71,80",
        [],
        ONE,
    ),
    "six on one night, and four on another": (
        f"Date,Name,Score\n{D},A,52\n{D},B,41\n{D},C,30\n{D},D,63\n{D},E,34\n{D},F,29\n"
        f"{E},A,47\n{E},B,38\n{E},C,27\n{E},D,26",
        ["3"],
        ["A 52, B 41, C 30", "D 63, E 34, F 29", "A 47, B 38, C 27, D 26"],
    ),
    "two games that can't be told apart": (
        f"Name,Date,Score\nA,{D},52\nA,{D},44\nA,{E},52\nB,{D},48\nB,{D},61\nB,{E},41",
        ["repeat"],
        ONE,
    ),
    "a form that two tables filled in": (
        f"Timestamp,Name,Score\n{D} 21:01:07,A,52\n{D} 21:01:44,B,41\n"
        f"{D} 23:59:07,C,63\n2024-05-14 00:01:44,D,34",
        [],
        TWO,
    ),
    "a form that asks for the day": (
        f"Timestamp,Played when?,Name,Score\n{E} 09:01,{D},A,52\n{F} 18:30,{D},B,41",
        ["ignored"],
        ONE,
    ),
    "ditto marks": (f"Date,Table,Name,Score\n{D},1,A,52\n〃,〃,B,41\n〃,2,C,63\n〃,〃,D,34", [], TWO),
    "a date on a row of its own": (f"Player,Score\n{D},\nA,52\nB,41\n{E},\nC,63\nD,34", [], TWO),
    "names in two halves": (
        f"Datum,Name,Vorname,Punkte\n{D},Koch,A,52\n{D},Koch,B,41",
        [],
        ["Koch A 52, Koch B 41"],
    ),
    "a league's points": (f"Date,Player,Glass,Points\n{D},A,52,25\n{D},B,41,18", ["ignored"], ONE),
    "a mean beside the score": (f"Date,Player,Avg score,Tonight\n{D},A,45,52\n{D},B,50,41", ["ignored"], ONE),
    "a guest's name beside their score": (
        f"Date,A,B,Guest name,Guest score\n{D},52,41,,\n{E},34,63,C,71",
        [],
        [*ONE, "C 71, B 63, A 34"],
    ),
    "a guest's name in their cell": (
        f"Date,A,B,Others\n{D},52,41,\n{E},34,63,Tom: 71",
        ["player"],
        [*ONE, "Tom 71, B 63, A 34"],
    ),
    "a score with no heading": (f"Date,A,B\n{D},52,41\n{E},34,63,71", ["player"], ONE),
    "excuses for absence": (
        f"Date,A,B,C\n{D},52,41,\n{E},34,63,ill\n{F},47,38,away\n{F},22,23,50",
        ["player"],
        [*ONE, "C 50, B 23, A 22"],
    ),
    "home and away": (
        f"Date,Home,Away,Home score,Away score\n{D},A,B,52,41\n{E},D,C,34,63",
        ["name", "name"],
        TWO,
    ),
    "each player's color": (f"Date,A,B,A score,B score\n{D},red,blue,52,41", ["ignored"], ONE),
    "the loser's score comes first": (f"Date,Winner,Loser,Loser score,Winner score\n{D},A,B,41,52", [], ONE),
    "several columns for each seat": (
        "date,player 1 username,player 1 name,player 1 score,player 2 username,player 2 name,player 2 score\n"
        f"{D},ax,A,52,,B,41",
        [],
        ONE,
    ),
    "opponents tell tables apart": (
        f"Date,Player,Opponent,Score\n{D},A,B,52\n{D},B,A,41\n{D},C,D,63\n{D},D,C,34",
        ["name", "2"],
        TWO,
    ),
    "a count of players tells tables apart": (
        f"Date,Players,Name,Score\n{D},2,A,52\n{D},2,B,41\n{D},2,C,63\n{D},2,D,34",
        ["2"],
        TWO,
    ),
    "wins and losses tell tables apart": (
        f"Date,Name,Score,Result\n{D},A,52,W\n{D},B,41,L\n{D},C,63,W\n{D},D,34,L",
        [],
        TWO,
    ),
    "two stars in a row": (f"Date,A,B,C,D\n{D},52*,41,63*,34", ["drop"], []),
    "a blank for the usual game": (f"Date,A,B,Game\n{D},71,80,Azul\n{E},52,41,", ["no"], ONE),
    "a blank for the game above": (f"Date,A,B,Game\n{D},71,80,Azul\n{E},52,41,", ["yes"], []),
    "a play entered twice": (f"Date,A,B\n{D},52,41\n{D},52,41", ["drop"], ONE),
    "wins and no scores": (f"Date,Name,Points\n{D},A,1\n{D},B,2", ["drop"], []),
}


@pytest.mark.parametrize(("text", "answers", "plays"), SHAPES.values(), ids=SHAPES)
def test_no_play_or_player_is_lost_merged_or_invented(text, answers, plays):
    assert in_brief(answering(text, *answers)) == plays


@pytest.mark.parametrize(
    "text",
    [
        f"Date,A,B\n{D},41,41*",
        f"Date,A,B,Winner\n{D},41,41,B (tiebreak)",
        f"Date,Player,Score,Medal\n{D},A,41,🥈\n{D},B,41,🥇",
        f"Date,Player,Score,Result\n{D},A,41,Loss\n{D},B,41,Win",
        f"Date,Winner,Score,Loser,Score\n{D},B,41,A,41",
        f"Date,1st,Pts,2nd,Pts\n{D},B,41,A,41",
    ],
)
def test_however_the_winner_of_a_tie_is_marked_they_win_alone(text):
    ((_day, play),) = plays_of(answering(text))
    assert sorted(play) == [("A", 41, 2), ("B", 41, 1)]


def test_tabs_are_read_unless_they_may_be_another_games_and_a_copy_adds_nothing():
    header, first, second = (row.split(",") for row in WIDE.splitlines())
    tabs = {"2024": [header, first], "June": [header, second, ["?", 31, 42]], "Sheet3": [header, first]}
    found = answering(workbook(**tabs, Azul=[header, [D, 70, 80]]), "no")
    assert plays_of(found) == PLAYS
    assert [dict(where.values) for where, _why in found.left_out] == [
        {"tab": "June", "number": "3"},
        {"tab": "Sheet3", "number": "2"},
    ]


def test_parts_are_read_as_on_the_form_and_break_a_tie():
    (result,) = results_of(
        read(f"Date,Player,Score,Public,Private\n{D},A,44,10 4 12,18 points\n{D},B,44,24,20")
    )
    assert [(one.place, one.parts.public) for one in result.finishers] == [(2, (10, 4, 12)), (1, (24,))]


def test_cells_of_dates_times_and_numbers_and_columns_in_pairs():
    header = ["Date", "Time", "Player 1", "Score 1", "Player 2", "Score 2"]
    found = answering(workbook(Sheet1=[header, [date(2024, 5, 13), time(19, 30), "Ana", 52.0, "Zoë", 47]]))
    assert plays_of(found) == PLAYS[:1] and found.last % 86_400 == 19.5 * 3600


@pytest.mark.parametrize("typed", ["13. Mai 2024", "13 de mayo de 2024", "13 maja 2024", "13 mag 2024"])
def test_a_month_may_be_named_in_any_of_the_bots_languages(typed):
    assert plays_of(read(f"Date,Ana,Zoë\n{typed},52,47\n")) == PLAYS[:1]


def test_a_date_that_could_be_two_days_is_asked_about():
    days = [plays_of(answering("Date,Ana,Ben\n3/4/2024,41,52\n", answer))[0][0] for answer in ("yes", "no")]
    assert days == ["2024-04-03", "2024-03-04"]


def test_a_short_year_may_come_first():
    text = "Date,Ana,Ben\n24-05-13,41,52\n24-05-20,44,61\n"
    assert [day for day, _play in plays_of(answering(text, "yes"))] == [D, E]


def test_a_formula_that_was_never_worked_out_loses_no_player():
    rows = [["Date", "A", "B", "C"], [D, "=30+22", 41, None], [E, "=B2-1", 63, 34]]
    found = answering(workbook(Sheet1=rows))
    assert in_brief(found) == ONE and found.left_out[0].why.values["typed"] == "=B2-1"


def test_a_row_that_cannot_be_read_is_named_and_the_rest_go_on():
    bad = [f"{D},__import__('os'),33", "May,31,32", "2090-01-01,31,32", f"{D},9**9,31", f"{D},35,"]
    found = read(WIDE + f"{D},31,32\n" * 3 + "\n".join(bad))
    assert found.count == 5 and [where.values["number"] for where, _why in found.left_out] == [
        "7",
        "8",
        "9",
        "10",
        "11",
    ]
    typed = [why.values["typed"] for _where, why in found.left_out]
    assert typed == ["__import__('os')", "May", "2090-01-01", "9**9", "1"]


def test_a_bg_stats_export_gives_its_plays_of_sagrada():
    def play(game, *scores, **more):
        seats = [{"playerRefId": n, "score": each, "rank": 0} for n, each in enumerate(scores, 1)]
        return {"gameRefId": game, "playDate": "2024-05-13 10:00:00", "playerScores": seats} | more

    tie = play(1, "40", "40", 20)
    tie["playerScores"][1]["winner"] = True
    export = {
        "games": [
            {"id": 1, "name": "Our dice game", "bggId": 199561},
            {"id": 2, "name": "Chess", "bggId": 1},
        ],
        "players": [{"id": 1, "name": "Ana"}, {"id": 2, "name": "Zoë"}, {"id": 3, "name": "Ana"}],
        "plays": [play(1, "26+26+", 47), tie, play(2, 1, 0), play(1, None, "3"), play(1, 1, 2, ignored=True)],
    }
    found = answering(json.dumps(export))
    assert in_brief(found) == ["Ana 52, Zoë 47", "Zoë 40, Ana 40, Ana (2) 20"]
    assert found.others == 1 and [where.values["number"] for where, _why in found.left_out] == ["4", "5"]


ANA, BEN = 123456789012345678, 987654321098765432


def exported(*players):
    rows = ["game,played_at,source,place,player,member_id,total,mention"]
    for n, (name, typed, *whole) in enumerate(players):
        mention = "".join(f"<@{each}>" for each in whole)
        rows.append(f'{n // 2},{D},table,{n % 2 + 1},{name},"{typed}",{50 - n},{mention}')
    found = answering("\n".join(rows))
    return found.rounded_ids, [(each.name, each.user_id) for each in found.names]


@pytest.mark.parametrize(
    ("ana", "ben"),
    [
        ("1.23457E+17", "9.87654E+17"),
        ("1,23456789012346E+017", "9,87654321098765E+017"),
        ("123456789012345000", "987654321098765000"),
        ("123,456,789,012,346,000", "987654321098765000.00"),
    ],
)
def test_an_id_that_a_spreadsheet_rounded_is_nobodys_unless_the_file_has_it_whole_too(ana, ben):
    assert exported(("Ana", ana), ("Ana", ben)) == (True, [("Ana", None), ("Ana (2)", None)])
    mixed = exported(("Ana", ana), ("Ben", ben), ("Ana", ANA), ("Ben", BEN))
    assert mixed == (False, [("Ana", ANA), ("Ben", BEN)])
    twins = [("Ana", ANA), ("Ana", ANA + 1)]
    assert exported(("Ana", ana, ANA), ("Ana", ana, ANA + 1)) == (False, twins)
    unsure = exported(*twins, ("Ana", ana), ("Ben", ben, BEN))
    assert unsure == (True, [*twins, ("Ana", None), ("Ben", BEN)])


def test_a_mention_vouches_for_an_id_but_does_not_overrule_one_that_was_edited():
    round_ones = [("Ana", ANA - 678), ("Ben", BEN - 432)]
    assert exported(*((*each, each[1]) for each in round_ones)) == (False, round_ones)
    assert exported(("Ana", BEN, ANA), ("Ben", "", BEN)) == (False, [("Ana", BEN), ("Ben", None)])
    assert exported(("Ana", "9.87654E+17", ANA), ("Ben", BEN)) == (True, [("Ana", None), ("Ben", BEN)])


def test_one_id_may_end_in_zeros_by_chance():
    assert exported(("Ana", ANA - 678), ("Ben", BEN)) == (False, [("Ana", ANA - 678), ("Ben", BEN)])


REFUSED = {
    "unpacks to over": lambda: zipped("xl/workbook.xml", bytes(files.MOST_UNPACKED + 1)),
    "over 20 MB": lambda: zipped("plays.csv", bytes(files.MOST_BYTES + 1)),
    "not a whole BG Stats export": lambda: '{"games": [',
    "no plays": lambda: "Dear diary,\nwe played.",
    "damaged": lambda: zipped("xl/workbook.xml", "?"),
    "which alphabet": lambda: f"Дата;Аня;Борис\n{D};52;41".encode("cp1251"),
    "too much": lambda: f'<plays a="{"a" * 1_100_000}"/>',
    "PDF": lambda: b"%PDF-1.7",
    "ods": lambda: zipped("content.xml", "<a/>"),
    "HTML": lambda: "<html><body>",
    "DOCTYPE": lambda: '<!DOCTYPE plays [<!ENTITY a "Ana">]><plays><play id="&a;"/></plays>',
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(cause):
    with pytest.raises(Unfit, match=cause):
        read(REFUSED[cause]())


@pytest.mark.parametrize("text", [WIDE, LONG])
def test_too_many_plays_or_rows_are_refused_before_they_are_read(monkeypatch, text):
    book = workbook(Sheet1=[row.split(",") for row in text.splitlines()])
    monkeypatch.setattr(sheets, "MOST_PLAYS", 2)
    monkeypatch.setattr(files, "MOST_ROWS", text.count("\n"))
    assert plays_of(read(book)) == PLAYS
    monkeypatch.setattr(sheets, "MOST_PLAYS", 1)
    with pytest.raises(Unfit, match="over 50,000 plays"):
        read(book)
    monkeypatch.setattr(files, "MOST_ROWS", text.count("\n") - 1)
    monkeypatch.delattr(xlsx, "Workbook")
    with pytest.raises(Unfit, match="over 200,000 rows"):
        read(book)


def test_only_rows_with_something_in_them_count_toward_the_limit(monkeypatch):
    monkeypatch.setattr(files, "MOST_ROWS", 3)
    assert plays_of(read(WIDE + ",,,\n" * 10)) == PLAYS
    with pytest.raises(Unfit, match="over 200,000 rows"):
        read(WIDE + "1\n")
