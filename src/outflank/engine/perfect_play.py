"""The Perfect level on 6x6: first keep the game's value, then take all that can be proven."""

import time
from contextlib import AbstractContextManager
from random import Random
from typing import Protocol

from outflank.engine.deepening import Task
from outflank.engine.limit import Limit
from outflank.engine.perfect import shipped_replies
from outflank.rules.move import Move
from outflank.rules.position import Position

# A reply is stored if its proof takes more nodes than this.
LIVE_NODES = 3_000_000
# That proof is limited by nodes, with a wide margin, so that a busy machine cannot spoil it.
PROOF_LIMIT = Limit(nodes=10 * LIVE_NODES)
_SECONDS = 1.7


class Tasks(Protocol):
    """Starts a search of the position in hand."""

    def __call__(self, limit: Limit, *, fresh: bool = ...) -> AbstractContextManager[Task]:
        """Return the search; a fresh one starts from an empty table."""


def perfect_move(
    position: Position, tasks: Tasks, random: Random, seconds: float = _SECONDS
) -> Move:
    """Return the move with the best margin that can be proven in the time."""
    deadline = time.perf_counter() + seconds
    proven, squares = shipped_replies(), position.size**2
    move: Move | None = None
    lower, upper = -squares, squares
    if stored := proven.look_up(position):
        move, lower = random.choice(stored)
    else:
        with tasks(PROOF_LIMIT, fresh=True) as task:
            proof = task.at_least(proven.due(position))
        if proof is not None:
            move, lower, upper = (*proof, upper) if proof[0] else (None, lower, proof[1])

    with tasks(Limit(seconds=seconds / 8)) as task:
        estimate = task.best_move(None)
    if estimate.exact:
        return estimate.line[0]
    # Close in on the estimate from below: the further a margin is from it, the quicker its proof.
    hope = 2 * round(estimate.score / 2)
    while lower < min(hope, upper) and (left := deadline - time.perf_counter()) > 0:
        target = max(lower + 2, (lower + min(hope, upper) + 2) // 4 * 2)
        with tasks(Limit(seconds=left)) as task:
            proof = task.at_least(target)
        if proof is None:
            break
        if proof[0] is None:
            upper = proof[1]
        else:
            move, lower = proof[0], proof[1]
            hope = max(hope, lower + 2)
    return move or estimate.line[0]
