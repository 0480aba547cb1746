"""Finding the game in a line of text or in the cells of a row."""

import csv
import re
from contextlib import suppress

from outflank.formats import obf
from outflank.formats.movetext import SQUARE, is_move_list
from outflank.messages import Message
from outflank.rules.errors import OutflankError, ParseError
from outflank.rules.game import Game

DELIMITERS = "\t;,|"

_TWO_MOVES = re.compile(r"(?<![a-z])[a-h][1-8][-+,; ]{0,3}[a-z]\d")
_OPENS = re.compile(r"[\W\d]{0,9}(?:[c-f][3-6](?![a-z]{3})|[a-h][1-8]\W*$)")
# Squares beyond the board, spaced out, marked with colours, or in WTHOR's numbers.
_OTHER_NOTATION = re.compile(
    r"(?:[bw]?[a-z] ?\d\W{0,3}){3}|[a-j]\d\d?$|(?:[1-8]{2}[ ,;]){2}[1-8]{2}\b"
)
_SHORTEST_GAME = 9
_NUMBER = re.compile(r"[-+]?\d")
_LABEL = re.compile(r": | {2}")


def looks_like_a_game(text: str) -> bool:
    """Whether folded text is a game, however damaged, and so must not pass for a title."""
    return bool(
        _OPENS.match(text)
        or _TWO_MOVES.search(text)
        or len(SQUARE.findall(text, 0, 2000)) > 3
        or obf.is_board(text)
        or obf.holds_board(text)
    )


def is_title(line: str) -> bool:
    """Whether a whole folded line has nothing of a game about it."""
    return not (looks_like_a_game(line) or _OTHER_NOTATION.match(line))


def is_moves(text: str) -> bool:
    """Whether folded text is a move list with at least one square."""
    return bool(SQUARE.search(text)) and is_move_list(text)


def split_row(line: str, delimiter: str) -> list[str]:
    """Return the cells of one row of CSV."""
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        raise ParseError(Message("formats.bad_cell")) from None
    return [cell.strip() for cell in cells]


def game_in_line(line: str) -> str | None:
    """Return the game in a folded line with other columns or a label, if it is whole."""
    rows = [split_row(line, mark) for mark in DELIMITERS if mark in line]
    for cells in (*rows, _LABEL.split(line, 50)):
        if len(cells) > 1 and (found := game_in_cells([cell.strip() for cell in cells])):
            return found
    # Single spaces also part the words of a title, which may well name a short opening.
    words = line.split(maxsplit=200)
    if len(SQUARE.findall(line, 0, 2000)) >= _SHORTEST_GAME and any(map(is_moves, words)):
        return _move_in_each(words)
    return None


def game_in_cells(cells: list[str]) -> str | None:
    """Return the game among folded cells: a board, a move list, both, or a move in each cell."""
    cells = [cell.lstrip("'") for cell in cells if cell]
    wanted = [cell for cell in cells if looks_like_a_game(cell) or is_moves(cell)]
    squares = [cell for cell in wanted if SQUARE.fullmatch(cell)]
    if not (longer := [cell for cell in wanted if not SQUARE.fullmatch(cell)]):
        return _move_in_each(cells) if squares else None
    if obf.is_board(longer[0]) and all(map(is_moves, longer[1:])) and len(longer) < 3:
        after = cells[cells.index(longer[0]) + 1 :]
        side = after[:1] if after[:1] in (["x"], ["o"], ["black"], ["white"]) else []
        return "; ".join([" ".join([longer[0], *side]), *(longer[1:] or squares)])
    if len(longer) == 1 and is_moves(longer[0]):
        at = cells.index(longer[0])
        # A player may be called "b2", but next to the moves that may be one of them.
        return None if set(cells[max(at - 1, 0) : at + 2]) & set(squares) else longer[0]
    return None


def _move_in_each(cells: list[str]) -> str | None:
    """Join single moves, leaving out only the cells that cannot be damaged moves."""
    moves = [number for number, cell in enumerate(cells) if is_moves(cell)]
    before, after = cells[: moves[0]], cells[moves[-1] + 1 :]
    run = " ".join(cells[moves[0] : moves[-1] + 1])
    if any(SQUARE.search(cell) or (len(cell) < 3 and not _NUMBER.match(cell)) for cell in before):
        return None
    with suppress(OutflankError):
        if is_moves(run) and (not after or Game.from_transcript(run).position.is_over):
            return run
    return None
