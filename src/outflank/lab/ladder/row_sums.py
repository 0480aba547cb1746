"""The model's first layer, for PyTorch. Few features are set, so a matrix product is wasteful."""

from typing import Any

import numba
import numpy as np
import torch
from torch import Tensor

from outflank.kernels.human_layout import FEATURE_WORDS, FEATURES, WIDTH
from outflank.kernels.llvm.bits import first_square, without_first
from outflank.kernels.llvm.channels import CHANNELS, floats_at, store_floats

_ROW_BYTES, _VECTOR_BYTES = 4 * WIDTH, 4 * CHANNELS


@numba.njit
def _add(rows: int, sums: int, features: np.ndarray, classes: np.ndarray, to_rows: bool) -> None:
    """Add each move's rows to its sum, or its sum to its rows. Both are addresses of floats."""
    for move in range(len(classes)):
        total = sums + _ROW_BYTES * move
        for word in range(FEATURE_WORDS):
            bits = features[move, word]
            while bits:
                row = rows + _ROW_BYTES * (
                    FEATURES * classes[move] + 64 * word + first_square(bits)
                )
                bits = without_first(bits)
                target, source = (row, total) if to_rows else (total, row)
                for at in range(0, _ROW_BYTES, _VECTOR_BYTES):
                    store_floats(target + at, floats_at(target + at) + floats_at(source + at))


class RowSums(torch.autograd.Function):
    """For each move, the sum of the rows of its class that its features pick."""

    @staticmethod
    def forward(ctx: Any, rows: Tensor, features: np.ndarray, classes: np.ndarray) -> Tensor:
        """Add up the rows."""
        ctx.moves, ctx.shape = (features, classes), rows.shape
        sums = torch.zeros(len(classes), WIDTH)
        _add(rows.data_ptr(), sums.data_ptr(), features, classes, False)
        return sums

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        """Give each row the gradient of every sum that it was in."""
        rows, sums = torch.zeros(ctx.shape), gradient.contiguous()
        _add(rows.data_ptr(), sums.data_ptr(), *ctx.moves, True)
        return rows, None, None
