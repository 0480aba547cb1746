"""A progress bar on standard error, with the time left."""

import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import rich.progress
from rich.console import Console
from rich.text import Text

from outflank.messages import Message
from outflank.rules.errors import OutflankError

Total = int | Callable[[], int | None] | None

_LOG_SECONDS = 30
_SPEED_SECONDS = 600  # over which the speed is taken; one item may take minutes


class Progress:
    """A bar on a terminal; elsewhere, a line every half minute.

    Attributes:
        note: A few words to show after the bar, such as the score so far.
    """

    def __init__(self, title: Message | str, total: Total = None) -> None:
        """A `total` that takes a while to count may be a function; it runs in the background."""
        self.note = ""
        self._console = Console(stderr=True)
        self._bar = rich.progress.Progress(
            rich.progress.TextColumn("{task.description}", markup=False),
            rich.progress.BarColumn(24),
            rich.progress.MofNCompleteColumn(),
            rich.progress.TimeRemainingColumn(),
            rich.progress.TextColumn("{task.fields[owner].note}", markup=False),
            console=self._console,
            transient=True,
            refresh_per_second=4,
            redirect_stdout=False,
            speed_estimate_period=_SPEED_SECONDS,
            get_time=time.monotonic,
        )
        self._bar.add_task(str(title), total=None if callable(total) else total, owner=self)
        (self._task,) = self._bar.tasks
        self._logged = time.monotonic()
        if callable(total):
            threading.Thread(target=self._count, args=(total,), daemon=True).start()

    def __enter__(self) -> "Progress":
        if self._console.is_interactive:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.live.stop()

    def skip(self) -> None:
        """Count an item that an earlier run finished, which says nothing of the speed."""
        self._task.completed += 1

    def advance(self, items: int = 1) -> None:
        """Count finished items."""
        self._bar.advance(self._task.id, items)
        if not self._bar.live.is_started and time.monotonic() > self._logged + _LOG_SECONDS:
            self._logged = time.monotonic()
            words = (column.render(self._task) for column in self._bar.columns[2:])  # type: ignore[union-attr]
            print(f"{self._task.description}:", *filter(None, words), file=sys.stderr)

    def write(self, text: str) -> None:
        """Write to standard output, above the bar if they share a terminal."""
        if self._bar.live.is_started and sys.stdout.isatty():
            self._console.print(Text.from_ansi(text.removesuffix("\n")), soft_wrap=True)
        else:
            sys.stdout.write(text)
            sys.stdout.flush()

    def _count(self, count: Callable[[], int | None]) -> None:
        with suppress(OutflankError, OSError):  # The run itself will meet and report the fault.
            self._bar.update(self._task.id, total=count())
