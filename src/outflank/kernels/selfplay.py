"""Games of the engine against itself, labelled for training."""

import numpy as np

from outflank.kernels.bitboards import flips, legal_moves
from outflank.kernels.compiler import Address, Bitboard, bitboard, entry, inline, kernel
from outflank.kernels.evaluation import evaluate
from outflank.kernels.layout import NEVER
from outflank.kernels.llvm.bits import bit, first_square, popcount, signed, without_first
from outflank.kernels.llvm.memory import bitboards_at, int_list
from outflank.kernels.search import search
from outflank.kernels.tuning import DISC, INFINITE
from outflank.kernels.worker import Worker, worker_at

SAMPLE = np.dtype([("mover", "u8"), ("opponent", "u8"), ("label", "i8")])
SAMPLE_BYTES = SAMPLE.itemsize
FEWEST_EMPTIES = 5  # nothing shorter is ever estimated

_MULTIPLIER = bitboard(6364136223846793005)
_INCREMENT = bitboard(1442695040888963407)


@inline
def _below(state: Bitboard, bound: int) -> tuple[Bitboard, int]:
    """Step a linear congruential generator, and return a number under `bound`."""
    state = state * _MULTIPLIER + _INCREMENT
    return state, signed(state >> 32) * bound >> 32


@kernel
def _score(
    worker: Worker, mover: Bitboard, opponent: Bitboard, depth: int, selectivity: int
) -> int:
    """Score a position, and leave its move in the worker."""
    if depth < popcount(worker.board & ~(mover | opponent)):
        worker.selectivity = selectivity
        for nearer in range(depth % 2 + 2, depth, 2):
            search(worker, mover, opponent, 0, -INFINITE, INFINITE, nearer, 0)
        return search(worker, mover, opponent, 0, -INFINITE, INFINITE, depth, 0)
    worker.selectivity = 0
    guess = (evaluate(worker, mover, opponent) + DISC) // (2 * DISC) * (2 * DISC)
    while True:
        score = search(worker, mover, opponent, 0, guess - DISC, guess + DISC, depth, 0)
        if score == guess:
            return score
        guess = score


@entry
def play_game(
    address: Address,
    mover: Bitboard,
    opponent: Bitboard,
    seed: Bitboard,
    depth: int,
    selectivity: int,
    exact_from: int,
    opening: int,
    leader_slips: int,
    own_slips: int,
    other_slips: int,
    carry: int,
    samples: Address,
) -> int:
    """Play one game, write a sample for each position, and return how many.

    The first `opening` moves are random, and after them each side's share of `slips` percent.
    The side that is ahead adds `leader_slips`, which keeps most games close.
    A label is the search's score, exact from `exact_from` empty squares. Before that, `carry`
    percent of it comes from the next label, if the move between them was the search's own.
    """
    worker = worker_at(address)
    worker.unwind = NEVER
    scores, links = int_list(), int_list()  # a link is the sign of the next label, or 0
    count = 0
    while True:
        empty = worker.board & ~(mover | opponent)
        moves = legal_moves(mover, opponent, empty)
        if popcount(empty) < FEWEST_EMPTIES or not moves | legal_moves(opponent, mover, empty):
            break
        if moves:
            exact = popcount(empty) <= exact_from
            scores[count] = _score(worker, mover, opponent, 64 if exact else depth, selectivity)
            square = worker.best_move
            seed, roll = _below(seed, 100)
            if count < opening or roll < own_slips + (leader_slips if scores[count] > 0 else 0):
                seed, skipped = _below(seed, popcount(moves))
                for _ in range(skipped):
                    moves = without_first(moves)
                square = first_square(moves)
            links[count] = -1 if square == worker.best_move and not exact else 0
            sample = bitboards_at(samples + SAMPLE_BYTES * count)
            sample[0], sample[1] = mover, opponent
            count += 1
            flipped = flips(mover, opponent, square)
            mover, opponent = mover | flipped | bit(square), opponent ^ flipped
        else:
            links[count - 1] *= -1
        mover, opponent, own_slips, other_slips = opponent, mover, other_slips, own_slips

    for index in range(count - 1, -1, -1):
        if index < count - 1 and links[index]:
            scores[index] += (links[index] * scores[index + 1] - scores[index]) * carry // 100
        bitboards_at(samples + SAMPLE_BYTES * index)[2] = scores[index]
    return count
