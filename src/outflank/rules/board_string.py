"""A position as one line of text: the cells row by row, then the side to move."""

import re
import unicodedata
from math import isqrt

from outflank.messages import Message
from outflank.rules.bitboard import SIZES
from outflank.rules.color import Color
from outflank.rules.errors import ParseError, quote

Supply = tuple[int, int]

_BLACK, _WHITE, _EMPTY = "x*b●", "ow○", "-._·"
_CELLS = str.maketrans("012", "-XO")
_SUPPLY = re.compile(r"reversi\s*(\d{1,2})\s*/\s*(\d{1,2})$")


def read_board(text: str) -> tuple[int, int, Color, int, Supply | None]:
    """Return Black's discs, White's discs, the side to move, the size and the supply."""
    plain = unicodedata.normalize("NFKC", text).lower().strip().removesuffix(";").rstrip()
    supply = None
    if found := _SUPPLY.search(plain):
        supply = int(found[1]), int(found[2])
        plain = plain[: found.start()]
    marks = "".join(plain.split())
    if stray := marks.lstrip(_BLACK + _WHITE + _EMPTY):
        raise ParseError(Message("rules.bad_mark", text=quote(stray[0])))
    size = isqrt(len(marks))
    if size not in SIZES or len(marks) != size * size + 1:
        raise ParseError(Message("rules.bad_length", found=len(marks)))
    cells, side = marks[:-1], marks[-1]
    if side in _EMPTY:
        raise ParseError(Message("rules.no_side"))
    bits = [1 << 8 * row + column for row in range(size) for column in range(size)]
    black = sum(bit for bit, cell in zip(bits, cells, strict=True) if cell in _BLACK)
    white = sum(bit for bit, cell in zip(bits, cells, strict=True) if cell in _WHITE)
    return black, white, Color.BLACK if side in _BLACK else Color.WHITE, size, supply


def write_board(black: int, white: int, turn: Color, size: int, supply: Supply | None) -> str:
    """Return the text that `read_board` reads."""
    # Binary digits read as hexadecimal give each square a digit of its own: 0, 1 or 2.
    digits = int(f"{black:b}", 16) + 2 * int(f"{white:b}", 16)
    squares = f"{digits:064x}"[::-1].translate(_CELLS)
    cells = "".join([squares[8 * row : 8 * row + size] for row in range(size)])
    text = f"{cells} {'X' if turn is Color.BLACK else 'O'}"
    return text if supply is None else f"{text} reversi {supply[0]}/{supply[1]}"
