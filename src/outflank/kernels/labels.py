"""Moves and scores for many positions, with no return to Python between them."""

import numpy as np

from outflank.kernels.compiler import Address, Bitboard, entry, kernel
from outflank.kernels.evaluation import evaluate
from outflank.kernels.layout import NEVER, NO_MOVE
from outflank.kernels.llvm.bits import popcount, signed
from outflank.kernels.llvm.memory import bitboards_at
from outflank.kernels.search import search
from outflank.kernels.tuning import DISC, INFINITE
from outflank.kernels.worker import Worker, worker_at

LABELLED = np.dtype(
    [("mover", "u8"), ("opponent", "u8"), ("supply", "i8"), ("move", "i8"), ("score", "i8")]
)
_LABELLED_BYTES = LABELLED.itemsize


@kernel
def score_position(
    worker: Worker, mover: Bitboard, opponent: Bitboard, supply: int, depth: int, selectivity: int
) -> int:
    """Score a position, exactly if the depth reaches the end, and leave its move in the worker."""
    worker.unwind, worker.best_move = NEVER, NO_MOVE
    if depth < popcount(worker.board & ~(mover | opponent)):
        worker.selectivity = selectivity
        for nearer in range(depth % 2 + 2, depth, 2):
            search(worker, mover, opponent, supply, -INFINITE, INFINITE, nearer, 0)
        return search(worker, mover, opponent, supply, -INFINITE, INFINITE, depth, 0)
    worker.selectivity = 0
    guess = (evaluate(worker, mover, opponent) + DISC) // (2 * DISC) * (2 * DISC)
    while True:
        score = search(worker, mover, opponent, supply, guess - DISC, guess + DISC, depth, 0)
        if score == guess:
            return score
        guess = score


@entry
def label_positions(
    address: Address, rows: Address, count: int, depth: int, selectivity: int
) -> None:
    """Fill in each row's move and score. Each takes a new epoch, and so an empty table."""
    worker = worker_at(address)
    for index in range(count):
        row = bitboards_at(rows + _LABELLED_BYTES * index)
        worker.epoch += 1
        for empties in range(65):
            worker.killers[empties] = 0
        row[4] = score_position(worker, row[0], row[1], signed(row[2]), depth, selectivity)
        row[3] = worker.best_move
