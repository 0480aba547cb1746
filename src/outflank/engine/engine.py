"""The engine as a program sees it."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple, Self

from outflank.engine.analysis import Analysis
from outflank.engine.deepening import Task
from outflank.engine.levels import check_level, greedy_move
from outflank.engine.limit import Limit, Stop
from outflank.engine.perfect_play import perfect_move
from outflank.kernels.worker import LEARNED, POSITIONAL, STRATEGIC
from outflank.native.team import Team
from outflank.native.weights import Weights, shipped_weights
from outflank.rules.errors import IllegalMoveError, IllegalReason, OutflankError
from outflank.rules.move import Move
from outflank.rules.position import Position

MOST_THREADS = 256
LARGEST_TABLE_MB = 1 << 17
A_SECOND = Limit(seconds=1)


class _Character(NamedTuple):
    """How a level of fixed depth plays."""

    style: int
    depth: int
    exact_from: int  # empty squares
    whim: float  # the most discs that chance adds to an estimate, so that games vary


_CHARACTERS = {
    "medium": _Character(POSITIONAL, depth=3, exact_from=3, whim=1.0),
    "hard": _Character(STRATEGIC, depth=6, exact_from=14, whim=0.5),
    "expert": _Character(LEARNED, depth=4, exact_from=16, whim=1.0),
}
_FLAWLESS = _Character(LEARNED, depth=16, exact_from=16, whim=1.0)  # on 4x4
# Up to this many discs, Master chooses among moves that are about as good.
_MASTER_VARIES_UNTIL = 8
_MASTER_OPENING = _Character(LEARNED, depth=14, exact_from=14, whim=0.75)


class Engine:
    """Chooses moves, analyses and solves. It runs one search at a time; other callers wait.

    >>> with Engine() as engine:
    ...     engine.solve(Position.start(size=4)).score
    -10
    """

    def __init__(
        self,
        threads: int = 1,
        *,
        table_mb: int = 128,
        seed: int | None = None,
        weights: str | Path | None = None,
    ) -> None:
        """Make an engine.

        Args:
            threads: How many cores a search may use.
            table_mb: The size of the table of positions already searched.
            seed: Makes the levels' choices repeatable.
            weights: A file from `outflank train`, used on its board size instead of ours.
        """
        if not 1 <= threads <= MOST_THREADS:
            raise OutflankError(f"An engine takes 1 to {MOST_THREADS} threads, not {threads}.")
        if not 1 <= table_mb <= LARGEST_TABLE_MB:
            raise OutflankError(f"The table takes 1 to {LARGEST_TABLE_MB} MB, not {table_mb}.")
        self._own_weights = None if weights is None else Weights.load(weights)
        try:
            self._team: Team | None = Team(threads, table_mb)
        except MemoryError:
            raise OutflankError(f"There is not enough memory for a {table_mb} MB table.") from None
        self._random = Random(seed)
        self._lock = threading.Lock()
        self._halt = Stop()
        self._team.set_game(Position.start(), self._weights(8))  # not in the first timed search

    def choose(
        self, position: Position, level: str, *, seed: int | None = None, stop: Stop | None = None
    ) -> Move:
        """Return a level's move: "easy", "medium", "hard", "expert", "master" or "perfect"."""
        check_level(level, position)
        moves = position.legal_moves
        if not moves:
            raise IllegalMoveError("There is no move: the game is over.", IllegalReason.GAME_OVER)
        random = self._random if seed is None else Random(f"{seed} {position}")
        if len(moves) == 1 or level == "easy":
            return greedy_move(position, random)
        if level in _CHARACTERS:
            return self._choose_as(_CHARACTERS[level], position, random, stop)
        if position.size == 4:
            return self._choose_as(_FLAWLESS, position, random, stop)
        if level == "perfect":
            return perfect_move(position, partial(self._task, position, stop=stop), random)
        if sum(position.counts) < _MASTER_VARIES_UNTIL:
            return self._choose_as(_MASTER_OPENING, position, random, stop)
        return self.analyse(position, A_SECOND, stop=stop).line[0]

    def analyse(
        self,
        position: Position,
        limit: Limit = A_SECOND,
        *,
        on_progress: Callable[[Analysis], object] | None = None,
        stop: Stop | None = None,
    ) -> Analysis:
        """Return the best move found within a limit. `on_progress` hears of each pass before it."""
        with self._task(position, limit, stop) as task:
            return task.best_move(on_progress)

    def analyse_moves(
        self,
        position: Position,
        limit: Limit = A_SECOND,
        *,
        moves: Iterable[str] | None = None,
        on_progress: Callable[[list[Analysis]], object] | None = None,
        stop: Stop | None = None,
    ) -> list[Analysis]:
        """Return the value of every legal move, or of the given ones, best first."""
        chosen = position.legal_moves if moves is None else tuple(dict.fromkeys(map(Move, moves)))
        with self._task(position, limit, stop) as task:
            return task.each_move(chosen, on_progress) if chosen else []

    def solve(
        self,
        position: Position,
        limit: Limit | None = None,
        *,
        outcome_only: bool = False,
        on_progress: Callable[[Analysis], object] | None = None,
        stop: Stop | None = None,
    ) -> Analysis:
        """Prove the score, or with `outcome_only` just who wins, which is quicker.

        If a limit or a stop comes first, the result is an estimate and `exact` is false.
        """
        with self._task(position, limit or Limit(), stop) as task:
            return task.best_move(on_progress, outcome_only)

    def stop(self) -> None:
        """End the running search, from any thread. It returns what it has."""
        self._halt.set()

    def clear(self) -> None:
        """Forget earlier searches, so that the next at a depth or node limit is repeatable."""
        with self._lock:
            if self._team:
                self._team.clear()

    def close(self) -> None:
        """Stop searching, and free the threads and the table."""
        self.stop()
        with self._lock:
            if self._team:
                self._team.close()
            self._team = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _weights(self, size: int) -> Weights | None:
        own = self._own_weights
        return own if own and own.size == size else shipped_weights(size)

    @contextmanager
    def _task(
        self,
        position: Position,
        limit: Limit,
        stop: Stop | None,
        style: int = LEARNED,
        fresh: bool = False,
    ) -> Iterator[Task]:
        with self._lock:
            if self._team is None:
                raise OutflankError("This engine has been closed.")
            self._halt = Stop()
            task = Task(self._team, position, limit, stop or Stop(), self._halt)
            self._team.set_game(position, self._weights(position.size), style)
            if fresh:
                self._team.clear()
            yield task

    def _choose_as(
        self, character: _Character, position: Position, random: Random, stop: Stop | None
    ) -> Move:
        exact = position.empties <= character.exact_from
        limit = Limit() if exact else Limit(depth=character.depth)
        with self._task(position, limit, stop, character.style, fresh=True) as task:
            scores = task.contenders(character.whim)
        # Exact scores differ by two discs or more, so a whim only breaks their ties.
        return max(sorted(scores), key=lambda move: scores[move] + character.whim * random.random())
