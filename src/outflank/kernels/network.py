"""The learned evaluation: a small integer network over patterns of squares.

Twelve shapes are read from each of the board's four sides. What stands on a shape forms a code,
which picks a row of 32 bytes. A side's rows are added to rows for the number of empty squares
and for both players' mobility, then rectified and squared, which lets any two shapes interact.
The four sides are summed, and go through one hidden layer that depends on the phase of the game.

Most codes are in base three: empty, the mover's, the opponent's. Some shapes on the rim are in
base six, and tell four kinds of empty square by who may play there, which no one line can show.
Codes are linear in the discs, so a node works them out once and each move adds only its change.
"""

import numpy as np

from outflank.kernels.compiler import Address, Bitboard, inline, kernel
from outflank.kernels.llvm.bits import first_square, popcount, signed, without_first
from outflank.kernels.llvm.channels import (
    ACCESS_PATTERNS,
    CHANNELS,
    CODE_LANES,
    PATTERNS,
    AccessCodes,
    Codes,
    access_codes_at,
    add_access,
    bytes_at,
    cap_shorts,
    codes_at,
    ints_at,
    matrix_product,
    rectify_ints,
    rectify_shorts,
    store_offsets,
    sum_ints,
)
from outflank.kernels.llvm.memory import field_offsets, int32s_at, prefetch

SIDES = 4
SHAPES = PATTERNS // SIDES
STAGES = 65  # one for each number of empty squares
PHASE_LENGTH = 6
PHASES = -(-STAGES // PHASE_LENGTH)

# The rows that come before the patterns' rows.
_EMPTIES_ROW, _OWN_MOBILITY_ROW, _OTHER_MOBILITY_ROW = 0, STAGES, 2 * STAGES
FIRST_PATTERN_ROW = 3 * STAGES

# Fixed-point scales, as shifts. The rows of a squared network have the learner's `ROW_SCALE`.
ROW_SHIFT, HIDDEN_SHIFT, OUTPUT_SHIFT = 7, 10, 8
SQUARE_SHIFT = 6
LARGEST_SQUARED = 255  # its square fits 16 bits

# A network in memory: this header, then the rows.
HEADER = np.dtype(
    [
        ("nibble_codes", "u2", (16, 16, CODE_LANES)),  # the code of each four bits of a bitboard
        ("square_codes", "u2", (65, CODE_LANES)),  # of each square, and of none
        ("byte_access", "u2", (8, 256, ACCESS_PATTERNS)),  # of each row of legal moves
        ("mover_digit", "u2", CODE_LANES),  # for each pattern; the opponent's is one more
        ("first_rows", "i4", CODE_LANES),
        ("hidden", "i2", (PHASES, CHANNELS // 2, CHANNELS, 2)),
        ("hidden_bias", "i4", (STAGES, CHANNELS)),
        ("output", "i4", (STAGES, CHANNELS)),
        ("output_bias", "i4", STAGES),
        ("squared", "i4"),  # 0 for a network that only rectifies
        ("padding", "i4", 14),  # to a cache line
    ]
)
_SQUARE_CODES, _ACCESS, _MOVER_DIGIT, _FIRST_ROWS = field_offsets(
    HEADER, "square_codes", "byte_access", "mover_digit", "first_rows"
)
_HIDDEN, _HIDDEN_BIAS, _OUTPUT, _OUTPUT_BIAS, _SQUARED = field_offsets(
    HEADER, "hidden", "hidden_bias", "output", "output_bias", "squared"
)
_ROWS = HEADER.itemsize
_CODES_BYTES, _ACCESS_BYTES = 2 * CODE_LANES, 2 * ACCESS_PATTERNS


@inline
def codes_of(network: Address, discs: Bitboard) -> Codes:
    """Return each pattern's code with a digit 1 for every square of `discs`."""
    codes = codes_at(network + _CODES_BYTES * (signed(discs) & 15))
    for nibble in range(1, 16):
        codes += codes_at(
            network + _CODES_BYTES * (16 * nibble + (signed(discs >> 4 * nibble) & 15))
        )
    return codes


@inline
def position_codes(network: Address, mover: Bitboard, opponent: Bitboard) -> Codes:
    """Return each pattern's code, as far as the discs make it."""
    discs = codes_of(network, mover | opponent) * codes_at(network + _MOVER_DIGIT)
    return discs + codes_of(network, opponent)


@inline
def codes_after(network: Address, waiting: Codes, square: int, flipped: Bitboard) -> Codes:
    """Update the codes of the side that waits for a move that is played against it."""
    squares = network + _SQUARE_CODES
    placed = codes_at(squares + _CODES_BYTES * square) * (codes_at(network + _MOVER_DIGIT) + 1)
    codes = waiting + placed
    while flipped:
        for _ in range(4):  # most moves flip no more, which makes the loop easy to predict
            codes += codes_at(squares + _CODES_BYTES * first_square(flipped))
            flipped = without_first(flipped)
    return codes


@inline
def _access_of(network: Address, moves: Bitboard) -> AccessCodes:
    codes = access_codes_at(network + _ACCESS + _ACCESS_BYTES * (signed(moves) & 255))
    for row in range(1, 8):
        entry = 256 * row + (signed(moves >> 8 * row) & 255)
        codes += access_codes_at(network + _ACCESS + _ACCESS_BYTES * entry)
    return codes


@inline
def locate_rows(
    network: Address, codes: Codes, empties: int, moves: Bitboard, replies: Bitboard, out: Address
) -> None:
    """Write the offsets of a position's rows to `out`: the patterns', then the shared three."""
    access = _access_of(network, moves) + _access_of(network, replies) * 2
    store_offsets(add_access(codes, access), network + _FIRST_ROWS, out)
    offsets = int32s_at(out)
    offsets[PATTERNS] = CHANNELS * (_EMPTIES_ROW + empties)
    offsets[PATTERNS + 1] = CHANNELS * (_OWN_MOBILITY_ROW + popcount(moves))
    offsets[PATTERNS + 2] = CHANNELS * (_OTHER_MOBILITY_ROW + popcount(replies))


@inline
def prefetch_rows(network: Address, located: Address) -> None:
    """Start bringing in the rows that `locate_rows` found."""
    for pattern in range(PATTERNS):
        prefetch(network + _ROWS + int32s_at(located)[pattern])


@kernel
def network_value(network: Address, located: Address, empties: int) -> int:
    """Return the mover's expected margin, from the rows that `locate_rows` found."""
    rows, offsets = network + _ROWS, int32s_at(located)
    shared = bytes_at(rows + offsets[PATTERNS])
    shared += bytes_at(rows + offsets[PATTERNS + 1]) + bytes_at(rows + offsets[PATTERNS + 2])
    pooled = shared * 0
    for side in range(SIDES):
        total = bytes_at(rows + offsets[side])
        for shape in range(1, SHAPES):
            total += bytes_at(rows + offsets[SIDES * shape + side])
        active = rectify_shorts(total + shared)
        if int32s_at(network + _SQUARED)[0]:
            active = cap_shorts(active, LARGEST_SQUARED)
            active = active * active + (1 << SQUARE_SHIFT - 1) >> SQUARE_SHIFT
        pooled += active

    matrix = network + _HIDDEN + 2 * CHANNELS * CHANNELS * (empties // PHASE_LENGTH)
    bias = ints_at(network + _HIDDEN_BIAS + 4 * CHANNELS * empties)
    hidden = rectify_ints(matrix_product(pooled, matrix) + bias) >> HIDDEN_SHIFT
    output = sum_ints(hidden * ints_at(network + _OUTPUT + 4 * CHANNELS * empties))
    return output + int32s_at(network + _OUTPUT_BIAS)[empties] >> OUTPUT_SHIFT
