"""What can be seen to be good about a move, whichever side makes it."""

from typing import NamedTuple

from outflank.coach import facts
from outflank.coach.facts import Squares
from outflank.coach.motifs import Motif
from outflank.messages import Message
from outflank.rules.move import Move
from outflank.rules.position import Position

# With fewer empty squares than this, the discs that a move wins matter more than its quietness.
_FEWEST_EMPTIES = 10
_MOST_QUIET_FLIPS = 4
_SHORTEST_ROW = 3
# Until there are this many discs, nearly every move flips just one.
_OPENING = 13
# These good points are worth a sentence beside any reason.
TELLING = ("row", "capture", "pass", "wedge")
QUIET = ("quiet", "free", "single")


class Worth(NamedTuple):
    """One good point of a move.

    Attributes:
        kind: Its id under `worth` in reason.toml.
        squares: The squares that show it.
    """

    kind: str
    motif: Motif
    squares: Squares

    @property
    def text(self) -> Message:
        """A phrase such as "a quiet move that flips only inner discs"."""
        return Message(f"reason.worth.{self.kind}", count=len(self.squares))


def worths(position: Position, move: Move) -> list[Worth]:
    """Return the good points of a legal move, the plainest first."""
    size, flipped = position.size, position.flips(move)
    if move in facts.corners(size):
        return [Worth("corner", Motif.CORNERS, (move,))]
    taken = facts.edge_flips(position, move)
    row = facts.row_from_corner(position, move)
    held = facts.held_diagonal(position, move)
    is_lone = position.empties < size**2 / 2 and not facts.is_frontier(position, move)
    is_small = position.empties >= _FEWEST_EMPTIES and 0 < len(flipped) <= _MOST_QUIET_FLIPS
    is_opening = position.empties > size**2 - _OPENING
    is_inner = not taken and not facts.outer_flips(position, move)
    tried = (
        (len(row) >= _SHORTEST_ROW, Worth("row", Motif.GROWING, row)),
        (taken, Worth("capture", Motif.ATTACKED_EDGE, taken)),
        (position.play(move).must_pass, Worth("pass", Motif.MOBILITY, (move,))),
        (held, Worth("diagonal", Motif.DIAGONAL, held)),
        (facts.is_wedge(position, move), Worth("wedge", Motif.WEDGE, (move,))),
        (is_small and is_inner, Worth("quiet", Motif.ACCESS, flipped)),
        (is_small and facts.is_free(position, move), Worth("free", Motif.TEMPO, (move,))),
        (is_small and not is_opening and len(flipped) == 1, Worth("single", Motif.ACCESS, flipped)),
        (is_lone, Worth("lone", Motif.TEMPO, (move,))),
    )
    return [worth for holds, worth in tried if holds]


def worth_of(position: Position, move: Move) -> Worth | None:
    """Return the plainest good point of a legal move."""
    return next(iter(worths(position, move)), None)
