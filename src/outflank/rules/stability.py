"""Discs that can never be flipped, however the game goes on.

Each edge is settled by trying every way to fill it. From there stability spreads inwards: a
disc is stable when it is safe along each of its four lines. A stable disc can be missed, but
one that can flip is never included.
"""

from functools import cache
from typing import TYPE_CHECKING

from outflank.rules.bitboard import BOARD, ray
from outflank.rules.color import Color
from outflank.rules.move import MOVES, Move, moves_in

if TYPE_CHECKING:
    from outflank.rules.position import Position

_AXES = ((0, 1), (1, 0), (1, 1), (1, -1))
_Edge = tuple[Color | None, ...]


def stable_discs(position: "Position") -> dict[Move, Color]:
    """Return the discs that are proven never to flip, each with its colour."""
    size, sides = position.size, zip(Color, position.bitboards, strict=True)
    board = {disc: color for color, discs in sides for disc in moves_in(discs)}
    if position.is_over:
        return board
    first, last = MOVES[0], MOVES[9 * (size - 1)]
    starts = (first, 0, 1), (first, 1, 0), (last, 0, -1), (last, -1, 0)
    edges = ((corner, *_beyond(corner, down, right, size)) for corner, down, right in starts)
    stable = {
        edge[index]: board[edge[index]]
        for edge in edges
        for index in _fixed_on_edge(tuple(map(board.get, edge)))
    }
    while found := {
        disc: color
        for disc, color in board.items()
        if disc not in stable
        and all(_safe_along(axis, disc, board, stable, size) for axis in _AXES)
    }:
        stable |= found
    return stable


@cache
def _beyond(square: Move, down: int, right: int, size: int) -> tuple[Move, ...]:
    """Return the squares from next to `square` to the rim, in one direction."""
    return tuple(moves_in(bit)[0] for bit in ray(square.square, down, right) if bit & BOARD[size])


def _safe_along(
    axis: tuple[int, int],
    disc: Move,
    board: dict[Move, Color],
    stable: dict[Move, Color],
    size: int,
) -> bool:
    down, right = axis
    sides = _beyond(disc, down, right, size), _beyond(disc, -down, -right, size)
    # Outflanking needs an enemy disc at both ends, so one end that is the rim or a friend will do.
    if any(not side or stable.get(side[0]) is board[disc] for side in sides):
        return True
    # Otherwise there must be no square to play on, as far as a stable disc or the rim.
    for side in sides:
        for square in side:
            if square in stable:
                break
            if square not in board:
                return False
    return True


@cache
def _fixed_on_edge(edge: _Edge) -> frozenset[int]:
    """Return the discs that keep their colour whoever fills the gaps, in any order."""
    fixed = frozenset(index for index, color in enumerate(edge) if color)
    for gap in (index for index, color in enumerate(edge) if color is None):
        for color in Color:
            if fixed:
                after = _place(edge, gap, color)
                fixed = frozenset(n for n in fixed & _fixed_on_edge(after) if after[n] is edge[n])
    return fixed


def _place(edge: _Edge, gap: int, color: Color) -> _Edge:
    after = list(edge)
    after[gap] = color
    for step in (-1, 1):
        end = gap + step
        while 0 <= end < len(edge) and edge[end] is color.opponent:
            end += step
        if 0 <= end < len(edge) and edge[end] is color:
            for index in range(gap, end, step):
                after[index] = color
    return tuple(after)
