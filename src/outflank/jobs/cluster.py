"""Workers on a Dask cluster. Dask places the tasks, and reruns those of a worker that dies."""

import sys
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from itertools import count
from typing import Any, TypeVar

from outflank.jobs.worker import Done, Task, release_tools
from outflank.messages import Message
from outflank.rules.errors import OutflankError, quote

Result = TypeVar("Result")

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 5  # Workers come and go during a run.


class ClusterPool:
    """A connection to a Dask scheduler."""

    def __init__(self, batch: str, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise OutflankError(Message("spread.needs_dask")) from None
        self._dask: Any = distributed
        self._batch = batch
        self._address = quote(address, 80)
        self._numbers = count()
        self._futures: dict[int, Any] = {}  # Dask keeps a result as long as its future lives.
        self._fetched: dict[int, Done[Any]] = {}
        self._is_gone = False
        self._threads, self._counted_at = 0, float("-inf")
        try:
            if not address.strip():  # Dask would start a cluster of its own.
                raise ValueError("the address is empty")
            self._dask.comm.get_address_host_port(address)  # `Client` hangs on a malformed one.
            self._client = self._dask.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError, RuntimeError) as error:
            fault = Message("spread.no_scheduler", address=self._address, reason=str(error))
            raise OutflankError(fault) from None
        if not self._client.nthreads():
            print(Message("spread.waiting", address=self._address), file=sys.stderr)

    def workers(self) -> int:
        """Return the number of threads in the cluster, or 1 while it has none."""
        if time.monotonic() > self._counted_at + _RECOUNT_SECONDS:
            self._threads = sum(self._ask(self._client.nthreads).values())
            self._counted_at = time.monotonic()
        return max(self._threads, 1)

    def submit(self, task: Task[Result]) -> Callable[[], Done[Result]]:
        """Queue a task, and return a function that waits for its result."""
        number = next(self._numbers)
        # The task is one opaque callable, as Dask would search a list or a string for keys.
        # The oldest goes first, since every later result waits for it.
        key = (f"outflank-{self._batch}", number)
        future = self._ask(lambda: self._client.submit(task, key=key, priority=-number))
        self._futures[number] = future
        return lambda: self._result(number)

    def close(self) -> None:
        """Cancel the tasks that are left, release the workers' engines and disconnect."""
        # Cancelled first, so that no queued task starts an engine after the release.
        with suppress(Exception):
            if not self._is_gone and self._client.status == "running":
                self._client.cancel(list(self._futures.values()))
                self._client.run(release_tools, self._batch, on_error="ignore")
        with suppress(Exception):  # Closing can trip over Dask's own attempt to reconnect.
            self._client.close()

    def _result(self, number: int) -> Done[Any]:
        if number not in self._fetched:
            # A fetch takes several milliseconds, so it brings all else that is ready too.
            numbers = [
                other
                for other, future in self._futures.items()
                if other == number or future.status == "finished"
            ]
            results = self._ask(lambda: self._client.gather([self._futures[n] for n in numbers]))
            for other, done in zip(numbers, results, strict=True):
                self._fetched[other] = done
                del self._futures[other]
        return self._fetched.pop(number)

    def _ask(self, request: Callable[[], Result]) -> Result:
        try:
            return request()
        except self._dask.KilledWorker:
            raise OutflankError(Message("spread.deadly_item")) from None
        except Exception as error:
            # A request can be cut off before the client's status shows it.
            is_cut_off = isinstance(error, CancelledError | self._dask.comm.CommClosedError)
            if is_cut_off or self._client.status != "running":
                self._is_gone = True
                raise OutflankError(
                    Message("spread.scheduler_gone", address=self._address)
                ) from None
            raise
