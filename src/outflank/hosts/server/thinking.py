"""Engine work for many players at once: bounded, fair, and dropped when nobody waits for it.

A free engine goes to the most urgent job, and among equals to the job of the player who was served
longest ago. Reviews and analyses are equally urgent, and share what they may use. Moves, hints and
reviews each have an engine that less urgent work leaves free, so none waits for a long analysis.
Deep work has an engine of its own, which uses all cores.
"""

import itertools
import logging
import os
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from outflank.app.visit import BusyError, EngineState, Priority, T, Work
from outflank.coach.judge import TABLE_MB
from outflank.engine.limit import Stop
from outflank.messages import Message
from outflank.store.players import OWNER

if TYPE_CHECKING:
    from outflank.facade import Engine

JOBS_PER_PLAYER = 16
JOBS_IN_ALL = 1000
LONGEST_JOB_SECONDS = 30.0
_DEEP_TABLE_MB = 256

# These share the single-threaded engines. Each must leave one free for every more urgent kind.
_SHARING = (Priority.MOVE, Priority.HINT, Priority.REVIEW, Priority.ANALYSIS)


@dataclass(eq=False)
class _Job:
    player: str
    priority: Priority
    stop: Stop
    is_running: bool = False
    woken: threading.Event = field(default_factory=threading.Event)  # to run, or stopped


def load_engine() -> Callable[[bool], "Engine"]:
    """Compile or load the kernels, and return a maker of engines: deep ones, or ordinary."""
    from outflank.native.warmup import warm_up

    warm_up()
    from outflank.facade import MOST_THREADS, Engine

    cores = min(os.cpu_count() or 1, MOST_THREADS)
    return lambda deep: Engine(cores if deep else 1, table_mb=_DEEP_TABLE_MB if deep else TABLE_MB)


class EngineQueue:
    """The server's engines. A job runs on its caller's thread, once it has been given an engine."""

    def __init__(
        self, load: Callable[[], Callable[[bool], "Engine"]] = load_engine, cores: int | None = None
    ) -> None:
        self.state: EngineState = "starting"
        self._load = load
        self._count = (cores or min(os.cpu_count() or 1, 4)) + _SHARING[-1]
        self._lock = threading.RLock()
        self._wanted = threading.Event()
        self._free: dict[bool, list[Engine]] = {False: [], True: []}  # by whether they are deep
        self._jobs: list[_Job] = []
        self._served: dict[tuple[str, Priority], int] = {}
        self._turns = itertools.count(1)
        self._refusal: Message | None = None

    def start(self, delay: float = 0) -> None:
        """Load the engines in the background, after a delay or at the first job. Jobs wait."""
        threading.Thread(target=self._load_engines, args=(delay,), daemon=True).start()

    def close(self, reason: Message | None = None) -> None:
        """End all jobs, and refuse any more."""
        with self._lock:
            self._refusal = reason or Message("app.engine.stopping")
            for job in self._jobs:
                job.stop.set()
            self._hand_out()

    def run(
        self, player: str, priority: Priority, work: Work[T], stop: Stop, all_threads: bool = False
    ) -> T:
        """Return what `work(engine, stop)` returns, in its turn. Only deep work has threads."""
        job = _Job(player, priority, stop)
        deadline = threading.Timer(LONGEST_JOB_SECONDS, stop.set)
        self._admit(job)
        try:
            job.woken.wait()
            if job.is_running:
                if priority is not Priority.DEEP or player != OWNER:
                    deadline.start()
                with self._engine(deep=priority is Priority.DEEP) as engine:
                    result = work(engine, stop)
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
            self._hand_out()

    @contextmanager
    def _engine(self, deep: bool) -> Iterator["Engine"]:
        """Lend an engine. Each takes memory, so it is made only when none is free."""
        with self._lock:
            free = self._free[deep].pop() if self._free[deep] else None
        engine = free or self._make_engine(deep)
        try:
            yield engine
        finally:
            self._free[deep].append(engine)

    def _load_engines(self, delay: float) -> None:
        self._wanted.wait(delay)
        try:
            self._make_engine = self._load()
            self._free[False].append(self._make_engine(False))
        except Exception as error:
            logging.getLogger(__name__).exception("The engine could not start")
            self.state = "failed"
            self.close(Message("app.engine.failed", cause=type(error).__name__))
            return
        with self._lock:
            self.state = "ready"
            self._hand_out()

    def _hand_out(self) -> None:
        for job in self._jobs:
            if job.stop.is_set():
                job.woken.set()
        while self.state == "ready" and (chosen := self._most_deserving()):
            chosen.is_running = True
            self._served[chosen.player, chosen.priority] = next(self._turns)
            chosen.woken.set()

    def _most_deserving(self) -> _Job | None:
        running = Counter(job.priority for job in self._jobs if job.is_running)

        def has_room(kind: Priority) -> bool:
            return sum(running[other] for other in _SHARING[kind:]) < self._count - kind

        def rank(job: _Job) -> tuple[int, int, int]:
            served = self._served.get((job.player, job.priority), 0)
            return min(job.priority, Priority.REVIEW), running[job.priority], served

        open_to = set(itertools.takewhile(has_room, _SHARING))
        if not running[Priority.DEEP]:
            open_to.add(Priority.DEEP)
        jobs = (job for job in self._jobs if not job.woken.is_set() and job.priority in open_to)
        return min(jobs, key=rank, default=None)
