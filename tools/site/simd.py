"""Some operations spelt for WebAssembly's SIMD, with the same results as the kernels' own.

Its vectors have 128 bits, and a shift moves every lane by the same amount. So the kernels' four
directions cannot share a vector. Here a vector holds a board and its mirror image instead: what is
downwards on one is upwards on the other.
"""

from collections.abc import Iterator
from typing import Annotated, Any

import llvmlite.binding
import numpy as np
from llvmlite import ir
from numba.core import types

from outflank.kernels import bitboards
from outflank.kernels.compiler import Address, Bitboard, bitboard, inline
from outflank.kernels.llvm import channels
from outflank.kernels.llvm.bits import bit, signed
from outflank.kernels.llvm.memory import constant_table, emit_load, emit_store, octets_at
from outflank.kernels.llvm.primitive import I8, I16, I32, call, opaque, primitive
from outflank.kernels.llvm.vector import Vector, VectorType, emit_splat, shuffle
from outflank.rules import bitboard as reference

Pair = Annotated[Vector, VectorType(types.uint64, 2)]

# Stands for llvm.wasm.dot, which Numba's own processor would refuse to compile.
DOT = "outflank_dot"
llvmlite.binding.add_symbol(DOT, 1)

_BYTES, _SHORTS, _INTS = ir.VectorType(I8, 16), ir.VectorType(I16, 8), ir.VectorType(I32, 4)


def _emit_mirrored(builder: Any, result: Any, bits: Any) -> Any:
    both = builder.bitcast(emit_splat(builder, result, bits), _BYTES)
    return builder.bitcast(shuffle(builder, both, [*range(8), *range(7, -1, -1)]), result)


@primitive(_emit_mirrored)
def _with_mirror(bits: Bitboard) -> Pair:
    """Return a bitboard, and the same with its rows in reverse order."""


def _emit_merged(builder: Any, _: Any, pair: Any) -> Any:
    # WebAssembly has no instruction that swaps a word's bytes, but it can shuffle a vector's.
    backwards = shuffle(builder, builder.bitcast(pair, _BYTES), range(15, -1, -1))
    return builder.extract_element(builder.or_(pair, builder.bitcast(backwards, pair.type)), I32(0))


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


def _emit_array(builder: Any, kind: Any, address: Any, count: int) -> Iterator[Any]:
    """Emit loads of an array's elements, in the form whose offsets join the instructions."""
    first = opaque(builder, builder.inttoptr(address, kind.as_pointer()))
    for index in range(count):
        yield builder.load(builder.gep(first, [I32(index)], inbounds=True), align=1)


def _emit_joined(builder: Any, parts: list[Any]) -> Any:
    """Emit one vector with the lanes of several of one type, whose count is a power of two."""
    if len(parts) == 1:
        return parts[0]
    half = len(parts) // 2
    low, high = _emit_joined(builder, parts[:half]), _emit_joined(builder, parts[half:])
    order = [I32(lane) for lane in range(2 * low.type.count)]
    return builder.shuffle_vector(low, high, ir.VectorType(I32, len(order))(order))


def _emit_codes(builder: Any, result: Any, address: Any) -> Any:
    # The lanes beyond the last pattern are constant, so that LLVM drops all work on them.
    parts = list(_emit_array(builder, _SHORTS, address, channels.PATTERNS // 8))
    return _emit_joined(builder, parts + [_SHORTS(None)] * (result.count // 8 - len(parts)))


@primitive(_emit_codes)
def codes_at(address: Address) -> channels.Codes:
    """Read a number for each pattern."""


def _emit_rows(builder: Any, _: Any, codes: Any, starts: Any, offsets: Any) -> None:
    row_bytes = emit_splat(builder, _INTS, I32(channels.CHANNELS))
    for part, first_rows in enumerate(_emit_array(builder, _INTS, starts, channels.PATTERNS // 4)):
        four = builder.zext(shuffle(builder, codes, range(4 * part, 4 * part + 4)), _INTS)
        target = builder.add(offsets, offsets.type(16 * part))
        emit_store(builder, None, target, builder.mul(builder.add(four, first_rows), row_bytes))


@primitive(_emit_rows)
def store_offsets(codes: channels.Codes, starts: Address, offsets: Address) -> None:
    """Add each pattern's first row to its code, and write the rows' offsets in channels."""


def _emit_widened(builder: Any, result: Any, address: Any) -> Any:
    # Eight bytes are loaded and widened by one instruction.
    loads = _emit_array(builder, ir.VectorType(I8, 8), address, result.count // 8)
    return _emit_joined(builder, [builder.sext(each, _SHORTS) for each in loads])


@primitive(_emit_widened)
def bytes_at(address: Address) -> channels.Shorts:
    """Read a signed byte for each channel."""


def _emit_product(builder: Any, result: Any, inputs: Any, matrix: Any) -> Any:
    pairs = builder.bitcast(inputs, ir.VectorType(I32, inputs.type.count // 2))
    sums = [_INTS(None)] * (result.count // 4)
    weights = _emit_array(builder, _SHORTS, matrix, pairs.type.count * len(sums))
    for index in range(pairs.type.count):
        pair = builder.bitcast(shuffle(builder, pairs, [index] * 4), _SHORTS)
        for part, total in enumerate(sums):
            sums[part] = builder.add(total, call(builder, DOT, _INTS, pair, next(weights)))
    return _emit_joined(builder, sums)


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
    vars(channels).update(matrix_product=matrix_product, bytes_at=bytes_at)
    vars(channels).update(codes_at=codes_at, store_offsets=store_offsets)
