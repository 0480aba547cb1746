"""Moves and the names of squares."""

import unicodedata
from operator import index
from typing import ClassVar, SupportsIndex

from outflank.messages import Message
from outflank.rules.errors import IllegalMoveError, IllegalReason, ParseError, quote

COLUMNS = "abcdefgh"
PASS_NAMES = ("pass", "pa", "ps", "--")


class Move(str):
    """A square to play on, or a pass. A move equals its lower-case name.

    >>> move = Move("F5")
    >>> move == "f5", move.square
    (True, 37)
    """

    __slots__ = ("_square",)
    _square: int
    PASS: ClassVar["Move"]

    def __new__(cls, name: str) -> "Move":
        """Return the move of that name, in any letter case."""
        if not isinstance(name, str):
            raise TypeError(f"a move is a name such as 'f5', not {type(name).__name__}")
        return _BY_NAME.get(name) or _read(name)

    @classmethod
    def from_square(cls, square: int) -> "Move":
        """Return the move with this number: 0 is a1, 7 is h1, 63 is h8 and 64 is a pass."""
        if not 0 <= square < len(MOVES):
            raise ParseError(Message("rules.bad_square", square=square))
        return MOVES[square]

    @property
    def square(self) -> int:
        """Eight times the row plus the column, on a board of any size; 64 for a pass."""
        return self._square

    def __reduce__(self) -> tuple[type["Move"], tuple[str]]:
        return Move, (str(self),)


def as_move(move: str | SupportsIndex) -> Move:
    """Return the move with a name, or with an action number as `Boards` has them."""
    if isinstance(move, str | bool) or not isinstance(move, SupportsIndex):
        return Move(move)  # type: ignore[arg-type]  # It says what a move is.
    return Move.from_square(index(move))


def _make(square: int, name: str) -> Move:
    move = str.__new__(Move, name)
    move._square = square
    return move


def _read(name: str) -> Move:
    plain = unicodedata.normalize("NFKC", name).strip().lower()
    if plain in _BY_NAME:
        return _BY_NAME[plain]
    if plain.isascii() and len(plain) in (2, 3) and plain[0].isalpha() and plain[1:].isdigit():
        raise IllegalMoveError(Message("rules.no_such_square", move=plain), IllegalReason.OFF_BOARD)
    raise ParseError(Message("rules.bad_move_name", text=quote(name)))


PASS = Move.PASS = _make(64, "pass")
MOVES = (*(_make(n, f"{COLUMNS[n % 8]}{n // 8 + 1}") for n in range(64)), PASS)
_BY_NAME: dict[str, Move] = {str(move): move for move in MOVES} | dict.fromkeys(PASS_NAMES, PASS)


def _moves_by_byte(row: int) -> list[tuple[Move, ...]]:
    table: list[tuple[Move, ...]] = [()]
    for move in MOVES[8 * row : 8 * row + 8]:
        table += [(*moves, move) for moves in table]
    return table


# A row is one byte of a bitboard, so eight look-ups list all its squares.
_R1, _R2, _R3, _R4, _R5, _R6, _R7, _R8 = map(_moves_by_byte, range(8))


def moves_in(bits: int) -> tuple[Move, ...]:
    """Return the squares of a bitboard, from a1 to h8."""
    a, b, c, d, e, f, g, h = bits.to_bytes(8, "little")
    return _R1[a] + _R2[b] + _R3[c] + _R4[d] + _R5[e] + _R6[f] + _R7[g] + _R8[h]
