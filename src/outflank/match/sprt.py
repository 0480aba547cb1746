"""The sequential probability ratio test, which ends a match as soon as its answer is known."""

import math
from dataclasses import dataclass
from typing import Literal

from outflank.match.score import Score
from outflank.messages import Message
from outflank.play.rating import expected_score
from outflank.rules.errors import OutflankError

_ERROR_RATE = 0.05  # of passing a lead of `low`, and of failing one of `high`
BOUND = math.log((1 - _ERROR_RATE) / _ERROR_RATE)


@dataclass(frozen=True)
class Sprt:
    """Tests whether the first player leads by `high` Elo rather than by `low`."""

    low: float
    high: float

    def __post_init__(self) -> None:
        if not -1000 <= self.low < self.high <= 1000:
            raise OutflankError(Message("match.sprt_bounds", low=self.low, high=self.high))

    def llr(self, score: Score) -> float:
        """Return the log-likelihood ratio, taking the mean score of the pairs as normal."""
        pairs, mean, squares = score.pair_statistics()
        low, high = expected_score(self.low, 0), expected_score(self.high, 0)
        # One imagined win and one imagined loss keep a short run of like results from deciding.
        variance = (squares + 0.5) / (pairs + 2)
        return pairs * (high - low) * (mean - (low + high) / 2) / variance

    def verdict(self, score: Score) -> Literal["passed", "failed", "undecided"]:
        """Return what the games so far have shown."""
        llr = self.llr(score)
        return "passed" if llr >= BOUND else "failed" if llr <= -BOUND else "undecided"
