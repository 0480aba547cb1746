"""The rating that some moves suggest."""

import math
from collections.abc import Iterable

from outflank.opponents.human import Choices
from outflank.opponents.ladder import OPPONENTS
from outflank.rules.move import Move

_CANDIDATES = range(round(OPPONENTS[0].rating, -2), OPPONENTS[-2].rating + 100, 100)
_SLIP = 0.002  # the least chance of any move, so that one slip of the hand decides little


def estimate_rating(played: Iterable[tuple[Choices, Move]]) -> int:
    """Return the mean of the ratings, each weighted by its chance of making these moves."""
    moves = list(played)
    fits = [
        sum(math.log(choices.chances(rating)[move] + _SLIP) for choices, move in moves)
        for rating in _CANDIDATES
    ]
    best = max(fits)
    weights = [math.exp(fit - best) for fit in fits]
    total = sum(rating * weight for rating, weight in zip(_CANDIDATES, weights, strict=True))
    return round(total / sum(weights))
