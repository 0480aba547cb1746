"""The engine as a program sees it."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Self

from outflank.book.book import Book
from outflank.engine.analysis import Analysis
from outflank.engine.deepening import Task
from outflank.engine.findings import Findings
from outflank.engine.limit import Limit, Stop
from outflank.engine.perfect_play import perfect_move
from outflank.engine.pondering import Goal, Pondering
from outflank.engine.searcher import UNLIMITED, Evaluation, Searcher
from outflank.messages import Message
from outflank.opponents.human import Choices, weigh_moves
from outflank.opponents.ladder import AS_FITTED, DEEP, OPPONENTS_BY_NAME, Imitating, Searching
from outflank.opponents.levels import check_level, greedy_move, has_ladder
from outflank.rules.errors import IllegalMoveError, IllegalReason, OutflankError
from outflank.rules.move import Move
from outflank.rules.position import Position

if TYPE_CHECKING:
    from outflank.native.many import Analyses, Batch

MOST_THREADS = 256
LARGEST_TABLE_MB = 1 << 17
A_SECOND = Limit(seconds=1)

_FLAWLESS = Searching(Evaluation.LEARNED, depth=16, exact_from=16, noise=1.0)  # on 4x4
# Up to this many discs, Master chooses among moves that are about as good.
_MASTER_VARIES_UNTIL = 8
_MASTER_OPENING = Searching(Evaluation.LEARNED, depth=14, exact_from=14, noise=0.75)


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
        book: bool = True,
    ) -> None:
        """Make an engine.

        Args:
            threads: How many cores a search may use.
            table_mb: The size of the table of positions already searched.
            seed: Makes the levels' choices repeatable.
            weights: A file from `outflank train`, used on its board size instead of ours.
            book: Whether Master opens from the book. `analyse` and `solve` never use it.
        """
        if not 1 <= threads <= MOST_THREADS:
            raise OutflankError(Message("engine.threads", most=MOST_THREADS, threads=threads))
        if not 1 <= table_mb <= LARGEST_TABLE_MB:
            raise OutflankError(
                Message("engine.table_size", most=LARGEST_TABLE_MB, megabytes=table_mb)
            )
        self._settings = threads, table_mb, weights
        self._random, self._uses_book = Random(seed), book
        self._closed = False
        self._open()

    def choose(
        self, position: Position, level: str, *, seed: int | None = None, stop: Stop | None = None
    ) -> Move:
        """Return the move of a level, such as "medium", or of any other of `OPPONENTS`."""
        check_level(level, position)
        moves = position.legal_moves
        if not moves:
            raise IllegalMoveError(Message("engine.game_over"), IllegalReason.GAME_OVER)
        random = self._random if seed is None else Random(f"{seed} {position}")
        if len(moves) == 1 or level == "easy":
            return greedy_move(position, random)
        method = None if level == "perfect" else OPPONENTS_BY_NAME[level].method
        if isinstance(method, Searching):
            return self._choose_as(method, position, random, stop)
        if isinstance(method, Imitating):
            return self._weigh(position, method, stop).draw(method.manner, random)
        if position.size == 4:
            return self._choose_as(_FLAWLESS, position, random, stop)
        if level == "perfect":
            return perfect_move(position, partial(self._task, position, stop=stop), random)
        if self._uses_book and (known := Book().choose(position, random)):
            return known
        if sum(position.counts) < _MASTER_VARIES_UNTIL:
            return self._choose_as(_MASTER_OPENING, position, random, stop)
        return self.analyse(position, A_SECOND, stop=stop).line[0]

    def predict(self, position: Position, rating: float | None = None) -> dict[Move, float]:
        """Return the chance that a person plays each legal move, likeliest first.

        `rating` is on the scale of `OPPONENTS`; without it, the person is a tournament player.
        Only 8x8 Othello has a model. Like `choose`, this forgets earlier searches.
        """
        chances = self.human_choices(position).chances(rating)
        return dict(sorted(chances.items(), key=lambda item: -item[1]))

    def human_choices(
        self, position: Position, *, deep: bool = False, stop: Stop | None = None
    ) -> Choices:
        """Search once for what `predict` needs; `.chances(rating)` then serves any rating.

        With `deep` it looks further ahead, as the opponents above Expert do.
        """
        if not has_ladder(position.size, position.rules):
            raise OutflankError(Message("opponents.no_model"))
        return self._weigh(position, DEEP if deep else AS_FITTED, stop)

    def analyse(
        self,
        position: Position,
        limit: Limit = A_SECOND,
        *,
        on_progress: Callable[[Analysis], object] | None = None,
        stop: Stop | None = None,
    ) -> Analysis:
        """Return the best move found within a limit. `on_progress` hears of each iteration."""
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

    def analyse_many(
        self, boards: "Batch", limit: Limit, *, stop: Stop | None = None
    ) -> "Analyses":
        """Return arrays of the best moves and scores, for a `Boards` or a list of positions.

        The limit is for each position, and no result depends on the rest of the batch. With only
        a depth, of 10 or less, the whole loop runs in compiled code, on one thread.
        """
        from outflank.native.many import analyse_many

        with self._turn() as searcher:
            return analyse_many(searcher, boards, limit, stop or Stop(), self._halt)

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

    def deepen(
        self,
        known: Findings,
        goal: Goal,
        seconds: float | None = None,
        *,
        carry_on: bool = False,
        stop: Stop | None = None,
    ) -> Findings:
        """Think for a turn from what is known of a position, and return what is known then.

        With `carry_on` the last turn's entries in the table count as new, and so are kept.
        """
        with self._turn() as searcher:
            position, signals = known.position, (stop or Stop(), self._halt)
            turn = Pondering(searcher, position, Limit(seconds), *signals, carry_on)
            searcher.set_game(position)
            return turn.deepen(known, goal)

    def stop(self) -> None:
        """End the running search, from any thread. It returns what it has."""
        self._halt.set()

    def clear(self) -> None:
        """Forget earlier searches, so that the next at a depth or node limit is repeatable."""
        if not self._closed:
            with self._turn() as searcher:
                searcher.clear()

    def close(self) -> None:
        """Stop searching, and free the threads and the table. Waiting callers get an error."""
        self._closed = True
        self.stop()
        # Called from `on_progress`, it leaves the freeing to the end of that search.
        if self._pid == os.getpid() and self._owner != threading.get_ident():
            with self._lock:
                self._free()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _new_searcher(self, threads: int, table_mb: int, weights: str | Path | None) -> Searcher:
        """Return what runs the kernels. A host without Numba overrides this."""
        from outflank.native.searcher import NativeSearcher
        from outflank.native.weights import Weights

        return NativeSearcher(threads, table_mb, None if weights is None else Weights.load(weights))

    def _open(self) -> None:
        try:
            searcher = self._new_searcher(*self._settings)
        except MemoryError:
            raise OutflankError(Message("engine.no_memory", megabytes=self._settings[1])) from None
        searcher.set_game(Position.start())  # now, rather than in the first timed search
        self._searcher: Searcher | None = searcher
        self._lock, self._halt, self._pid = threading.Lock(), Stop(), os.getpid()
        self._owner: int | None = None  # the thread that holds the lock

    def _free(self) -> None:
        if self._searcher:
            self._searcher.close()
        self._searcher = None

    @contextmanager
    def _turn(self) -> Iterator[Searcher]:
        """Wait until the searcher is free, and lend it."""
        if self._pid != os.getpid() and not self._closed:
            self._open()  # A fork copies no threads, and may copy a lock that one of them held.
        if self._closed:
            raise OutflankError(Message("engine.closed"))
        if self._owner == threading.get_ident():
            raise OutflankError(Message("engine.reentered"))
        with self._lock:
            try:
                # The signal is made before the check, so that `close` cannot slip between them.
                self._owner, self._halt = threading.get_ident(), Stop()
                if self._closed or self._searcher is None:
                    raise OutflankError(Message("engine.closed"))
                yield self._searcher
            finally:
                self._owner = None
                if self._closed:
                    self._free()

    @contextmanager
    def _task(
        self,
        position: Position,
        limit: Limit,
        stop: Stop | None,
        evaluation: Evaluation = Evaluation.LEARNED,
        fresh: bool = False,
    ) -> Iterator[Task]:
        """Lend a search of a position; a fresh one starts from an empty table."""
        with self._turn() as searcher:
            task = Task(searcher, position, limit, stop or Stop(), self._halt)
            searcher.set_game(position, evaluation)
            if fresh:
                searcher.clear()
            yield task

    def _weigh(self, position: Position, method: Imitating, stop: Stop | None) -> Choices:
        with self._turn() as searcher:
            searcher.begin()
            searcher.limit(UNLIMITED, UNLIMITED, stop or Stop(), self._halt)
            records = weigh_moves(searcher, position, method)
        return Choices(position, records)

    def _choose_as(
        self, method: Searching, position: Position, random: Random, stop: Stop | None
    ) -> Move:
        exact = position.empties <= method.exact_from
        limit = Limit() if exact else Limit(depth=method.depth)
        with self._task(position, limit, stop, method.evaluation, fresh=True) as task:
            scores = task.contenders(method.noise)
        # Exact scores differ by two discs or more, so noise only breaks their ties.
        return max(sorted(scores), key=lambda move: scores[move] + method.noise * random.random())
