"""The evaluation of Medium and Hard: the habits that a beginner's book teaches, and no more."""

from outflank.kernels.bitboards import lane_steps
from outflank.kernels.compiler import Bitboard, inline, kernel
from outflank.kernels.layout import STRATEGIC
from outflank.kernels.llvm.bits import popcount
from outflank.kernels.llvm.lanes import lanes, lanes_at, spread, union
from outflank.kernels.stability import NOT_A, NOT_H, stable_discs
from outflank.kernels.tuning import DISC
from outflank.kernels.worker import WALLS, Worker

CORNER = 8 * DISC
X_SQUARE = -4 * DISC  # diagonally beside an empty corner
C_SQUARE = -3 * DISC // 2  # on the edge beside an empty corner
EDGE = DISC // 3
MOVE = 3 * DISC // 4
STABLE = DISC
LAST_MOVE = 2 * DISC  # to the side that moves with an odd number of squares left
LATE = 20  # empty squares from which the last move is in sight


@inline
def _holdings(worker: Worker, discs: Bitboard, empty: Bitboard) -> int:
    open_corners = spread(worker.corners & empty)
    one = lane_steps()
    beside = ((open_corners << one) & lanes(NOT_A, NOT_H, empty | discs, NOT_A)) | (
        (open_corners >> one) & lanes(NOT_H, NOT_A, empty | discs, NOT_H)
    )
    risky = union(beside) & discs
    edges = union(lanes_at(worker.address + WALLS))
    return (
        CORNER * popcount(discs & worker.corners)
        + X_SQUARE * popcount(risky & ~edges)
        + C_SQUARE * popcount(risky & edges)
        + EDGE * popcount(discs & edges)
    )


@kernel
def positional_value(worker: Worker, mover: Bitboard, opponent: Bitboard, extra_moves: int) -> int:
    """Return the mover's advantage, given how many more moves it has than the opponent."""
    empty = worker.board & ~(mover | opponent)
    value = _holdings(worker, mover, empty) - _holdings(worker, opponent, empty)
    value += MOVE * extra_moves
    if worker.evaluation == STRATEGIC:
        value += STABLE * popcount(stable_discs(worker, mover, empty))
        value -= STABLE * popcount(stable_discs(worker, opponent, empty))
        if popcount(empty) <= LATE:
            value += LAST_MOVE if popcount(empty) & 1 else -LAST_MOVE
    return value
