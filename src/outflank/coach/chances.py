"""The chance of winning from a score, between two players of a given strength.

A lead is worth less the more moves are left in which to lose it, and the weaker the players are.
"""

import math
from typing import NamedTuple

from outflank.opponents.ladder import OPPONENTS

_LOWEST, _HIGHEST = OPPONENTS[0].rating, OPPONENTS[-2].rating
# Where there is no rating to go by, the players are taken for beginners who know the basics.
TYPICAL_RATING = OPPONENTS[len(OPPONENTS) // 4].rating


class Curve(NamedTuple):
    """A logistic curve of the score. Its width in discs is `spread * empties ** power`.

    That holds at the foot of the ladder. At the top, it is `narrowing` times less.
    """

    spread: float
    power: float
    narrowing: float

    def chance(self, score: float, empties: int, rating: int) -> float:
        """Return the chance of the side with this margin under best play."""
        height = (rating - _LOWEST) / (_HIGHEST - _LOWEST)
        width: float = self.spread * empties**self.power / self.narrowing**height
        return (1 + math.tanh(score / width / 2)) / 2


# Fitted to the ladder's games by `python -m benchmarks.skill fit`.
CURVE = Curve(spread=3.06, power=0.96, narrowing=16.4)


def winning_chance(score: float, empties: int, rating: int | None = None) -> float:
    """Return the chance of the side with this margin under best play. A draw counts as half."""
    if not empties:
        return 0.5 if score == 0 else float(score > 0)
    return CURVE.chance(score, empties, TYPICAL_RATING if rating is None else rating)
