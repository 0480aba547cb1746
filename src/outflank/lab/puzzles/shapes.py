"""Quick tests, with no search, for the moves that may carry out one of the rare motifs."""

from collections.abc import Callable, Iterator, Sequence

from outflank.coach.facts import Squares, diagonal, edges, regions, unbalanced_edges, with_turn
from outflank.rules.color import Color
from outflank.rules.move import Move
from outflank.rules.position import Position

Shape = Callable[[Position], list[Move]]

_SWINDLE_EMPTIES = 10
_WAYS = [way for edge in edges(8).values() for way in (edge, edge[::-1])]


def shapes_after(
    before: Position, wanted: Sequence[Shape]
) -> Iterator[tuple[Shape, Position, list[Move]]]:
    """Yield each shape that some move from here allows, with its position and its moves."""
    late, weak = before.empties <= _SWINDLE_EMPTIES + 1, _weak_edges(before, before.turn)
    shapes = [shape for shape in wanted if (late if shape is swindles else weak)]
    for position in map(before.play, before.legal_moves if shapes else ()):
        for shape in shapes:
            if moves := shape(position):
                yield shape, position, moves


def stoner_traps(position: Position) -> list[Move]:
    """Return the X-squares that keep the corner shut, and poison every answer to an edge attack."""
    found = []
    for edge in _weak_edges(position, position.turn.opponent):
        x_square = diagonal(edge[0], 8)[0]
        if x_square not in position.legal_moves or edge[0] in position.play(x_square).legal_moves:
            continue
        again = with_turn(position.play(x_square), position.turn)
        for attack in set(edge[2:-2]).intersection(again.legal_moves):
            board = again.play(attack)
            takers = [m for m in edge if m in board.legal_moves and attack in board.flips(m)]
            if takers and all(x_square in board.flips(move) for move in takers):
                found.append(x_square)
    return found


def unbalanced_attacks(position: Position) -> list[Move]:
    """Return the X-squares at the open end of an unbalanced edge."""
    ends = (edge[0] for edge in unbalanced_edges(position, position.turn.opponent))
    return [square for end in ends if (square := diagonal(end, 8)[0]) in position.legal_moves]


def swindles(position: Position) -> list[Move]:
    """Return the moves into a pair of squares to which there is no answer on the other."""
    pairs = (region for region in regions(position) if len(region) == 2)
    return [
        move
        for pair in pairs
        for move, other in (pair, pair[::-1])
        if move in position.legal_moves and other not in position.play(move).legal_moves
    ]


def _weak_edges(position: Position, color: Color) -> list[Squares]:
    """Return the edges on which a side holds one C-square, from the far end, which is empty."""
    return [
        way
        for way in _WAYS
        if position.color_at(way[6]) is color
        and not any(position.color_at(way[at]) for at in (0, 1, 7))
    ]
