"""Facts that can be read off a board without searching: corners, edges, regions, mobility."""

from functools import cache, lru_cache
from itertools import takewhile

from outflank.rules.bitboard import BOARD, CENTRE, DIRECTIONS
from outflank.rules.color import Color
from outflank.rules.move import MOVES, PASS, Move, moves_in
from outflank.rules.position import Position

Squares = tuple[Move, ...]


@cache
def ray(square: Move, down: int, right: int, size: int) -> Squares:
    """Return the squares from next to `square` to the rim, in one direction."""
    row, column = divmod(square.square, 8)
    steps = ((row + down * n, column + right * n) for n in range(1, size))
    return tuple(MOVES[8 * r + c] for r, c in steps if 0 <= r < size and 0 <= c < size)


@cache
def neighbours(square: Move, size: int) -> Squares:
    """Return the squares that touch this one, at a side or a corner."""
    return tuple(line[0] for step in DIRECTIONS if (line := ray(square, *step, size)))


@cache
def edges(size: int) -> dict[str, Squares]:
    """Return each edge by name, from corner to corner."""
    last = size - 1
    return {
        "top": tuple(MOVES[n] for n in range(size)),
        "bottom": tuple(MOVES[8 * last + n] for n in range(size)),
        "left": tuple(MOVES[8 * n] for n in range(size)),
        "right": tuple(MOVES[8 * n + last] for n in range(size)),
    }


@cache
def corners(size: int) -> Squares:
    """Return the four corners."""
    return tuple(edges(size)[name][end] for name in ("top", "bottom") for end in (0, -1))


def discs(position: Position, color: Color) -> Squares:
    """Return the squares that one side holds."""
    black, white = position.bitboards
    return moves_in(black if color is Color.BLACK else white)


def empty_squares(position: Position) -> Squares:
    """Return the squares without a disc."""
    black, white = position.bitboards
    return moves_in(BOARD[position.size] ^ black ^ white)


def risky_squares(position: Position) -> dict[Move, Move]:
    """Return the empty X- and C-squares whose corner is empty too, each with that corner."""
    size, empty = position.size, set(empty_squares(position))
    # On 4x4 the centre touches the corners, but it is filled before a corner can be played.
    playable = empty - set(moves_in(CENTRE[size]))
    return {
        square: corner
        for corner in corners(size)
        if corner in empty
        for square in neighbours(corner, size)
        if square in playable
    }


def is_x_square(square: Move, corner: Move) -> bool:
    """Tell a corner's diagonal neighbour from the two C-squares on its edges."""
    return square[0] != corner[0] and square[1] != corner[1]


def regions(position: Position) -> list[Squares]:
    """Return the groups of empty squares that touch each other, smallest first."""
    left, found = set(empty_squares(position)), []
    while left:
        region = [left.pop()]
        for square in region:
            touching = left.intersection(neighbours(square, position.size))
            left -= touching
            region.extend(touching)
        found.append(tuple(sorted(region)))
    return sorted(found, key=lambda region: (len(region), region))


def placements(position: Position) -> Squares:
    """Return the squares on which the side to move can play."""
    return tuple(move for move in position.legal_moves if move is not PASS)


def frontier(position: Position, color: Color) -> Squares:
    """Return one side's discs that touch an empty square, and so give the other side moves."""
    empty = set(empty_squares(position))
    return tuple(
        disc
        for disc in discs(position, color)
        if not empty.isdisjoint(neighbours(disc, position.size))
    )


def is_frontier(position: Position, disc: Move) -> bool:
    """Return whether a disc touches an empty square."""
    return any(position.color_at(square) is None for square in neighbours(disc, position.size))


def with_turn(position: Position, color: Color) -> Position:
    """Return the same discs with a given side to move, to see what that side threatens."""
    if position.turn is color:
        return position
    return Position(*position.bitboards, color, position.size, position.supply)


def moves_of(position: Position, color: Color) -> Squares:
    """Return the squares on which a side could play if it were its turn."""
    return placements(with_turn(position, color))


def outer_flips(position: Position, move: Move) -> Squares:
    """Return the discs that a move flips on the outside, where they touch an empty square."""
    after = position.play(move)
    return tuple(disc for disc in position.flips(move) if is_frontier(after, disc))


def is_free(position: Position, move: Move) -> bool:
    """Return whether a move gives the other side no move that it did not have."""
    answers = placements(position.play(move))
    return bool(answers) and set(answers) <= set(moves_of(position, position.turn.opponent))


@lru_cache(maxsize=256)  # Several finders ask it of the same few boards.
def safe_moves(position: Position) -> Squares:
    """Return the legal moves that neither lie beside an empty corner nor open a corner."""
    risky = risky_squares(position)
    closed = set(corners(position.size)) - set(moves_of(position, position.turn.opponent))
    return tuple(
        move
        for move in placements(position)
        if move not in risky and closed.isdisjoint(position.play(move).legal_moves)
    )


def runs(position: Position, move: Move) -> list[Squares]:
    """Return each line that a legal move outflanks: the discs flipped, then the disc beyond."""
    flipped, found = position.flips(move), []
    for step in DIRECTIONS:
        line = ray(move, *step, position.size)
        if length := len(list(takewhile(flipped.__contains__, line))):
            found.append(line[: length + 1])
    return found


def edges_through(square: Move, size: int) -> list[Squares]:
    """Return the edges that a square lies on: two for a corner, none for an inner square."""
    return [edge for edge in edges(size).values() if square in edge]


def edge_flips(position: Position, move: Move) -> Squares:
    """Return the discs that a move flips along the edges that it lies on."""
    rims = edges_through(move, position.size)
    return tuple(disc for disc in position.flips(move) if any(disc in edge for edge in rims))


def diagonal(corner: Move, size: int) -> Squares:
    """Return the squares between a corner and the opposite one."""
    return ray(corner, 1 if corner[1] == "1" else -1, 1 if corner[0] == "a" else -1, size)[:-1]


def held_diagonal(position: Position, move: Move) -> Squares:
    """Return the discs on an X-square's diagonal, if playing there leaves the opponent none."""
    corner, after = risky_squares(position).get(move), position.play(move)
    path = diagonal(corner, position.size) if corner else ()
    if not corner or move != path[0] or corner in after.legal_moves:
        return ()
    held = tuple(filter(after.color_at, path))
    return held if all(after.color_at(disc) is position.turn for disc in held) else ()


def row_from_corner(position: Position, move: Move) -> Squares:
    """Return the mover's unbroken row from a corner that it owns, if a move joins that row."""
    after = position.play(move)
    for edge in edges_through(move, position.size):
        for way in (edge, edge[::-1]):
            row = tuple(takewhile(lambda square: after.color_at(square) is position.turn, way))
            if move in row[1:] and move != way[-1]:
                return row
    return ()


def is_hole(position: Position, square: Move, color: Color) -> bool:
    """Return whether an empty edge square lies between two of a side's discs on that edge."""
    return position.color_at(square) is None and any(
        position.color_at(edge[at - 1]) is color is position.color_at(edge[at + 1])
        for edge in edges_through(square, position.size)
        if 0 < (at := edge.index(square)) < position.size - 1
    )


def is_wedge(position: Position, move: Move) -> bool:
    """Return whether a move fills a hole in the other side's edge, and flips neither neighbour."""
    return is_hole(position, move, position.turn.opponent) and not any(
        disc in edge for edge in edges_through(move, position.size) for disc in position.flips(move)
    )


def unbalanced_edges(position: Position, color: Color) -> list[Squares]:
    """Return a side's edges that are full but for both corners and one C-square.

    Each runs from the corner beside the empty C-square.
    """
    pattern = [None, None, *[color] * (position.size - 3), None]
    return [
        way
        for edge in edges(position.size).values()
        for way in (edge, edge[::-1])
        if position.size > 4 and list(map(position.color_at, way)) == pattern
    ]
