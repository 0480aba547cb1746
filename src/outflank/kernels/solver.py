"""The exact solver for the last dozen empty squares.

It answers one question, whether the margin is above `alpha` discs, and returns a bound on the
right side of it. The work per node falls with the number of empty squares: moves are sorted and
results remembered while subtrees are large; at five squares only parity orders them; and the last
four have code of their own. The search above (`search.py`) turns these answers into values.
"""

from outflank.kernels.bitboards import final_margin, flips, legal_moves
from outflank.kernels.compiler import Address, Bitboard, inline, kernel
from outflank.kernels.last_squares import STUCK, last_four, odd_regions
from outflank.kernels.layout import SOLVER_CACHE_BITS
from outflank.kernels.llvm.bits import bit, first_square, popcount, signed, without_first
from outflank.kernels.llvm.memory import (
    BitboardList,
    IntList,
    bitboard_list,
    bitboards_at,
    int_list,
    prefetch,
)
from outflank.kernels.stability import stability_ceiling
from outflank.kernels.table import position_hash
from outflank.kernels.tuning import CORNER_BONUS, CORNER_REPLY_COST, ODD_REGION_BONUS
from outflank.kernels.worker import Worker

FEWEST_EMPTIES = 6  # that `solve_null_window` takes


@inline
def _cache_entry(worker: Worker, mover: Bitboard, opponent: Bitboard) -> Address:
    """Return a position's entry in the thread's own cache: mover, opponent and packed bounds."""
    index = signed(position_hash(mover, opponent) >> 64 - SOLVER_CACHE_BITS)
    return int(worker.solver_cache + 24 * index)


@inline
def _pack_bounds(empties: int, lower: int, upper: int) -> int:
    return empties << 16 | (upper + 64) << 8 | (lower + 64)


@inline
def take_best(ranks: IntList, count: int) -> int:
    """Remove the highest of `count` ranks from a list, and return the square in its low byte."""
    best = ranks[count - 1]
    for index in range(count - 1):
        best, ranks[index] = max(best, ranks[index]), min(best, ranks[index])
    return best & 63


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
        flipped = flips(mover, opponent, square)
        reply = last_four(worker, opponent ^ flipped, mover | flipped | bit(square), ~alpha)
        best = max(best, -reply)
    return best


@inline
def _rank_moves(
    worker: Worker,
    mover: Bitboard,
    opponent: Bitboard,
    moves: Bitboard,
    ranks: IntList,
    flipped: BitboardList,
    replies: BitboardList,
) -> None:
    """List the moves' ranks, and note what each flips and allows under its square."""
    empty = worker.board & ~(mover | opponent)
    odd = odd_regions(worker, empty)
    count = 0
    while moves:
        square = first_square(moves)
        moves = without_first(moves)
        turned = flipped[square] = flips(mover, opponent, square)
        replier, after = opponent ^ turned, mover | turned | bit(square)
        prefetch(_cache_entry(worker, replier, after))
        answers = replies[square] = legal_moves(replier, after, empty ^ bit(square))
        rank = -16 * popcount(answers) - CORNER_REPLY_COST * popcount(answers & worker.corners)
        rank += ODD_REGION_BONUS * (signed(odd >> square) & 1)
        rank += CORNER_BONUS * (signed(worker.corners >> square) & 1)
        ranks[count] = rank << 8 | square
        count += 1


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
    ceiling = stability_ceiling(worker, opponent, empty, alpha)
    if ceiling <= alpha:
        return ceiling

    entry = bitboards_at(_cache_entry(worker, mover, opponent))
    lower, upper = -64, 64
    data = signed(entry[2])
    if (entry[0] == mover) & (entry[1] == opponent) & (data >> 16 == empties):
        lower, upper = (data & 0xFF) - 64, (data >> 8 & 0xFF) - 64
        if lower > alpha:
            return lower
        if upper <= alpha:
            return upper

    ranks, flipped, replies = int_list(), bitboard_list(), bitboard_list()
    _rank_moves(worker, mover, opponent, moves, ranks, flipped, replies)
    best = STUCK
    for count in range(popcount(moves), 0, -1):
        square = take_best(ranks, count)
        replier, after = opponent ^ flipped[square], mover | flipped[square] | bit(square)
        if empties == FEWEST_EMPTIES:
            reply = _last_five(worker, replier, after, ~alpha, replies[square])
        else:
            reply = _solve_sorted(worker, replier, after, ~alpha, replies[square])
        best = max(best, -reply)
        if best > alpha:
            break

    lower, upper = (best, upper) if best > alpha else (lower, best)
    entry[0], entry[1], entry[2] = mover, opponent, _pack_bounds(empties, lower, upper)
    return best


@inline
def solve_null_window(worker: Worker, mover: Bitboard, opponent: Bitboard, alpha: int) -> int:
    """Bound the margin, in discs, of a position."""
    moves = legal_moves(mover, opponent, worker.board & ~(mover | opponent))
    return _solve_sorted(worker, mover, opponent, alpha, moves)
