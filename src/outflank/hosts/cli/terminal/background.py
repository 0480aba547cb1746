"""Work on another thread, so that Ctrl-C is heard at once."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

T = TypeVar("T")


def in_background(work: Callable[[], T]) -> Future[T]:
    """Begin some work. Unlike an executor's, it does not hold up the program's exit."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def wait_for(future: Future[T], seconds: float | None = None) -> bool:
    """Return whether the work ends in time."""
    deadline = math.inf if seconds is None else time.monotonic() + seconds
    # On Windows, Ctrl-C does not break a long wait.
    while not future.done() and (left := deadline - time.monotonic()) > 0:
        wait([future], min(left, 0.1))
    return future.done()


def result_of(future: Future[T]) -> T:
    """Return what the work returns."""
    wait_for(future)
    return future.result()
