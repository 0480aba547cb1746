"""Lines from the player, waited for no longer than their clock allows."""

import sys
from concurrent.futures import Future

from outflank.hosts.cli.terminal.background import in_background, wait_for

LONGEST_LINE = 200


class Keyboard:
    """Standard input."""

    def __init__(self) -> None:
        self._unfinished: Future[str] | None = None

    def read_line(self, seconds: float | None) -> str | None:
        """Return the next line, or None if the time passes first. Raise `EOFError` at the end."""
        if seconds is None and self._unfinished is None:
            return _read_line()
        reading = self._unfinished = self._unfinished or in_background(_read_line)
        if not wait_for(reading, seconds):
            return None
        self._unfinished = None
        return reading.result()


def _read_line() -> str:
    line = rest = sys.stdin.readline(LONGEST_LINE) if sys.stdin else ""
    if not line:
        raise EOFError
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(1 << 16)
    return line
