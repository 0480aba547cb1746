"""The last four empty squares, where most of a proof's nodes lie.

Each function tries the given squares directly, without generating moves, and answers a null
window: its result is above `alpha` exactly when the true margin in discs is.
"""

from outflank.kernels.bitboards import (
    NOTHING,
    Held,
    final_margin,
    held_bit,
    held_flips,
    held_moves,
    release,
)
from outflank.kernels.compiler import Bitboard, inline, kernel
from outflank.kernels.last_flips import count_last_flips
from outflank.kernels.llvm.bits import bit, first_square, popcount, without_first
from outflank.kernels.worker import Worker

STUCK = -127  # below any margin: no move has been found yet


@inline
def odd_regions(worker: Worker, empty: Bitboard) -> Bitboard:
    """Return the empty squares of the quadrants that have an odd number of them."""
    odd = NOTHING
    for index in range(4):
        region = empty & worker.quadrants[index]
        odd |= region if popcount(region) & 1 else NOTHING
    return odd


@inline
def last_one(worker: Worker, mover: Bitboard, opponent: Bitboard, alpha: int, square: int) -> int:
    """Solve a position with one empty square."""
    worker.nodes += 1
    margin: int = 2 * popcount(mover) + 2 - worker.squares  # if the square were the mover's
    gained = count_last_flips(mover, square)
    if gained or margin <= alpha:
        return margin + 2 * gained
    lost = count_last_flips(opponent, square)
    return margin - 2 - 2 * lost if lost or margin <= 0 else margin


@inline
def _best_of_two(
    worker: Worker, mover: Held, opponent: Held, alpha: int, first: int, second: int
) -> int:
    best, own, other = STUCK, release(mover), release(opponent)
    flipped = release(held_flips(mover, opponent, first))
    if flipped:
        best = -last_one(worker, other ^ flipped, own | flipped | bit(first), ~alpha, second)
        if best > alpha:
            return best
    flipped = release(held_flips(mover, opponent, second))
    if flipped:
        reply = last_one(worker, other ^ flipped, own | flipped | bit(second), ~alpha, first)
        best = max(best, -reply)
    return best


@kernel
def _pass_at_two(
    worker: Worker, mover: Held, opponent: Held, alpha: int, first: int, second: int
) -> int:
    reply = _best_of_two(worker, opponent, mover, ~alpha, first, second)
    if reply == STUCK:
        return final_margin(release(mover), release(opponent), worker.squares)
    return -reply


@inline
def last_two(
    worker: Worker, mover: Held, opponent: Held, alpha: int, first: int, second: int
) -> int:
    """Solve a position with two empty squares."""
    worker.nodes += 1
    best = _best_of_two(worker, mover, opponent, alpha, first, second)
    if best == STUCK:
        return _pass_at_two(worker, mover, opponent, alpha, first, second)
    return best


@kernel
def last_three(
    worker: Worker,
    mover: Held,
    opponent: Held,
    alpha: int,
    first: int,
    second: int,
    third: int,
) -> int:
    """Solve a position with three empty squares, trying them in the order given."""
    worker.nodes += 1
    best = STUCK
    for _ in range(3):
        flipped = held_flips(mover, opponent, first)
        if release(flipped):
            after = mover | flipped | held_bit(first)
            best = max(best, -last_two(worker, opponent ^ flipped, after, ~alpha, second, third))
            if best > alpha:
                return best
        first, second, third = second, third, first
    if best != STUCK:
        return best
    if held_moves(opponent, mover, bit(first) | bit(second) | bit(third)):
        return -last_three(worker, opponent, mover, ~alpha, first, second, third)
    return final_margin(release(mover), release(opponent), worker.squares)


@inline
def _best_of_four(worker: Worker, mover: Held, opponent: Held, alpha: int, empty: Bitboard) -> int:
    odd = odd_regions(worker, empty)
    first = first_square(odd if odd else empty)
    rest = empty ^ bit(first)
    second = first_square(odd & rest if odd else rest)
    rest ^= bit(second)
    third, fourth = first_square(rest), first_square(without_first(rest))
    best = STUCK
    for turn in range(4):
        flipped = held_flips(mover, opponent, first)
        if release(flipped):
            after = mover | flipped | held_bit(first)
            reply = last_three(worker, opponent ^ flipped, after, ~alpha, second, third, fourth)
            best = max(best, -reply)
            if best > alpha:
                return best
        # Each square's partner in its region, or the other lone square, follows it.
        first, second = second, first
        if turn & 1:
            first, second, third, fourth = third, fourth, first, second
    return best


@kernel
def _pass_at_four(worker: Worker, mover: Held, opponent: Held, alpha: int, empty: Bitboard) -> int:
    reply = _best_of_four(worker, opponent, mover, ~alpha, empty)
    if reply == STUCK:
        return final_margin(release(mover), release(opponent), worker.squares)
    return -reply


@inline
def last_four(worker: Worker, mover: Held, opponent: Held, alpha: int, empty: Bitboard) -> int:
    """Solve a position with four empty squares, trying those of odd regions first."""
    worker.nodes += 1
    best = _best_of_four(worker, mover, opponent, alpha, empty)
    return _pass_at_four(worker, mover, opponent, alpha, empty) if best == STUCK else best
