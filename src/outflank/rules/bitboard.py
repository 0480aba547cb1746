"""Outflanking on bitboards.

A bitboard is an integer with bit `8 * row + column` set for each square in it. The smaller
boards sit in the top left corner of the same grid, so a square's name and bit never change.
"""

SIZES = (4, 6, 8)
DIRECTIONS = tuple((down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right)


def _block(first: int, last: int) -> int:
    span = range(first, last + 1)
    return sum(1 << 8 * row + column for row in span for column in span)


BOARD = {size: _block(0, size - 1) for size in SIZES}
CENTRE = {size: _block(size // 2 - 1, size // 2) for size in SIZES}

# A disc in column a or h cannot be outflanked sideways; leaving them out stops lines wrapping.
_INNER_COLUMNS = 0x7E7E7E7E7E7E7E7E


def ray(square: int, down: int, right: int) -> tuple[int, ...]:
    """Return the bits of the squares met on the way from a square to the edge."""
    row, column = divmod(square, 8)
    steps = ((row + down * n, column + right * n) for n in range(1, 8))
    return tuple(1 << 8 * r + c for r, c in steps if 0 <= r < 8 and 0 <= c < 8)


def _lines_from(square: int) -> tuple[tuple[int, tuple[int, ...]], ...]:
    rays = (ray(square, *direction) for direction in DIRECTIONS)
    return tuple((ray[0], ray[1:]) for ray in rays if len(ray) > 1)


# For each square and direction: the neighbour, then the squares beyond it.
_LINES = tuple(_lines_from(square) for square in range(64))


def flips(mover: int, opponent: int, square: int) -> int:
    """Return the discs that the mover outflanks by playing on an empty square."""
    flipped = 0
    for run, beyond in _LINES[square]:
        if run & opponent:
            for bit in beyond:
                if not bit & opponent:
                    if bit & mover:
                        flipped |= run
                    break
                run |= bit  # noqa: PLW2901
    return flipped


def outflanking_squares(mover: int, opponent: int, empty: int) -> int:
    """Return the empty squares from which the mover outflanks at least one line."""
    inner = opponent & _INNER_COLUMNS
    reached = 0
    for step, crossable in ((1, inner), (7, inner), (8, opponent), (9, inner)):
        run = mover << step & crossable
        while run:
            run <<= step
            reached |= run
            run &= crossable
        run = mover >> step & crossable
        while run:
            run >>= step
            reached |= run
            run &= crossable
    return reached & empty


def has_short_line(mover: int, opponent: int, empty: int) -> bool:
    """Whether the mover can outflank a single disc in a row or column: a quick sign of a move."""
    return bool(
        opponent & mover << 8 & empty >> 8
        or opponent & mover >> 8 & empty << 8
        or opponent & _INNER_COLUMNS & (mover << 1 & empty >> 1 | mover >> 1 & empty << 1)
    )
