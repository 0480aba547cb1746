"""Three operations spelt for WebAssembly's SIMD, with the same results as the kernels' own.

Its vectors have 128 bits, and a shift moves every lane by the same amount. So the kernels' four
directions cannot share a vector. Here a vector holds a board and its mirror image instead: what is
downwards on one is upwards on the other.
"""

from typing import Annotated, Any

import llvmlite.binding
import numpy as np
from llvmlite import ir
from numba.core import types

from outflank.kernels import bitboards
from outflank.kernels.compiler import Address, Bitboard, bitboard, inline
from outflank.kernels.llvm import channels
from outflank.kernels.llvm.bits import bit, signed
from outflank.kernels.llvm.memory import constant_table, emit_load, octets_at
from outflank.kernels.llvm.primitive import I16, I32, call, primitive
from outflank.kernels.llvm.vector import Vector, VectorType, emit_splat, shuffle
from outflank.rules import bitboard as reference

Pair = Annotated[Vector, VectorType(types.uint64, 2)]

# Stands for llvm.wasm.dot, which Numba's own processor would refuse to compile.
DOT = "outflank_dot"
llvmlite.binding.add_symbol(DOT, 1)

_BYTES = ir.VectorType(ir.IntType(8), 16)


def _emit_mirrored(builder: Any, result: Any, bits: Any) -> Any:
    both = builder.bitcast(emit_splat(builder, result, bits), _BYTES)
    return builder.bitcast(shuffle(builder, both, [*range(8), *range(7, -1, -1)]), result)


@primitive(_emit_mirrored)
def _with_mirror(bits: Bitboard) -> Pair:
    """Return a bitboard, and the same with its rows in reverse order."""


def _emit_merged(builder: Any, _: Any, pair: Any) -> Any:
    mirror = builder.bswap(builder.extract_element(pair, I32(1)))
    return builder.or_(builder.extract_element(pair, I32(0)), mirror)


@primitive(_emit_merged)
def _merge(pair: Pair) -> Bitboard:
    """Mirror the second lane back, and return the squares of both."""


@primitive(emit_load)
def _pair_at(address: Address) -> Pair:
    """Read two bitboards."""


def _emit_if_any(builder: Any, result: Any, test: Any, value: Any) -> Any:
    return builder.select(builder.icmp_signed("==", test, result(None)), result(None), value)


@primitive(_emit_if_any)
def _where_any(test: Pair, value: Pair) -> Pair:
    """Keep `value` in the lanes where `test` has a square, and clear the others."""


@inline
def _past_runs(ends: Pair, crossable: Pair, step: int) -> Pair:
    runs = crossable & (ends << step)
    runs |= crossable & (runs << step)
    pairs = crossable & (crossable << step)
    runs |= pairs & (runs << 2 * step)
    return (runs | pairs & (runs << 2 * step)) << step


@inline
def legal_moves(mover: Bitboard, opponent: Bitboard, empty: Bitboard) -> Bitboard:
    """Return the empty squares from which the mover outflanks at least one line."""
    own, other = _with_mirror(mover), _with_mirror(opponent)
    inner = other & bitboards.INNER_COLUMNS
    moves = _merge(
        _past_runs(own, inner, 7) | _past_runs(own, other, 8) | _past_runs(own, inner, 9)
    )

    # Along a row, a carry crosses a run to the right; to the left it takes shifts.
    crossable = opponent & bitboards.INNER_COLUMNS
    moves |= crossable + (crossable & (mover << 1))
    runs = crossable & (mover >> 1)
    runs |= crossable & (runs >> 1)
    pairs = crossable & (crossable >> 1)
    runs |= pairs & (runs >> 2)
    return (moves | (runs | pairs & (runs >> 2)) >> 1) & empty


# For each square, three rays towards higher rows, each beside the same from its mirror image.
_rays = constant_table(
    "outflank_mirrored_rays",
    np.array(
        [
            sum(reference.ray(origin, 1, right))
            for square in range(64)
            for right in (-1, 0, 1)
            for origin in (square, square ^ 56)
        ],
        np.uint64,
    ),
)


def _row_ends(column: int, inner: int) -> int:
    """Return the squares just past the runs of a row's inner six, either side of a column."""
    other = inner << 1
    rays = (reference.ray(column, 0, right) for right in (-1, 1))
    return sum(next((bit for bit in ray if not bit & other), 0) for ray in rays)


def _row_between(column: int, ends: int) -> int:
    return reference.flips(ends, ends ^ 0xFF, column)


_ends = constant_table(
    "outflank_row_ends",
    np.array([_row_ends(column, inner) for column in range(8) for inner in range(64)], np.uint8),
)
_between = constant_table(
    "outflank_row_between",
    np.array([_row_between(column, ends) for column in range(8) for ends in range(256)], np.uint8),
)


@inline
def _flips_along(own: Pair, other: Pair, rays: Pair) -> Pair:
    ends = rays & ~other
    before = ends - 1
    return _where_any(ends & ~before & own, before & ~ends & rays)


@inline
def flips(mover: Bitboard, opponent: Bitboard, square: int) -> Bitboard:
    """Return the discs that the mover outflanks from an empty square (0 to 63)."""
    own, other, rays = _with_mirror(mover), _with_mirror(opponent), _rays() + 48 * square
    across_rows = _merge(
        _flips_along(own, other, _pair_at(rays))
        | _flips_along(own, other, _pair_at(rays + 16))
        | _flips_along(own, other, _pair_at(rays + 32))
    )
    column, shift = square & 7, square & 56
    ends = octets_at(_ends())[64 * column + (signed(opponent >> shift) >> 1 & 63)]
    in_row = octets_at(_between())[256 * column + (signed(mover >> shift) & signed(ends))]
    return across_rows | bitboard(in_row) << shift


def _emit_product(builder: Any, result: Any, inputs: Any, matrix: Any) -> Any:
    shorts, ints = ir.VectorType(I16, 8), ir.VectorType(I32, 4)
    pairs = builder.bitcast(inputs, ir.VectorType(I32, inputs.type.count // 2))
    sums = [ints(None)] * (result.count // 4)
    for index in range(pairs.type.count):
        pair = builder.bitcast(shuffle(builder, pairs, [index] * 4), shorts)
        for part, total in enumerate(sums):
            offset = matrix.type(16 * (index * len(sums) + part))
            weights = emit_load(builder, shorts, builder.add(matrix, offset))
            sums[part] = builder.add(total, call(builder, DOT, ints, pair, weights))
    while len(sums) > 1:
        lanes = 2 * sums[0].type.count
        order = ir.VectorType(I32, lanes)([I32(lane) for lane in range(lanes)])
        sums = [builder.shuffle_vector(*sums[at : at + 2], order) for at in range(0, len(sums), 2)]
    return sums[0]


@primitive(_emit_product)
def matrix_product(inputs: channels.Shorts, matrix: Address) -> channels.Ints:
    """Multiply by 16-bit weights laid out as [input // 2][output][input % 2]."""


@inline
def _unchanged(discs: Bitboard) -> Bitboard:
    return discs


def substitute() -> None:
    """Put these in place of the kernels' own. Call it before importing their callers."""
    vars(bitboards).update(legal_moves=legal_moves, flips=flips)
    # A row's flips need plain bitboards, so none stays in a vector.
    vars(bitboards).update(Held=Bitboard, hold=_unchanged, release=_unchanged, held_bit=bit)
    vars(bitboards).update(held_moves=legal_moves, held_flips=flips)
    vars(channels).update(matrix_product=matrix_product)
