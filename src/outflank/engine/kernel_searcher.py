"""The part of a `Searcher` that is the same whether the kernels are machine code or WebAssembly."""

from abc import ABC, abstractmethod
from pathlib import Path

from outflank.engine import DATA
from outflank.engine.limit import Stop
from outflank.engine.searcher import UNLIMITED, Evaluation, SearchResult
from outflank.kernels.layout import AGES, EPOCHS, LEARNED, NO_MOVE, POSITIONAL, STRATEGIC
from outflank.rules.bitboard import BOARD, CENTRE
from outflank.rules.color import Color
from outflank.rules.move import MOVES, Move
from outflank.rules.position import Position
from outflank.rules.symmetry import Symmetry

# 4x4 has no network: it is solved faster than it is estimated.
NETWORKS = {
    (6, Evaluation.LEARNED): DATA / "weights-6.npz",
    (6, Evaluation.FROZEN): DATA / "weights-6.npz",
    (8, Evaluation.LEARNED): DATA / "weights-8.npz",
    (8, Evaluation.FROZEN): DATA / "frozen-8.npz",
}
TEAM_DEPTH = 10  # a shallower search is over before another thread would wake
_NEVER_SET = Stop()
_SYMMETRIC_UNTIL = 12  # discs; with more it is too rare to look for


def sides(position: Position) -> tuple[int, int, int]:
    """Return a position as the kernels take it: mover, opponent and the mover's supply."""
    black, white = position.bitboards
    supply = position.supply or (0, 0)
    return (black, white, supply[0]) if position.turn is Color.BLACK else (white, black, supply[1])


class KernelSearcher(ABC):
    """Keeps the workers' fields, which `kernels/layout.py` lists. A subclass owns the memory.

    The subclass starts from zeroed workers, and sets `address`, `team`, `team_size`,
    `finished_ply`, `table`, `table_buckets`, `solver_cache` and `scratch` itself.
    """

    def __init__(self) -> None:
        self._game: tuple[int, str, Evaluation] | None = None
        self._epoch = self._age = 0
        self.can_select = False

    def set_game(self, position: Position, evaluation: Evaluation = Evaluation.LEARNED) -> None:
        """Set the board, the rules and the evaluation. Any change empties the table."""
        size = position.size
        if (game := (size, position.rules, evaluation)) == self._game:
            return
        file = NETWORKS.get((size, evaluation))
        network, errors = self._load_network(file, size, evaluation)
        self._game, self.can_select = game, bool(file) and evaluation is Evaluation.LEARNED
        self.clear()
        board, half = BOARD[size], size // 2
        columns = board & 0x0101010101010101 * (1 | 1 << size - 1)
        rows = board & 0xFF * (1 | 1 << 8 * (size - 1))
        quadrant = sum(((1 << half) - 1) << 8 * row for row in range(half))
        hand_made = POSITIONAL if evaluation is Evaluation.POSITIONAL else STRATEGIC
        self._set(
            walls=(columns, columns | rows, rows, columns | rows),
            quadrants=tuple(quadrant << half * step for step in (0, 1, 8, 9)),
            board=board,
            corners=columns & rows,
            squares=size**2,
            centre=CENTRE[size] if position.rules == "reversi" else 0,
            evaluation=LEARNED if file else hand_made,
            network=network,
            errors=errors,
        )

    def clear(self) -> None:
        """Forget all that earlier searches found."""
        self._next_epoch()
        self._erase(table_too=self._epoch == 1)

    def begin(self, carry_on: bool = False) -> None:
        """Start a task, with no limits yet. Unless it carries on, the table's entries grow old."""
        if not carry_on:
            self._age = (self._age + 1) % AGES
        self._set(age=self._age, nodes=0)
        self.limit(UNLIMITED, UNLIMITED, _NEVER_SET, _NEVER_SET)

    def search(
        self, position: Position, alpha: int, beta: int, depth: int, selectivity: int, ply: int = 0
    ) -> SearchResult:
        """Search one window to one depth."""
        twins = _twins(position) if depth >= position.empties else 0
        found = self._search_root(*sides(position), alpha, beta, depth, selectivity, ply, twins)
        finished, score, square, move_score = found
        return SearchResult(bool(finished), score, _move_on(square), move_score)

    def table_move(self, position: Position) -> Move | None:
        """Return the move that the table holds for a position."""
        return _move_on(self._table_move(*sides(position)))

    def weigh_moves(self, position: Position, model: Path, depth: int) -> bytes:
        """Return each move's record by a model of human moves: see `kernels/human_layout.py`."""
        # The solver's cache cannot change an exact score, and is slow to erase, so it stays.
        self._next_epoch()
        if self._epoch == 1:
            self._erase(table_too=True)
        return self._weigh_moves(model, *sides(position)[:2], depth)

    def _next_epoch(self) -> None:
        """Invalidate the table's entries. When the epoch wraps to 1, erase the table as well."""
        self._epoch = self._epoch % (EPOCHS - 1) + 1
        self._set(epoch=self._epoch, killers=(0,) * 65)

    @abstractmethod
    def limit(self, deadline: int, nodes: int, stop: Stop, halt: Stop) -> None:
        """Set `deadline`, `node_limit`, `stop_flag` and `halt_flag`."""

    @abstractmethod
    def _set(self, **fields: int | tuple[int, ...]) -> None:
        """Write fields of every worker."""

    @abstractmethod
    def _erase(self, table_too: bool) -> None:
        """Zero the solver's cache, and perhaps the table."""

    @abstractmethod
    def _load_network(
        self, file: Path | None, size: int, evaluation: Evaluation
    ) -> tuple[int, int]:
        """Return the addresses of a file's `Weights.network` and `Weights.errors`.

        With no file the kernels still read a network's header, so give one of zeros, or any other.
        """

    @abstractmethod
    def _search_root(self, *arguments: int) -> tuple[bool, int, int, int]:
        """Call the kernel `search_root` with a worker's address and these."""

    @abstractmethod
    def _table_move(self, *arguments: int) -> int:
        """Call the kernel `table_move` with a worker's address and these."""

    @abstractmethod
    def _weigh_moves(self, model: Path, *arguments: int) -> bytes:
        """Call the kernel `weigh_moves` with a worker, the file's bytes, `RECORDS_BYTES` and these.

        Return as many records as it counted.
        """


def best_of(results: list[tuple[bool, int, int, int]]) -> tuple[bool, int, int, int]:
    """Return a team's result: that of a thread that finished, or else the best move so far."""
    return max(results, key=lambda result: (result[0], result[2] != NO_MOVE, result[3]))


def symmetries_of(position: Position) -> list[Symmetry]:
    """Return the symmetries that leave an early position as it is, the identity first."""
    if sum(position.counts) > _SYMMETRIC_UNTIL:
        return [Symmetry.IDENTITY]
    return [each for each in Symmetry if position.transform(each) == position]


def _twins(position: Position) -> int:
    """Return the moves that a symmetric position's other moves stand for."""
    if not (symmetries := symmetries_of(position)[1:]):
        return 0
    return sum(
        1 << move.square
        for move in position.legal_moves
        if any(symmetry.move(move, position.size) > move for symmetry in symmetries)
    )


def _move_on(square: int) -> Move | None:
    return None if square == NO_MOVE else MOVES[square]
