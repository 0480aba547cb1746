"""The rating that some moves suggest: the one at which the human model is likeliest to make them.

Each move is weighed only against the others on offer, so a rout counts like a close game.
"""

import math
from collections.abc import Iterable, Sequence

from outflank.opponents.human import Choices
from outflank.opponents.ladder import LADDER_VERSION, OPPONENTS, Imitating
from outflank.rules.move import Move

_STEP = 50
_HUMAN = [opponent.rating for opponent in OPPONENTS if isinstance(opponent.method, Imitating)]
RATINGS = range(_HUMAN[0] // _STEP * _STEP, _HUMAN[-1] + _STEP, _STEP)
# Evidence that was stored under another name cannot be added to today's.
SCALE = f"{LADDER_VERSION} {RATINGS.start} {RATINGS.stop}"

_SLIP = 0.002  # added to every chance, so that one slip of the hand decides little
_UNIT = 100  # Evidence is in whole hundredths, to be short when stored.
# A plain mean would pull the weakest and strongest players towards the middle of the scale.
_SHARPNESS = 3


def evidence_of(played: Sequence[tuple[Choices, Move]]) -> list[int]:
    """Return the log-likelihood of some moves at each of `RATINGS`. Evidence adds up."""
    return [
        round(_UNIT * sum(math.log(each.chances(rating)[move] + _SLIP) for each, move in played))
        for rating in RATINGS
    ]


def rating_from(evidence: Sequence[int]) -> int:
    """Return the likeliest rating, to the nearest ten."""
    best = max(evidence)
    weights = [math.exp(_SHARPNESS * (fit - best) / _UNIT) for fit in evidence]
    total = sum(rating * weight for rating, weight in zip(RATINGS, weights, strict=True))
    return int(round(total / sum(weights), -1))


def estimate_rating(played: Iterable[tuple[Choices, Move]]) -> int:
    """Return the likeliest rating of whoever made some moves."""
    return rating_from(evidence_of(list(played)))
