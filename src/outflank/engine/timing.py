"""How long to think."""

import math
from typing import NamedTuple

from outflank.engine.limit import Limit

_RETURN_SECONDS = 0.0003  # to unwind the search and build its result
_MOVE_SECONDS = 0.0002  # kept in hand for each empty square, for the moves after a proof
_SOLVED_IN_A_SECOND = 24  # empty squares; after the first proof the rest of a game is free
_GROWTH = 2.5  # of a proof's time with each empty square


class Budget(NamedTuple):
    """Seconds after which no new iteration starts, and after which a running one is cut short."""

    soft: float
    hard: float


def budget_for(limit: Limit, empties: int, choices: int) -> Budget:
    """Share out the time. A clock is saved for later moves; `seconds` may all be used."""
    soft = hard = math.inf if limit.seconds is None else limit.seconds
    if limit.clock is not None:
        spare = max(limit.clock / 4, limit.clock - _MOVE_SECONDS * empties)
        solvable = _SOLVED_IN_A_SECOND + math.log(spare / 10, _GROWTH)
        share = spare / (max(0, empties - solvable) / 2 + 2.5)
        soft = min(soft, 0.6 * share) if choices > 1 else 0
        hard = min(hard, 2 * share, 0.6 * spare)
    return Budget(soft, max(hard / 2, hard - _RETURN_SECONDS))
