"""Finding the squares in a line of text, whatever surrounds them."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from urllib.parse import unquote_plus

from outflank.formats.boards import Board
from outflank.formats.labels import ADVICE, Field, meaning
from outflank.formats.movetext import SQUARE, bare_result, split_names, split_result
from outflank.formats.replay import Record
from outflank.messages import Message
from outflank.rules.errors import ParseError
from outflank.rules.move import MOVES, PASS_NAMES
from outflank.rules.position import Position
from outflank.rules.transcript import fold

_REMARK = re.compile(r'(?<=[a-h][1-8])[!? ]*+(\{[^{}"]*\}|\([^()]{0,80}\))', re.I)
_TOKEN = re.compile(r"[a-zß-ž][a-zß-ž0-9]*|[^\W\d_a-zß-ž]+|\+?\d+(?:[.:,]\d+\b)*[.:)]?|--+|[]●○]")
_MOVE = re.compile(r"[a-oq-z](?:10|\d)|pass|pa|ps|--")
_LOGISTELLO = re.compile(r"(\+[a-h]\d(?:[-+][a-h]\d){0,63}) ?(?:: ?([-+]?\d\d?)(?: +\d+)?)?")
# Squares spaced out, or in WTHOR's numbers: not read, but not to be taken for a title either.
_OTHER_NOTATION = re.compile(r"(?:[a-h] \d\W*+){3,}|(?:[1-8]{2}[ ,;]){2,}[1-8]{2}")
_SIGNS = dict.fromkeys(("black", "b", "x", "●", "p1"), "+")
_SIGNS |= dict.fromkeys(("white", "w", "o", "○", "p2"), "-")
_ASIDES = (*ADVICE, "better", "or")  # After these words, squares are moves that were not played.
_SOUND = {*MOVES, *PASS_NAMES, ""}
_SHORT_WORDS = ("a", "i", "as", "at", "by", "if", "in", "is", "it", "ok", "on", "so", "to", "vs")


@dataclass(slots=True, eq=False)
class Run:
    """Moves that stand together, with only numbers, colours and punctuation between them."""

    names: list[str] = field(default_factory=list)  # as `play_moves` takes them, slips included
    numbers: list[int] = field(default_factory=list)  # the number that stands before each name
    squares: list[str] = field(default_factory=list)
    board: Board | None = None  # where they are played from
    lead: str = ""  # the word before them, or "0" for a time or a score
    words: int = 0  # how many words and figures their line has besides
    compact: bool = False  # whether there are squares with nothing between them
    aside: bool = False  # whether they were advised, and not played
    is_offered: bool = False  # whether they stand under a heading such as "Legal moves:"
    has_slip: bool = False  # whether one of the names is no move at all
    picture: bool = False  # a link or a grid, which may well repeat a game beside it
    result: str = ""
    gap: int = 0  # how many lines below the last run they stand
    above: list[Field | None] = field(default_factory=list)  # labels since; None is a blank line

    @property
    def is_end(self) -> bool:
        """Whether this only stands for the end of the text."""
        return not (self.names or self.board)

    def only(self, names: list[str]) -> "Run":
        """Return the run with these names in place of its own."""
        if names == self.names[:1] == self.names:
            return self
        picked = replace(self, names=[], numbers=[], squares=[], has_slip=False)
        for name in names:
            picked.add(name, self.numbers[0])
        return picked

    def add(self, name: str, number: int = 0, played: bool = True) -> "Run":
        """Append a move, or what stands in the place of one."""
        self.names.append(name)
        self.numbers.append(number)
        self.squares += SQUARE.findall(name) if played and name[0] != "{" else []
        self.has_slip |= not (name[0] in "{$()" or name.lstrip("+-") in _SOUND)
        return self


# What a text is made of. None is a blank line, and a record is a game in a stricter format.
Item = Run | Field | Record | Message | None


def annotated(text: str) -> Run | None:
    """Return a move list with comments, marks or variations, if the text is nothing else."""
    with suppress(ParseError):
        names, result = split_names(text)
        run, depth = Run(result=result), 0
        for name in list(names):
            depth += (name == "(") - (name == ")")
            run.add(name, played=not depth)
        if run.squares and not depth:
            return run
    return None


def runs_in(line: str) -> list[Run]:
    """Return the runs of moves in a line.

    >>> [run.squares for run in runs_in("1. F5 d6, as in `f5d6c3`")]
    [['f5', 'd6'], ['f5', 'd6', 'c3']]
    """
    is_link = any(mark in line for mark in ("://", "www.", "/?"))
    parts = _REMARK.split(bare_result(unquote_plus(line) if is_link else line))
    if signed := _LOGISTELLO.fullmatch(last := fold(parts[-1]).strip()):
        margin = int(signed[2] or 0)
        result = f"{'wb'[margin > 0]}+{abs(margin)}" if margin else "draw" * bool(signed[2])
        run = Run(compact=True, result=result)
        for at in range(0, len(signed[1]), 3):
            run.add(signed[1][at : at + 3])
        return [run]
    if _OTHER_NOTATION.fullmatch(last):
        return [Run(compact=True).add(last)]
    parts[-1], result = split_result(last)
    tokens: list[str] = []
    for at, part in enumerate(parts):
        is_remark = at % 2 and len(SQUARE.findall(fold(part))) < 9 and "pass" not in part
        tokens += ["{" + part[1:-1]] if is_remark else _TOKEN.findall(fold(part))
    runs, words = _runs(tokens)
    for run in runs:
        run.words, run.picture, run.result = words, is_link, result * (run is runs[-1])
        # "My best game: f5d6c3" only sounds like advice.
        is_list = run is runs[0] and (run.compact or len(run.squares) > 16)
        run.aside &= not (
            is_list and run.squares and run.squares[0] in Position.start().legal_moves
        )
    return runs


def _runs(tokens: list[str]) -> tuple[list[Run], int]:
    """Return the runs among a line's tokens, and how many words there are besides."""
    runs, number, dotted, sign, words = [run := Run()], 0, False, "", 0
    for token, after in zip(tokens, [*tokens[1:], ""], strict=False):
        moves = _moves_in(token)
        if moves and (run.names or moves[0][-1].isdigit() or moves[1:]):
            if moves[2:] and run.names:
                runs.append(run := Run(lead=run.lead))  # It may be another game.
            run.compact |= len(moves) > 1
            for move in moves:
                run.add(sign + move if move == token and move[-1].isdigit() else move, number)
            sign = ""
        elif color := _SIGNS.get(token) or _SIGNS.get(meaning(token[:9])):
            sign = color
        elif (digits := token.rstrip(".:)")).isdecimal():
            if digits != token or not dotted:  # After "1. f5", a bare figure is no move number.
                number, dotted = int(digits[:9]), digits != token
        elif token[0] in "+0123456789":
            run.lead, words = run.lead or "0" * (not run.names), words + 1
        elif token[0] == "{" or _is_slip(token, after, run, words):
            run.add(token, number)
        elif not moves and token[0] != "-":
            if run.names:
                runs.append(run := Run())
            if token != "]":
                run.lead, run.aside = token, run.aside or token in _ASIDES
                words += meaning(token) not in ("move", "moves")
    return [run for run in runs if run.names], words


def _moves_in(word: str) -> list[str]:
    """Return the moves in a word that is mostly moves. The first slip takes the rest with it."""
    found = list(_MOVE.finditer(word)) if word[:1] != "{" else []
    if len(found) < 2 or 4 * len(found) <= len(word) or word.isalpha() or word[0] == "-":
        return [word] if found and found[0][0] == word else []
    at, moves = found[0].start() if found[0].start() > 2 else 0, []  # A label may be stuck to it.
    for move in found:
        if move.start() != at:
            break
        moves.append(move[0])
        at = move.end()
    return [*moves, word[at:]] if word[at:] else moves


def _is_slip(word: str, after: str, run: Run, words: int) -> bool:
    """Whether a word that is no move stands where only a move could."""
    if not (word.isascii() and word.isalnum()) or word in (*_ASIDES, *_SHORT_WORDS, "pa", "ps"):
        return False
    if run.squares and _moves_in(after):
        is_amid = not words and len(run.squares) > 2 and len(_moves_in(after)) == 1
        return is_amid or ((len(word) < 3 or not word.isalpha()) and len(run.squares) > words)
    stands_alone = not after or len(_moves_in(after)) == 1
    return len(word) < 3 and stands_alone and not (words or run.compact)
