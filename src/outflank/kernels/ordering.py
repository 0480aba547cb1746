"""Ranks moves by their evaluation. A rank holds its move's square in the low byte."""

from outflank.kernels.compiler import Bitboard, inline, kernel
from outflank.kernels.evaluation import evaluate_moves
from outflank.kernels.llvm.bits import bit, first_square, popcount, without_first
from outflank.kernels.llvm.memory import IntList, bitboard_list, prefetch
from outflank.kernels.table import bucket_of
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
    flipped, replies = bitboard_list(), bitboard_list()
    evaluate_moves(worker, mover, opponent, moves, estimates, flipped, replies)
    for index in range(popcount(moves)):
        square = first_square(moves)
        moves = without_first(moves)
        turned = flipped[square]
        prefetch(bucket_of(worker, opponent ^ turned, mover | turned | bit(square)))
        ranks[index] = estimates[square] - reply_cost * popcount(replies[square]) << 8 | square


@inline
def take_best(ranks: IntList, count: int) -> int:
    """Remove the highest of `count` ranks from a list, and return the square in its low byte."""
    best = ranks[count - 1]
    for index in range(count - 1):
        best, ranks[index] = max(best, ranks[index]), min(best, ranks[index])
    return best & 63
