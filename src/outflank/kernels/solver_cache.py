"""One thread's own store of the solver's bounds, small enough to stay near the processor.

An entry is two words: the mover's discs, and the low bits of the hash above the bounds. The high
bits are the entry's index. The mover and the whole hash fix the opponent, so a match is certain.
"""

from outflank.kernels.compiler import Address, Bitboard, inline
from outflank.kernels.layout import SOLVER_CACHE_BITS, SOLVER_ENTRY_BYTES
from outflank.kernels.llvm.bits import signed
from outflank.kernels.llvm.memory import bitboards_at
from outflank.kernels.table import position_hash
from outflank.kernels.worker import Worker


@inline
def cache_entry(worker: Worker, mover: Bitboard, opponent: Bitboard) -> Address:
    """Return where a position belongs."""
    index = signed(position_hash(mover, opponent) >> 64 - SOLVER_CACHE_BITS)
    return int(worker.solver_cache + SOLVER_ENTRY_BYTES * index)


@inline
def known_bounds(worker: Worker, mover: Bitboard, opponent: Bitboard) -> tuple[int, int]:
    """Return the lower and upper bound in discs. An entry of zeros bounds nothing."""
    entry = bitboards_at(cache_entry(worker, mover, opponent))
    data = entry[1] ^ position_hash(mover, opponent) << SOLVER_CACHE_BITS
    bounds = 0 if (entry[0] ^ mover) | data >> SOLVER_CACHE_BITS else signed(data)
    return (bounds & 0xFF) - 64, 64 - (bounds >> 8)


@inline
def note_bounds(
    worker: Worker, mover: Bitboard, opponent: Bitboard, lower: int, upper: int
) -> None:
    """Replace whatever the position's entry holds."""
    entry = bitboards_at(cache_entry(worker, mover, opponent))
    key = signed(position_hash(mover, opponent) << SOLVER_CACHE_BITS)
    entry[0], entry[1] = mover, key | 64 - upper << 8 | lower + 64
