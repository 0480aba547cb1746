import numba
import pytest

from outflank.engine.kernel_searcher import sides
from outflank.kernels import tuning
from outflank.kernels.proof_size import _HUGE, _ease, _proof_size, _size_of
from outflank.kernels.worker import worker_at
from outflank.native.searcher import NativeSearcher
from tests.engine.minimax import random_position


@numba.njit("int64(int64, uint64, uint64, int64, int64)")
def proof_size(address, mover, opponent, square, beta):
    return _proof_size(worker_at(address), mover, opponent, square, beta, 1, _HUGE)


@numba.njit("int64(int64, int64)")
def horizon_size(lead, replies):
    return _size_of(_ease(lead, tuning.SOLVING_REPLY_COST * replies))


def test_a_larger_lead_never_makes_a_larger_size_and_no_sum_overflows_a_rank():
    widest = 2 * tuning.INFINITE
    sizes = [horizon_size(lead, 9) for lead in range(-widest, widest, 7)]
    assert sizes == sorted(sizes, reverse=True)
    assert 0 < sizes[-1] < horizon_size(0, 2) < horizon_size(0, 3) < sizes[0] < _HUGE // 64


@pytest.mark.parametrize("seed", range(3))
def test_a_moves_size_is_the_sum_over_its_replies_of_the_smallest_answer(seed):
    position, beta, searcher = random_position(seed, 30), 3 * tuning.DISC, NativeSearcher(1, 1)
    searcher.set_game(position)

    def size(answered):
        value = -searcher.search(answered, -tuning.INFINITE, tuning.INFINITE, 0, 0, ply=1).score
        return horizon_size(value - beta, 0 if answered.must_pass else len(answered.legal_moves))

    def following(position):
        return map(position.play, position.legal_moves)

    for move in position.legal_moves:
        wanted = sum(min(map(size, following(each))) for each in following(position.play(move)))
        assert proof_size(searcher.addresses[0], *sides(position)[:2], move.square, beta) == wanted
    searcher.close()
