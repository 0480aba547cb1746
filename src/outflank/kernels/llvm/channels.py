"""The vectors of the evaluation network: integers to play with, floats to train with."""

from typing import Annotated, Any

from llvmlite import ir
from numba.core import cgutils, types

from outflank.kernels.compiler import Address
from outflank.kernels.llvm.memory import emit_load, emit_store
from outflank.kernels.llvm.primitive import I8, I16, I32, call, opaque, primitive
from outflank.kernels.llvm.vector import Vector, VectorType, emit_splat, shuffle

CHANNELS = 32
PATTERNS = 48
ACCESS_PATTERNS = 16  # the last ones, which may also see who can play where

# LLVM breaks a vector into scalars unless its length is a power of two.
CODE_LANES = 64

Codes = Annotated[Vector, VectorType(types.uint16, CODE_LANES)]
AccessCodes = Annotated[Vector, VectorType(types.uint16, ACCESS_PATTERNS)]
Shorts = Annotated[Vector, VectorType(types.int16, CHANNELS)]
Ints = Annotated[Vector, VectorType(types.int32, CHANNELS)]
Floats = Annotated[Vector, VectorType(types.float32, CHANNELS)]


@primitive(emit_load)
def codes_at(address: Address) -> Codes:
    """Read a number for each pattern."""


@primitive(emit_load)
def access_codes_at(address: Address) -> AccessCodes:
    """Read a number for each pattern that sees moves."""


def _emit_with_access(builder: Any, _: Any, codes: Any, access: Any) -> Any:
    shifted = range(ACCESS_PATTERNS - PATTERNS, ACCESS_PATTERNS - PATTERNS + CODE_LANES)
    # Lane ACCESS_PATTERNS is the first of the second vector, which is all zeros.
    lanes = [I32(lane if 0 <= lane < ACCESS_PATTERNS else ACCESS_PATTERNS) for lane in shifted]
    order = ir.VectorType(I32, CODE_LANES)(lanes)
    return builder.add(codes, builder.shuffle_vector(access, access.type(None), order))


@primitive(_emit_with_access)
def add_access(codes: Codes, access: AccessCodes) -> Codes:
    """Add to the codes of the patterns that see moves."""


def _in_memory(builder: Any, vector: Any) -> Any:
    """Spill a vector and return a pointer to its 32-bit parts, which load faster than extract."""
    room = cgutils.alloca_once(builder, vector.type)
    builder.store(vector, room)
    # If it saw the pointer, LLVM would turn the loads back into extractions.
    return opaque(builder, builder.bitcast(room, I32.as_pointer()), side_effect=True)


def _emit_rows(builder: Any, _: Any, codes: Any, starts: Any, offsets: Any) -> None:
    wide = ir.VectorType(I32, CODE_LANES)
    rows = builder.add(builder.zext(codes, wide), emit_load(builder, wide, starts))
    emit_store(builder, None, offsets, builder.mul(rows, emit_splat(builder, wide, I32(CHANNELS))))


@primitive(_emit_rows)
def store_offsets(codes: Codes, starts: Address, offsets: Address) -> None:
    """Add each pattern's first row to its code, and write the rows' offsets in channels."""


def _emit_widened(builder: Any, result: Any, address: Any) -> Any:
    return builder.sext(emit_load(builder, ir.VectorType(I8, CHANNELS), address), result)


@primitive(_emit_widened)
def bytes_at(address: Address) -> Shorts:
    """Read a signed byte for each channel."""


@primitive(emit_load)
def ints_at(address: Address) -> Ints:
    """Read a 32-bit number for each channel."""


def _emit_rectified(builder: Any, result: Any, values: Any) -> Any:
    return builder.select(builder.icmp_signed(">", values, result(None)), values, result(None))


@primitive(_emit_rectified)
def rectify_shorts(values: Shorts) -> Shorts:
    """Replace negative channels by zero."""


def _emit_capped(builder: Any, result: Any, values: Any, most: Any) -> Any:
    cap = emit_splat(builder, result, builder.trunc(most, I16))
    return call(builder, f"llvm.smin.v{CHANNELS}i16", result, values, cap)


@primitive(_emit_capped)
def cap_shorts(values: Shorts, most: int) -> Shorts:
    """Lower the channels that are above `most` to it."""


@primitive(_emit_rectified)
def rectify_ints(values: Ints) -> Ints:
    """Replace negative channels by zero."""


def _emit_product(builder: Any, result: Any, inputs: Any, matrix: Any) -> Any:
    # Multiplying pairs and adding neighbours is the shape that LLVM turns into pmaddwd.
    pairs = _in_memory(builder, inputs)
    narrow = ir.VectorType(inputs.type.element, 2 * CHANNELS)
    wide = ir.VectorType(I32, 2 * CHANNELS)
    terms = []
    for index in range(CHANNELS // 2):
        pair = emit_splat(builder, result, builder.load(builder.gep(pairs, [I32(index)])))
        weights = emit_load(builder, narrow, builder.add(matrix, matrix.type(4 * CHANNELS * index)))
        both = builder.mul(
            builder.sext(builder.bitcast(pair, narrow), wide), builder.sext(weights, wide)
        )
        even, odd = (shuffle(builder, both, range(first, 2 * CHANNELS, 2)) for first in (0, 1))
        terms.append(builder.add(even, odd))
    while len(terms) > 1:
        terms = [*terms[2:], builder.add(terms[0], terms[1])]
    return terms[0]


@primitive(_emit_product)
def matrix_product(inputs: Shorts, matrix: Address) -> Ints:
    """Multiply by 16-bit weights laid out as [input // 2][output][input % 2]."""


@primitive(
    lambda builder, result, values: builder.sext(
        call(builder, f"llvm.vector.reduce.add.v{CHANNELS}i32", I32, values), result
    )
)
def sum_ints(values: Ints) -> int:
    """Add up the channels."""


@primitive(emit_load)
def floats_at(address: Address) -> Floats:
    """Read a float for each channel."""


@primitive(emit_load)
def float_at(address: Address) -> float:
    """Read one float."""


@primitive(emit_store)
def store_floats(address: Address, values: Floats) -> None:
    """Write a float for each channel."""


def _emit_gated(builder: Any, result: Any, gate: Any, values: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", gate, result(None)), values, result(None))


@primitive(_emit_gated)
def where_positive(gate: Floats, values: Floats) -> Floats:
    """Keep `values` in the channels where `gate` is above zero, and clear the others."""


def _emit_float_sum(builder: Any, _: Any, values: Any) -> Any:
    while (half := values.type.count // 2) > 0:
        low, high = (shuffle(builder, values, range(at, at + half)) for at in (0, half))
        values = builder.fadd(low, high)
    return builder.extract_element(values, I32(0))


@primitive(_emit_float_sum)
def sum_floats(values: Floats) -> float:
    """Add up the channels."""
