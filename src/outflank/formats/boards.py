"""Boards in text: strings of cells, diagrams of discs, and score sheets of move numbers."""

import re
from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from outflank.formats.movetext import SQUARE
from outflank.formats.replay import unplayable_size
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import ParseError, quote
from outflank.rules.game import Game
from outflank.rules.move import COLUMNS, Move
from outflank.rules.position import Position
from outflank.rules.transcript import fold

_MARKS = {
    mark: marks[0] for marks in ("x*b●⚫⬛#@黒", "ow○◯⚪⬜白", "-._·・+□🟩🟢") for mark in marks
}
# One mark of a board string. A letter is none if it begins a word or a square, nor is a minus.
_MARK = r"(?:(?:[*._·●○]|-(?!\d)|[xobw](?:(?=[a-h][1-8])|(?![\dac-np-vyz])))[ \t/|]{0,3})"
_STRING = re.compile(rf"(?<![a-z]){_MARK}{{14,}}+")
_PIECE = re.compile(rf"\s*{_MARK}++")
_COLOR = r"(black|white|[xo*bw●○⚫⚪黒白])"
_SIDE = re.compile(
    rf"^[ ,;:\"']*{_COLOR}(?:$|[,;\"'])"
    rf"|(?<![a-z]){_COLOR}\W{{0,3}}s? ?(?:to move|to play|turn|must pass|の?手?番)"
    rf"|(?:turn|to move|to play|side|next|手番)\W{{1,5}}{_COLOR}(?![a-z])",
    re.M,
)
_SUPPLY = re.compile(r"(?:reversi|in hand:) ?(\d\d?) ?(?:/|and) ?(\d\d?)")
_PAIR = re.compile(r"([a-z-]\w?-?|pass) ?: ?([-+]?\d{1,3})")
_VALUE = re.compile(r"[ ,;]*([-+]?\d\d?)[ ,;]*")
# A bullet, a full stop or Markdown's stars may be stuck to a board.
_DECORATION = re.compile(r"^[-*] (?=\S{16})|^\*\*(?=.*\*\* *$)|(?<=[xobw])(?:\.|\*\*) *$")
_SCORED = re.compile(r"[ ;,]*(?:[a-z-]\w?-?|pass) ?:")
_CELL = re.compile(r"\d+|\(\)|##|(?<=\|) *(?=\|)|[a-z]+|[^\s|()\[\]'\":>\ufe0f\u20e3]")
_BARS = str.maketrans("│┃║\t,;", "||||||")
_SIZES = {16: 4, 36: 6, 64: 8}


class Board(NamedTuple):
    """A position as it was found, not yet checked."""

    cells: str
    side: str  # "" if it was not said
    supply: str = ""
    scores: str = ""  # OBF's pairs of a move and its score, or the score of the board

    def positions(self) -> list[Position]:
        """Return the position, or both if it could be either side's turn."""
        if len(self.cells) in (100, 101):
            raise unplayable_size()
        found = [Position.parse(f"{self.cells} {side} {self.supply}") for side in self.side or "xo"]
        return found[:1] if self.side else [it for it in found if not it.must_pass]

    def position(self, moves: list[str]) -> Position:
        """Return the position. The moves that follow it may tell whose turn it is."""
        found = self.positions()
        found = [it for it in found if moves and moves[0][-2:] in it.legal_moves] or found
        if found[1:] and not found[0].is_over and found[0] != Position.start(found[0].size):
            raise ParseError(Message("formats.no_side"))
        return found[0]

    def add_scores(self, game: Game) -> None:
        """Give a game the scores that follow its board."""
        if value := _VALUE.fullmatch(self.scores):
            game.root.value = int(value[1]) * (1 if game.start.turn is Color.BLACK else -1)
            return
        for pair in filter(None, map(str.strip, self.scores.replace(",", ";").split(";"))):
            if not (found := _PAIR.fullmatch(pair)):
                raise ParseError(Message("formats.bad_score", text=quote(pair)))
            if found[2] != "-127":  # Edax's dummy
                game.start.play(found[1])
                game.move_scores[Move(found[1])] = int(found[2])


# The discs of a grid, unless they are the usual start; its moves; and how many lines it takes.
Grid = tuple[Board | None, list[str], int]


def split_board(line: str, around: str = "") -> tuple[Board, str] | None:
    """Return the board string in a folded line, sound or not, and the rest of the line.

    It is a stretch of marks with three discs or more, or with a side. Its length says the rest.
    """
    for found in _STRING.finditer(line):
        groups, rest = re.split("[ \t/|]+", found[0].strip(" \t/|")), line[found.end() :]
        marks = "".join(groups)
        if not _ends_in_side(marks):
            marks = re.sub("[ \t/|]", "", _DECORATION.sub("", found[0]))
        has_side = _ends_in_side(marks) or (groups[1:] == [marks[-1]] and marks[-1].isalpha())
        if len(re.findall("[xobw●○]", marks)) < 3 and not (has_side and marks.strip("*-._·")):
            continue
        if has_side or len(marks) not in (*_SIZES, 100):
            marks, side = marks[:-1], marks[-1]  # If the length is wrong, the error will give it.
        else:  # With only a score after it, X is the side to move.
            side = _side(rest) or _side(f"{line}\n{around}") or "x" * bool(_VALUE.fullmatch(rest))
        after = _SUPPLY.sub("", rest)
        scores = after if _SCORED.match(after) or _VALUE.fullmatch(after) else ""
        return Board(marks, side, _supply(rest), scores), "" if scores else after
    cells, strays = line.replace(" ", "").rstrip(";"), re.findall("[^-xo ;]", line[:70])
    if {len(cells) - 1, len(cells) - 2} & _SIZES.keys() and 0 < len(strays) < 3:
        return Board(cells, " "), ""  # Its error will name the stray mark.
    return None


def _ends_in_side(marks: str) -> bool:
    return len(marks) - 1 in _SIZES and marks[-1] not in "-."


def _side(text: str) -> str:
    found = _SIDE.search(text)
    return _MARKS["".join(filter(None, found.groups()))[0]] if found else ""


def _supply(text: str) -> str:
    found = _SUPPLY.search(text)
    return f"reversi {found[1]}/{found[2]}" if found else ""


def begins_grid(line: str) -> bool:
    """Whether a line could be the top of a grid: its letters, or its first row."""
    return len(line) < 200 and (_is_letters(line := fold(line)) or len(_cells(line)) > 3)


def grid_in(lines: list[str], above: str) -> Grid | None:
    """Return the grid that some folded lines begin with."""
    wrapped = wrapped_height(lines)
    if wrapped and SQUARE.search(lines[wrapped - 1]):
        return None  # Moves or scores follow its side, as they do in a board string.
    letters = _is_letters(lines[0])
    places = [at for at, line in enumerate(lines) if at >= letters and not _is_rule(line)]
    has_blanks = letters and not any(mark in lines[at] for at in places[:4] for mark in "-.")
    spellings = [lines, [_by_column(line, lines[0]) for line in lines]] if has_blanks else [lines]
    for rows in ([_cells(spelling[at]) for at in places[:9]] for spelling in spellings):
        for size in (8, 6, 4) if places[:1] == [0] or letters else ():
            if not (cells := _square_of(rows[:size], size)):
                continue
            end = places[size - 1] + 1
            if any(map(str.isdigit, cells)):
                return _score_sheet(cells, size, end)
            last = [cell for cell in rows[size - 1] if not cell.isdigit()]
            beside = "\n".join([*lines[:end], *last[size : size + 1]])
            side = _side(beside) or _side(above)
            for below in takewhile(lambda line: not SQUARE.search(line), lines[end : end + 4]):
                if side or (begins_grid(below) and below != lines[0] and not _is_rule(below)):
                    break
                side, beside, end = _side(below), below, end + 1
            # Beside X and O, a star marks a legal move.
            discs = "".join(cells).replace("*", "-" if "x" in cells else "x")
            return Board(discs, side, _supply(beside)), [], end
    return None if wrapped else _damaged(lines[letters:10], letters)


def wrapped_height(lines: Iterable[str]) -> int:
    """Return how many folded lines make up one board string with its side, or 0 if they do not."""
    widths: list[int] = []
    for line in lines:
        if not (piece := _PIECE.match(line)):
            break
        widths.append(sum(mark in _MARKS for mark in piece[0]))
        if sum(widths) - 1 in _SIZES and piece[0].rstrip()[-1] not in "-.":
            is_below_rule = widths[-1] - 1 > widths[0]
            return 0 if is_below_rule else len(widths)
        if piece.end() < len(line):
            break
    return 0


def _damaged(lines: list[str], letters: bool) -> Grid | None:
    """Return rows of discs that make no board, so that the error can count them."""
    if not lines or _is_rule(lines[0]):
        return None
    rows = [[cell for cell in _cells(line) if not cell.isdigit()] for line in lines]
    rows = list(takewhile(lambda row: row and "…" not in row and len(row) < 64, rows))
    marks = "".join(map("".join, rows))
    if not (rows[1:] and "o" in marks and marks.strip("o-") and len(marks) > 16):
        return None
    # A diagram with a cell too many must not pass for a board string with its side.
    side = marks[-1] * (2 if letters and len(marks) - 1 in _SIZES else 1)
    return Board(marks[:-1], side), [], len(rows) + letters


def _is_letters(line: str) -> bool:
    return "".join(filter(str.isalpha, line)).startswith("abcd") and not SQUARE.search(line)


def _is_rule(line: str) -> bool:
    """Whether a line is empty, or parts two rows. Eight dashes are a row of empty squares."""
    has_cells = "-" in line or "|" in line or "++" in line.replace(" ", "")
    is_drawn = line.count("-") > 8 or "+-" in line
    return not line.strip(" -+|=:─━═┼┬┴├┤┌┐└┘") and (is_drawn or not has_cells)


def _by_column(line: str, letters: str) -> str:
    """Put bars between the cells of a row whose empty squares are blank."""
    places = [at for at in map(letters.find, COLUMNS) if at >= 0]
    width = places[1] - places[0]
    edges = [max(at - width // 2, 0) for at in places]
    return "|".join([line[: edges[0]], *(line[at : at + width] for at in edges), ""])


def _cells(line: str) -> list[str]:
    """Return the marks and numbers with which a line begins, and "…" if words follow them."""
    is_csv, cells = max(map(line.count, "\t,;")) > 2, list[str]()
    line = (f"|{line}|" if is_csv else line)[:200].translate(_BARS)
    for cell in _CELL.findall(line):
        marks = {"()": "o", "##": "x"}.get(cell, cell.strip() or "-")
        if cell.isdecimal():
            cells.append(cell.lstrip("0") or "-")
        elif set(marks) <= _MARKS.keys():
            cells += (mark if mark == "*" else _MARKS[mark] for mark in marks)
        else:
            return [*cells, "…"]
    return cells


def _square_of(rows: list[list[str]], size: int) -> list[str]:
    """Return the cells of a grid of this size, without its rim and what stands beside it."""
    labels, numbers = [row[0] for row in rows if row], [str(n + 1) for n in range(size)]
    if labels in (numbers, numbers[::-1]):
        rows = [r[1 : size + 1] if r[size + 1 : size + 2] == r[:1] else r[1:] for r in sorted(rows)]
    elif all(mark == "-" for row in rows for mark in row):
        return []
    cells = [cell for row in rows for cell in row[:size]]
    longer = [row for row in rows[:-1] if row[size:] and row[size:][:3].count("…") == 0]
    if len(cells) != size * size or "…" in cells or longer:
        return []
    return cells if len(rows[-1]) < size + 2 or rows[-1][-1] == "…" else []


def _score_sheet(cells: list[str], size: int, end: int) -> Grid | None:
    corner = (size + 1) * (size // 2 - 1)
    if any(cells[corner + at].isdigit() for at in (0, 1, size, size + 1)):
        return None  # Some other table of numbers.
    squares = [f"{COLUMNS[at % size]}{at // size + 1}" for at in range(size * size)]
    numbers = map(str, range(1, sum(map(str.isdigit, cells)) + 1))
    moves = [squares[cells.index(n)] if cells.count(n) == 1 else "?" for n in numbers]
    discs = "".join("-" if cell.isdigit() else cell for cell in cells)
    if len(discs.replace("-", "")) > 4:
        return Board(discs, ""), moves, end
    return (None if size == 8 else Board(*str(Position.start(size)).split())), moves, end
