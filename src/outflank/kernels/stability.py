"""Discs that can never flip."""

from outflank.kernels.bitboards import EVERYTHING, NOTHING, lane_steps
from outflank.kernels.compiler import Bitboard, bitboard, inline, kernel
from outflank.kernels.llvm.bits import popcount
from outflank.kernels.llvm.lanes import lanes, lanes_at, spread, union
from outflank.kernels.worker import WALLS, Worker

NOT_A = bitboard(0xFEFEFEFEFEFEFEFE)
NOT_H = bitboard(0x7F7F7F7F7F7F7F7F)


@kernel
def stable_discs(worker: Worker, discs: Bitboard, empty: Bitboard) -> Bitboard:
    """Return some of `discs` that can never flip; never one that can.

    A disc is safe along a line that is full, or where a wall or a stable friend is beside it.
    """
    one = lane_steps()
    up = down = spread(empty)
    may_rise = lanes(NOT_A, NOT_H, EVERYTHING, NOT_A)
    may_fall = lanes(NOT_H, NOT_A, EVERYTHING, NOT_H)
    reach = one
    for _ in range(3):
        up |= may_rise & (up << reach)
        down |= may_fall & (down >> reach)
        may_rise &= may_rise << reach
        may_fall &= may_fall >> reach
        reach += reach
    exposed = (up | down) & ~lanes_at(worker.address + WALLS)

    stable = NOTHING
    while True:
        grown = discs & ~union(exposed & ~((spread(stable) << one) | (spread(stable) >> one)))
        if grown == stable:
            return stable
        stable = grown


@inline
def stability_ceiling(worker: Worker, opponent: Bitboard, empty: Bitboard, alpha: int) -> int:
    """Return an upper bound on the mover's margin: the whole board, unless a cut is likely."""
    squares: int = worker.squares
    # The opponent's discs must be many more than are needed, since few of them will be stable.
    if squares - 2 * popcount(opponent) > alpha - 4 - 3 * min(popcount(empty), 8):
        return squares
    return squares - 2 * popcount(stable_discs(worker, opponent, empty))
