"""How a side comes to win a corner in a line of play."""

from dataclasses import dataclass

from outflank.coach.facts import (
    Squares,
    diagonal,
    edges_through,
    is_wedge,
    moves_of,
    runs,
    safe_moves,
    with_turn,
)
from outflank.coach.motifs import Motif
from outflank.coach.reasons.comparison import Line
from outflank.coach.reasons.reason import Arrow, arrows_of
from outflank.rules.color import Color
from outflank.rules.move import PASS, Move
from outflank.rules.position import Position

# The ways to win a corner that have a name.
MOTIFS = {
    "stoner": Motif.STONER_TRAP,
    "wedge": Motif.WEDGE,
    "attack": Motif.ATTACKED_EDGE,
    "cut": Motif.DIAGONAL,
    "squeeze": Motif.MOBILITY,
}
# A corner that comes within reach later than this is too far off to see coming.
_HORIZON = 7


@dataclass(frozen=True)
class Fight:
    """A corner won.

    Attributes:
        corner: The corner.
        won: The index in the line from which the winner can take it.
        method: How, if it is one of `MOTIFS`.
        key: The index of the winner's move that does it.
        threat: The arrow to the corner, if that move threatens it.
    """

    corner: Move
    won: int
    method: str | None = None
    key: int = 0
    threat: tuple[Arrow, ...] = ()

    @property
    def is_plain(self) -> bool:
        """Whether the way to the corner can be seen on the board after the key move."""
        return bool(self.threat) or self.method in ("squeeze", "stoner")


def fight_for(line: Line, side: Color, corner: Move, won: int) -> Fight:
    """Return how a side wins a corner in a line."""
    keys = line.turns(side, won) if won <= _HORIZON else []
    for key in keys:
        if method := _method(line, key, corner, won):
            threat = threat_on(line.positions[key + 1], side, corner)
            return Fight(corner, won, method, key, threat)
    # The loser's own move opens the corner, for want of a better one.
    opener = line.positions[won - 1]
    if won - 2 in keys and line.moves[won - 1] is not PASS and not safe_moves(opener):
        return Fight(corner, won, "squeeze", won - 2)
    return Fight(corner, won)


def threat_on(position: Position, side: Color, corner: Move) -> tuple[Arrow, ...]:
    """Return the arrow along which a side could take a corner, if it were to move."""
    threatens = corner in moves_of(position, side)
    return arrows_of(with_turn(position, side), corner) if threatens else ()


def reaches_along(position: Position, side: Color, square: Move, path: Squares) -> Squares:
    """Return the discs of a path that a side could outflank from a square, if it were to move."""
    if square not in moves_of(position, side):
        return ()
    lines = runs(with_turn(position, side), square)
    return tuple(disc for line in lines if line[0] in path for disc in line[:-1])


def _method(line: Line, key: int, corner: Move, won: int) -> str | None:
    before, after, move = line.positions[key], line.positions[key + 1], line.moves[key]
    side, size = before.turn, before.size
    if _sets_stoner_trap(line, key, corner, won):
        return "stoner"
    for edge in edges_through(corner, size):
        contested = side.opponent in map(before.color_at, edge)
        if (
            move in edge[1:-1]
            and contested
            and reaches_along(line.positions[won], side, corner, edge)
        ):
            return "wedge" if is_wedge(before, move) else "attack"
    path = diagonal(corner, size)
    opens = reaches_along(after, side, corner, path) and corner not in before.legal_moves
    gains = not set(path).isdisjoint([move, *before.flips(move)])
    return "cut" if opens and gains and key == won - 2 else None


def _sets_stoner_trap(line: Line, key: int, corner: Move, won: int) -> bool:
    """An X-square, then an attack on the edge that can be taken only by flipping that X-square."""
    x_square, side, size = line.moves[key], line.positions[key].turn, line.positions[0].size
    for edge in edges_through(corner, size):
        far = edge[0] if edge[-1] == corner else edge[-1]
        if x_square != diagonal(far, size)[0] or line.positions[key].color_at(far):
            continue
        for attack in line.turns(side, won):
            board, attacker = line.positions[attack + 1], line.moves[attack]
            if attack > key and attacker in edge and reaches_along(board, side, corner, edge):
                takers = [m for m in edge if m in board.legal_moves and attacker in board.flips(m)]
                if takers and all(x_square in board.flips(move) for move in takers):
                    return True
    return False
