"""Games of the engine against itself, labelled for training."""

import numpy as np

from outflank.kernels.bitboards import flips, legal_moves
from outflank.kernels.compiler import Address, Bitboard, bitboard, entry, inline
from outflank.kernels.labels import score_position
from outflank.kernels.llvm.bits import bit, first_square, popcount, signed, without_first
from outflank.kernels.llvm.memory import bitboards_at, int_list
from outflank.kernels.tuning import DISC
from outflank.kernels.worker import worker_at

SAMPLE = np.dtype([("mover", "u8"), ("opponent", "u8"), ("label", "i8")])
SAMPLE_BYTES = SAMPLE.itemsize
FEWEST_EMPTIES = 5  # with fewer, a position is always solved and never evaluated
_CLEAR_LEAD = 4 * DISC

_MULTIPLIER = bitboard(6364136223846793005)
_INCREMENT = bitboard(1442695040888963407)


@inline
def _below(state: Bitboard, bound: int) -> tuple[Bitboard, int]:
    """Step a linear congruential generator, and return a number under `bound`."""
    state = state * _MULTIPLIER + _INCREMENT
    return state, signed(state >> 32) * bound >> 32


@entry
def play_game(
    address: Address,
    mover: Bitboard,
    opponent: Bitboard,
    seed: Bitboard,
    depth: int,
    selectivity: int,
    exact_from: int,
    random_moves: int,
    leader_epsilon: int,
    mover_epsilon: int,
    opponent_epsilon: int,
    td_lambda: int,
    samples: Address,
) -> int:
    """Play one game, write a sample for each position, and return how many.

    The mover must have a move. The first `random_moves` are random. After them each side plays at
    random with its `epsilon`, and a side well ahead adds `leader_epsilon`, which keeps most
    games close. A label is the search's score, exact from `exact_from` empty squares. Before that
    it is a TD(λ) return, cut at each random move. The epsilons and λ are percentages.
    """
    worker = worker_at(address)
    scores = int_list()
    next_signs = int_list()  # turns the next label into this mover's, or is 0 to leave it out
    count = 0
    while True:
        empty = worker.board & ~(mover | opponent)
        moves = legal_moves(mover, opponent, empty)
        if popcount(empty) < FEWEST_EMPTIES or not moves | legal_moves(opponent, mover, empty):
            break
        if moves:
            exact = popcount(empty) <= exact_from
            reach = 64 if exact else depth
            scores[count] = score_position(worker, mover, opponent, 0, reach, selectivity)
            square = worker.best_move
            seed, roll = _below(seed, 100)
            epsilon = mover_epsilon + (leader_epsilon if scores[count] > _CLEAR_LEAD else 0)
            if count < random_moves or roll < epsilon:
                seed, skipped = _below(seed, popcount(moves))
                for _ in range(skipped):
                    moves = without_first(moves)
                square = first_square(moves)
            next_signs[count] = -1 if square == worker.best_move and not exact else 0
            sample = bitboards_at(samples + SAMPLE_BYTES * count)
            sample[0], sample[1] = mover, opponent
            count += 1
            flipped = flips(mover, opponent, square)
            mover, opponent = mover | flipped | bit(square), opponent ^ flipped
        else:
            next_signs[count - 1] *= -1
        mover, opponent = opponent, mover
        mover_epsilon, opponent_epsilon = opponent_epsilon, mover_epsilon

    for index in range(count - 1, -1, -1):
        if index < count - 1 and next_signs[index]:
            following = next_signs[index] * scores[index + 1]
            scores[index] += ((following - scores[index]) * td_lambda + 50) // 100
        bitboards_at(samples + SAMPLE_BYTES * index)[2] = scores[index]
    return count
