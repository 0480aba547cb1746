"""A progress bar on standard error, with the time left."""

import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from rich.console import Console
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from outflank.rules.errors import OutflankError

Total = int | Callable[[], int | None] | None

_LOG_SECONDS = 30


class Progress:
    """A bar on a terminal; elsewhere, a line every half minute.

    Attributes:
        note: A few words to show after the bar, such as the score so far.
    """

    def __init__(self, title: str, total: Total = None) -> None:
        """A `total` that takes a while to count may be a function; it runs in the background."""
        self.note = ""
        self._title = title
        self._total = None if callable(total) else total
        self._done = 0
        self._started = self._logged = self._advanced = time.monotonic()
        # Two moments, each with the items done by then. The speed is measured from the older,
        # which moves up whenever the run's length doubles, so that a slow start is forgotten.
        self._older = self._newer = self._started, 0
        self._console = Console(stderr=True)
        self._live = Live(
            self,
            console=self._console,
            transient=True,
            refresh_per_second=4,
            redirect_stdout=False,
        )
        if callable(total):
            threading.Thread(target=self._count, args=(total,), daemon=True).start()

    def __enter__(self) -> "Progress":
        if self._console.is_interactive:
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()

    def skip(self) -> None:
        """Count an item that an earlier run finished, which says nothing of the speed."""
        self._done += 1
        self._started = time.monotonic()
        self._older = self._newer = self._started, self._done

    def advance(self) -> None:
        """Count a finished item."""
        self._done += 1
        self._advanced = time.monotonic()
        if self._advanced - self._started >= 2 * (self._newer[0] - self._started):
            self._older, self._newer = self._newer, (self._advanced, self._done)
        if not self._live.is_started and self._advanced > self._logged + _LOG_SECONDS:
            self._logged = self._advanced
            print(f"{self._title}: {self._status()}", file=sys.stderr)

    def write(self, text: str) -> None:
        """Write to standard output, above the bar if they share a terminal."""
        if self._live.is_started and sys.stdout.isatty():
            self._console.print(Text.from_ansi(text.removesuffix("\n")), soft_wrap=True)
        else:
            sys.stdout.write(text)
            sys.stdout.flush()

    def __rich__(self) -> Table:
        row = Table.grid(padding=(0, 1))
        bar = ProgressBar(self._total, self._done, width=24)
        row.add_row(Text(self._title), bar, Text(self._status()))
        return row

    def _count(self, count: Callable[[], int | None]) -> None:
        with suppress(OutflankError, OSError):  # The run itself will meet and report the fault.
            self._total = count()

    def _status(self) -> str:
        parts = [f"{self._done:,}" + ("" if self._total is None else f"/{self._total:,}")]
        since, done_then = self._older
        if self._total is not None and self._done > done_then:
            each = (self._advanced - since) / (self._done - done_then)
            left = each * (self._total - self._done) - (time.monotonic() - self._advanced)
            parts.append(f"{timedelta(seconds=round(max(left, 0)))} left")
        else:
            parts.append(f"{timedelta(seconds=round(time.monotonic() - self._started))} so far")
        return ", ".join([*parts, self.note] if self.note else parts)
