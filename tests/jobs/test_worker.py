import time

import pytest

from outflank import OutflankError
from outflank.jobs import worker
from outflank.jobs.worker import Task, release_tools
from tests.jobs import jobs


@pytest.fixture
def no_hurry(monkeypatch):
    monkeypatch.setattr(worker, "_TASK_SECONDS", 3600)


def test_a_slow_item_ends_its_task():
    assert Task("batch", time.sleep, [0.06, 0, 0])().results == [None]


@pytest.mark.usefixtures("no_hurry")
def test_a_failing_item_keeps_the_results_before_it_and_raises_when_it_comes_first():
    assert Task("batch", jobs.square, [2, 3, -1, 4])().results == ["4", "9"]
    with pytest.raises(OutflankError, match="-1 is negative"):
        Task("batch", jobs.square, [-1, 4])()


@pytest.mark.usefixtures("no_hurry")
def test_no_item_begins_after_its_batch_has_ended():
    assert len(Task("batch", release_tools, ["another", "batch", "another"])().results) == 2
