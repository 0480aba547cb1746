"""The position in a screenshot, found by geometry and in plain Python, so that a browser can too.

`pixels` finds circles, `lattice` the squares that they lie on and the edge of the board, and
`discs` what each square holds. The rules then settle what they can, and the rest is doubtful.
"""

import math
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from outflank.formats.picture.discs import Reading, looks, readings
from outflank.formats.picture.lattice import Frame, Lattice, aligned, frames, lattices
from outflank.formats.picture.pixels import Picture
from outflank.formats.replay import unplayable_size
from outflank.messages import Message
from outflank.rules.bitboard import CENTRE, DIRECTIONS, ray
from outflank.rules.color import Color
from outflank.rules.errors import ParseError
from outflank.rules.move import MOVES, Move, moves_in
from outflank.rules.position import Position

MOST_PIXELS = 40_000_000  # in a picture that a host may open; an 8K screen has 33 million
READ_PIXELS = 500_000  # in one that has been scaled down for reading
_LATTICES_TRIED = 8
_LEAST_FIT = 0.65


class Sighting(NamedTuple):
    """A board in a picture.

    Attributes:
        position: The best guess. Its side to move is always a guess: from the hints on the board,
            or else from the number of discs.
        doubtful: The squares that could be wrong.
        box: The board's left, top, right and bottom, as shares of the picture's width and height.
    """

    position: Position
    doubtful: tuple[Move, ...]
    box: tuple[float, float, float, float]


def reading_size(width: int, height: int) -> tuple[int, int]:
    """Return the size to which a host scales a picture for `read_picture`, or refuse it.

    >>> reading_size(1920, 1080)
    (942, 530)
    """
    if width * height > MOST_PIXELS:
        raise ParseError(Message("picture.too_large", limit=MOST_PIXELS))
    scale = min(1, math.sqrt(READ_PIXELS / max(width * height, 1)))
    return max(int(width * scale), 1), max(int(height * scale), 1)


def read_picture(
    width: int, height: int, rgb: bytes, pause: Callable[[], None] = lambda: None
) -> Sighting:
    """Find the board in rows of pixels, three bytes for each, from the top left.

    `pause` is called between the steps.

    Raises:
        ParseError: If there is no whole board, or there are two.
    """
    if min(width, height) < 1 or width * height > READ_PIXELS or len(rgb) != 3 * width * height:
        raise ParseError(Message("picture.bad_pixels", limit=READ_PIXELS))
    picture, board, tries = Picture(width, height, rgb), None, _LATTICES_TRIED
    for lattice in lattices(picture):
        pause()
        if board and not _is_worth_trying(lattice, board, picture):
            continue
        if (tries := tries - 1) < 0:
            break
        if not (other := _board_on(picture, aligned(picture, lattice))):
            continue
        if board and _are_apart(other, board):
            if not (other.doubtful or board.doubtful):
                raise ParseError(Message("picture.two_boards"))
            board = min(board, other, key=lambda each: len(each.doubtful))
        elif board is None or other.position.size > board.position.size or _clears_up(other, board):
            board = other
    if board is None:
        raise ParseError(Message("picture.no_board"))
    return board


def _is_worth_trying(lattice: Lattice, board: Sighting, picture: Picture) -> bool:
    """Whether a lattice may be a better view of this board, or another board as large."""
    left, top, right, bottom = board.box
    x, y = lattice.origin[0] / picture.width, lattice.origin[1] / picture.height
    scale = lattice.spacing[0] * board.position.size / ((right - left) * picture.width)
    if left < x < right and top < y < bottom:
        return (bool(board.doubtful) or board.position.size < 8) and 0.85 < scale < 1.15
    return scale > 0.6 and len(lattice.circles) > 3


def _are_apart(one: Sighting, other: Sighting) -> bool:
    return any(one.box[n] > other.box[n + 2] or one.box[n + 2] < other.box[n] for n in (0, 1))


def _clears_up(other: Sighting, board: Sighting) -> bool:
    """Whether a second reading has fewer doubts, and agrees wherever the first was sure."""
    sure = (square for square in MOVES[:64] if square not in board.doubtful)
    agrees = all(other.position.color_at(each) is board.position.color_at(each) for each in sure)
    return agrees and set(other.doubtful) < set(board.doubtful)


def _board_on(picture: Picture, lattice: Lattice) -> Sighting | None:
    """Return the board on a lattice, if just one frame has discs on its four middle squares."""
    found = []
    for frame in frames(picture, lattice)[:25]:
        outside = len(lattice.circles.difference(frame.cells))
        if frame.fit < _LEAST_FIT or outside > 0.1 * len(lattice.circles):
            continue
        if frame.size == 10:
            raise unplayable_size()
        squares = [MOVES[8 * row + column] for row, column in product(range(frame.size), repeat=2)]
        read = dict(zip(squares, readings(looks(picture, lattice, frame)), strict=False))
        middle = [read[square] for square in moves_in(CENTRE[frame.size]) if read]
        if any(each.disc for each in middle) and all(it.disc or it.is_doubtful for it in middle):
            found.append(Sighting(*_settle(read, frame.size), _box(picture, lattice, frame)))
        if found[1:]:  # With no edge to go by, every disc may be a square away.
            return found[0]._replace(doubtful=moves_in(sum(found[0].position.bitboards)))
    return found[0] if found else None


def _settle(read: dict[Move, Reading], size: int) -> tuple[Position, tuple[Move, ...]]:
    """Return the position and its doubtful squares. Marks on all the legal moves are hints."""
    doubtful = {square for square, each in read.items() if each.is_doubtful}
    marked = {square for square, each in read.items() if each.is_marked}
    for position in _turns({s: each.disc for s, each in read.items() if s not in doubtful}, size):
        has_middle = sum(position.bitboards) & CENTRE[size] == CENTRE[size]
        # One large mark among small hints may as well be something that covers a disc.
        is_odd_one = len(doubtful) == 1 < len(position.legal_moves)
        are_hints = doubtful <= set(position.legal_moves) <= marked and not is_odd_one
        if doubtful and has_middle and are_hints:
            return position, _strays(position)
    turns = _turns({square: each.disc for square, each in read.items()}, size)
    hinted = [each for each in turns if set(each.legal_moves) <= marked]
    has_hints = hinted and len(marked) < turns[0].empties  # or else every empty square has a ring
    position = max(hinted, key=lambda each: len(each.legal_moves)) if has_hints else turns[0]
    return position, tuple(sorted(doubtful.union(_strays(position))))


def _turns(discs: dict[Move, Color | None], size: int) -> list[Position]:
    """Return the position for each side that could move, first the one whose turn it usually is."""
    black, white = (sum(1 << s.square for s in discs if discs[s] is color) for color in Color)
    sides = list(Color)[:: -1 if (black | white).bit_count() % 2 else 1]
    positions = [Position(black, white, side, size) for side in sides]
    return [each for each in positions if not each.must_pass]


def _strays(position: Position) -> tuple[Move, ...]:
    """Return the discs that no chain of neighbours joins to the middle, as a game's would be."""
    left = sum(position.bitboards) & ~CENTRE[position.size]
    joined = list(moves_in(CENTRE[position.size]))
    for square in joined:
        near = left & sum(sum(ray(square.square, *step)[:1]) for step in DIRECTIONS)
        left ^= near
        joined += moves_in(near)
    return moves_in(left)


def _box(picture: Picture, lattice: Lattice, frame: Frame) -> tuple[float, float, float, float]:
    (x, y), (across, down) = lattice.centre(frame.corner), lattice.spacing
    left, top = x - across / 2, y - down / 2
    right, bottom = left + frame.size * across, top + frame.size * down
    return (
        left / picture.width,
        top / picture.height,
        right / picture.width,
        bottom / picture.height,
    )
