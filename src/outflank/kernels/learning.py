"""The network of `network.py` in floating point, with its gradient."""

from typing import Annotated, Any

import numba
import numpy as np

from outflank.kernels.bitboards import legal_moves
from outflank.kernels.compiler import Address, Bitboard, entry, inline
from outflank.kernels.layout import ROW_OFFSETS_BYTES
from outflank.kernels.llvm.bits import popcount, signed
from outflank.kernels.llvm.channels import (
    CHANNELS,
    PATTERNS,
    Floats,
    float_at,
    floats_at,
    store_floats,
    sum_floats,
    where_positive,
)
from outflank.kernels.llvm.memory import bitboards_at, emit_cast, field_offsets, int32s_at, prefetch
from outflank.kernels.llvm.primitive import primitive
from outflank.kernels.network import (
    LARGEST_SQUARED,
    PHASE_LENGTH,
    PHASES,
    SHAPES,
    SIDES,
    STAGES,
    locate_rows,
    position_codes,
)
from outflank.kernels.selfplay import SAMPLE_BYTES
from outflank.kernels.tuning import DISC

OUTPUT_DISCS = 8  # the network's output counts in these, to keep its weights near one
LARGEST_ERROR = 1.0  # the Huber loss is linear beyond this, so that outliers weigh less
ROW_SCALE = 192  # steps to a unit when the rows are rounded; finer ones make a larger file

# The weights after the rows. Their gradient has the same layout.
DENSE = np.dtype(
    [
        ("hidden", "f4", (PHASES, CHANNELS, CHANNELS)),
        ("hidden_bias", "f4", (STAGES, CHANNELS)),
        ("output", "f4", (STAGES, CHANNELS)),
        ("output_bias", "f4", (STAGES, CHANNELS)),  # summed over the channels
    ]
)
_HIDDEN, _HIDDEN_BIAS, _OUTPUT, _OUTPUT_BIAS = field_offsets(DENSE, *DENSE.names or ())
_VECTOR = 4 * CHANNELS
_LARGEST_SQUARED = LARGEST_SQUARED / ROW_SCALE
SCRATCH_FLOATS = (SIDES + 2) * CHANNELS + ROW_OFFSETS_BYTES // 4

LEARNER = np.dtype(
    [
        ("board", "u8"),
        # Addresses.
        ("views", "i8", 2),  # network headers that read the board plain and mirrored
        ("rows", "i8"),
        ("row_uses", "i8"),
        ("dense", "i8"),
        ("transposed", "i8"),
        ("gradient", "i8"),
        ("scratch", "i8"),
    ]
)
Learner = Annotated[Any, numba.from_dtype(LEARNER)]


@primitive(emit_cast)
def _learner_at(address: Address) -> Learner:
    """View memory as a learner."""


@inline
def _add(address: Address, values: Floats) -> None:
    store_floats(address, floats_at(address) + values)


@inline
def _matrix_product(inputs: Address, matrix: Address) -> Floats:
    even = floats_at(matrix) * float_at(inputs)
    odd = floats_at(matrix + _VECTOR) * float_at(inputs + 4)
    for index in range(2, CHANNELS, 2):
        even += floats_at(matrix + _VECTOR * index) * float_at(inputs + 4 * index)
        odd += floats_at(matrix + _VECTOR * (index + 1)) * float_at(inputs + 4 * index + 4)
    return even + odd


@inline
def _step_row(learner: Learner, row: int, gradient: Floats, rate: float) -> None:
    """Take a gradient step on a row. A row in frequent use takes smaller steps."""
    uses = bitboards_at(learner.row_uses)
    uses[row] = signed(uses[row]) + 1
    scale = np.float32(1) / np.sqrt(
        np.float32(1) + np.float32(signed(uses[row])) * np.float32(1e-3)
    )
    _add(learner.rows + _VECTOR * row, gradient * (-rate * scale))


@inline
def _learn_one(
    learner: Learner, view: Address, mover: Bitboard, opponent: Bitboard, label: float, rate: float
) -> float:
    empty = learner.board & ~(mover | opponent)
    stage = popcount(empty)
    moves, replies = legal_moves(mover, opponent, empty), legal_moves(opponent, mover, empty)
    found = learner.scratch + _VECTOR * (SIDES + 2)
    locate_rows(view, position_codes(view, mover, opponent), stage, moves, replies, found)
    offsets = int32s_at(found)
    for pattern in range(PATTERNS):
        prefetch(learner.rows + 4 * offsets[pattern])
        prefetch(learner.rows + 4 * offsets[pattern] + 64)
        prefetch(learner.row_uses + 8 * (offsets[pattern] // CHANNELS))

    shared = floats_at(learner.rows + 4 * offsets[PATTERNS])
    for index in range(1, 3):
        shared += floats_at(learner.rows + 4 * offsets[PATTERNS + index])
    pooled = shared * 0.0
    for side in range(SIDES):
        total = shared
        for shape in range(SHAPES):
            total += floats_at(learner.rows + 4 * offsets[SIDES * shape + side])
        active, excess = where_positive(total, total), total - _LARGEST_SQUARED
        slope = (active - where_positive(excess, active)) * 4.0
        store_floats(learner.scratch + _VECTOR * side, slope)
        active -= where_positive(excess, excess)
        pooled += active * active * 2.0
    pooled_at, gradient_at = (
        learner.scratch + _VECTOR * SIDES,
        learner.scratch + _VECTOR * (SIDES + 1),
    )
    store_floats(pooled_at, pooled)
    matrix, vector = _HIDDEN + _VECTOR * CHANNELS * (stage // PHASE_LENGTH), _VECTOR * stage
    hidden = _matrix_product(pooled_at, learner.dense + matrix)
    hidden += floats_at(learner.dense + _HIDDEN_BIAS + vector)
    hidden = where_positive(hidden, hidden)
    output = floats_at(learner.dense + _OUTPUT + vector)
    error = sum_floats(hidden * output + floats_at(learner.dense + _OUTPUT_BIAS + vector)) - label
    if rate == 0:
        return error

    clipped = max(-LARGEST_ERROR, min(LARGEST_ERROR, error))
    gradient = where_positive(hidden, output * clipped)
    _add(learner.gradient + _OUTPUT_BIAS + vector, shared * 0.0 + clipped)
    _add(learner.gradient + _OUTPUT + vector, hidden * clipped)
    _add(learner.gradient + _HIDDEN_BIAS + vector, gradient)
    for index in range(CHANNELS):
        _add(
            learner.gradient + matrix + _VECTOR * index, gradient * float_at(pooled_at + 4 * index)
        )
    store_floats(gradient_at, gradient)
    pooled_gradient = _matrix_product(gradient_at, learner.transposed + matrix - _HIDDEN)
    shared_gradient = shared * 0.0
    for side in range(SIDES):
        gradient = pooled_gradient * floats_at(learner.scratch + _VECTOR * side)
        shared_gradient += gradient
        for shape in range(SHAPES):
            _step_row(learner, offsets[SIDES * shape + side] // CHANNELS, gradient, rate)
    for index in range(3):
        _step_row(learner, offsets[PATTERNS + index] // CHANNELS, shared_gradient, rate * 0.25)
    return error


@entry
def learn_batch(address: Address, samples: Address, count: int, rate: float) -> float:
    """Step the rows and add up the other weights' gradient; with a rate of 0, only measure.

    Returns the sum of squared errors, in discs.
    """
    learner = _learner_at(address)
    squares = 0.0
    for index in range(count):
        sample = bitboards_at(samples + SAMPLE_BYTES * index)
        label = signed(sample[2]) / (DISC * OUTPUT_DISCS)
        error = _learn_one(learner, learner.views[index & 1], sample[0], sample[1], label, rate)
        squares += (OUTPUT_DISCS * error) ** 2
    return squares
