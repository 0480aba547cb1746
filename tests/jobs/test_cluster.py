"""A real Dask scheduler and workers, on loopback only."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from outflank import Boards, OutflankError
from outflank.jobs.ordered import spread
from outflank.jobs.progress import Progress
from outflank.jobs.run import run_batch
from tests.jobs import jobs

pytestmark = pytest.mark.slow

distributed = pytest.importorskip("distributed")


@pytest.fixture
def cluster(tmp_path, pytestconfig):
    """Yield the address, then the processes of the scheduler and of two workers."""
    environment = os.environ | {
        "PYTHONPATH": str(pytestconfig.rootpath),
        "DASK_TEMPORARY_DIRECTORY": str(tmp_path),
    }
    loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, *loopback]
            process = subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        contact = tmp_path / "scheduler.json"
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", contact)
        while not (contact.exists() and contact.read_text().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.05)
        address = json.loads(contact.read_text())["address"]
        workers = [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, scheduler, workers


def test_a_cluster_survives_a_killed_worker_and_reports_a_lost_scheduler(cluster, tmp_path):
    address, scheduler, workers = cluster

    boards = Boards(200, seed=0)
    for _ in range(12):
        boards.step(boards.random_actions())
    positions, here, there = list(boards), tmp_path / "here", tmp_path / "there"

    def kill_a_worker(position, _):
        if position == positions[30]:
            workers[0].kill()

    run_batch(jobs.analyse, positions, Progress(""), job="", output=here, workers=1)
    options = {"job": "", "output": there, "scheduler": address, "on_result": kill_a_worker}
    run_batch(jobs.analyse, positions, Progress(""), **options)
    assert workers[0].wait(60) != 0
    assert there.read_text() == here.read_text()
    assert len(there.read_text().splitlines()) == 200

    with pytest.raises(OutflankError, match="-1 is negative"):
        list(spread(jobs.square, [1, -1], scheduler=address))

    (tmp_path / "tools").mkdir()
    list(spread(jobs.count_use, [tmp_path / "tools"] * 5, scheduler=address))
    assert [path.read_text() for path in (tmp_path / "tools").iterdir()] == ["5"]

    results = spread(jobs.square, range(1000), scheduler=address)
    next(results)
    scheduler.kill()
    with pytest.raises(OutflankError, match="is gone"):
        list(results)


def test_a_fetch_that_is_cut_off_reports_a_lost_scheduler(cluster, monkeypatch):
    def gather(*_):
        raise distributed.comm.CommClosedError

    monkeypatch.setattr(distributed.Client, "gather", gather)
    with pytest.raises(OutflankError, match="is gone"):
        list(spread(jobs.square, [1], scheduler=cluster[0]))


@pytest.mark.parametrize("address", ["", "nonsense://127.0.0.1:1", "tcp://127.0.0.1:port"])
def test_a_malformed_address_is_refused(address):
    with pytest.raises(OutflankError, match="No Dask scheduler answers"):
        next(spread(jobs.square, [1], scheduler=address))
