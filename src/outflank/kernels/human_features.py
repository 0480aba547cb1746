"""What the model of human moves sees of a move.

The board is turned so that the move lies in the triangle a1-d1-d4. Six words are then bitboards,
and four hold sixteen counts in unary, so that the model learns one step for each unit.
Any change here needs a new fit, and new ratings for the ladder.
"""

from outflank.kernels.bitboards import EVERYTHING, NOTHING, flips, lane_steps, legal_moves
from outflank.kernels.compiler import Bitboard, bitboard, inline, kernel
from outflank.kernels.human_layout import CLASS, FLIPPED, LOSS, SQUARE
from outflank.kernels.llvm.bits import bit, popcount
from outflank.kernels.llvm.lanes import lanes, spread, union
from outflank.kernels.llvm.memory import BitboardList
from outflank.kernels.stability import NOT_A, NOT_H, stable_discs
from outflank.kernels.tuning import DISC
from outflank.kernels.worker import Worker

_LOSS_STEPS = tuple(
    round(DISC * discs)
    for discs in (0, 0.25, 0.5, 1, 1.5, 2, 2.75, 3.5, 4.5, 5.5, 7, 9, 11, 14, 18, 23)
)
_PLANES = 6


@inline
def _swap(bits: Bitboard, mask: Bitboard, distance: int) -> Bitboard:
    """Exchange the bits of `mask` with those `distance` places higher."""
    different = (bits ^ (bits >> distance)) & mask
    return bits ^ different ^ (different << distance)


@kernel
def _turned(bits: Bitboard, square: int, transposed: bool) -> Bitboard:
    """Mirror a bitboard so that `square` lands in the top left quarter, and perhaps transpose."""
    if square & 32:
        bits = _swap(bits, bitboard(0x00000000FFFFFFFF), 32)
        bits = _swap(bits, bitboard(0x0000FFFF0000FFFF), 16)
        bits = _swap(bits, bitboard(0x00FF00FF00FF00FF), 8)
    if square & 4:
        bits = _swap(bits, bitboard(0x0F0F0F0F0F0F0F0F), 4)
        bits = _swap(bits, bitboard(0x3333333333333333), 2)
        bits = _swap(bits, bitboard(0x5555555555555555), 1)
    if transposed:
        bits = _swap(bits, bitboard(0x00000000F0F0F0F0), 28)
        bits = _swap(bits, bitboard(0x0000CCCC0000CCCC), 14)
        bits = _swap(bits, bitboard(0x00AA00AA00AA00AA), 7)
    return bits


@kernel
def _neighbours(bits: Bitboard) -> Bitboard:
    each, one = spread(bits), lane_steps()
    up = (each << one) & lanes(NOT_A, NOT_H, EVERYTHING, NOT_A)
    return union(up | (each >> one) & lanes(NOT_H, NOT_A, EVERYTHING, NOT_H))


@kernel
def _in_unary(first: int, second: int, third: int, fourth: int) -> Bitboard:
    """Pack four counts, each as that many set bits out of sixteen."""
    word = 0
    for count in (fourth, third, second, first):
        word = word << 16 | (1 << max(0, min(16, count))) - 1
    return bitboard(word)


@kernel
def _loss_step(losses: int, index: int) -> int:
    loss, count = losses >> 16 * index & 0xFFFF, 0
    for step in _LOSS_STEPS:
        count += loss > step
    return count


@kernel
def describe_move(
    worker: Worker,
    mover: Bitboard,
    opponent: Bitboard,
    square: int,
    losses: int,
    best_score: int,
    record: BitboardList,
) -> None:
    """Write a move's record as far as `LOSS`.

    `losses` holds its loss by each of four searches in sixteen bits, the deepest lowest.
    """
    empty = ~(mover | opponent)
    flipped = flips(mover, opponent, square)
    own, other, left = mover | flipped | bit(square), opponent ^ flipped, empty ^ bit(square)
    threats, replies = legal_moves(opponent, mover, empty), legal_moves(other, own, left)
    moves, next_moves = legal_moves(mover, opponent, empty), legal_moves(own, other, left)
    region, grown = NOTHING, bit(square)
    while grown != region:
        region, grown = grown, grown | _neighbours(grown) & empty
    frontier = _neighbours(left)
    stable = popcount(stable_discs(worker, own, left) & ~stable_discs(worker, mover, empty))

    row, column = min(square >> 3, 7 - (square >> 3)), min(square & 7, 7 - (square & 7))
    transposed = row > column
    if row == column:  # both views are in the triangle, so the discs decide
        plain = _turned(mover, square, False), _turned(opponent, square, False)
        transposed = (_turned(mover, square, True), _turned(opponent, square, True)) < plain
    planes = mover, other, flipped, replies, replies & ~threats, next_moves
    for index in range(_PLANES):
        record[index] = _turned(planes[index], square, transposed)
    record[_PLANES] = _in_unary(
        _loss_step(losses, 3), _loss_step(losses, 2), _loss_step(losses, 1), _loss_step(losses, 0)
    )
    record[_PLANES + 1] = _in_unary(
        popcount(flipped), popcount(flipped & frontier), popcount(replies), popcount(next_moves)
    )
    record[_PLANES + 2] = _in_unary(
        popcount(replies & ~threats),
        popcount(threats & ~replies),
        popcount(moves & ~next_moves),
        popcount(_neighbours(bit(square)) & left),
    )
    counts = _in_unary((popcount(empty) + 3) // 4, best_score // (4 * DISC) + 8, stable, 0)
    # The last sixteen bits: the region's size, two parities, and whether the square is contested.
    flags = 1 << min(popcount(region), 12) - 1 | (popcount(region) & 1) << 12
    flags |= (popcount(empty) & 1) << 13 | popcount(threats & bit(square)) << 14
    record[_PLANES + 3] = counts | bitboard(flags << 48)
    near, far = min(row, column), max(row, column)
    record[CLASS] = far * (far + 1) // 2 + near
    record[SQUARE], record[FLIPPED], record[LOSS] = square, flipped, losses & 0xFFFF
