"""The exact solver for the last dozen empty squares.

It answers one question, whether the margin is above `alpha` discs, and returns a bound on the
right side of it. The work per node falls with the number of empty squares: moves are sorted and
results remembered while subtrees are large; at five squares only parity orders them; and the last
four have code of their own. The search above (`search.py`) turns these answers into values.
"""

from outflank.kernels import tuning
from outflank.kernels.bitboards import (
    final_margin,
    held_bit,
    held_flips,
    held_moves,
    hold,
    legal_moves,
    release,
)
from outflank.kernels.compiler import Bitboard, inline, kernel
from outflank.kernels.last_squares import STUCK, last_four, odd_regions
from outflank.kernels.layout import NO_MOVE
from outflank.kernels.llvm.bits import bit, first_square, popcount, signed, without_first
from outflank.kernels.llvm.memory import BitboardList, bitboard_list, prefetch
from outflank.kernels.solver_cache import cache_entry, known_bounds, note_bounds
from outflank.kernels.stability import NOT_A, NOT_H, stability_ceiling
from outflank.kernels.worker import Worker

FEWEST_EMPTIES = 6  # that `solve_null_window` takes


@kernel
def _last_five(
    worker: Worker, mover: Bitboard, opponent: Bitboard, alpha: int, moves: Bitboard
) -> int:
    worker.nodes += 1
    empty = worker.board & ~(mover | opponent)
    if not moves:
        moves = legal_moves(opponent, mover, empty)
        if not moves:
            return final_margin(mover, opponent, worker.squares)
        return -_last_five(worker, opponent, mover, ~alpha, moves)
    ceiling = stability_ceiling(worker, opponent, empty, alpha)
    if ceiling <= alpha:
        return ceiling
    odd = odd_regions(worker, empty)
    best = STUCK
    while moves and best <= alpha:
        choice = moves & odd if moves & odd else moves
        square = first_square(choice & worker.corners if choice & worker.corners else choice)
        moves ^= bit(square)
        flipped = held_flips(hold(mover), hold(opponent), square)
        replier, after = hold(opponent) ^ flipped, hold(mover) | flipped | held_bit(square)
        best = max(best, -last_four(worker, replier, after, ~alpha, empty ^ bit(square)))
    return best


@inline
def _lone_squares(empty: Bitboard) -> Bitboard:
    """Return the empty squares that touch no other."""
    beside = (empty << 1) & NOT_A | (empty >> 1) & NOT_H
    return empty & ~(beside | (beside | empty) << 8 | (beside | empty) >> 8)


@inline
def _three_best(
    worker: Worker,
    mover: Bitboard,
    opponent: Bitboard,
    moves: Bitboard,
    flipped: BitboardList,
    replies: BitboardList,
) -> int:
    """Return the squares to try first, a byte each; a later move seldom cuts.

    What each move flips and allows is noted under its square.
    """
    empty = worker.board & ~(mover | opponent)
    odd, lone = odd_regions(worker, empty), _lone_squares(empty)
    first = second = third = -1 << 32 | NO_MOVE
    while moves:
        square = first_square(moves)
        moves = without_first(moves)
        held = held_flips(hold(mover), hold(opponent), square)
        turned = flipped[square] = release(held)
        if popcount(empty) > FEWEST_EMPTIES:
            prefetch(cache_entry(worker, opponent ^ turned, mover | turned | bit(square)))
        replier, after = hold(opponent) ^ held, hold(mover) | held | held_bit(square)
        answers = replies[square] = held_moves(replier, after, empty ^ bit(square))
        rank = (
            tuning.PARITY_BONUS * ((signed(odd >> square) & 1) + (signed(lone >> square) & 1))
            + tuning.CORNER_BONUS * (signed(worker.corners >> square) & 1)
            + tuning.EDGE_FLIP_BONUS * popcount(turned & worker.walls[1])
            - popcount(turned)
            - tuning.SOLVER_REPLY_COST * popcount(answers)
            - tuning.CORNER_REPLY_COST * popcount(answers & worker.corners)
        ) << 8 | square
        first, rank = max(first, rank), min(first, rank)
        second, third = max(second, rank), max(third, min(second, rank))
    return (third & 0xFF) << 16 | (second & 0xFF) << 8 | first & 0xFF


@inline
def _best_known(
    worker: Worker, mover: Bitboard, opponent: Bitboard, moves: Bitboard, flipped: BitboardList
) -> int:
    """Return the highest margin that the cache has proven for any move."""
    best = STUCK
    while moves:
        square = first_square(moves)
        moves = without_first(moves)
        replier, after = opponent ^ flipped[square], mover | flipped[square] | bit(square)
        best = max(best, -known_bounds(worker, replier, after)[1])
    return best


@kernel
def _solve_sorted(
    worker: Worker, mover: Bitboard, opponent: Bitboard, alpha: int, moves: Bitboard
) -> int:
    worker.nodes += 1
    empty = worker.board & ~(mover | opponent)
    empties = popcount(empty)
    if not moves:
        moves = legal_moves(opponent, mover, empty)
        if not moves:
            return final_margin(mover, opponent, worker.squares)
        return -_solve_sorted(worker, opponent, mover, ~alpha, moves)

    lower, upper = known_bounds(worker, mover, opponent)
    if lower > alpha:
        return lower
    if upper <= alpha:
        return upper
    ceiling = stability_ceiling(worker, opponent, empty, alpha)
    if ceiling <= alpha:
        return ceiling

    flipped, replies = bitboard_list(), bitboard_list()
    order = _three_best(worker, mover, opponent, moves, flipped, replies) | -1 << 24
    if empties >= tuning.SOLVER_TRANSPOSITIONS_FROM:
        known = _best_known(worker, mover, opponent, moves, flipped)
        if known > alpha:
            return known
    best = STUCK
    while moves:
        square = first_square(moves) if order == -1 else order & 63
        order >>= 8
        moves ^= bit(square)
        replier, after = opponent ^ flipped[square], mover | flipped[square] | bit(square)
        if empties == FEWEST_EMPTIES:
            reply = _last_five(worker, replier, after, ~alpha, replies[square])
        else:
            reply = _solve_sorted(worker, replier, after, ~alpha, replies[square])
        best = max(best, -reply)
        if best > alpha:
            break

    lower, upper = (best, upper) if best > alpha else (lower, best)
    note_bounds(worker, mover, opponent, lower, upper)
    return best


@inline
def solve_null_window(worker: Worker, mover: Bitboard, opponent: Bitboard, alpha: int) -> int:
    """Bound the margin, in discs, of a position."""
    moves = legal_moves(mover, opponent, worker.board & ~(mover | opponent))
    return _solve_sorted(worker, mover, opponent, alpha, moves)
