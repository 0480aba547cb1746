import pytest

from outflank import Limit, Position
from outflank.match.external.clock import Clock


def test_main_time_runs_into_periods_that_renew():
    clock = Clock(10, period=6, moves=2)
    clock.spend(9)
    assert (clock.left, clock.moves_left) == (1, 0)
    clock.spend(3)
    assert (clock.left, clock.moves_left) == (4, 1)
    clock.spend(1)
    assert (clock.left, clock.moves_left) == (6, 2)


def test_an_increment_counts_for_the_game_but_not_for_this_move():
    limit = Clock(2, increment=5).bound(Limit(depth=9), Position.start())
    assert limit.depth == 9
    assert limit.seconds < 2
    assert 100 < limit.clock < 2 + 30 * 5


@pytest.mark.parametrize("left", [0, -5])
def test_a_side_out_of_time_still_moves_at_once(left):
    assert 0 < Clock(left).bound(Limit(), Position.start()).seconds < 0.01
