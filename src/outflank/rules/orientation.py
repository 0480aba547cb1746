"""Finding a position in a table of 8x8 openings, whichever way the board is turned."""

from typing import NamedTuple

from outflank.rules.color import Color
from outflank.rules.move import Move
from outflank.rules.position import Position
from outflank.rules.symmetry import Symmetry

_MIRRORED_ROWS = bytes(int(f"{row:08b}"[::-1], 2) for row in range(256))
# Three swaps of bits transpose a bitboard. The masks are doubled, to do both colours at once.
_TRANSPOSE = tuple(
    (shift, mask << 64 | mask)
    for shift, mask in ((28, 0x0F0F0F0F00000000), (14, 0x3333000033330000), (7, 0x5500550055005500))
)
_BY_IMAGE = tuple(
    Symmetry((swap, rows, columns))
    for swap in (False, True)
    for rows in (False, True)
    for columns in (False, True)
)


class Orientation(NamedTuple):
    """How a position lies against its standard image, which stands for all eight.

    Attributes:
        key: That image's discs and the side to move.
        symmetries: Those that take the position to it; several if the position is symmetric.
    """

    key: bytes
    symmetries: tuple[Symmetry, ...]

    def to_key(self, move: str) -> Move:
        """Return a move as the table holds it. Moves that are alike by symmetry give the same."""
        return min(symmetry.move(move) for symmetry in self.symmetries)

    def from_key(self, move: str) -> list[Move]:
        """Return the moves that one in the table stands for, the customary one first."""
        # Games are written as opening f5, and f5 f6 e6 as going on f4: the last name in each case.
        return sorted({symmetry.inverse.move(move) for symmetry in self.symmetries}, reverse=True)


def orient(position: Position) -> Orientation:
    """Return the orientation of an 8x8 position. This is far quicker than `Position.canonical`.

    >>> start = orient(Position.start())
    >>> start.from_key(start.to_key("d3"))
    ['f5', 'e6', 'd3', 'c4']
    """
    black, white = position.bitboards
    plain = swapped = white << 64 | black
    for shift, mask in _TRANSPOSE:
        moved = mask & (swapped ^ swapped << shift)
        swapped ^= moved ^ moved >> shift
    images: list[bytes] = []
    for discs in (plain, swapped):
        rows = discs.to_bytes(16, "little")
        upturned = rows[7::-1] + rows[:7:-1]
        images += rows, rows.translate(_MIRRORED_ROWS), upturned, upturned.translate(_MIRRORED_ROWS)
    least = min(images)
    symmetries = tuple([_BY_IMAGE[n] for n, image in enumerate(images) if image == least])
    return Orientation(least + (b"X" if position.turn is Color.BLACK else b"O"), symmetries)


def position_of(key: bytes) -> Position:
    """Return the image that a key stands for."""
    black, white = int.from_bytes(key[:8], "little"), int.from_bytes(key[8:16], "little")
    return Position(black, white, Color.BLACK if key[16:] == b"X" else Color.WHITE)


def is_standard(position: Position) -> bool:
    """Whether a position is of 8x8 Othello, the only game with names and a book."""
    return position.size == 8 and position.rules == "othello"
