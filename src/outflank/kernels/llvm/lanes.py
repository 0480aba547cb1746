"""Four bitboards side by side: the directions of a line, or separate boards."""

from typing import Annotated, Any

from numba.core import types

from outflank.kernels.compiler import Address, Bitboard
from outflank.kernels.llvm.memory import emit_load
from outflank.kernels.llvm.primitive import I32, call, primitive
from outflank.kernels.llvm.vector import Vector, VectorType, emit_splat, shuffle

LANE_COUNT = 4
Lanes = Annotated[Vector, VectorType(types.uint64, LANE_COUNT)]


def _emit_lanes(builder: Any, result: Any, *values: Any) -> Any:
    vector = result(None)
    for index, value in enumerate(values):
        vector = builder.insert_element(vector, value, I32(index))
    return vector


@primitive(_emit_lanes)
def lanes(first: Bitboard, second: Bitboard, third: Bitboard, fourth: Bitboard) -> Lanes:
    """Put four bitboards side by side."""


@primitive(emit_splat)
def spread(bits: Bitboard) -> Lanes:
    """Put one bitboard in every lane."""


@primitive(lambda builder, _, each, lane: builder.extract_element(each, lane))
def in_lane(each: Lanes, lane: int) -> Bitboard:
    """Return the bitboard in one lane, from 0 to 3."""


@primitive(lambda builder, _, each, lane, bits: builder.insert_element(each, bits, lane))
def with_lane(each: Lanes, lane: int, bits: Bitboard) -> Lanes:
    """Return the lanes with one of them, from 0 to 3, replaced."""


@primitive(emit_load)
def lanes_at(address: Address) -> Lanes:
    """Read four bitboards."""


@primitive(lambda builder, result, each: call(builder, "llvm.vector.reduce.or.v4i64", result, each))
def union(each: Lanes) -> Bitboard:
    """Return the squares that are in any lane."""


def _emit_shared(builder: Any, _: Any, each: Any) -> Any:
    for order in ((1, 0, 3, 2), (2, 3, 0, 1)):
        each = builder.or_(each, shuffle(builder, each, order))
    return each


@primitive(_emit_shared)
def spread_union(each: Lanes) -> Lanes:
    """Put the squares that are in any lane in every lane."""


def _emit_where(comparison: str) -> Any:
    def emit(builder: Any, result: Any, left: Any, right: Any, value: Any) -> Any:
        return builder.select(builder.icmp_signed(comparison, left, right), value, result(None))

    return emit


@primitive(_emit_where("!="))
def where_different(left: Lanes, right: Lanes, value: Lanes) -> Lanes:
    """Keep `value` in the lanes where `left` and `right` differ, and clear the others."""


@primitive(_emit_where(">"))
def where_greater(left: Lanes, right: Lanes, value: Lanes) -> Lanes:
    """Keep `value` in the lanes where `left` is the greater signed number; clear the others."""
