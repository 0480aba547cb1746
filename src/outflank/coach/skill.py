"""The rating that some moves suggest: the one at which the human model is likeliest to make them.

Each move is weighed only against the others on offer, so a rout counts like a close game.
"""

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from outflank.engine.limit import Stop
from outflank.opponents.human import Choices
from outflank.opponents.ladder import DEEP, LADDER_VERSION, OPPONENTS, Imitating
from outflank.rules.move import Move
from outflank.rules.position import Position

if TYPE_CHECKING:
    from outflank.facade import Engine

_STEP = 50
_HUMAN = [opponent.rating for opponent in OPPONENTS if isinstance(opponent.method, Imitating)]
_DEEP_RATING = next(opponent.rating for opponent in OPPONENTS if opponent.method is DEEP)
_PLAIN_RATING = max(rating for rating in _HUMAN if rating < _DEEP_RATING)
RATINGS = range(_HUMAN[0] // _STEP * _STEP, _HUMAN[-1] + _STEP, _STEP)
# Evidence that was stored under another name cannot be added to today's.
SCALE = f"{LADDER_VERSION} {RATINGS.start} {RATINGS.stop}"

_SLIP = 0.002  # added to every chance, so that one slip of the hand decides little
_UNIT = 100  # Evidence is in whole hundredths, to be short when stored.
# A plain mean would pull the weakest and strongest players towards the middle of the scale.
_SHARPNESS = 3


class Decision(NamedTuple):
    """A move, and its position as most players see it and as the strongest do."""

    move: Move
    choices: Choices
    deep: Choices

    def chance(self, rating: int) -> float:
        """Return the chance of the move. A short search takes a deep one's finds for slips."""
        if rating <= _PLAIN_RATING:
            return self.choices.chances(rating)[self.move]
        share = min(1, (rating - _PLAIN_RATING) / (_DEEP_RATING - _PLAIN_RATING))
        deep = self.deep.chances_for(DEEP.manner)[self.move]
        return share * deep + (1 - share) * self.chance(_PLAIN_RATING)


def decision(
    engine: "Engine", position: Position, move: Move, stop: Stop | None = None
) -> Decision:
    """Search for what a move says of its player."""
    plain, deep = (engine.human_choices(position, deep=each, stop=stop) for each in (False, True))
    return Decision(move, plain, deep)


def evidence_of(played: Sequence[Decision]) -> list[int]:
    """Return the log-likelihood of some moves at each of `RATINGS`. Evidence adds up."""
    return [
        round(_UNIT * sum(math.log(each.chance(rating) + _SLIP) for each in played))
        for rating in RATINGS
    ]


def rating_from(evidence: Sequence[int]) -> int:
    """Return the likeliest rating, to the nearest ten."""
    best = max(evidence)
    weights = [math.exp(_SHARPNESS * (fit - best) / _UNIT) for fit in evidence]
    total = sum(rating * weight for rating, weight in zip(RATINGS, weights, strict=True))
    return int(round(total / sum(weights), -1))


def estimate_rating(played: Iterable[Decision]) -> int:
    """Return the likeliest rating of whoever made some moves."""
    return rating_from(evidence_of(list(played)))
