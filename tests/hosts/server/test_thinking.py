import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from outflank import Stop
from outflank.app.visit import BusyError, Priority
from outflank.hosts.server import thinking
from outflank.hosts.server.thinking import JOBS_PER_PLAYER, EngineQueue
from outflank.store.players import OWNER
from tests.hosts.server.servers import wait_until


@pytest.fixture
def queue():
    return EngineQueue(lambda: lambda deep: SimpleNamespace(deep=deep), cores=1)


@pytest.fixture
def submit(queue):
    """Ask from another thread, and return once the queue has the job."""

    def submit(player, priority, work, stop=None):
        stop = stop or Stop()
        future = pool.submit(queue.run, player, priority, work, stop)
        wait_until(lambda: future.done() or any(job.stop is stop for job in [*queue._jobs]))
        return future

    with ThreadPoolExecutor(32) as pool:
        yield submit
        queue.close()


def until_stopped(started):
    def work(_, stop):
        started.set()
        wait_until(stop.is_set)

    return work


@pytest.mark.parametrize("kind", [Priority.ANALYSIS, Priority.DEEP])
def test_players_take_turns(queue, submit, kind):
    order, players = [], ("ann", "ann", "ann", "bob")
    jobs = [submit(p, kind, lambda *_, p=p: order.append(p)) for p in players]
    queue.start()
    assert not any(job.exception() for job in jobs)
    assert order == ["ann", "bob", "ann", "ann"]


def test_a_job_cuts_the_delay_before_loading_short(queue, submit):
    queue.start(delay=3600)
    assert submit("ann", Priority.MOVE, lambda *_: "done").result(60) == "done"


def test_urgent_work_goes_first(queue, submit):
    order = []
    for player in ("ann", "bob", "dee"):  # These leave one engine free.
        submit(player, Priority.MOVE, until_stopped(threading.Event()))
    kinds = (Priority.REVIEW, Priority.HINT, Priority.MOVE)
    jobs = [submit("cy", p, lambda *_, p=p: order.append(p)) for p in kinds]
    queue.start()
    assert not any(job.exception() for job in jobs)
    assert order == [Priority.MOVE, Priority.HINT, Priority.REVIEW]


def test_no_work_waits_for_what_is_less_urgent(queue, submit):
    queue.start()
    held = []
    for priority in (Priority.DEEP, Priority.ANALYSIS, Priority.REVIEW, Priority.HINT):
        started = threading.Event()
        held += [submit(player, priority, until_stopped(started)) for player in "abc"]
        assert started.wait(20)
    assert submit("dee", Priority.MOVE, lambda *_: "f5").result(60) == "f5"
    assert not any(job.done() for job in held)


def test_a_review_waits_for_none_of_twelve_analyses(queue, submit):
    queue.start()
    held = [submit(n, Priority.ANALYSIS, until_stopped(threading.Event())) for n in range(12)]
    for part in range(5):
        assert submit("ann", Priority.REVIEW, lambda *_, part=part: part).result(60) == part
    assert not any(job.done() for job in held)


def test_an_analysis_gets_an_engine_however_many_reviews_wait(queue, submit):
    reviews = [submit(n, Priority.REVIEW, until_stopped(threading.Event())) for n in range(12)]
    analysis = submit("ann", Priority.ANALYSIS, lambda *_: "values")
    queue.start()
    assert analysis.result(60) == "values"
    assert not any(job.done() for job in reviews)


def test_deep_work_keeps_its_own_engine_and_only_a_guests_turn_is_bounded(queue, monkeypatch):
    monkeypatch.setattr(thinking, "LONGEST_JOB_SECONDS", 0.01)
    queue.start()
    first = queue.run(OWNER, Priority.DEEP, lambda engine, _: time.sleep(0.1) or engine, Stop())
    with pytest.raises(BusyError, match="out of time"):
        queue.run("ann", Priority.DEEP, until_stopped(threading.Event()), Stop())
    assert first.deep
    assert queue.run(OWNER, Priority.DEEP, lambda engine, _: engine, Stop()) is first


def test_cancelled_work_stops_or_never_starts_and_the_next_works(queue, submit):
    running, waiting, stops = threading.Event(), threading.Event(), (Stop(), Stop())
    submit("ann", Priority.ANALYSIS, until_stopped(running), stops[0])
    submit("ann", Priority.ANALYSIS, until_stopped(waiting), stops[1])
    queue.start()
    running.wait()
    for stop in reversed(stops):
        stop.set()
    assert submit("ann", Priority.ANALYSIS, lambda *_: "next").result(60) == "next"
    assert not waiting.is_set()


def test_a_player_cannot_queue_without_end(queue, submit):
    for _ in range(JOBS_PER_PLAYER):
        submit("ann", Priority.REVIEW, lambda *_: None)
    with pytest.raises(BusyError, match="too much to do"):
        submit("ann", Priority.REVIEW, lambda *_: None).result()
    jobs = submit("ann", Priority.MOVE, lambda *_: 1), submit("bob", Priority.REVIEW, lambda *_: 2)
    queue.start()
    assert [job.result() for job in jobs] == [1, 2]


def test_a_job_is_stopped_at_the_time_limit(queue, monkeypatch):
    monkeypatch.setattr(thinking, "LONGEST_JOB_SECONDS", 0.01)
    queue.start()
    with pytest.raises(BusyError, match="out of time"):
        queue.run("ann", Priority.HINT, until_stopped(threading.Event()), Stop())


def test_an_error_reaches_its_caller_and_the_engine_is_free_again(queue):
    queue.start()
    for _ in range(4):
        with pytest.raises(ZeroDivisionError):
            queue.run("ann", Priority.MOVE, lambda *_: 1 / 0, Stop())


def test_an_engine_that_cannot_load_refuses_clearly():
    def load():
        raise MemoryError

    queue = EngineQueue(load)
    queue.start()
    with pytest.raises(BusyError, match="Easy still plays"):
        queue.run("ann", Priority.MOVE, lambda *_: None, Stop())
    assert queue.state == "failed"
