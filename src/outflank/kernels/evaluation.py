"""The value of a position at the horizon, and of the moves just before it."""

from outflank.kernels.bitboards import final_margin, flips, legal_moves
from outflank.kernels.compiler import Bitboard, inline, kernel
from outflank.kernels.layout import LEARNED, ROW_OFFSETS_BYTES
from outflank.kernels.llvm.bits import bit, first_square, popcount, without_first
from outflank.kernels.llvm.channels import Codes
from outflank.kernels.llvm.memory import BitboardList, IntList, bitboard_list, int_list
from outflank.kernels.network import (
    codes_after,
    locate_rows,
    network_value,
    position_codes,
)
from outflank.kernels.positional import positional_value
from outflank.kernels.tuning import DISC, INFINITE
from outflank.kernels.worker import Worker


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
def _evaluate_batch(
    worker: Worker,
    waiting: Codes,
    mover: Bitboard,
    opponent: Bitboard,
    moves: Bitboard,
    values: IntList,
    flipped: BitboardList,
    replies: BitboardList,
) -> int:
    """Find every move's rows before reading any, so that the waits for memory overlap."""
    empty = worker.board & ~(mover | opponent)
    empties, best, located = popcount(empty) - 1, -INFINITE, moves
    while moves:
        square = first_square(moves)
        moves = without_first(moves)
        turned = flipped[square] = flips(mover, opponent, square)
        replier, after, left = opponent ^ turned, mover | turned | bit(square), empty ^ bit(square)
        answers = replies[square] = legal_moves(replier, after, left)
        own_moves = legal_moves(after, replier, left)
        if answers and worker.evaluation == LEARNED:
            codes = codes_after(worker.network, waiting, square, turned)
            offsets = worker.scratch + ROW_OFFSETS_BYTES * (square + 1)
            locate_rows(worker.network, codes, empties, answers, own_moves, offsets)
        else:
            located ^= bit(square)
            values[square] = -evaluate(worker, replier, after)
            best = max(best, values[square])
    worker.nodes += popcount(located)
    while located:
        square = first_square(located)
        located = without_first(located)
        value = network_value(
            worker.network, worker.scratch + ROW_OFFSETS_BYTES * (square + 1), empties
        )
        values[square] = -_clamp(worker, value)
        best = max(best, values[square])
    return best


@kernel
def evaluate_moves(
    worker: Worker,
    mover: Bitboard,
    opponent: Bitboard,
    moves: Bitboard,
    values: IntList,
    flipped: BitboardList,
    replies: BitboardList,
) -> None:
    """Note under each move's square the mover's expected margin, its flips and the replies."""
    waiting = position_codes(worker.network, opponent, mover)
    _evaluate_batch(worker, waiting, mover, opponent, moves, values, flipped, replies)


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
    waiting = position_codes(worker.network, opponent, mover)
    values, flipped, replies = int_list(), bitboard_list(), bitboard_list()
    batch = moves & worker.killers[popcount(empty)]
    best = -INFINITE
    while moves:
        if not batch:
            batch = moves ^ without_first(without_first(without_first(moves)))
        value = _evaluate_batch(worker, waiting, mover, opponent, batch, values, flipped, replies)
        best = max(best, value)
        if best >= beta:
            while values[first_square(batch)] != best:
                batch = without_first(batch)
            worker.killers[popcount(empty)] = bit(first_square(batch))
            break
        moves ^= batch
        batch ^= batch
    return best
