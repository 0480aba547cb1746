"""Ranks moves by their evaluation. A rank holds its move's square in the low byte."""

from outflank.kernels.compiler import Bitboard, inline, kernel
from outflank.kernels.estimate_cache import claim_entry, noted_moves, notes_in, read_note
from outflank.kernels.evaluation import note_moves
from outflank.kernels.llvm.bits import bit, popcount
from outflank.kernels.llvm.memory import IntList
from outflank.kernels.network import position_codes
from outflank.kernels.worker import Worker


@kernel
def estimate_moves(
    worker: Worker,
    mover: Bitboard,
    opponent: Bitboard,
    moves: Bitboard,
    reply_cost: int,
    ranks: IntList,
    estimates: IntList,
) -> None:
    """List the moves' ranks, and note each one's evaluation under its square."""
    entry = claim_entry(worker, mover, opponent)
    missing = moves & ~noted_moves(entry)
    if missing:
        waiting = position_codes(worker.network, opponent, mover)
        note_moves(worker, waiting, mover, opponent, missing, entry)
    count = 0
    for index in range(popcount(noted_moves(entry))):
        square, value, replies = read_note(notes_in(entry)[index])
        if moves & bit(square):
            estimates[square], ranks[count] = value, value - reply_cost * replies << 8 | square
            count += 1


@inline
def take_best(ranks: IntList, count: int) -> int:
    """Remove the highest of `count` ranks from a list, and return it."""
    best = ranks[count - 1]
    for index in range(count - 1):
        best, ranks[index] = max(best, ranks[index]), min(best, ranks[index])
    return best
