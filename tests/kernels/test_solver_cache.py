import numba
import pytest

from outflank.kernels.layout import SOLVER_CACHE_BITS
from outflank.kernels.solver_cache import known_bounds, note_bounds
from outflank.kernels.table import position_hash
from outflank.kernels.worker import worker_at
from outflank.native.searcher import NativeSearcher

MOVER, OPPONENT = 0xFF00FF00FF00F000, 0x00FF00FF00FF000F


@numba.njit("UniTuple(int64, 2)(int64, uint64, uint64)")
def known(address, mover, opponent):
    return known_bounds(worker_at(address), mover, opponent)


@numba.njit("void(int64, uint64, uint64, int64, int64)")
def note(address, mover, opponent, lower, upper):
    note_bounds(worker_at(address), mover, opponent, lower, upper)


@numba.njit("uint64(uint64, uint64)")
def index(mover, opponent):
    return position_hash(mover, opponent) >> 64 - SOLVER_CACHE_BITS


@pytest.fixture
def worker():
    searcher = NativeSearcher(1, 1)
    yield searcher.addresses[0]
    searcher.close()


@pytest.mark.parametrize("bounds", [(-64, -64), (-64, 64), (64, 64), (-2, 6)])
def test_bounds_come_back(worker, bounds):
    note(worker, MOVER, OPPONENT, *bounds)
    assert known(worker, MOVER, OPPONENT) == bounds


def test_an_empty_entry_bounds_nothing(worker):
    assert known(worker, 0, 0) == known(worker, MOVER, OPPONENT) == (-64, 64)


@pytest.mark.parametrize("side", [0, 1])
def test_a_position_that_shares_an_entry_is_not_mistaken(worker, side):
    note(worker, MOVER, OPPONENT, 2, 2)
    others = ([(MOVER ^ n, OPPONENT), (MOVER, OPPONENT ^ n)][side] for n in range(1, 1 << 24))
    rival = next(other for other in others if index(*other) == index(MOVER, OPPONENT))
    assert known(worker, *rival) == (-64, 64)
