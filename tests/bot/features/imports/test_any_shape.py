"""Known plays, laid out in many shapes and languages: what would be stored is exactly those, or nothing.

The file's owner answers each question truly, and changes nothing unasked.
For a longer search, set TEST_SEEDS.
"""

import csv
import os
import random
from collections import Counter
from datetime import date, timedelta
from io import StringIO
from statistics import fmean

import pytest

from bot.features.imports.model import PLAYERS, ROLES
from tests.support.imports import plays_of, read, workbook

SEEDS = int(os.environ.get("TEST_SEEDS", "100"))
NAMES = ["Ana", "Ben", "Zoë", "Max", "Win", "Michał", "Mary Jo", "O'Neil", "★Cy★", "Søren", "李", "Pia"]
MEANINGS = [
    "date",
    "time",
    "table",
    "name",
    "score",
    "place",
    "winner",
    "game",
    "notes",
    "minutes",
    "sum",
    "mean",
]
# The bot has no words for the last two languages.
LANGUAGES = [
    "Date Time Table Player Score Place Winner Game Notes Minutes Total Average",
    "Datum Uhrzeit Tisch Spieler Punkte Platz Sieger Spiel Notizen Dauer Summe Durchschnitt",
    "Fecha Hora Mesa Jugador Puntos Puesto Ganador Juego Notas Duración Suma Promedio",
    "Date Heure Table Joueur Points Rang Vainqueur Jeu Remarques Durée Somme Moyenne",
    "Data Ora Tavolo Giocatore Punti Posizione Vincitore Gioco Note Durata Totale Media",
    "Datum Tijd Tafel Speler Punten Plaats Winnaar Spel Opmerkingen Duur Totaal Gemiddelde",
    "Data Godzina Stół Gracz Punkty Miejsce Zwycięzca Gra Uwagi Minuty Suma Średnia",
    "Data Horário Mesa Jogador Pontos Posição Vencedor Jogo Notas Duração Soma Média",
    "Päivä Kello Pöytä Pelaaja Pisteet Sija Voittaja Peli Huomiot Kesto Yhteensä Keskiarvo",
    "Tarih Saat Masa Oyuncu Puan Sıra Kazanan Oyun Notlar Süre Toplam Ortalama",
]
DAYS = {"%Y-%m-%d": "yes", "%d.%m.%Y": "yes", "%d/%m/%y": "yes", "%m/%d/%Y": "no", "%d %b %Y": "yes"}


class Club:
    """Some plays, and a file of them. `truth` has the owner's answer for each heading or kind of question."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.word = dict(zip(MEANINGS, rng.choice(LANGUAGES).split(), strict=True))
        self.people = rng.sample(NAMES, rng.randint(2, 7))
        self.day_form = rng.choice(list(DAYS))
        self.truth = {"days": DAYS[self.day_form], "zero": "yes", "rule": "nothing"}
        self.truth |= {"places": "scores", "winners": "scores", "twice": "keep"}
        self.summaries = []
        self.plays, day = [], date(2024, 1, 1)
        for _night in range(rng.choice([2, 3, 6, 20])):
            day += timedelta(rng.randint(1, 20))
            for turn in range(rng.choice([1, 1, 2, 3])):
                players = rng.sample(self.people, rng.randint(2, min(4, len(self.people))))
                self.plays.append((day, turn, dict(zip(players, rng.sample(range(22, 80), 4), strict=False))))
        self.has_games = self.maybe(0.25)
        self.rows = rng.choice([self.long, self.wide, self.paired])()

    def maybe(self, chance=0.3):
        return self.rng.random() < chance

    def heading(self, meaning, role, form="{}"):
        self.truth[form.format(self.word[meaning])] = role
        return form.format(self.word[meaning])

    def logged(self):
        """Yield each play with the cells that it has once, and among them some plays of another game."""
        notes, minutes = self.maybe(), self.maybe(0.2)
        for n, (day, turn, scores) in enumerate(self.plays):
            cells = {self.heading("date", "date"): day.strftime(self.day_form)}
            if self.has_games:
                cells[self.heading("game", "game")] = "Sagrada"
            if notes:
                cells[self.heading("notes", "ignored")] = self.rng.choice(
                    ["", "", "close, again", 'a "draw"?']
                )
            if minutes:
                cells[self.heading("minutes", "ignored")] = self.rng.randint(30, 60)
            yield turn, scores, cells
            if self.has_games and n % 3 == 1:
                yield 5, dict(zip(self.people, (88, 97), strict=False)), cells | {self.word["game"]: "Azul"}

    def long(self):
        mark = self.rng.choice(["table", "time", "gap", "date"])
        self.truth["rule"] = mark if mark in ("gap", "date") else "nothing"
        place, winner = (
            self.rng.choice([None, None, "true", "seat"]),
            self.rng.choice([None, None, "mark", "name"]),
        )
        rows = []
        for turn, scores, shared in self.logged():
            for seat, (name, score) in enumerate(scores.items(), 1):
                row = dict(shared)
                if mark == "table":
                    row[self.heading("table", "play")] = "ABCDEF"[turn]
                elif mark == "time":
                    row[self.heading("time", "time")] = f"{17 + turn}:30"
                elif mark == "date" and seat > 1:
                    row[self.word["date"]] = ""
                row |= {self.heading("name", "name"): name, self.heading("score", "score"): score}
                if place:
                    row[self.heading("place", "place")] = seat if place == "seat" else places(scores)[name]
                if winner:
                    best = max(scores, key=scores.get)
                    row[self.heading("winner", "winner")] = best if winner == "name" else "x" * (name == best)
                rows.append(row)
            rows += [{}] * (mark == "gap")
        if self.maybe() and not self.has_games:
            mean = round(fmean(score for *_when, scores in self.plays for score in scores.values()), 1)
            rows.append(self.summary({self.word["name"]: self.word["mean"], self.word["score"]: mean}))
        return self.under_a_header(rows, shuffled=self.maybe())

    def wide(self):
        absent, form = (
            self.rng.choice(["", "", "-", 0]),
            self.rng.choice(["{}", "{}", "{} " + self.word["score"]]),
        )
        if self.word["score"] in ("Pisteet", "Puan"):
            form = "{}"
        with_places, derived, winner = (
            self.maybe(0.2),
            self.rng.choice([None, None, "sum", "mean"]),
            self.maybe(),
        )
        rows = []
        for _turn, scores, row in self.logged():
            row = dict(row)
            for name in self.people:
                row[form.format(name)], self.truth[form.format(name)] = scores.get(name, absent), "player"
                if with_places:
                    row[self.heading("place", "place", name + " {}")] = places(scores).get(name, "")
            if derived:
                row[self.heading(derived, "ignored")] = round(
                    {"sum": sum, "mean": fmean}[derived](scores.values()), 1
                )
            if winner:
                row[self.heading("winner", "winner")] = max(scores, key=scores.get)
            rows.append(row)
        if self.maybe() and not self.has_games:
            meaning, formula = self.rng.choice([("sum", sum), ("mean", fmean)])
            footer = {self.word["date"]: self.rng.choice(["", self.word[meaning]])}
            for name in self.people:
                own = [scores[name] for *_when, scores in self.plays if name in scores]
                footer[form.format(name)] = round(formula(own), 1) if own else ""
            return self.under_a_header([*rows, self.summary(footer)])
        if self.maybe():  # A later season has its columns in another order.
            half = len(rows) // 2
            return [*self.under_a_header(rows[:half]), [], *self.under_a_header(rows[half:], shuffled=True)]
        return self.under_a_header(rows)

    def paired(self):
        rows, seats = [], max(len(scores) for *_when, scores in self.plays)
        for _turn, scores, row in self.logged():
            row = dict(row)
            for seat, (name, score) in enumerate([*scores.items(), ("", ""), ("", "")][:seats], 1):
                row[self.heading("name", "name", f"{{}} {seat}")] = name
                row[self.heading("score", "score", f"{{}} {seat}")] = score
            rows.append(row)
        return self.under_a_header(rows)

    def summary(self, row):
        self.summaries.append(sorted(str(cell) for cell in row.values() if cell != ""))
        return row

    def under_a_header(self, rows, shuffled=False):
        headings = list(rows[0])
        if shuffled:
            self.rng.shuffle(headings)
        return [headings, *([row.get(each, "") for each in headings] if row else [] for row in rows)]

    def saved(self):
        rows = [["Our Sagrada nights"], [], *self.rows] if self.maybe() else self.rows
        if self.maybe(0.1):
            return workbook(Sagrada=rows, Cascadia=[["Date", *self.people[:2]], ["2024-02-14", 91, 104]])
        file = StringIO()
        csv.writer(file, delimiter=self.rng.choice(",;\t")).writerows(rows)
        return file.getvalue().encode(self.rng.choice(["utf-8", "utf-8-sig", "utf-16"]))

    def answer(self, question):
        kind, _slash, rest = question.key.partition("/")
        if question.options == ROLES:
            return self.truth[question.title.values["typed"]]
        if question.title == PLAYERS:
            names = {answer: label.values.get("name") for answer, label in question.options.items()}
            return next((answer for answer, name in names.items() if name not in (None, *self.people)), "yes")
        if kind == "summary":
            shown = sorted(cell.removesuffix(".0") for cell in question.question.values["row"].split(" · "))
            return (
                "yes"
                if shown in [sorted(c.removesuffix(".0") for c in row) for row in self.summaries]
                else "no"
            )
        return "yes" if kind == "header" else self.truth[rest]


def places(scores):
    return {name: 1 + sum(other > own for other in scores.values()) for name, own in scores.items()}


def outcome(seed):
    """Return how many questions it took to get exactly the club's plays, or None if there was nothing.

    Confirming the players, which every sheet with a column for each needs, is not counted.
    """
    club, answers = Club(seed), {}
    data = club.saved()
    found = read(data)
    while question := found.reading.question:
        assert question.key not in answers, seed
        answers[question.key] = club.answer(question)
        found = read(data, answers)
    stored = sorted((day, sorted(play)) for day, play in plays_of(found))
    played = sorted(
        (day.isoformat(), sorted((name, score, places(scores)[name]) for name, score in scores.items()))
        for day, _turn, scores in club.plays
    )
    assert stored in (played, []), seed
    asked = [key for key, answer in answers.items() if "/players/" not in key or answer != "yes"]
    return len(asked) if stored else None


@pytest.mark.slow
def test_what_is_stored_is_exactly_the_plays_or_nothing():
    questions = Counter(map(outcome, range(SEEDS)))
    print("Files by their number of questions:", questions)
    assert questions[None] <= SEEDS / 50 and questions[0] >= SEEDS / 2
