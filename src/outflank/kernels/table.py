"""The transposition table that all threads share.

A bucket is one cache line with two entries of four words: mover, opponent, stamp and data.
The whole position is the key, so two positions are never confused. The stamp holds a tag (the
epoch and the mover's supply) above a version that is odd while a writer is at work. A reader
that sees the stamp change takes the entry as absent, and a writer that finds another at work
gives up, so a race can lose an entry but not corrupt one.
"""

from outflank.kernels.compiler import Address, Bitboard, bitboard, inline, kernel
from outflank.kernels.layout import BUCKET_BYTES, NO_MOVE
from outflank.kernels.llvm.bits import signed
from outflank.kernels.llvm.memory import compare_and_swap, shared_load, shared_store
from outflank.kernels.tuning import INFINITE
from outflank.kernels.worker import Worker

_ENTRY_BYTES, _OPPONENT, _STAMP, _DATA = 32, 8, 16, 24
_VERSION = (1 << 32) - 1

# An entry's data, from the low bits: lower and upper bound, move, selectivity, depth, age.
# This is the data of a position that is not in the table: no bounds and no move.
UNKNOWN = (2 * INFINITE) << 16 | NO_MOVE << 32

_MIX_MOVER = bitboard(0x9E3779B97F4A7C15)
_MIX_OPPONENT = bitboard(0xC2B2AE3D27D4EB4F)


@inline
def position_hash(mover: Bitboard, opponent: Bitboard) -> Bitboard:
    """Return a hash whose high bits depend on every square.

    Each step can be undone, so for one mover no two opponents share a hash.
    """
    return (mover ^ (mover >> 29)) * _MIX_MOVER + (opponent ^ (opponent >> 31)) * _MIX_OPPONENT


@inline
def bucket_of(worker: Worker, mover: Bitboard, opponent: Bitboard) -> Address:
    """Return the bucket in which a position belongs."""
    index = (position_hash(mover, opponent) >> 32) * worker.table_buckets >> 32
    return int(worker.table + BUCKET_BYTES * signed(index))


@inline
def unpack(data: int) -> tuple[int, int, int]:
    """Return an entry's lower bound, upper bound and move."""
    return (data & 0xFFFF) - INFINITE, (data >> 16 & 0xFFFF) - INFINITE, data >> 32 & 0xFF


@inline
def covers(data: int, depth: int, selectivity: int) -> bool:
    """Return whether an entry comes from a search at least this deep, and no more selective."""
    return (data >> 48 & 0xFF >= depth) & (data >> 40 & 0xFF <= selectivity)


@kernel
def look_up(worker: Worker, mover: Bitboard, opponent: Bitboard, supply: int) -> int:
    """Return a position's data, or `UNKNOWN`."""
    bucket = bucket_of(worker, mover, opponent)
    for entry in range(bucket, bucket + BUCKET_BYTES, _ENTRY_BYTES):
        stamp = signed(shared_load(entry + _STAMP))
        if shared_load(entry) == mover and shared_load(entry + _OPPONENT) == opponent:
            data = signed(shared_load(entry + _DATA))
            settled = stamp & 1 == 0 and signed(shared_load(entry + _STAMP)) == stamp
            if settled and stamp >> 32 == worker.epoch << 8 | supply:
                return data
    return UNKNOWN


@inline
def _priority(worker: Worker, entry: Address, mover: Bitboard, opponent: Bitboard) -> int:
    """Rank an entry. The lowest is replaced: the same position, else empty, else old or shallow."""
    if shared_load(entry) == mover and shared_load(entry + _OPPONENT) == opponent:
        return -2
    if signed(shared_load(entry + _STAMP)) >> 40 != worker.epoch:
        return -1
    data = signed(shared_load(entry + _DATA))
    return (data >> 48 & 0xFF) + (64 if data >> 56 == worker.age else 0)


@kernel
def record(
    worker: Worker,
    mover: Bitboard,
    opponent: Bitboard,
    supply: int,
    depth: int,
    lower: int,
    upper: int,
    move: int,
) -> None:
    """Store the bounds that a search found, unless the entry has those of a better search."""
    entry = bucket_of(worker, mover, opponent)
    priority = _priority(worker, entry, mover, opponent)
    other_priority = _priority(worker, entry + _ENTRY_BYTES, mover, opponent)
    if other_priority < priority:
        entry += _ENTRY_BYTES
    stamp = signed(shared_load(entry + _STAMP))
    if stamp & 1 or not compare_and_swap(entry + _STAMP, stamp, stamp | 1):
        return

    tag = worker.epoch << 8 | supply
    quality = depth << 8 | worker.selectivity
    same = shared_load(entry) == mover and shared_load(entry + _OPPONENT) == opponent
    if same and stamp >> 32 == tag:
        old = signed(shared_load(entry + _DATA))
        old_lower, old_upper, old_move = unpack(old)
        if old >> 40 & 0xFFFF == quality:
            if old_lower <= upper and lower <= old_upper:
                move = old_move if old_lower > lower else move
                lower, upper = max(lower, old_lower), min(upper, old_upper)
        elif old >> 48 & 0xFF > depth or covers(old, depth, worker.selectivity):
            lower, upper, move, quality = old_lower, old_upper, old_move, old >> 40 & 0xFFFF
        move = old_move if move == NO_MOVE else move

    bounds = (upper + INFINITE) << 16 | (lower + INFINITE)
    shared_store(entry, mover)
    shared_store(entry + _OPPONENT, opponent)
    shared_store(entry + _DATA, worker.age << 56 | quality << 40 | move << 32 | bounds)
    shared_store(entry + _STAMP, tag << 32 | (stamp + 2) & _VERSION)
