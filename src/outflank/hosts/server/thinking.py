"""Engine work for many players at once: bounded, fair, and dropped when nobody waits for it.

A free engine goes to the most urgent job, and among equals to the job of the player who was served
longest ago. One engine is kept for moves, and one more for moves and hints, so that neither waits
for a review to finish.
"""

import itertools
import logging
import os
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from outflank.app.visit import BusyError, EngineState, Priority, T, Work
from outflank.coach.judge import TABLE_MB
from outflank.engine.limit import Stop
from outflank.messages import Message

if TYPE_CHECKING:
    from outflank.facade import Engine

JOBS_PER_PLAYER = 16
JOBS_IN_ALL = 1000
LONGEST_JOB_SECONDS = 30.0


@dataclass(eq=False)
class _Job:
    player: str
    priority: Priority
    stop: Stop
    engine: "Engine | None" = None
    woken: threading.Event = field(default_factory=threading.Event)  # with an engine, or stopped


def load_engine() -> Callable[[], "Engine"]:
    """Compile or load the kernels, and return a maker of engines."""
    from outflank.native.warmup import warm_up

    warm_up()
    from outflank.facade import Engine

    return lambda: Engine(threads=1, table_mb=TABLE_MB)


class EngineQueue:
    """The server's engines. A job runs on its caller's thread, once it has been given an engine."""

    def __init__(
        self, load: Callable[[], Callable[[], "Engine"]] = load_engine, engines: int | None = None
    ) -> None:
        self.state: EngineState = "starting"
        self._load = load
        self._count = engines or min(os.cpu_count() or 1, 4) + Priority.REVIEW
        self._lock = threading.RLock()
        self._wanted = threading.Event()
        self._free: list[Engine] = []
        self._jobs: list[_Job] = []
        self._served: dict[str, int] = {}
        self._turns = itertools.count(1)
        self._refusal: Message | None = None

    def start(self, delay: float = 0) -> None:
        """Load the engines in the background, after a delay or at the first job. Jobs wait."""
        threading.Thread(target=self._make_engines, args=(delay,), daemon=True).start()

    def close(self, reason: Message | None = None) -> None:
        """End all jobs, and refuse any more."""
        with self._lock:
            self._refusal = reason or Message("app.engine.stopping")
            for job in self._jobs:
                job.stop.set()
            self._hand_out()

    def run(self, player: str, priority: Priority, work: Work[T], stop: Stop) -> T:
        """Return what `work(engine, stop)` returns, in its turn."""
        job = _Job(player, priority, stop)
        deadline = threading.Timer(LONGEST_JOB_SECONDS, stop.set)
        self._admit(job)
        try:
            job.woken.wait()
            if job.engine is not None:
                deadline.start()
                result = work(job.engine, stop)
        finally:
            deadline.cancel()
            self._dismiss(job)
        if stop.is_set():  # The search was cut short, so what it found is not to be trusted.
            raise BusyError(self._refusal or Message("app.engine.out_of_time"))
        return result

    def _admit(self, job: _Job) -> None:
        with self._lock:
            live = [other for other in self._jobs if not other.stop.is_set()]
            # A player's reviews are counted apart, so that they cannot crowd out their own move.
            own = sum((j.player, j.priority) == (job.player, job.priority) for j in live)
            if self._refusal or own >= JOBS_PER_PLAYER or len(live) >= JOBS_IN_ALL:
                raise BusyError(self._refusal or Message("app.engine.busy"))
            if not self._jobs:
                self._served.clear()
            self._jobs.append(job)
            self._wanted.set()
            self._hand_out()

    def _dismiss(self, job: _Job) -> None:
        with self._lock:
            self._jobs.remove(job)
            if job.engine is not None:
                self._free.append(job.engine)
            self._hand_out()

    def _make_engines(self, delay: float) -> None:
        self._wanted.wait(delay)
        try:
            make_engine = self._load()
            engines = [make_engine() for _ in range(self._count)]
        except Exception as error:
            logging.getLogger(__name__).exception("The engine could not start")
            self.state = "failed"
            self.close(Message("app.engine.failed", cause=type(error).__name__))
            return
        with self._lock:
            self.state, self._free = "ready", engines
            self._hand_out()

    def _hand_out(self) -> None:
        for job in self._jobs:
            if job.stop.is_set():
                job.woken.set()
        while self._free and (chosen := self._most_deserving()):
            chosen.engine = self._free.pop()
            self._served[chosen.player] = next(self._turns)
            chosen.woken.set()

    def _most_deserving(self) -> _Job | None:
        running = [job.priority for job in self._jobs if job.engine is not None]

        def has_room(priority: int) -> bool:
            # A priority's value is the number of engines that it leaves for more urgent work.
            return sum(other >= priority for other in running) < self._count - priority

        open_to = set(itertools.takewhile(has_room, Priority))
        jobs = (job for job in self._jobs if not job.woken.is_set() and job.priority in open_to)
        return min(jobs, key=lambda j: (j.priority, self._served.get(j.player, 0)), default=None)
