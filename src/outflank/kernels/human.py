"""How much each legal move appeals to a person, on 8x8.

Plain searches give each move's loss against the best. A small network reads those with the move's
other features, and gives a logit for a tournament player and its change for each unit of skill.
All of it is in integers, so every host gets the same numbers.
"""

from outflank.kernels import human_layout as layout
from outflank.kernels.bitboards import flips, legal_moves
from outflank.kernels.compiler import Address, Bitboard, entry, kernel
from outflank.kernels.human_features import describe_move
from outflank.kernels.human_layout import FEATURES, HIDDEN, RECORD_WORDS, WIDTH
from outflank.kernels.layout import NEVER
from outflank.kernels.llvm.bits import bit, first_square, popcount, signed, without_first
from outflank.kernels.llvm.memory import (
    BitboardList,
    IntList,
    bitboards_at,
    int32s_at,
    int_list,
    octets_at,
)
from outflank.kernels.search import search
from outflank.kernels.tuning import DISC, INFINITE
from outflank.kernels.worker import Worker, worker_at

_LARGEST_LOSS = DISC * layout.LARGEST_LOSS
# A move that loses more than this at depth 3 is searched no deeper, short of an exact count.
_CANDIDATE_LOSS = 6 * DISC


@kernel
def _score_moves(
    worker: Worker,
    mover: Bitboard,
    opponent: Bitboard,
    moves: Bitboard,
    depth: int,
    scores: IntList,
) -> int:
    """Note each move's score under its square, and return the best. A hopeless one is a bound.

    After a stop, the moves not yet searched keep the scores that they had.
    """
    best = -INFINITE
    while moves:
        square = first_square(moves)
        moves = without_first(moves)
        flipped = flips(mover, opponent, square)
        replier, after = opponent ^ flipped, mover | flipped | bit(square)
        floor = max(-INFINITE, best - _LARGEST_LOSS)
        score = -search(worker, replier, after, 0, -INFINITE, -floor, depth - 1, 1)
        if worker.unwind == NEVER:
            scores[square] = score
        best = max(best, scores[square])
    return best


@kernel
def _apply_model(model: Address, record: BitboardList) -> None:
    """Work out a record's two logits from its features."""
    sums = int_list()
    for channel in range(WIDTH):
        sums[channel] = 0
    for word in range(layout.FEATURE_WORDS):
        first_row, bits = signed(record[layout.CLASS]) * FEATURES + 64 * word, record[word]
        while bits:
            row = octets_at(model + WIDTH * (first_row + first_square(bits)))
            bits = without_first(bits)
            for channel in range(WIDTH):
                sums[channel] += signed(row[channel]) - 128
    outputs, logit, per_skill = int32s_at(model + layout.OUTPUT_WEIGHTS), 0, 0
    for unit in range(HIDDEN):
        weights = int32s_at(model + layout.HIDDEN_WEIGHTS + 4 * WIDTH * unit)
        total = 0
        for channel in range(WIDTH):
            total += max(0, sums[channel]) * weights[channel]
        total = max(0, total + int32s_at(model + layout.HIDDEN_BIAS)[unit])
        logit += total * outputs[unit]
        per_skill += total * outputs[HIDDEN + unit]
    record[layout.LOGIT] = logit >> layout.HIDDEN_SHIFT
    record[layout.LOGIT_PER_SKILL] = per_skill >> layout.HIDDEN_SHIFT


@entry
def weigh_moves(
    address: Address,
    model: Address,
    records: Address,
    mover: Bitboard,
    opponent: Bitboard,
    depth: int,
) -> int:
    """Write a record for each move on a square, and return how many. The table must be empty."""
    worker = worker_at(address)
    worker.selectivity, worker.unwind, worker.next_poll = 0, NEVER, worker.nodes
    moves = legal_moves(mover, opponent, ~(mover | opponent))
    scores, losses, best = int_list(), int_list(), 0
    for square in range(64):
        scores[square] = losses[square] = 0
    # Shallow searches come first, or they would take the deeper one's scores from the table.
    for ahead in (1, 2, 3, depth):
        searched = moves
        if 3 < ahead < popcount(~(mover | opponent)):
            for square in range(64):
                if losses[square] & 0xFFFF > _CANDIDATE_LOSS:
                    searched &= ~bit(square)
        best = _score_moves(worker, mover, opponent, searched, ahead, scores)
        for square in range(64):
            loss = best - scores[square] if searched & bit(square) else losses[square] & 0xFFFF
            losses[square] = losses[square] << 16 | min(_LARGEST_LOSS, loss)
    count = popcount(moves)
    for index in range(count):
        square = first_square(moves)
        moves = without_first(moves)
        record = bitboards_at(records + 8 * RECORD_WORDS * index)
        describe_move(worker, mover, opponent, square, losses[square], best, record)
        _apply_model(model, record)
    return count
