"""CSV with a row of headings. Rows without one are loose text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from outflank.formats import limits
from outflank.formats.boards import Board, split_board, wrapped_height
from outflank.formats.details import clean
from outflank.formats.labels import DETAILS, Field, describe_freely, is_advice, meaning
from outflank.formats.movetext import SQUARE, is_move_list, play_moves, read_moves, spell_actions
from outflank.formats.replay import read_size
from outflank.formats.runs import Item, Run, runs_in
from outflank.messages import Message
from outflank.rules.errors import ParseError, quote
from outflank.rules.game import Game
from outflank.rules.position import RULES, Position
from outflank.rules.transcript import fold

HEADER = "black,white,date,event,result,black_discs,white_discs,start,moves\n"

# A quoted cell may hold line breaks. A stray quotation mark spoils only its own row.
ROW = re.compile(r'(?:(?<![^\t;,|])"(?:[^"]|"")*+(?<![\t;,|\n])"(?![^\t;,|\n])|[^\n])*+')
# Under "start", "position" or "board" may also stand a time, a rank or the number of a table.
_NO_BOARD = re.compile(r"standard|normal|default|xot|[a-z]?|\d[\w .:/+-]{0,30}")
# A spreadsheet runs a cell that begins so, and may take a semicolon for the start of a cell.
_FORMULA = re.compile(r"(^|;)(?=['\" ]*[-+=@＝＋－＠])")
_GUARD = re.compile(r"(^|;)'(?=['\" ]*[-+=@＝＋－＠])")


@dataclass
class Table:
    """The headings of a table, and the reading of its rows."""

    delimiter: str
    headings: list[str]
    meanings: list[str]
    guessed: bool  # None of the headings is known, so a row that does not fit is no error.
    _last: list[Field] | None = field(default=None, init=False)

    def fits(self, row: str) -> bool:
        """Whether a row has a cell for each heading."""
        return len(_split(row, self.delimiter)) == len(self.headings)

    def items(self, row: str, start: Position) -> Iterator[Item]:
        """Yield the game in a row, or the move if the table has a row for each."""
        first, meanings = fold(row).lstrip(' "|'), self.meanings
        is_remark = first.startswith(("total", "sum", "#", "```")) and not row.endswith(",")
        if not any(map(str.isalnum, row)) or (is_remark and not SQUARE.search(first)):
            return
        if "move" not in meanings or "moves" in meanings or not self.fits(row):
            yield partial(self._read, row, start)
            return
        fields = list(zip(self.headings, _split(row, self.delimiter), strict=True))
        cells = dict(zip(meanings[::-1], [cell for _, cell in fields][::-1], strict=True))
        details = [fields[meanings.index(each)] for each in (*DETAILS[:4], "id") if each in cells]
        unread = [h for h, known in zip(self.headings, meanings, strict=True) if h and not known]
        if self._last is None and unread:
            yield Message("formats.unread_columns", columns=list(map(quote, unread[:20])))
        gap, self._last = 1 if details == self._last else 9, details
        yield from [None, *details] if gap > 1 else []
        runs = runs_in(f"{cells.get('number', '')}. {cells['move']}")
        found = split_board(fold(f"{cells.get('start', '')} {cells.get('side', '')};"))
        if found and runs and _is_before(found[0], runs[0].names[0]):
            runs.insert(0, Run(board=found[0], picture=gap == 1))
        for run in runs:
            run.gap, gap = gap, 0
            yield run

    def _read(self, row: str, start: Position) -> Game:
        cells = [_GUARD.sub(r"\1", cell) for cell in _split(row, self.delimiter)]
        width, meanings = len(self.headings), self.meanings
        if "moves" in meanings:  # Moves parted by commas spill into further cells.
            at = meanings.index("moves")
            is_last = not any(self.headings[at + 1 :])
            spill = cells[at:] if is_last else cells[at : max(at, at + 1 + len(cells) - width)]
            if spill and is_moves(" ".join(spill[:1] if is_last else spill)):
                cells = [*cells[:at], " ".join(spill).strip(), *cells[at + len(spill) :]]
        if any(cells[width:]) or "moves" in meanings[len(cells) :]:
            sizes = {"width": width, "cells": len(cells), "delimiter": repr(self.delimiter)}
            raise ParseError(Message("formats.bad_row", **sizes))
        # Headings such as "move 1", "move 2" and "move 3" make one field.
        stems = [heading.rstrip("0123456789_. ") for heading in self.headings]
        counts, fields = Counter(stems), list(zip(self.headings, cells, strict=False))
        for stem in (stem for stem, count in counts.items() if count > 2):
            column = [cell for its, cell in zip(stems, cells, strict=False) if its == stem]
            if is_moves(column[0] if column else ""):
                fields = [each for its, each in zip(stems, fields, strict=False) if its != stem]
                return read_fields([*fields, ("moves", " ".join(column))], start)
        return read_fields(fields, start)


def read_header(line: str, below: str) -> Table | None:
    """Return the table that a line heads: with known headings, or with a game below."""
    for delimiter in "\t;,|":
        if delimiter in line and len(line) < 10_000 and len(SQUARE.findall(fold(line))) < 2:
            headings, cells = _split(line, delimiter), _split(below, delimiter)
            meanings = list(map(meaning, headings))
            under = dict(zip(meanings, cells, strict=False))
            are_moves = all(is_moves(under.get(side, "")) for side in ("black", "white"))
            if are_moves and "moves" not in meanings and "start" not in meanings:
                return None  # "Black" and "White" head the moves of one game.
            if split_board(fold(line)) or (meanings[0] and SQUARE.fullmatch(fold(headings[-1]))):
                return None
            if {"number", "move", "side"} & {*meanings} and "moves" not in meanings:
                _find_move_column(headings, meanings, cells)
            if len(set(meanings) - {""}) > 1 or "moves" in meanings:
                return Table(delimiter, headings, meanings, guessed=False)
            games = [cell for cell in cells if len(cell) > 3 and is_moves(cell)]
            is_labelled = ":" in line or (cells and meaning(cells[0]))
            if len(games) == 1 and len(cells) == len(headings) and not is_labelled:
                return Table(delimiter, headings, meanings, guessed=True)
    return None


def _find_move_column(headings: list[str], meanings: list[str], cells: list[str]) -> None:
    """In a table with a row for each move, "move" may head its number and another word the move."""
    for at, (heading, cell) in enumerate(zip(headings, cells, strict=False)):
        is_free = meanings[at] in ("", "move", "date") and not is_advice(heading)
        if is_free and SQUARE.fullmatch(fold(cell)):
            meanings[:] = ["number" if known == "move" else known for known in meanings]
            meanings[at] = "move"
            return


def is_moves(text: str) -> bool:
    """Whether a cell is a move list with at least one square, legal or not."""
    return bool(SQUARE.search(text := fold(text))) and is_move_list(text.lstrip("'"))


def _is_before(board: Board, move: str) -> bool:
    with suppress(ParseError):
        return any(move in each.legal_moves for each in board.positions())
    return False


def _is_board(cell: str) -> bool:
    return wrapped_height([fold(cell)]) == 1


def _split(row: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([row], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return [row]
    return [cell.strip() for cell in cells]


def read_fields(fields: list[Field], start: Position) -> Game:
    """Return the game in a row or an object, whose moves need not be under a known label."""
    limits.check("details", len(fields := [field for field in fields if any(field)]))
    fields = [(k, v if is_advice(k) else spell_actions(v, start)) for k, v in fields]

    def take(wanted: str, fits: Callable[[str], object] = bool) -> str:
        found = [f for f in fields if meaning(f[0]) == wanted and fits(f[1])]
        return fields.pop(fields.index(found[0]))[1] if found else ""

    named = any(meaning(label) == "moves" and not value.isdecimal() for label, value in fields)
    moves = take("moves", lambda value: value and not value.isdecimal())  # Some tables count them.
    board = take("start", lambda value: not _NO_BOARD.fullmatch(fold(value)))
    if not named:
        found = [f for f in fields if any(run.compact or run.squares[1:] for run in runs_in(f[1]))]
        found = [f for f in found if not (_is_board(f[1]) or is_advice(f[0]))]
        found = [f for f in found if meaning(f[0]) != "remark"] or found
        if len(found := [f for f in found if is_moves(f[1])] or found) > 1:
            raise ParseError(Message("formats.two_move_columns"))
        at = fields.index(found[0]) if found else len(fields)
        moves = fields.pop(at)[1] if found else ""
        # A board under an unknown label is the start, unless it comes after the moves.
        if not board and (found := [f for f in fields[:at] if _is_board(f[1])]):
            board = fields.pop(fields.index(found[0]))[1]
    if not (moves or board):
        raise ParseError(Message("formats.empty_row"))
    if board:
        stated, rest = split_board(fold(f"{board} {take('side')};")) or (Board(board, "x"), "")
        start = stated.position([])
    elif (rules := fold(take("rules") or start.rules)) in RULES:
        start = Position.start(read_size(fold(take("size") or str(start.size))), rules)
    else:
        raise ParseError(Message("rules.bad_rules", text=quote(rules)))
    runs, describe = [] if is_moves(moves) else runs_in(moves), partial(describe_freely, fields)
    # The moves may be in a link, or in a list as code has it.
    if runs and all(run.picture or not run.words for run in runs):
        names = [name for run in runs if run.compact or not run.picture for name in run.names]
        game = play_moves(names, " ".join(names), start, describe, assumed=not board)
    else:
        moves = moves.lstrip("'") or (rest if board else "")
        game = read_moves(moves, start, describe, assumed=not board)
    if board:
        stated.add_scores(game)
    return game


def no_formula(text: str) -> str:
    """Return a cell that a spreadsheet will show, and not run."""
    return _FORMULA.sub(r"\1'", clean(text))


def write(game: Game) -> str:
    """Return a game as a row under `HEADER`."""
    usual = game.start == Position.start() and game.transcript
    # A board that began with a dash would be a formula.
    start = "" if usual else str(game.start).replace("-", ".")
    details = map(no_formula, (game.black, game.white, game.date, game.event))
    row, result = io.StringIO(), game.recorded_result or game.result or ""
    csv.writer(row, lineterminator="\n").writerow(
        [*details, result, *game.position.counts, start, game.transcript]
    )
    return row.getvalue()
