"""When each game's turn began, by a monotonic clock, so that setting the date charges nobody."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

_REMEMBERED_SECONDS = 24 * 3600  # Longer than any clock can run.

Key = tuple[str, str]  # who holds a game, and its id


class Timekeeper:
    """The turns that this process has seen begin. Any thread may call it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._began: dict[Key, tuple[int, float]] = {}  # with the revision; oldest first
        self._moves_waiting = Counter[str]()

    def began(self, key: Key, revision: int) -> float | None:
        """Return when a game came to a revision, if that is known."""
        known, moment = self._began.get(key, (None, None))
        return moment if known == revision else None

    def begin(self, key: Key, revision: int, moment: float) -> None:
        """Note when a game came to a revision, unless that is known."""
        with self._lock:
            if self.began(key, revision) is not None:
                return
            self._began.pop(key, None)
            self._began[key] = revision, moment
            while self._began[oldest := next(iter(self._began))][1] < moment - _REMEMBERED_SECONDS:
                del self._began[oldest]

    def has_move_waiting(self, game_id: str) -> bool:
        """Return whether a move has arrived for a game, and is not yet made or refused."""
        return game_id in self._moves_waiting

    @contextmanager
    def move_waiting(self, game_id: str) -> Iterator[None]:
        """Keep others from calling a loss on time while a move that may be in time waits."""
        with self._lock:
            self._moves_waiting[game_id] += 1
        try:
            yield
        finally:
            with self._lock:
                self._moves_waiting -= Counter([game_id])
