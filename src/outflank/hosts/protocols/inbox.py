"""Commands for our engine, read on a thread so that one can interrupt a search."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import Queue
from typing import IO

from outflank.engine.limit import Stop
from outflank.match.external.lines import LINES_WAITING, Line, read_lines

# Once the host has said goodbye, a search gets this long: enough for a script piped in at once,
# and short enough that no engine outlives its window.
GRACE_SECONDS = 1.0


class Inbox:
    """The host's lines, in order. Iterate to get them, up to a quit or the end of input."""

    def __init__(
        self,
        stream: IO[bytes],
        interrupts: Callable[[str], bool],
        quits: Callable[[str], bool],
    ) -> None:
        """A line that `interrupts` stops the searches of all the lines before it."""
        self._lines: Queue[tuple[int, Line] | None] = Queue(LINES_WAITING)
        self._changed = threading.Condition()
        self._in_hand = self._interrupted_at = 0
        self._closing = False
        threading.Thread(target=self._read, args=(stream, interrupts, quits), daemon=True).start()

    def __iter__(self) -> Iterator[Line]:
        while entry := self._lines.get():
            self._in_hand, line = entry
            yield line

    @contextmanager
    def thinking(self, seconds: float) -> Iterator[Stop]:
        """Give a stop for the line in hand, set on an interruption or after `seconds`."""
        stop = Stop()

        def is_ended() -> bool:
            return stop.is_set() or self._interrupted_at > self._in_hand

        def watch() -> None:
            with self._changed:
                self._changed.wait_for(lambda: is_ended() or self._closing, seconds)
                if self._closing:
                    self._changed.wait_for(is_ended, min(GRACE_SECONDS, seconds))
            stop.set()

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield stop
        finally:
            with self._changed:
                stop.set()
                self._changed.notify_all()

    def _read(
        self, stream: IO[bytes], interrupts: Callable[[str], bool], quits: Callable[[str], bool]
    ) -> None:
        try:
            for number, line in enumerate(read_lines(stream), 1):
                if interrupts(line):
                    with self._changed:
                        self._interrupted_at = number
                        self._changed.notify_all()
                self._lines.put((number, line))
                if quits(line) and not line.is_cut:
                    break
        finally:
            with self._changed:
                self._closing = True
                self._changed.notify_all()
            self._lines.put(None)
