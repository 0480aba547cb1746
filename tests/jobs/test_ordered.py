from contextlib import closing
from itertools import count, islice

import pytest

from outflank import OutflankError
from outflank.jobs.ordered import ITEMS_AHEAD_PER_WORKER, spread
from tests.jobs import jobs

pytestmark = pytest.mark.parametrize("workers", [1, 2])


def test_endless_input_gives_results_in_order_and_is_read_only_a_little_ahead(workers):
    numbers = count()
    with closing(spread(jobs.square, numbers, workers=workers)) as results:
        assert list(islice(results, 300)) == [(n, str(n * n)) for n in range(300)]
    assert next(numbers) <= 300 + ITEMS_AHEAD_PER_WORKER * workers


def test_an_error_comes_after_the_results_before_it(workers):
    def broken_input():
        yield from (2, 3, 4)
        raise OutflankError("cut short")

    for items, message in (([2, 3, 4, -1, 5], "-1 is negative"), (broken_input(), "cut short")):
        results = spread(jobs.square, items, workers=workers)
        assert [text for _, text in islice(results, 3)] == ["4", "9", "16"]
        with pytest.raises(OutflankError, match=message):
            next(results)


def test_slow_items_and_an_error_among_quick_ones_keep_their_places(workers):
    numbers = [*range(1, 200), *range(0, 800, 50), *range(1, 200), -1, 5]
    results = spread(jobs.square, numbers, workers=workers)
    assert list(islice(results, len(numbers) - 2)) == [(n, str(n * n)) for n in numbers[:-2]]
    with pytest.raises(OutflankError, match="-1 is negative"):
        next(results)


def test_each_worker_makes_one_tool_and_closes_it(workers, tmp_path):
    list(spread(jobs.count_use, [tmp_path] * 200, workers=workers))
    uses = [int(path.read_text()) for path in tmp_path.iterdir()]
    assert sum(uses) == 200
    assert len(uses) <= workers


def test_local_workers_and_a_cluster_are_not_mixed(workers):
    with pytest.raises(OutflankError, match="not both"):
        next(spread(jobs.square, [1], workers=workers, scheduler="unused"))
