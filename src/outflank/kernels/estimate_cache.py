"""One thread's own store of its moves' evaluations, by the position that they are played from.

Probes, wider windows and deeper iterations come back to the same positions, so about half of all
evaluations would be repeats. An entry holds a key, the moves evaluated so far, and a note on each.
The key is only a hash, since an estimate can never enter a proof.
"""

from outflank.kernels.bitboards import NOTHING
from outflank.kernels.compiler import Address, Bitboard, bitboard, inline
from outflank.kernels.layout import ESTIMATE_CACHE_BITS, ESTIMATE_ENTRY_BYTES, ROWS_BYTES
from outflank.kernels.llvm.bits import bit, popcount, signed
from outflank.kernels.llvm.memory import Int32List, bitboards_at, int32s_at
from outflank.kernels.table import position_hash
from outflank.kernels.worker import Worker

_KEY, _MOVES, _NOTES = 0, 1, 16  # two words, then the byte at which the notes start


@inline
def estimate_key(worker: Worker, mover: Bitboard, opponent: Bitboard) -> Bitboard:
    """Return a position's key. It changes with the epoch, and so with the evaluation."""
    return position_hash(mover, opponent) + bitboard(worker.epoch)


@inline
def entry_for(worker: Worker, key: Bitboard) -> Address:
    """Return where a position belongs."""
    index = signed(key >> 64 - ESTIMATE_CACHE_BITS)
    return int(worker.scratch + ROWS_BYTES + ESTIMATE_ENTRY_BYTES * index)


@inline
def forget_moves(entry: Address) -> None:
    """Empty an entry."""
    bitboards_at(entry)[_MOVES] = NOTHING


@inline
def claim_entry(worker: Worker, mover: Bitboard, opponent: Bitboard) -> Address:
    """Return the position's entry, which is emptied if it was another's."""
    key = estimate_key(worker, mover, opponent)
    entry = entry_for(worker, key)
    if bitboards_at(entry)[_KEY] != key:
        bitboards_at(entry)[_KEY] = key
        forget_moves(entry)
    return entry


@inline
def noted_moves(entry: Address) -> Bitboard:
    """Return the moves that have a note."""
    return bitboards_at(entry)[_MOVES]


@inline
def notes_in(entry: Address) -> Int32List:
    """Return the notes, in the order in which they were made."""
    return int32s_at(entry + _NOTES)


@inline
def add_note(entry: Address, square: int, value: int, replies: int) -> int:
    """Note a move's value and how many replies it leaves, and return the note.

    The greater of two notes has the higher value or, of equal values, the lower square.
    """
    note = value << 16 | 63 - square << 8 | replies
    notes_in(entry)[popcount(noted_moves(entry))] = note
    bitboards_at(entry)[_MOVES] = noted_moves(entry) | bit(square)
    return note


@inline
def read_note(note: int) -> tuple[int, int, int]:
    """Return a note's square, value and number of replies."""
    return 63 - (note >> 8 & 63), note >> 16, note & 63
