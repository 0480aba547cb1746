import asyncio
import threading
from contextlib import nullcontext

import pytest

from outflank.hosts.server import thinking
from outflank.hosts.server.thinking import JOBS_PER_PLAYER, BusyError, EngineQueue, Priority
from tests.hosts.server.servers import wait_until


@pytest.fixture
def queue():
    made = EngineQueue(lambda: nullcontext, threads=3)
    yield made
    made.close()


def until_stopped(started):
    def work(_, stop):
        started.set()
        wait_until(stop.is_set)

    return work


async def submit(queue, player, priority, work):
    task = asyncio.ensure_future(queue.run(player, priority, work))
    await asyncio.sleep(0)
    return task


def test_players_take_turns(queue):
    order = []

    async def scene():
        tasks = [
            await submit(queue, player, Priority.REVIEW, lambda *_, p=player: order.append(p))
            for player in ("ann", "ann", "ann", "bob")
        ]
        queue.start()
        await asyncio.gather(*tasks)

    asyncio.run(scene())
    assert order == ["ann", "bob", "ann", "ann"]


def test_a_job_cuts_the_delay_before_loading_short(queue):
    queue.start(delay=3600)
    job = queue.run("ann", Priority.MOVE, lambda *_: "done")
    assert asyncio.run(asyncio.wait_for(job, 60)) == "done"


def test_urgent_work_goes_first(queue):
    order = []

    async def scene():
        for player in ("ann", "bob"):  # These leave one thread free.
            await submit(queue, player, Priority.MOVE, until_stopped(threading.Event()))
        tasks = [
            await submit(queue, "cy", priority, lambda *_, p=priority: order.append(p))
            for priority in reversed(Priority)
        ]
        queue.start()
        await asyncio.gather(*tasks)

    asyncio.run(scene())
    assert order == [Priority.MOVE, Priority.HINT, Priority.REVIEW]


def test_moves_and_hints_do_not_wait_for_reviews(queue):
    async def scene():
        queue.start()
        held = []
        for priority in (Priority.REVIEW, Priority.HINT):
            started = threading.Event()
            held += [await submit(queue, p, priority, until_stopped(started)) for p in "abc"]
            assert await asyncio.to_thread(started.wait, 20)
        assert await queue.run("dee", Priority.MOVE, lambda *_: "f5") == "f5"
        assert not any(task.done() for task in held)

    asyncio.run(scene())


def test_cancelled_work_stops_or_never_starts_and_the_next_works(queue):
    async def scene():
        running, waiting = threading.Event(), threading.Event()
        first = await submit(queue, "ann", Priority.REVIEW, until_stopped(running))
        second = await submit(queue, "ann", Priority.REVIEW, until_stopped(waiting))
        queue.start()
        await asyncio.to_thread(running.wait)
        second.cancel()
        await asyncio.wait([second])
        first.cancel()
        assert await queue.run("ann", Priority.REVIEW, lambda *_: "next") == "next"
        assert not waiting.is_set()

    asyncio.run(scene())


def test_a_player_cannot_queue_without_end(queue):
    async def scene():
        for _ in range(JOBS_PER_PLAYER):
            await submit(queue, "ann", Priority.REVIEW, lambda *_: None)
        with pytest.raises(BusyError, match="too much to do"):
            await queue.run("ann", Priority.REVIEW, lambda *_: None)
        own_move = await submit(queue, "ann", Priority.MOVE, lambda *_: 1)
        other = await submit(queue, "bob", Priority.REVIEW, lambda *_: 2)
        queue.start()
        assert await asyncio.gather(own_move, other) == [1, 2]

    asyncio.run(scene())


def test_a_job_is_stopped_at_the_time_limit(queue, monkeypatch):
    monkeypatch.setattr(thinking, "LONGEST_JOB_SECONDS", 0.01)
    queue.start()
    with pytest.raises(BusyError, match="out of time"):
        asyncio.run(queue.run("ann", Priority.HINT, until_stopped(threading.Event())))


def test_an_error_reaches_its_caller_and_the_thread_lives_on(queue):
    queue.start()
    for _ in range(3):
        with pytest.raises(ZeroDivisionError):
            asyncio.run(queue.run("ann", Priority.MOVE, lambda *_: 1 / 0))


def test_an_engine_that_cannot_load_refuses_clearly():
    def load():
        raise MemoryError

    queue = EngineQueue(load)
    queue.start()
    with pytest.raises(BusyError, match="Easy still plays"):
        asyncio.run(queue.run("ann", Priority.MOVE, lambda *_: None))
    assert queue.state == "failed"
