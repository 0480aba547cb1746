"""What headings, keys and labels mean, in the languages in which games are kept."""

import re
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import parse_qsl

from outflank.formats import limits
from outflank.formats.details import clean, describe, free_name, read_date, read_result
from outflank.formats.movetext import SQUARE
from outflank.rules.game import Game
from outflank.rules.transcript import fold

Field = tuple[str, str]

_LABEL = re.compile(r"(?<![^\W_])(?:([^\W\d_]{1,20})[ _])?([^\W\d_]{1,20})[*_\"' ]{0,3}[:：=\t]")
_WORDS = {
    "black": "black noir noirs schwarz nero negras zwart 黒 黒番 黑 先手",
    "white": "white blanc blancs weiss weiß bianco blancas wit 白 白番 後手",
    "moves": "moves movelist movesequence transcript kifu coups züge mosse jugadas zetten 棋譜",
    "move": "move action actionstring coup zug 着手",
    "start": "start startposition startingposition startboard position board obf",
    "date": "date dateplayed datetime played playedat created year datum fecha 日付 対局日",
    "event": "event tournament tournoi turnier torneo 大会 大会名",
    "result": "result score résultat resultat ergebnis risultato resultado 結果",
    "winner": "winner gagnant vainqueur sieger 勝者",
    "black_score": "blackscore blackdiscs blackdisks",
    "white_score": "whitescore whitediscs whitedisks",
    "side": "side sidetomove tomove turn color colour player playerid",
    "size": "size boardsize",
    "rules": "rules",
    "number": "ply movenumber moveno",
    "id": "game id",
    "remark": "note notes comment comments memo opening round site",
}
_MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in words.split()}
_PADDING = "game player players name all full final recorded joueur actual chosen played"
_WINNERS = {"1": "black", "+1": "black", "-1": "white", "1-": "white", "(1)": "white"}
# The meanings that a game has an attribute for.
DETAILS = ("black", "white", "event", "date", "result", "winner", "black_score", "white_score")
# Words for moves that could have been played, or should have been.
ADVICE = ("legal", "valid", "possible", "available", "candidate", "best", "hint", "pv")


def is_advice(label: str) -> bool:
    """Whether a label such as "legalMoves" heads moves that were not played."""
    return any(word.startswith(ADVICE) for word in re.split(r"[\W_]", fold(label)))


@lru_cache(maxsize=1000)
def meaning(label: str) -> str:
    """Return what a label such as "Black player" stands for, or "" if it is not known."""
    word = "".join(filter(str.isalnum, fold(label)))
    for padding in _PADDING.split():
        word = word if word in _MEANINGS else word.removeprefix(padding).removesuffix(padding)
    return _MEANINGS.get(word, "")


def labels_in(line: str) -> tuple[list[Field], str]:
    """Return the labelled details in a line, such as "Black: Ann", and what is left of it."""
    if "://" in line:
        return [it for it in parse_qsl(line.partition("?")[2]) if meaning(it[0]) in DETAILS], line
    places: list[tuple[int, str, int]] = []
    for found in _LABEL.finditer(line, 0, 1000):
        both = line[found.start() : found.end(2)]
        if meaning(both) or not (places or any(map(str.isalnum, line[: found.start()]))):
            places.append((found.start(), both, found.end()))
        elif meaning(found[2]):
            places.append((found.start(2), found[2], found.end()))
    edges = [*(place[0] for place in places), len(line)]
    labels, rest = [], line[: edges[0]]
    for (begin, label, at), end in zip(places, edges[1:], strict=True):
        value, known = line[at:end].strip(" \t\u3000*_,;|/\"'`"), meaning(label)
        squares, first = len(SQUARE.findall(fold(value))), "".join(fold(value).split()[:1])
        is_side = known in ("black", "white")
        is_square = len(first) == 2 and first[0].isalpha() and first[1].isdigit()
        is_move = is_side and (is_square or first in ("pass", "--"))
        most = 20 if known in (*DETAILS, "remark") else 0  # A name may have a square in it.
        if is_move or squares > most or known in ("move", "moves") or len(value) > 1000:
            rest += line[begin:end]
        elif known != "side":
            labels.append((f"{label} discs" if is_side and value.isdecimal() else label, value))
    return labels, rest


def describe_freely(fields: Iterable[Field], game: Game) -> None:
    """Set details from labels in any spelling. Of two with one meaning, the lesser is a tag."""
    rest = [(clean(label), clean(value)) for label, value in fields if clean(value)]
    limits.check("details", len(rest))

    def take(wanted: str) -> str:
        found = [field for field in rest if meaning(field[0]) == wanted]
        if wanted in ("date", "result"):
            read = read_date if wanted == "date" else read_result
            found.sort(key=lambda field: -len(str(read(field[1]) or "")))
        return rest.pop(rest.index(found[0]))[1] if found else ""

    details = {name: take(name) for name in ("black", "white", "event", "date", "result")}
    sides = ("black_score", "white_score")
    figures = {meaning(label): value.removesuffix(".0") for label, value in reversed(rest)}
    black, white = (figures.get(side, "") for side in sides)
    counted = (black, white) == tuple(map(str, game.position.counts))
    if counted and (details["result"] or not game.position.is_over):
        rest = [field for field in rest if meaning(field[0]) not in sides]  # They are on the board.
    elif not details["result"] and black.isdecimal() and len(black) < 3:
        details["result"] = f"{black}-{white or game.start.size**2 - int(black)}"
        rest = [field for field in rest if meaning(field[0]) not in sides]
    if not details["result"] and (winner := take("winner")):
        named = [side for side in ("black", "white") if details[side] == winner]
        code = fold(winner).partition("e+")[0].replace(",", ".").partition(".0")[0]
        side = _WINNERS.get(code, meaning(code) or code)
        details["result"] = named[0] if len(named) == 1 else side
    for label, value in rest:
        details[free_name(label, details)] = value
    describe(game, details)
