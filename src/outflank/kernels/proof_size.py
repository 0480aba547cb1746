"""Orders the moves near the top of a proof by how small a proof each is likely to leave.

Often several moves reach `beta`, and their proofs differ manyfold. A proof must answer every reply,
and needs only one answer to each. So a move's size is a sum over its replies, of the least size of
an answer. At the horizon, size grows with the replies left and shrinks with the lead over `beta`.
"""

from outflank.kernels import tuning
from outflank.kernels.bitboards import flips, legal_moves
from outflank.kernels.compiler import Bitboard, inline, kernel
from outflank.kernels.evaluation import evaluate
from outflank.kernels.llvm.bits import bit, first_square, popcount, without_first
from outflank.kernels.llvm.memory import IntList, int_list
from outflank.kernels.ordering import estimate_moves, take_best
from outflank.kernels.worker import Worker

_HUGE = 1 << 50  # above every size
_STEP_BITS = 10  # of a size's logarithm, after the point
_STEPS = 1 << _STEP_BITS
_EVEN_DOUBLINGS, _MOST_DOUBLINGS = 12, 32  # for an ease of 0, and for the worst
_USUAL_REPLIES = 3  # left by a pass


@inline
def _ease(lead: int, replies_cost: int) -> int:
    """Return how easy a move looks to prove. What it lacks of a safe lead counts twice."""
    return lead + min(lead - tuning.SAFE_LEAD, 0) - replies_cost


@inline
def _size_of(ease: int) -> int:
    """Return a size that falls exponentially with ease, in straight lines between powers of two."""
    logarithm = _STEPS * _EVEN_DOUBLINGS - _STEPS * ease // tuning.HALVING_EASE
    logarithm = max(0, min(_STEPS * _MOST_DOUBLINGS, logarithm))
    return _STEPS + logarithm % _STEPS << (logarithm >> _STEP_BITS)


@kernel
def _list_rivals(
    worker: Worker,
    mover: Bitboard,
    opponent: Bitboard,
    moves: Bitboard,
    beta: int,
    most: int,
    rivals: IntList,
) -> int:
    """List the easiest move and those near it, as ranks by ease, and return how many."""
    ranks, estimates, count = int_list(), int_list(), popcount(moves)
    estimate_moves(worker, mover, opponent, moves, tuning.SOLVING_REPLY_COST, ranks, estimates)
    for index in range(count):
        square = ranks[index] & 63
        replies_cost = estimates[square] - (ranks[index] >> 8)
        ranks[index] = _ease(estimates[square] - beta, replies_cost) << 8 | square
    for index in range(min(count, most)):
        rivals[index] = take_best(ranks, count - index)
        if rivals[0] - rivals[index] >> 8 > tuning.RIVALS_WITHIN:
            return index
    return min(count, most)


@kernel
def _proof_size(
    worker: Worker,
    mover: Bitboard,
    opponent: Bitboard,
    square: int,
    beta: int,
    rounds: int,
    limit: int,
) -> int:
    """Return a move's size from some rounds of reply and answer. Counting stops at `limit`."""
    flipped = flips(mover, opponent, square)
    mover, opponent = mover | flipped | bit(square), opponent ^ flipped
    replies = legal_moves(opponent, mover, worker.board & ~(mover | opponent))
    total, answers = 0, int_list()
    for _ in range(max(1, popcount(replies))):
        own, other = mover, opponent
        if replies:
            reply, replies = first_square(replies), without_first(replies)
            flipped = flips(opponent, mover, reply)
            own, other = mover ^ flipped, opponent | flipped | bit(reply)
        moves = legal_moves(own, other, worker.board & ~(own | other))
        if not moves:
            lead = evaluate(worker, own, other) - beta
            total += _size_of(_ease(lead, _USUAL_REPLIES * tuning.SOLVING_REPLY_COST))
        elif rounds == 1:
            _list_rivals(worker, own, other, moves, beta, 1, answers)
            total += _size_of(answers[0] >> 8)
        else:
            least = _HUGE
            for index in range(
                _list_rivals(worker, own, other, moves, beta, tuning.RIVAL_ANSWERS, answers)
            ):
                answer = answers[index] & 63
                least = min(least, _proof_size(worker, own, other, answer, beta, rounds - 1, least))
            total += least
        if total >= limit:
            break
    return total


@kernel
def promote_small_proofs(
    worker: Worker,
    mover: Bitboard,
    opponent: Bitboard,
    moves: Bitboard,
    beta: int,
    ranks: IntList,
    estimates: IntList,
) -> None:
    """Rank the likeliest moves above the others, and among themselves by size."""
    rivals, least = int_list(), _HUGE
    count = _list_rivals(worker, mover, opponent, moves, beta, tuning.RIVAL_MOVES, rivals)
    # Where every move will fail, all are searched and their order matters little.
    if count == 1 or estimates[rivals[0] & 63] < beta - tuning.LIKELY_TO_FAIL:
        return
    empties = popcount(worker.board & ~(mover | opponent))
    rounds = 1 + (empties - tuning.PROOF_SIZES_FROM) // tuning.EMPTIES_PER_ROUND
    for rival in range(count):
        square = rivals[rival] & 63
        size = _proof_size(worker, mover, opponent, square, beta, rounds, 2 * least)
        least = min(least, size)
        for index in range(popcount(moves)):
            if ranks[index] & 63 == square:
                ranks[index] = _HUGE - size << 8 | square
