"""The eight ways to turn or mirror a board."""

from enum import Enum
from functools import cache

from outflank.messages import Message
from outflank.rules.errors import IllegalMoveError, IllegalReason
from outflank.rules.move import MOVES, PASS, Move, moves_in


class Symmetry(Enum):
    """A turn (clockwise) or a reflection of the board.

    >>> Symmetry.ROTATE_180.move("f5")
    'c4'
    """

    # Each value says: swap rows with columns, then reverse the rows, then reverse the columns.
    IDENTITY = (False, False, False)
    ROTATE_90 = (True, False, True)
    ROTATE_180 = (False, True, True)
    ROTATE_270 = (True, True, False)
    FLIP_LEFT_RIGHT = (False, False, True)
    FLIP_TOP_BOTTOM = (False, True, False)
    FLIP_DIAGONAL = (True, False, False)
    FLIP_ANTIDIAGONAL = (True, True, True)

    @property
    def inverse(self) -> "Symmetry":
        """The symmetry that undoes this one."""
        swap, rows, columns = self.value
        return Symmetry((swap, columns, rows)) if swap else self

    def move(self, move: str, size: int = 8) -> Move:
        """Return where a move lands on a board of this size."""
        move = Move(move)
        image = _images(self, size).get(move)
        if image is None:
            raise IllegalMoveError(
                Message("rules.no_such_square", move=move), IllegalReason.OFF_BOARD
            )
        return image


@cache
def _images(symmetry: Symmetry, size: int) -> dict[Move, Move]:
    swap, reverse_rows, reverse_columns = symmetry.value
    images = {PASS: PASS}
    for row in range(size):
        for column in range(size):
            r, c = (column, row) if swap else (row, column)
            r = size - 1 - r if reverse_rows else r
            c = size - 1 - c if reverse_columns else c
            images[MOVES[8 * row + column]] = MOVES[8 * r + c]
    return images


def transform_bits(bits: int, symmetry: Symmetry, size: int) -> int:
    """Return the image of a bitboard."""
    images = _images(symmetry, size)
    return sum(1 << images[square].square for square in moves_in(bits))
