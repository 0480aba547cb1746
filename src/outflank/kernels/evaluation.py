"""The value of a position at the horizon, and of the moves just before it."""

from outflank.kernels.bitboards import final_margin, flips, legal_moves
from outflank.kernels.compiler import Address, Bitboard, inline, kernel
from outflank.kernels.estimate_cache import (
    add_note,
    claim_entry,
    estimate_key,
    forget_moves,
    noted_moves,
    notes_in,
    read_note,
)
from outflank.kernels.layout import LEARNED, ROW_OFFSETS_BYTES
from outflank.kernels.llvm.bits import bit, first_square, popcount, without_first
from outflank.kernels.llvm.channels import Codes
from outflank.kernels.llvm.memory import int_list
from outflank.kernels.network import (
    codes_after,
    locate_rows,
    network_value,
    position_codes,
    prefetch_rows,
)
from outflank.kernels.positional import positional_value
from outflank.kernels.tuning import DISC, INFINITE
from outflank.kernels.worker import Worker

_NO_NOTE = -INFINITE << 16  # below every note


@inline
def _clamp(worker: Worker, value: int) -> int:
    """Keep an estimate below the score of a wipe-out, so that a real one is preferred."""
    most: int = DISC * (worker.squares - 1)
    return max(-most, min(most, value))


@kernel
def evaluate(worker: Worker, mover: Bitboard, opponent: Bitboard) -> int:
    """Return the mover's expected margin."""
    worker.nodes += 1
    empty = worker.board & ~(mover | opponent)
    moves, replies = legal_moves(mover, opponent, empty), legal_moves(opponent, mover, empty)
    if not moves:
        if replies:
            return -evaluate(worker, opponent, mover)
        return DISC * final_margin(mover, opponent, worker.squares)
    if worker.evaluation == LEARNED:
        codes = position_codes(worker.network, mover, opponent)
        locate_rows(worker.network, codes, popcount(empty), moves, replies, worker.scratch)
        value = network_value(worker.network, worker.scratch, popcount(empty))
    else:
        value = positional_value(worker, mover, opponent, popcount(moves) - popcount(replies))
    return _clamp(worker, value)


@inline
def hand_down(worker: Worker, mover: Bitboard, opponent: Bitboard, value: int) -> None:
    """Leave a position's evaluation for the search of it that comes next."""
    worker.ranked_key, worker.ranked_value = estimate_key(worker, mover, opponent), value


@inline
def recall_or_evaluate(worker: Worker, mover: Bitboard, opponent: Bitboard) -> int:
    """Return the evaluation that was handed down, or else work it out."""
    if worker.ranked_key == estimate_key(worker, mover, opponent):
        return int(worker.ranked_value)
    return evaluate(worker, mover, opponent)


@inline
def note_moves(
    worker: Worker,
    waiting: Codes,
    mover: Bitboard,
    opponent: Bitboard,
    moves: Bitboard,
    entry: Address,
) -> int:
    """Evaluate moves, note them in the position's entry, and return the best of these notes.

    Every move's rows are found before any is read, so that the waits for memory overlap.
    """
    empty = worker.board & ~(mover | opponent)
    empties, best, located, replies = popcount(empty) - 1, _NO_NOTE, moves, int_list()
    while moves:
        square = first_square(moves)
        moves = without_first(moves)
        turned = flips(mover, opponent, square)
        replier, after, left = opponent ^ turned, mover | turned | bit(square), empty ^ bit(square)
        answers, own_moves = legal_moves(replier, after, left), legal_moves(after, replier, left)
        replies[square] = popcount(answers)
        if answers and worker.evaluation == LEARNED:
            codes = codes_after(worker.network, waiting, square, turned)
            offsets = worker.scratch + ROW_OFFSETS_BYTES * (square + 1)
            locate_rows(worker.network, codes, empties, answers, own_moves, offsets)
            prefetch_rows(worker.network, offsets)
        else:
            located ^= bit(square)
            value = -evaluate(worker, replier, after)
            best = max(best, add_note(entry, square, value, replies[square]))
    worker.nodes += popcount(located)
    while located:
        square = first_square(located)
        located = without_first(located)
        offsets = worker.scratch + ROW_OFFSETS_BYTES * (square + 1)
        value = -_clamp(worker, network_value(worker.network, offsets, empties))
        best = max(best, add_note(entry, square, value, replies[square]))
    return best


@kernel
def best_by_evaluation(worker: Worker, mover: Bitboard, opponent: Bitboard, beta: int) -> int:
    """Search one move deep, until a move reaches `beta`."""
    empty = worker.board & ~(mover | opponent)
    moves = legal_moves(mover, opponent, empty)
    if not moves:
        if not legal_moves(opponent, mover, empty):
            return DISC * final_margin(mover, opponent, worker.squares)
        return -best_by_evaluation(worker, opponent, mover, INFINITE)
    worker.nodes += 1
    entry = claim_entry(worker, mover, opponent)
    if not worker.selectivity:
        # Notes would change the bound returned, and with it how the ladder's opponents break ties.
        forget_moves(entry)
    best = _NO_NOTE
    for index in range(popcount(noted_moves(entry))):
        best = max(best, notes_in(entry)[index])
    moves &= ~noted_moves(entry)
    if not moves or read_note(best)[1] >= beta:
        return read_note(best)[1]

    waiting = position_codes(worker.network, opponent, mover)
    batch = moves & worker.killers[popcount(empty)]
    while moves:
        if not batch:
            batch = moves ^ without_first(without_first(without_first(moves)))
        best = max(best, note_moves(worker, waiting, mover, opponent, batch, entry))
        square, value, _ = read_note(best)
        if value >= beta:
            worker.killers[popcount(empty)] = bit(square)
            break
        moves ^= batch
        batch ^= batch
    return read_note(best)[1]
