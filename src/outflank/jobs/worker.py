"""The worker's side of a batch: running one task, and keeping engines between tasks."""

import threading
import time
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

import outflank
from outflank.messages import Message
from outflank.rules.errors import OutflankError

if TYPE_CHECKING:
    from outflank.facade import Engine


class Tool(Protocol):
    """Something that is costly to make, and so is kept from one task to the next."""

    def stop(self) -> None:
        """End the work in hand. Called from another thread."""

    def close(self) -> None:
        """Give back memory and processes."""


T = TypeVar("T", bound=Tool)
Result = TypeVar("Result")

# After this long a task hands back the items that it has not begun, for other workers to share.
_TASK_SECONDS = 0.05


class _Toolbox:
    """The tools that one thread holds for one batch."""

    def __init__(self, batch: str) -> None:
        self.batch = batch
        self.tools: dict[Hashable, Any] = {}
        self.busy = threading.Lock()

    def stop(self) -> None:
        for tool in list(self.tools.values()):
            tool.stop()

    def close(self) -> None:
        while self.tools:
            self.tools.popitem()[1].close()


# By thread, since a Dask worker runs several tasks at once.
_toolboxes: dict[int, _Toolbox] = {}


@dataclass(frozen=True)
class Done(Generic[Result]):
    """The results of a task's first items, one at least, and the time that they took."""

    results: list[Result]
    seconds: float


@dataclass(frozen=True)
class Task(Generic[Result]):
    """A few items of a batch, ready to be sent to a worker and called there."""

    batch: str
    function: Callable[[Any], Result]
    items: Sequence[object]
    version: str = outflank.__version__

    def __call__(self) -> Done[Result]:
        """Run the function on the first item, and on the others while they prove quick."""
        if self.version != outflank.__version__:
            raise OutflankError(
                Message("spread.other_version", theirs=outflank.__version__, ours=self.version)
            )
        thread = threading.get_ident()
        toolbox = _toolboxes.get(thread)
        if toolbox is None or toolbox.batch != self.batch:
            if toolbox is not None:
                toolbox.close()  # Its client was killed, or shares this worker.
            toolbox = _toolboxes[thread] = _Toolbox(self.batch)
        with toolbox.busy:
            try:
                started, results = time.perf_counter(), [self.function(self.items[0])]
                # An item that fails is handed back too, and raises as the first of its own task.
                with suppress(Exception):
                    for item in self.items[1:]:
                        is_released = _toolboxes.get(thread) is not toolbox
                        if is_released or time.perf_counter() > started + _TASK_SECONDS:
                            break
                        results.append(self.function(item))
                return Done(results, time.perf_counter() - started)
            finally:
                if _toolboxes.get(thread) is not toolbox:
                    toolbox.close()


def kept(key: Hashable, make: Callable[[], T]) -> T:
    """Return this worker's tool for `key`, made on first use and closed when the batch ends."""
    toolbox = _toolboxes.setdefault(threading.get_ident(), _Toolbox(""))
    if key not in toolbox.tools:
        toolbox.tools[key] = make()
    tool: T = toolbox.tools[key]
    return tool


def worker_engine(**options: int | str | Path) -> "Engine":
    """Return this worker's `Engine(**options)`, cleared so that no earlier item sways a result."""

    def make() -> "Engine":
        engine_class: Callable[..., Engine] = outflank.Engine
        return engine_class(**options)

    engine = kept(("engine", *sorted(options.items())), make)
    engine.clear()
    return engine


def stop_tools(batch: str) -> None:
    """End the searches that this process is running for a batch."""
    for toolbox in list(_toolboxes.values()):
        if toolbox.batch == batch:
            toolbox.stop()


def release_tools(batch: str) -> None:
    """Close this process's tools for a batch. A task still running closes its own as it ends."""
    for thread, toolbox in list(_toolboxes.items()):
        if toolbox.batch == batch and _toolboxes.pop(thread, None) is not None:
            if toolbox.busy.locked():
                toolbox.stop()
            else:
                toolbox.close()
