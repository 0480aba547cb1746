"""When each game's turn began, by a monotonic clock, so that setting the date charges nobody."""

import threading
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

_REMEMBERED_SECONDS = 24 * 3600  # Longer than any clock can run.

Turn = tuple[str, str, int]  # who holds a game, its id, and its revision


class Timekeeper:
    """The turns that this process has seen begin. Any thread may call it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._began = OrderedDict[Turn, float]()
        self._moves_waiting = Counter[str]()

    def began(self, turn: Turn) -> float | None:
        """Return when a turn began, if that is known."""
        return self._began.get(turn)

    def begin(self, turn: Turn, moment: float) -> None:
        """Note when a turn began, unless that is known, and forget the turn before it."""
        holder, game_id, revision = turn
        with self._lock:
            self._began.setdefault(turn, moment)
            self._began.pop((holder, game_id, revision - 1), None)
            while next(iter(self._began.values()), moment) < moment - _REMEMBERED_SECONDS:
                self._began.popitem(last=False)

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
