"""The shapes of squares that the evaluation reads."""

import numpy as np

from outflank.kernels.llvm.channels import ACCESS_PATTERNS, PATTERNS
from outflank.kernels.network import FIRST_PATTERN_ROW, SHAPES, SIDES
from outflank.rules.bitboard import BOARD
from outflank.rules.move import moves_in
from outflank.rules.symmetry import Symmetry

# The squares of each shape, as seen from the top side; the other three sides see them turned.
# A shape in capitals also sees who can play on its squares. Only the last four may.
Shapes = tuple[str, ...]

# Files of version 1 do not state their shapes, so these must not change.
VERSION_1_SHAPES: dict[int, Shapes] = {
    8: (
        "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
        "a1 b1 c1 a2 b2 c2 a3 b3 c3",
        "a2 b2 c2 d2 e2 f2 g2 h2",
        "a3 b3 c3 d3 e3 f3 g3 h3",
        "a4 b4 c4 d4 e4 f4 g4 h4",
        "a1 b2 c3 d4 e5 f6 g7 h8",
        "b1 c2 d3 e4 f5 g6 h7 g1 h2",
        "c1 d2 e3 f4 g5 h6 d1 e2 f3 g4",
        "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2",
        "h1 g1 f1 e1 d1 h2 g2 f2 e2 d2",
        "A1 B1 A2 B2 C2 B3",
        "B1 C1 D1 E1 F1 G1",
    ),
    6: (
        "a1 b1 c1 d1 e1 f1 b2 e2",
        "a1 b1 c1 a2 b2 c2 a3 b3 c3",
        "a2 b2 c2 d2 e2 f2 c1 d1",
        "a3 b3 c3 d3 e3 f3 c2 d2",
        "a1 b2 c3 d4 e5 f6 b1 a2",
        "b1 c2 d3 e4 f5 d1 e2 f3",
        "c1 d2 e3 f4 b2 c3 d4 e5",
        "b1 c1 d1 e1 b2 c2 d2 e2",
        "a1 b1 c1 d1 a2 b2 c2 d2",
        "f1 e1 d1 c1 f2 e2 d2 c2",
        "A1 B1 A2 B2 C2",
        "B1 C1 D1 E1 B2",
    ),
}
_TURNS = (Symmetry.IDENTITY, Symmetry.ROTATE_90, Symmetry.ROTATE_180, Symmetry.ROTATE_270)


def _base(shape: str) -> int:
    return 6 if shape.isupper() else 3


def _row_count(shape: str) -> int:
    return int(_base(shape) ** len(shape.split()))


def are_valid(shapes: Shapes, size: int) -> bool:
    """Return whether the kernels can read these shapes: each code has to fit 16 bits."""
    squares = set(moves_in(BOARD[size]))
    return (
        len(shapes) == SHAPES
        and not any(map(str.isupper, shapes[: -ACCESS_PATTERNS // SIDES]))
        and all(_row_count(shape) <= 1 << 16 for shape in shapes)
        and all(len(s.split()) == len(squares.intersection(s.lower().split())) for s in shapes)
    )


def row_starts(shapes: Shapes) -> np.ndarray:
    """Return each shape's first row, and then the number of rows."""
    return np.cumsum([FIRST_PATTERN_ROW, *map(_row_count, shapes)])


def describe_patterns(
    header: np.ndarray, size: int, shapes: Shapes, view: Symmetry = Symmetry.IDENTITY
) -> None:
    """Fill in the part of a network's header that says which squares make each code."""
    places = np.zeros((64, PATTERNS), np.uint16)
    for side, turn in enumerate(_TURNS):
        for index, shape in enumerate(shapes):
            for place, name in enumerate(shape.lower().split()):
                square = view.move(turn.move(name, size), size).square
                places[square, SIDES * index + side] = _base(shape) ** place
    bits = np.arange(256)[:, None] >> np.arange(8) & 1
    header["nibble_codes"][..., :PATTERNS] = bits[:16, :4] @ places.reshape(16, 4, -1)
    header["square_codes"][0, :64, :PATTERNS] = places
    bases = np.repeat([_base(shape) for shape in shapes], SIDES)
    header["byte_access"] = bits @ (places * (bases > 3))[:, -ACCESS_PATTERNS:].reshape(8, 8, -1)
    header["mover_digit"][0, :PATTERNS] = bases - 2
    header["first_rows"][0, :PATTERNS] = np.tile(row_starts(shapes)[:-1, None], SIDES).ravel()
