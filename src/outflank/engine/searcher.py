"""The border between the engine and whatever runs its kernels."""

from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, Protocol

from outflank.engine.limit import Stop
from outflank.rules.move import Move
from outflank.rules.position import Position

UNLIMITED = 2**62


class Evaluation(Enum):
    """What estimates a position at the horizon."""

    POSITIONAL = auto()  # corners, edges and mobility
    STRATEGIC = auto()  # those, stable discs and parity
    LEARNED = auto()  # the best network that there is; the only one searched selectively
    FROZEN = auto()  # a network that never changes, for opponents who must keep their ratings


class SearchResult(NamedTuple):
    """How one search of a window ended. Scores count `DISC` to a disc."""

    finished: bool
    score: int
    move: Move | None  # the best move above alpha, even of an unfinished search
    move_score: int


class Searcher(Protocol):
    """Searches one window at a time, and keeps a transposition table between searches."""

    @property
    def nodes(self) -> int:
        """The nodes visited since `begin`."""

    @property
    def can_select(self) -> bool:
        """Whether a search may have a selectivity above 0."""

    def set_game(self, position: Position, evaluation: Evaluation = Evaluation.LEARNED) -> None:
        """Set the board, the rules and the evaluation. Any change empties the table."""

    def clear(self) -> None:
        """Forget all that earlier searches found."""

    def begin(self, carry_on: bool = False) -> None:
        """Start a task, with no limits yet. Unless it carries on, the table's entries grow old."""

    def limit(self, deadline: int, nodes: int, stop: Stop, halt: Stop) -> None:
        """End searches at a `time.perf_counter_ns`, at a node count, or on either signal."""

    def search(
        self, position: Position, alpha: int, beta: int, depth: int, selectivity: int, ply: int = 0
    ) -> SearchResult:
        """Search one window to one depth. At ply 1 only the score is wanted, not a move."""

    def table_move(self, position: Position) -> Move | None:
        """Return the move that the table holds for a position."""

    def weigh_moves(self, position: Position, model: Path, depth: int) -> bytes:
        """Return each move's record by a model of human moves: see `kernels/human_layout.py`."""

    def close(self) -> None:
        """Free the threads and the memory."""
