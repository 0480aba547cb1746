"""The threads and memory behind an engine: the border between Python and the kernels."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait
from typing import NamedTuple

import numpy as np

from outflank.engine.limit import Stop, flag_address
from outflank.kernels.llvm.memory import aligned_zeros
from outflank.kernels.network import FOUND_BYTES, HEADER
from outflank.kernels.search import search_root, table_move
from outflank.kernels.solver import SOLVED_BYTES
from outflank.kernels.table import AGES, BUCKET_BYTES, EPOCHS
from outflank.kernels.worker import LEARNED, NEVER, NO_MOVE, STRATEGIC, WORKER
from outflank.native.weights import Weights
from outflank.rules.bitboard import BOARD, CENTRE
from outflank.rules.color import Color
from outflank.rules.move import MOVES, Move
from outflank.rules.position import Position

UNLIMITED = 2**62
_LONG_DEPTH = 10  # a shallower search is over before another thread would wake
_NO_NETWORK = aligned_zeros(1, HEADER)  # the hand-made evaluations read no pattern
_NEVER_SET = Stop()


class Outcome(NamedTuple):
    """How one call of the search ended. Scores are in the kernels' units."""

    finished: bool
    score: int
    move: Move | None  # the best move above alpha, even of an unfinished search
    move_score: int


def sides(position: Position) -> tuple[int, int, int]:
    """Return a position as the kernels take it: mover, opponent and the mover's supply."""
    black, white = position.bitboards
    supply = position.supply or (0, 0)
    return (black, white, supply[0]) if position.turn is Color.BLACK else (white, black, supply[1])


class Team:
    """Workers that share a table. One search runs at a time."""

    def __init__(self, threads: int, table_mb: int) -> None:
        self._table = aligned_zeros(table_mb << 20, np.uint8)
        self._table[::4096] = 0  # take the page faults now, not in a timed search
        self._solved = aligned_zeros(threads * SOLVED_BYTES, np.uint8)
        self._found = aligned_zeros(threads * 65 * FOUND_BYTES, np.uint8)
        self._pool = ThreadPoolExecutor(threads, "outflank-search")
        self._context: tuple[int, str, int, Weights | None] | None = None
        self._workers = workers = aligned_zeros(threads, WORKER)
        self.addresses = [workers.ctypes.data + WORKER.itemsize * n for n in range(threads)]
        workers["address"], workers["team"] = self.addresses, self.addresses[0]
        workers["table"] = self._table.ctypes.data
        workers["table_buckets"] = self._table.size // BUCKET_BYTES
        workers["solved"] = self._solved.ctypes.data + SOLVED_BYTES * np.arange(threads)
        workers["found"] = self._found.ctypes.data + 65 * FOUND_BYTES * np.arange(threads)
        workers["team_size"], workers["mail"] = 1, NEVER
        self._nodes = workers["nodes"]
        self.begin()

    @property
    def nodes(self) -> int:
        """The nodes visited since `begin`."""
        return int(sum(self._nodes.tolist()))

    @property
    def can_select(self) -> bool:
        """Whether the evaluation's errors are known, as a selective search needs."""
        return self._context is not None and self._context[2] == LEARNED

    def set_game(self, position: Position, weights: Weights | None, style: int = LEARNED) -> None:
        """Set the board, the rules and the evaluation. Any change empties the table."""
        size = position.size
        style = STRATEGIC if style == LEARNED and weights is None else style
        if self._context == (context := (size, position.rules, style, weights)):
            return
        self._context = context
        self.clear()
        workers, board = self._workers, BOARD[size]
        columns = board & 0x0101010101010101 * (1 | 1 << size - 1)
        rows = board & 0xFF * (1 | 1 << 8 * (size - 1))
        quadrant = sum((1 << size // 2) - 1 << 8 * row for row in range(size // 2))
        walls = (columns, columns | rows, rows, columns | rows)
        workers["walls"] = np.array(walls, np.uint64)
        workers["quadrants"] = np.array(
            [quadrant << n * size // 2 for n in (0, 1, 8, 9)], np.uint64
        )
        workers["board"], workers["corners"], workers["squares"] = board, columns & rows, size**2
        workers["centre"] = CENTRE[size] if position.rules == "reversi" else 0
        workers["style"] = style
        workers["network"] = (weights.network if weights else _NO_NETWORK).ctypes.data
        workers["errors"] = weights.errors.ctypes.data if weights else 0

    def clear(self) -> None:
        """Forget all that earlier searches found."""
        epoch = int(self._workers["epoch"][0]) + 1
        if epoch == EPOCHS:
            self._table[:], epoch = 0, 1
        self._workers["epoch"], self._workers["killers"], self._solved[:] = epoch, 0, 0

    def begin(self) -> None:
        """Start a new task, with no limits yet."""
        self._workers["age"] = (self._workers["age"][0] + 1) % AGES
        self._nodes[:] = 0
        self.limit(UNLIMITED, UNLIMITED, _NEVER_SET, Stop())

    def limit(self, deadline: int, nodes: int, stop: Stop, halt: Stop) -> None:
        """End searches at a time in nanoseconds, at a node count, or on either signal."""
        self._signals = stop, halt  # the kernels hold only their addresses
        workers = self._workers
        workers["deadline"], workers["node_limit"] = deadline, max(1, nodes // len(workers))
        workers["stop_flag"], workers["halt_flag"] = flag_address(stop), flag_address(halt)

    def search(
        self, position: Position, alpha: int, beta: int, depth: int, selectivity: int, ply: int = 0
    ) -> Outcome:
        """Search one window to one depth, on as many threads as it is worth."""
        task = (*sides(position), alpha, beta, depth, selectivity, ply)
        # Python handles Ctrl-C only on the main thread, and not while it is inside a kernel.
        on_main = threading.current_thread() is threading.main_thread()
        if (depth >= _LONG_DEPTH and len(self.addresses) > 1) or (
            on_main and depth >= 2 * _LONG_DEPTH
        ):
            results = self._search_together(task)
        else:
            results = [search_root(self.addresses[0], *task)]
        finished, score, square, move_score = max(
            results, key=lambda result: (result[0], result[2] != NO_MOVE, result[3])
        )
        return Outcome(finished, score, None if square == NO_MOVE else MOVES[square], move_score)

    def table_move(self, position: Position) -> Move | None:
        """Return the move that the table holds for a position."""
        square = table_move(self.addresses[0], *sides(position))
        return None if square == NO_MOVE else MOVES[square]

    def close(self) -> None:
        """End the threads."""
        self._pool.shutdown()

    def _search_together(self, task: tuple[int, ...]) -> list[tuple[bool, int, int, int]]:
        workers = self._workers
        workers["team_size"] = len(workers)
        running = []
        try:
            for address in self.addresses:
                running.append(self._pool.submit(search_root, address, *task))
            while wait(running, timeout=0.1).not_done:  # Windows sees Ctrl-C only between waits
                pass
        finally:
            workers["dismissed"] = 1
            wait(running)
            workers["dismissed"], workers["mail"], workers["team_size"] = 0, NEVER, 1
        return [future.result() for future in running]
