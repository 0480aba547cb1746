"""What a batch needs of the place where its tasks run."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from outflank.jobs.worker import Done, Task

Result = TypeVar("Result")


class Pool(Protocol):
    """Local processes or a cluster."""

    def workers(self) -> int:
        """Return how many tasks can run at once just now."""

    def submit(self, task: Task[Result]) -> Callable[[], Done[Result]]:
        """Queue a task, and return a function that waits for its result."""

    def close(self) -> None:
        """Abandon the tasks that are left, and release the workers."""
