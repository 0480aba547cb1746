"""Finds a player's rating on the ladder.

Each pair of games is against the opponent nearest to the estimate so far. The games come in short
series that do not depend on each other, so that they can be spread and resumed. The rating is
then worked out from all of them together.
"""

import math
from collections import Counter
from itertools import accumulate

from outflank.jobs.worker import kept
from outflank.match.entrant import Entrant
from outflank.match.record import read_record
from outflank.match.referee import Pairing, Referee
from outflank.opponents.ladder import OPPONENTS, OPPONENTS_BY_NAME, nearest_opponent
from outflank.play.rating import expected_score

SERIES_GAMES = 26  # of which about the first eight go on finding the right opponents
_RATINGS = range(OPPONENTS[0].rating - 800, OPPONENTS[-1].rating + 800, 5)


class Placement:
    """The points that a player has taken from each opponent, and the rating that they imply."""

    def __init__(self) -> None:
        self.games: Counter[str] = Counter()
        self.points: dict[str, float] = {}

    def add(self, opponent: str, points: float) -> None:
        """Count a game."""
        self.games[opponent] += 1
        self.points[opponent] = self.points.get(opponent, 0) + points

    def estimate(self) -> tuple[int, int, int]:
        """Return the rating's median and 95% interval, by Bayes' rule from a flat prior."""
        logs = list(map(self._log_likelihood, _RATINGS))
        peak = max(logs)
        sums = list(accumulate(math.exp(log - peak) for log in logs))
        median, low, high = (
            _RATINGS[sum(total < share * sums[-1] for total in sums)]
            for share in (0.5, 0.025, 0.975)
        )
        return median, low, high

    def _log_likelihood(self, rating: int) -> float:
        total = 0.0
        for name, games in self.games.items():
            opponent, points = OPPONENTS_BY_NAME[name].rating, self.points[name]
            total += points * math.log(expected_score(rating, opponent))
            total += (games - points) * math.log(expected_score(opponent, rating))
        return total


def play_series(entrants: tuple[Entrant, Entrant], timeout: float, series: list[Pairing]) -> str:
    """Play a series that starts against the second entrant, and return a line for each game."""
    referee = kept("referee", lambda: Referee(entrants, timeout))
    placement, opponent, records = Placement(), entrants[1].kind, []
    for number, pairing in enumerate(series):
        if number and number % 2 == 0:
            opponent = nearest_opponent(placement.estimate()[0]).name
        referee.change_opponent(Entrant(opponent, opponent))
        records.append(referee.play(pairing))
        placement.add(opponent, read_record(records[-1]).points(pairing.colors[0]))
    return "\n".join(records)
