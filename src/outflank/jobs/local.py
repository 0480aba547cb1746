"""Worker processes on this machine."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import TypeVar

from outflank.jobs.worker import Done, Task, release_tools
from outflank.messages import Message
from outflank.rules.errors import OutflankError

Result = TypeVar("Result")

MOST_WORKERS = 61 if sys.platform == "win32" else 1024  # Windows waits on 63 handles at most.
_DIED = Message("spread.worker_died")

# A worker holds this except inside a task. Dying while it sends a result would hang the parent.
_between_tasks = threading.Lock()


def usable_cores() -> int:
    """Return the number of cores that this process may run on."""
    affinity = getattr(os, "sched_getaffinity", None)
    return min(len(affinity(0)) if affinity else os.cpu_count() or 1, MOST_WORKERS)


class LocalPool:
    """A process pool whose workers end as soon as it closes or this process dies."""

    def __init__(self, batch: str, workers: int) -> None:
        # Forking a process that has threads is unsafe, and Windows cannot fork at all.
        context = multiprocessing.get_context("spawn")
        self._workers = workers
        self._watched, self._lifeline = context.Pipe(duplex=False)
        self._executor = ProcessPoolExecutor(workers, context, _start, (batch, self._watched))

    def workers(self) -> int:
        """Return the number of processes."""
        return self._workers

    def submit(self, task: Task[Result]) -> Callable[[], Done[Result]]:
        """Queue a task, and return a function that waits for its result."""
        try:
            with _interrupts_held():
                future = self._executor.submit(_run, task)
        except BrokenProcessPool:
            raise OutflankError(_DIED) from None

        def wait() -> Done[Result]:
            try:
                while not future.done():  # Windows delivers Ctrl-C only between waits.
                    with suppress(TimeoutError):
                        future.exception(timeout=0.25)
                return future.result()
            except BrokenProcessPool:
                raise OutflankError(_DIED) from None

        return wait

    def close(self) -> None:
        """End the workers, busy or not."""
        self._lifeline.close()
        self._executor.shutdown()
        self._watched.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Block Ctrl-C. A worker started meanwhile inherits that, and so cannot die starting up."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start(batch: str, lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears Ctrl-C and cuts the lifeline.
    _between_tasks.acquire()
    threading.Thread(target=_exit_when_cut, args=(batch, lifeline)).start()


def _exit_when_cut(batch: str, lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()
    try:
        release_tools(batch)
        _between_tasks.acquire(timeout=0.2)
    finally:
        os._exit(0)


def _run(task: Task[Result]) -> Done[Result]:
    _between_tasks.release()
    try:
        return task()
    finally:
        _between_tasks.acquire()
