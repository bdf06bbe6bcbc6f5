"""Finding a spreadsheet's header, and what each of its columns holds."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.service import typed_scores
from rules.modes import MOST_PLAYERS

Row = tuple[int, list[str]]  # its number in the file, and its cells
HEADER_WITHIN = 30  # rows that aren't empty

# What each column may be called, the likeliest first.
_CALLED = {
    "date": "playedat date day when dateplayed playdate played playedon timestamp datetime fecha datum data",
    "play": "play playid playno playnumber gameid gameno gamenumber game match session id no nr "
    "partida partie partita partia potje juego jeu spiel gioco jogo gra spel",
    "title": "gamename boardgame title",
    "name": "player playername name who person players "
    "jugador joueur spieler giocatore jogador gracz speler nombre nom nome imię naam",
    "total": "total totalscore totalpoints finalscore score points pts result "
    "puntos punkte punti pontos punkty punten puntuación puntaje punteggio pontuação wynik ergebnis",
    "place": "place rank position placement puesto posición rang platz posizione posição miejsce plaats",
    "winner": "winner won win ganador gagnant vainqueur sieger gewinner vincitore vencedor zwycięzca winnaar",
    "public": "public publicpoints publicobjectives",
    "private": "private privatepoints privateobjective",
    "tokens": "tokens favortokens favourtokens unusedtokens favor",
    "empty": "emptycells empty emptyspaces gaps",
}
_GAME = ("game", "juego", "jeu", "spiel", "gioco", "jogo", "gra", "spel")  # its number, or its title
_OWN = (
    "source rated memberid left public1 public2 public3 publicobjectives "
    "privateobjective pattern window event round standin"
)
_NO_PLAYER = re.compile(
    r"notes?|comments?|location|where|time|duration|minutes|length|mode|rounds?|year|month|week"
    r"|average|mean|sum|best|margin|diff|difference|lead|gap|table|rating|.*(players|total|wins)"
    r"|(high|highest|top|winning|average|best|combined|max|min)(score|points)"
    r"|duración|durée|dauer|durata|duração|czas|duur|minut(os|en|i|y)|heure|uhrzeit|tijd"
    r"|manche|runde|rodada|runda|ronde|año|année|jahr|rok|jaar|mois|monat|mese|mês|maand"
    r"|media|moyenne|durchschnitt|média|średnia|gemiddelde|suma|somme|summe|gesamt|totale|soma|totaal"
    r"|jugadores|joueurs|spielerzahl|giocatori|jogadores|gracze|spelers"
)
_NAME, _SCORE = ("|".join(_CALLED[meaning].split()) for meaning in ("name", "total"))
_PAIRED = re.compile(rf"(?:{_NAME}|p)([1-6])(?:name)?|(?:{_SCORE})([1-6])|(?:{_NAME}|p)([1-6])(?:{_SCORE})")


class Layout(NamedTuple):
    header: Row
    columns: dict[str, int]  # by meaning
    players: list[tuple[int | None, int]]  # with a row a play: each one's columns of name and score
    unused: list[str]


def find(rows: Sequence[Row]) -> Layout | None:
    """`rows` are the file's first. A header that names its columns beats one that may be players."""
    candidates = [_of(row, rows[at + 1 :]) for at, row in enumerate(rows[:HEADER_WITHIN])]
    return next((each for each in candidates if each and "date" in each.columns), None)


def plain(heading: str) -> str:
    return "no" if heading.strip() == "#" else re.sub(r"\(.*\)|[\W_]", "", heading.casefold())


def _of(header: Row, below: Sequence[Row]) -> Layout | None:
    words = [plain(cell) for cell in header[1]]
    columns = {}
    for meaning, called in _CALLED.items():
        if (word := next((each for each in called.split() if each in words), None)) is not None:
            columns[meaning] = words.index(word)
    if "winner" in columns and (marks := _numbers(columns["winner"], below)) and min(marks) > MOST_PLAYERS:
        words[columns.pop("winner")] = ""  # someone called Win
    game = next((at for at, word in enumerate(words) if word in _GAME), None)
    if game is not None and _holds_titles(game, below):
        columns["title"] = game
        if columns["play"] == game:
            del columns["play"]
    if pairs := _pairs(words):
        return Layout(header, columns, pairs, [])
    if "name" in columns and "total" in columns:
        own = {word: words.index(word) for word in _OWN.split() if word in words and "memberid" in words}
        return Layout(header, columns | own, [], [])
    known = {each for called in _CALLED.values() for each in called.split()}
    others = [at for at, word in enumerate(words) if header[1][at] and word not in known]
    players = [at for at in others if not _NO_PLAYER.fullmatch(words[at]) and _holds_scores(at, below)]
    extremes = [at for at in players if _is_extreme(words[at], at, players, below)]
    players = [at for at in players if at not in extremes]
    unused = [header[1][at] for at in others if at not in players]
    return Layout(header, columns, [(None, at) for at in players], unused) if len(players) > 1 else None


def _pairs(words: Sequence[str]) -> list[tuple[int | None, int]]:
    """As in "Player 1, Score 1, Player 2, Score 2"."""
    found = {at: each for at, word in enumerate(words) if (each := _PAIRED.fullmatch(word))}
    names = {each[1]: at for at, each in found.items() if each[1]}
    scores = {each[2] or each[3]: at for at, each in found.items() if not each[1]}
    return [(at, scores[seat]) for seat, at in names.items() if seat in scores]


def _numbers(column: int, rows: Sequence[Row]) -> list[int]:
    found = (typed_scores.whole_number(cell) for _, row in rows for cell in row[column : column + 1])
    return [number for number in found if number is not None]


def _holds_titles(column: int, rows: Sequence[Row]) -> bool:
    """Rather than the plays' numbers."""
    cells = [cell.lower() for _, row in rows for cell in row[column : column + 1] if cell]
    wordy = sum(not any(map(str.isdigit, cell)) for cell in cells)
    return any("sagrada" in cell for cell in cells) or 2 * wordy > len(cells)


def _is_extreme(heading: str, column: int, players: Sequence[int], rows: Sequence[Row]) -> bool:
    """Whether Max or Min is each row's highest or lowest score, and not someone's name."""
    pick = {"max": max, "min": min}.get(heading)
    return pick is not None and all(
        own == pick([n for at in players if at != column for n in _numbers(at, [row])], default=None)
        for row in rows
        for own in _numbers(column, [row])
    )


def _holds_scores(column: int, rows: Sequence[Row]) -> bool:
    """An empty column may well be someone who joins later, and a cell with a digit a mistyped score."""
    cells = [cell for _, row in rows for cell in row[column : column + 1] if cell.strip("-–—x/ ")]
    return 2 * sum(bool(re.match(r"\W{0,3}\d", cell)) for cell in cells) >= len(cells)
