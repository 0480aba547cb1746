"""`Engine.analyse_many`: a move and a score for each of a batch of positions."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from outflank.batch.boards import Boards
from outflank.engine.deepening import MIDGAME_SELECTIVITY, Task
from outflank.engine.kernel_searcher import sides
from outflank.engine.limit import Limit, Stop
from outflank.engine.searcher import Searcher
from outflank.kernels.labels import LABELLED
from outflank.kernels.tuning import DISC
from outflank.messages import Message
from outflank.native.searcher import NativeSearcher
from outflank.rules.errors import OutflankError
from outflank.rules.move import PASS
from outflank.rules.position import Position

Batch = Boards | Iterable[Position]

# Beyond this depth Python's share of the time is slight, and the usual deepening does better.
_DEEPEST_IN_KERNEL = 10


@dataclass(frozen=True, eq=False)
class Analyses:
    """What a search found in each position of a batch.

    Attributes:
        moves: Actions for `Boards.step`: `8 * row + column`, or 64 for a pass or a finished game.
        scores: The final disc margin for the side to move.
        exact: Whether each score is proven.
    """

    moves: NDArray[np.int64]
    scores: NDArray[np.float32]
    exact: NDArray[np.bool_]


def analyse_many(
    searcher: Searcher, batch: Batch, limit: Limit, stop: Stop, halt: Stop
) -> Analyses:
    """Search each position from an empty table. After a stop, the rest are searched one deep."""
    assert isinstance(searcher, NativeSearcher)
    positions = batch if isinstance(batch, Boards) else list(batch)
    rows = _rows(positions)
    if len(rows):
        searcher.set_game(positions[0])
    if limit != Limit(depth=limit.depth) or not limit.depth or limit.depth > _DEEPEST_IN_KERNEL:
        found = []
        for index in range(len(rows)):
            searcher.clear()
            found.append(Task(searcher, positions[index], limit, stop, halt).best_move(None))
        return Analyses(
            np.array([(each.move or PASS).square for each in found], np.int64),
            np.array([each.score for each in found], np.float32),
            np.array([each.exact for each in found], np.bool_),
        )

    selectivity = MIDGAME_SELECTIVITY if searcher.can_select else 0
    depths = np.empty(len(rows), np.int64)
    length = 4 << _DEEPEST_IN_KERNEL - limit.depth  # some 10 ms, so that a stop is heard soon
    searcher.begin()
    for first in range(0, len(rows), length):
        depth = 1 if stop.is_set() or halt.is_set() else limit.depth
        depths[first : first + length] = depth
        searcher.label(rows[first : first + length], depth, selectivity)
    squares = positions[0].size ** 2 if len(rows) else 0
    exact = squares - np.bitwise_count(rows["mover"] | rows["opponent"]) <= depths
    for index in np.flatnonzero(~exact & (rows["move"] == PASS.square)).tolist():
        exact[index] = positions[index].is_over
    return Analyses(rows["move"].copy(), (rows["score"] / DISC).astype(np.float32), exact)


def _rows(positions: Boards | list[Position]) -> NDArray[np.void]:
    """Return the positions as the kernel takes them."""
    if isinstance(positions, Boards):
        rows = np.zeros(len(positions), LABELLED)
        rows["mover"], rows["opponent"] = positions._state["mover"], positions._state["opponent"]
        return rows
    if len({(position.size, position.rules) for position in positions}) > 1:
        raise OutflankError(Message("engine.mixed_batch"))
    return np.array([(*sides(position), 0, 0) for position in positions], LABELLED)
