"""Move generation. The four directions of a line run in the lanes of one vector."""

import numpy as np

from outflank.kernels.compiler import Bitboard, bitboard, inline
from outflank.kernels.llvm.bits import popcount
from outflank.kernels.llvm.lanes import (
    Lanes,
    in_lane,
    lanes,
    lanes_at,
    spread,
    spread_union,
    union,
    where_different,
    where_greater,
)
from outflank.kernels.llvm.memory import constant_table
from outflank.rules.bitboard import ray

NOTHING = bitboard(0)
EVERYTHING = bitboard(2**64 - 1)
INNER_COLUMNS = bitboard(0x7E7E7E7E7E7E7E7E)

# (down, right) for the lanes' shifts of 1, 7, 8 and 9 bits.
LANE_DIRECTIONS = ((0, 1), (1, -1), (1, 0), (1, 1))

# For each square, the four rays towards higher bits and then the four towards lower bits.
_rays = constant_table(
    "outflank_rays",
    np.array(
        [
            sum(ray(square, sign * down, sign * right))
            for square in range(64)
            for sign in (1, -1)
            for down, right in LANE_DIRECTIONS
        ],
        np.uint64,
    ),
)
_bits = constant_table("outflank_bits", np.repeat(1 << np.arange(64, dtype=np.uint64), 4))

# A bitboard that stays in a vector from one move to the next. Taking it out and putting it back
# would be a third of the wait for each move's flips.
Held = Lanes


@inline
def hold(discs: Bitboard) -> Held:
    """Put a bitboard in a vector."""
    return spread(discs)


@inline
def release(discs: Held) -> Bitboard:
    """Take a bitboard out of its vector."""
    return in_lane(discs, 0)


@inline
def held_bit(square: int) -> Held:
    """Return one square, from 0 to 63."""
    return lanes_at(_bits() + 32 * square)


@inline
def lane_steps() -> Lanes:
    """Return the shift that moves a disc one square in each lane's direction."""
    return lanes(1, 7, 8, 9)


@inline
def runs_up(ends: Lanes, crossable: Lanes, one: Lanes) -> Lanes:
    """Return the unbroken runs of `crossable` that lead from `ends` towards higher bits."""
    runs = crossable & (ends << one)
    runs |= crossable & (runs << one)
    # From here the runs grow two discs at a time, to the longest possible six.
    pairs, two = crossable & (crossable << one), one + one
    runs |= pairs & (runs << two)
    return runs | pairs & (runs << two)


@inline
def runs_down(ends: Lanes, crossable: Lanes, one: Lanes) -> Lanes:
    """Return the same towards lower bits."""
    runs = crossable & (ends >> one)
    runs |= crossable & (runs >> one)
    # Spelt as in `runs_up`, so that a caller of both works the pairs out once.
    pairs, two = (crossable & (crossable << one)) >> one, one + one
    runs |= pairs & (runs >> two)
    return runs | pairs & (runs >> two)


@inline
def held_moves(mover: Held, opponent: Held, empty: Bitboard) -> Bitboard:
    """Return the empty squares from which the mover outflanks at least one line."""
    one = lane_steps()
    crossable = lanes(INNER_COLUMNS, INNER_COLUMNS, EVERYTHING, INNER_COLUMNS) & opponent
    up, down = runs_up(mover, crossable, one), runs_down(mover, crossable, one)
    return union((up << one) | (down >> one)) & empty


@inline
def held_flips(own: Held, opponent: Held, square: int) -> Held:
    """Return the discs that the mover outflanks from an empty square (0 to 63)."""
    blocking = ~opponent

    # Towards higher bits, subtracting one finds the first square that ends the run.
    rays = lanes_at(_rays() + 64 * square)
    ends = rays & blocking
    before = ends - 1
    up = where_different(ends & ~before & own, spread(NOTHING), before & ~ends & rays)

    # Towards lower bits, the nearest end is the highest, so it decides a comparison.
    rays = lanes_at(_rays() + 64 * square + 32)
    ends = rays & blocking
    one = lane_steps()
    beyond = ends | (ends >> one)
    beyond |= beyond >> (one * 2)
    beyond |= beyond >> (one * 4)
    down = where_greater(rays & own, ends & ~own, rays & ~beyond)
    return spread_union(up | down)


@inline
def legal_moves(mover: Bitboard, opponent: Bitboard, empty: Bitboard) -> Bitboard:
    """Do as `held_moves` does, for plain bitboards."""
    return held_moves(hold(mover), hold(opponent), empty)


@inline
def flips(mover: Bitboard, opponent: Bitboard, square: int) -> Bitboard:
    """Do as `held_flips` does, for plain bitboards."""
    return release(held_flips(hold(mover), hold(opponent), square))


@inline
def final_margin(mover: Bitboard, opponent: Bitboard, squares: int) -> int:
    """Return the mover's lead in a finished game. Empty squares go to the winner."""
    lead = popcount(mover) - popcount(opponent)
    empties = squares - popcount(mover | opponent)
    return lead + empties if lead > 0 else lead - empties if lead < 0 else 0
