"""The chance of winning from a score, between two players of a given strength.

A lead is worth less the more moves are left in which to lose it, and the weaker the players are.
"""

import math

from outflank.rules.position import Position

TYPICAL_RATING = 800
_SPREAD = 2.0
_EMPTIES_POWER = 0.7
_RATING_SCALE = 2000


def winning_chance(score: float, position: Position, rating: int | None = None) -> float:
    """Return the chance of the side with this margin under best play. A draw counts as half."""
    if position.is_over:
        return 0.5 if score == 0 else float(score > 0)
    strength = TYPICAL_RATING if rating is None else rating
    spread = _SPREAD * position.empties**_EMPTIES_POWER * math.exp(-strength / _RATING_SCALE)
    return (1 + math.tanh(score / spread / 2)) / 2
