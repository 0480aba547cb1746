"""Engine work for many players at once: bounded, fair, and dropped when nobody waits for it.

A few threads, each with an engine of its own, take the most urgent job, and among equals the
job of the player who was served longest ago. One thread is kept for moves, and one more for moves
and hints, so neither waits for a review to finish.
"""

import asyncio
import itertools
import logging
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from outflank.coach.judge import TABLE_MB
from outflank.engine.limit import Stop
from outflank.rules.errors import OutflankError

if TYPE_CHECKING:
    from outflank.engine.engine import Engine

T = TypeVar("T")
Work = Callable[["Engine", Stop], T]

JOBS_PER_PLAYER = 16
JOBS_IN_ALL = 1000
LONGEST_JOB_SECONDS = 30.0


class Priority(IntEnum):
    """How urgent a job is. The value is also the number of threads that such jobs leave free."""

    MOVE = 0
    HINT = 1
    REVIEW = 2


class BusyError(OutflankError):
    """The engine cannot take this job now."""


@dataclass(eq=False)
class _Job:
    player: str
    priority: Priority
    work: Work[Any]
    stop: Stop = field(default_factory=Stop)
    result: Future[Any] = field(default_factory=Future)


def load_engine() -> Callable[[], "Engine"]:
    """Compile or load the kernels, and return a maker of engines."""
    from outflank.native.warmup import warm_up

    warm_up()
    from outflank.engine.engine import Engine

    return lambda: Engine(threads=1, table_mb=TABLE_MB)


class EngineQueue:
    """The server's engines. `state` is "starting", "ready" or "failed"."""

    def __init__(
        self, load: Callable[[], Callable[[], "Engine"]] = load_engine, threads: int | None = None
    ) -> None:
        self.state = "starting"
        self._load = load
        self._threads = threads or min(os.cpu_count() or 1, 4) + Priority.REVIEW
        self._changed = threading.Condition()
        self._waiting: list[_Job] = []
        self._running: list[_Job] = []
        self._served: dict[str, int] = {}
        self._turns = itertools.count(1)
        self._refusal: str | None = None

    def start(self, delay: float = 0) -> None:
        """Load the engine in the background, after a delay or at the first job. Jobs wait."""
        threading.Thread(
            target=self._start_workers, args=(delay,), name="engine loader", daemon=True
        ).start()

    def close(self, reason: str = "Outflank is stopping.") -> None:
        """End all jobs, and refuse any more."""
        with self._changed:
            self._refusal = reason
            for job in self._running:
                job.stop.set()
            for job in self._waiting:
                if job.result.set_running_or_notify_cancel():
                    job.result.set_exception(BusyError(reason))
            self._waiting.clear()
            self._changed.notify_all()

    async def run(self, player: str, priority: Priority, work: Work[T]) -> T:
        """Return what `work(engine, stop)` returns. Cancelling the caller sets the stop."""
        job = _Job(player, priority, work)
        self._admit(job)
        try:
            result: T = await asyncio.wrap_future(job.result)
            return result
        finally:
            job.stop.set()
            with self._changed:
                if job in self._waiting:
                    self._waiting.remove(job)

    def _admit(self, job: _Job) -> None:
        with self._changed:
            if self._refusal:
                raise BusyError(self._refusal)
            jobs = self._waiting + self._running
            # A player's reviews are counted apart, so that they cannot crowd out their own move.
            own = sum((j.player, j.priority) == (job.player, job.priority) for j in jobs)
            if own >= JOBS_PER_PLAYER or len(jobs) >= JOBS_IN_ALL:
                raise BusyError("The engine has too much to do. Try again in a moment.")
            if not jobs:
                self._served.clear()
            self._waiting.append(job)
            self._changed.notify()

    def _start_workers(self, delay: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting, delay)
        try:
            make_engine = self._load()
            engines = [make_engine() for _ in range(self._threads)]
        except Exception as error:
            logging.getLogger(__name__).exception("The engine could not start")
            self.state = "failed"
            self.close(f"The engine could not start ({type(error).__name__}). Easy still plays.")
            return
        self.state = "ready"
        for engine in engines:
            threading.Thread(target=self._serve, args=(engine,), name="engine", daemon=True).start()

    def _serve(self, engine: "Engine") -> None:
        with engine:
            while job := self._take():
                if job.result.set_running_or_notify_cancel():
                    self._do(job, engine)
                with self._changed:
                    self._running.remove(job)
                    self._changed.notify()

    def _do(self, job: _Job, engine: "Engine") -> None:
        deadline = threading.Timer(LONGEST_JOB_SECONDS, job.stop.set)
        deadline.daemon = True
        deadline.start()
        try:
            finish = partial(job.result.set_result, job.work(engine, job.stop))
        except Exception as error:
            finish = partial(job.result.set_exception, error)
        deadline.cancel()
        if job.stop.is_set():  # The search was cut short, so what it found is not to be trusted.
            job.result.set_exception(BusyError(self._refusal or "The engine ran out of time."))
        else:
            finish()

    def _take(self) -> _Job | None:
        with self._changed:
            while not self._refusal:
                if job := self._most_deserving():
                    self._waiting.remove(job)
                    self._running.append(job)
                    self._served[job.player] = next(self._turns)
                    return job
                self._changed.wait()
            return None

    def _most_deserving(self) -> _Job | None:
        def has_room(priority: int) -> bool:
            no_more_urgent = sum(job.priority >= priority for job in self._running)
            return no_more_urgent < self._threads - priority

        open_to = set(itertools.takewhile(has_room, Priority))
        jobs = (job for job in self._waiting if job.priority in open_to)
        return min(jobs, key=lambda j: (j.priority, self._served.get(j.player, 0)), default=None)
