"""Fits the network to labelled positions."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from outflank.kernels.learning import (
    DENSE,
    LEARNER,
    OUTPUT_DISCS,
    ROW_SCALE,
    SCRATCH_FLOATS,
    learn_batch,
)
from outflank.kernels.llvm.channels import CHANNELS
from outflank.kernels.llvm.memory import aligned_zeros
from outflank.kernels.network import (
    FIRST_PATTERN_ROW,
    HEADER,
    HIDDEN_SHIFT,
    OUTPUT_SHIFT,
    ROW_SHIFT,
    SQUARE_SHIFT,
)
from outflank.kernels.tuning import DISC
from outflank.native.patterns import Shapes, describe_patterns, row_starts
from outflank.native.weights import Weights
from outflank.rules.bitboard import BOARD
from outflank.rules.symmetry import Symmetry

BATCH = 2048
ROW_RATE = 0.02
DENSE_RATE = 0.005
ROW_DECAY = 3  # e-folds in an epoch at the full rate; more games need less help against noise
_SHRINK_EVERY = 256  # batches between applications of the weight decay
_OUTPUT_SCALE = DISC * OUTPUT_DISCS << OUTPUT_SHIFT
# The learner takes twice the square of a unit, and the engine the shifted square of its steps.
_HIDDEN_SCALE = (2 << ROW_SHIFT + HIDDEN_SHIFT + SQUARE_SHIFT) / ROW_SCALE**2
_EARLIER_SAMPLES = 20_000_000  # the fewest that trained weights are taken to have seen
_COUNTED_SAMPLES = 2_000_000
_LARGEST_ROW = 127 / ROW_SCALE
_LARGEST_DENSE = 4.0  # keeps every sum of the integer network inside 32 bits


class Learner:
    """The network in floating point: plain gradient steps for the rows, Adam for the rest."""

    def __init__(self, size: int, shapes: Shapes, random: np.random.Generator) -> None:
        self._size, self._shapes, self._random = size, shapes, random
        count = int(row_starts(shapes)[-1])
        self._rows = aligned_zeros(count * CHANNELS, np.float32, 2 << 20).reshape(count, CHANNELS)
        self._row_uses = np.zeros(count, np.int64)
        self._flat, self._gradient = (aligned_zeros(DENSE.itemsize // 4, np.float32) for _ in "ab")
        self._dense = self._flat.view(DENSE)[0]
        self._transposed = aligned_zeros(self._dense["hidden"].size, np.float32)
        self._scratch = aligned_zeros(SCRATCH_FLOATS, np.float32)
        self._views = aligned_zeros(2, HEADER)
        describe_patterns(self._views[:1], size, shapes)
        describe_patterns(self._views[1:], size, shapes, Symmetry.FLIP_DIAGONAL)

        # Every phase starts alike, so that they agree on what the rows mean.
        self._rows[:FIRST_PATTERN_ROW] = random.normal(0.1, 0.02, CHANNELS)
        self._dense["hidden"] = random.normal(0, CHANNELS**-0.5, (CHANNELS, CHANNELS))
        self._dense["hidden_bias"] = 0.2
        self._dense["output"] = np.resize([0.25, -0.25], CHANNELS)

        self._state = np.zeros(1, LEARNER)
        self._state["board"] = BOARD[size]
        self._state["views"] = self._views.ctypes.data + HEADER.itemsize * np.arange(2)
        self._state["dense"] = self._flat.ctypes.data
        for name in ("rows", "row_uses", "transposed", "gradient", "scratch"):
            self._state[name] = getattr(self, f"_{name}").ctypes.data

    def start_from(self, weights: Weights, samples: np.ndarray) -> None:
        """Take over trained weights. New shapes and channels start with no effect on a score.

        A file does not say how often each row was used, so that is estimated from `samples`.
        Weights that are not `squared` give other scores here, but start better than none.
        """
        in_use = weights.rows.any(axis=0)
        row_scale, hidden_scale = ROW_SCALE, _HIDDEN_SCALE
        if not weights.squared:
            row_scale, hidden_scale = 1 << ROW_SHIFT, 1 << HIDDEN_SHIFT
        rows = weights.rows / np.float32(row_scale)
        self._rows[:FIRST_PATTERN_ROW, in_use] = rows[:FIRST_PATTERN_ROW, in_use]
        own, theirs = _row_ranges(self._shapes), _row_ranges(weights.shapes)
        for shape in own.keys() & theirs.keys():
            self._rows[own[shape]] = rows[theirs[shape]]
        dense, is_live = self._dense, weights.output.any(axis=0)
        hidden = weights.hidden * np.reshape(in_use, (-1, 1)) / hidden_scale
        dense["hidden"][:, :, is_live] = hidden[:, :, is_live]
        bias = (weights.hidden_bias - (1 << HIDDEN_SHIFT - 1)) / (1 << ROW_SHIFT + HIDDEN_SHIFT)
        dense["hidden_bias"][:, is_live] = bias[:, is_live]
        dense["output"] = weights.output / (_OUTPUT_SCALE >> ROW_SHIFT)
        dense["output_bias"] = weights.output_bias[:, None] / (_OUTPUT_SCALE * CHANNELS)

        counted = np.ascontiguousarray(samples[:_COUNTED_SAMPLES])
        self._run(counted, rate=1e-12)  # too small a step to change a weight
        self._gradient[:] = 0
        self._row_uses *= max(_EARLIER_SAMPLES, len(samples)) // len(counted)
        for shape in own.keys() - theirs.keys():
            self._row_uses[own[shape]] = 0

    @staticmethod
    def batches(samples: np.ndarray) -> int:
        """Return the steps in one epoch."""
        return max(1, len(samples) // BATCH)

    def fit(
        self, samples: np.ndarray, epochs: int, rate: float, advance: Callable[[], object]
    ) -> None:
        """Go through the samples in random order. Steps fall from `rate` times the usual to 0."""
        mean, square = np.zeros_like(self._flat), np.zeros_like(self._flat)
        batches = self.batches(samples)
        for epoch in range(epochs):
            self._row_uses //= 2
            order = self._random.permutation(np.arange(len(samples), dtype=np.uint32))
            for index in range(batches):
                step = epoch * batches + index + 1
                scale = rate * min(step / 100, 1 - (step - 1) / (epochs * batches))
                batch = samples.take(order[index * BATCH : (index + 1) * BATCH])
                self._transposed[:] = self._dense["hidden"].swapaxes(1, 2).ravel()
                self._run(batch, ROW_RATE * scale)
                # The small constants keep unused weights' moments from turning subnormal, and slow.
                mean += 0.1 * (self._gradient + 1e-12 - mean)
                square += 0.01 * (self._gradient**2 + 1e-12 - square)
                self._flat -= DENSE_RATE * scale * mean / (np.sqrt(square) + 1e-3)
                self._gradient[:] = 0
                if step % _SHRINK_EVERY == 0:
                    self._shrink(1 - scale * min(0.1, ROW_DECAY * _SHRINK_EVERY / batches))
                advance()
        self._shrink(1)

    def error(self, samples: np.ndarray) -> float:
        """Return the root mean squared error, in discs."""
        return float(np.sqrt(self._run(np.ascontiguousarray(samples), 0) / len(samples)))

    def weights(self, error_fit: np.ndarray) -> Weights:
        """Round to the integers that the engine plays with."""
        dense = self._dense

        def fixed(values: np.ndarray, scale: float, dtype: type) -> np.ndarray:
            return np.asarray(np.rint(values * scale), dtype)

        return Weights(
            self._size,
            self._shapes,
            squared=True,
            rows=fixed(self._rows, ROW_SCALE, np.int8),
            hidden=fixed(dense["hidden"], _HIDDEN_SCALE, np.int16),
            # Half a step is added, because the kernel's shift rounds down.
            hidden_bias=fixed(dense["hidden_bias"], 1 << ROW_SHIFT + HIDDEN_SHIFT, np.int32)
            + (1 << HIDDEN_SHIFT - 1),
            output=fixed(dense["output"], _OUTPUT_SCALE >> ROW_SHIFT, np.int32),
            output_bias=fixed(dense["output_bias"].sum(axis=1), _OUTPUT_SCALE, np.int32),
            error_fit=error_fit,
        )

    def _run(self, batch: np.ndarray, rate: float) -> float:
        return learn_batch(self._state.ctypes.data, batch.ctypes.data, len(batch), rate)

    def _shrink(self, factor: float) -> None:
        self._rows *= factor
        np.clip(self._rows, -_LARGEST_ROW, _LARGEST_ROW, out=self._rows)
        np.clip(self._flat, -_LARGEST_DENSE, _LARGEST_DENSE, out=self._flat)


def _row_ranges(shapes: Shapes) -> dict[str, slice]:
    ranges = pairwise(row_starts(shapes).tolist())
    return {shape: slice(*ends) for shape, ends in zip(shapes, ranges, strict=True)}
