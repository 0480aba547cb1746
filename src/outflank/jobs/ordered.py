"""An ordered, streamed map with bounded work in flight."""

import uuid
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice
from typing import TypeVar

from outflank.jobs.cluster import ClusterPool
from outflank.jobs.interrupt import on_interrupt
from outflank.jobs.local import MOST_WORKERS, LocalPool, usable_cores
from outflank.jobs.worker import Done, Task, release_tools, stop_tools
from outflank.messages import Message
from outflank.rules.errors import OutflankError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Results leave in order, so the others can run only this far ahead of one slow item. Solving
# times are heavy-tailed, which calls for a long lead.
ITEMS_AHEAD_PER_WORKER = 32

# Sending a task costs about as much as a quick item does, so quick items share one.
_QUICK_SECONDS = 0.01
_QUICK_ITEMS_A_TASK = 8


def spread(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Generator[tuple[Item, Result], None, None]:
    """Yield each item with `function(item)`, in input order.

    The function, items and results must pickle. An error, from the function or from `items`, is
    raised after the results before it. Closing the generator abandons the work that is left.

    Args:
        function: A module-level function, or a `partial` of one.
        items: Read only as workers come free.
        workers: Local processes; one for each core by default. One worker, or a single item,
            runs in this process.
        scheduler: The address of a Dask scheduler, to use its workers instead.
    """
    if scheduler is not None and workers is not None:
        raise OutflankError(Message("spread.workers_and_scheduler"))
    if workers is not None and not 1 <= workers <= MOST_WORKERS:
        raise OutflankError(Message("spread.workers", most=MOST_WORKERS, workers=workers))
    batch = uuid.uuid4().hex
    task = partial(Task, batch, function)
    failures: list[Exception] = []
    pending = _until_failure(items, failures)
    workers = workers or usable_cores()
    if scheduler is None and workers > 1:
        first = [item for _, item in zip(range(workers), pending, strict=False)]
        pending, workers = chain(first, pending), len(first)
    if scheduler is not None:
        yield from _map_on(ClusterPool(batch, scheduler), task, pending)
    elif workers > 1:
        yield from _map_on(LocalPool(batch, workers), task, pending)
    else:
        try:
            with on_interrupt(partial(stop_tools, batch)):
                yield from ((item, task([item])().results[0]) for item in pending)
        finally:
            release_tools(batch)
    if failures:
        raise failures[0]


def _until_failure(items: Iterable[Item], failures: list[Exception]) -> Iterator[Item]:
    """Hold back an error in the input, so that the items read before it are not lost."""
    try:
        yield from items
    except Exception as error:
        failures.append(error)


def _map_on(
    pool: LocalPool | ClusterPool, task: Callable[[list[Item]], Task[Result]], items: Iterator[Item]
) -> Iterator[tuple[Item, Result]]:
    in_flight: deque[tuple[list[Item], Callable[[], Done[Result]]]] = deque()
    ahead, size = 0, 1

    def oldest() -> Iterator[tuple[Item, Result]]:
        nonlocal ahead, size
        sent, wait = in_flight.popleft()
        done = wait()
        count = len(done.results)
        again = [([item], pool.submit(task([item]))) for item in sent[count:]]
        in_flight.extendleft(reversed(again))
        ahead -= count
        size = _QUICK_ITEMS_A_TASK if done.seconds < _QUICK_SECONDS * count else 1
        yield from zip(sent, done.results, strict=False)

    with closing(pool):
        while some := list(islice(items, size)):
            in_flight.append((some, pool.submit(task(some))))
            ahead += len(some)
            while ahead + size > ITEMS_AHEAD_PER_WORKER * pool.workers():
                yield from oldest()
        while in_flight:
            yield from oldest()
