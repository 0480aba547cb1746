"""Long work in Python, such as reading a file of games, takes turns and gives way to moves.

Python runs one thread at a time, and a move needs to be that thread hundreds of times. So only
one long request runs at once, for a short slice, and the others wait in `Visit.pause`. The next
slice goes to the player who had one longest ago, once the requests that have just arrived are done.
"""

import itertools
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from time import monotonic

from outflank.engine.limit import Stop

SLICE_SECONDS = 0.01
_FRESH_SECONDS = 0.1  # A request that is older may be waiting for the engine.
# Long work gives way no longer than this, so that it gets done on a busy server too.
_GIVE_WAY_SECONDS, _GIVE_WAY_TO_MOVES_SECONDS = 0.05, 0.15
_OVERDUE_SECONDS = 0.25  # A request that does not pause again loses its turn.


class Abandoned(BaseException):
    """Nobody waits for the answer. No `except Exception` on the way out may take it for a fault."""


@dataclass(eq=False)
class _Request:
    player: str
    stop: Stop
    slice_began: float


class Turns:
    """The requests that are running. Any thread may call this."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._unpaused: set[_Request] = set()
        self._waiting: list[_Request] = []
        self._holder: _Request | None = None
        self._served: dict[str, int] = {}
        self._turns = itertools.count(1)
        self._moves = 0

    @contextmanager
    def passing_a_move(self) -> Iterator[None]:
        """Hold long work back while a move is stored, or shown to the other side."""
        with self._changed:
            self._moves += 1
        try:
            yield
        finally:
            with self._changed:
                self._moves -= 1
                self._changed.notify_all()

    @contextmanager
    def running(
        self, player: str, stop: Stop, is_long: bool = False
    ) -> Iterator[Callable[[], None]]:
        """Give a request its `pause`. Its first slice begins at once, unless it `is_long`."""
        request = _Request(player, stop, monotonic())
        with self._changed:
            self._unpaused.add(request)
        try:
            if is_long:
                self._give_up_slice(request)
            yield partial(self._pause, request)
        finally:
            with self._changed:
                self._step_aside(request)
                if not self._waiting and not self._holder:
                    self._served.clear()

    def _pause(self, request: _Request) -> None:
        if monotonic() - request.slice_began >= SLICE_SECONDS:
            self._give_up_slice(request)
        elif request.stop.is_set():
            raise Abandoned

    def _give_up_slice(self, request: _Request) -> None:
        with self._changed:
            self._step_aside(request)
            self._wait_for_turn(request)
        if request.stop.is_set():
            raise Abandoned

    def _step_aside(self, request: _Request) -> None:
        self._unpaused.discard(request)
        if self._holder is request:
            self._holder = None
        self._changed.notify_all()

    def _wait_for_turn(self, request: _Request) -> None:
        self._waiting.append(request)
        while not request.stop.is_set() and not self._is_next(request):
            self._changed.wait(_OVERDUE_SECONDS)
        self._waiting.remove(request)
        if not request.stop.is_set():
            self._holder, request.slice_began = request, monotonic()
            self._served[request.player] = next(self._turns)
            self._changed.wait_for(self._none_is_fresh, _GIVE_WAY_SECONDS)
            self._changed.wait_for(lambda: not self._moves, _GIVE_WAY_TO_MOVES_SECONDS)
            request.slice_began = monotonic()

    def _is_next(self, request: _Request) -> bool:
        if self._holder and monotonic() - self._holder.slice_began < _OVERDUE_SECONDS:
            return False
        return request is min(self._waiting, key=lambda each: self._served.get(each.player, 0))

    def _none_is_fresh(self) -> bool:
        return all(monotonic() - each.slice_began > _FRESH_SECONDS for each in self._unpaused)
