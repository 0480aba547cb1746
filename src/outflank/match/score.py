"""A match's result, from the first player's side."""

import math
from collections import Counter

from outflank.match.record import GameSummary
from outflank.rules.color import Color
from outflank.rules.tally import Tally

_Z = 1.959964  # Standard deviations that cover 95%.


class Score:
    """Add the games in order, so that every two are a pair from one opening."""

    def __init__(self) -> None:
        self.tally = Tally()
        self.seconds = [0.0, 0.0]
        self.forfeits: Counter[str] = Counter()
        self._discs = 0
        self._pairs: Counter[float] = Counter()
        self._last_points = 0.0

    def add(self, color: Color, game: GameSummary) -> None:
        """Count a game in which the first player had `color`."""
        points = game.points(color)
        self.tally = self.tally.plus(points)
        self.seconds[0] += game.seconds[color]
        self.seconds[1] += game.seconds[color.opponent]
        if game.forfeit:
            self.forfeits[game.forfeit] += 1
        else:
            self._discs += game.margin(color)
        if self.games % 2 == 0:
            self._pairs[(self._last_points + points) / 2] += 1
        self._last_points = points

    @property
    def games(self) -> int:
        """The number of games so far."""
        return self.tally.finished

    @property
    def share(self) -> float:
        """The share of the points, a draw counting as half a win."""
        return self.tally.points / self.games

    @property
    def mean_margin(self) -> float | None:
        """The mean disc margin of the games that were played out, if any were."""
        played_out = self.games - self.forfeits.total()
        return self._discs / played_out if played_out else None

    def pair_statistics(self) -> tuple[int, float, float]:
        """Return the number of pairs, their mean score, and their squared deviations' sum."""
        pairs, scores = self._pairs.total(), self._pairs.items()
        mean = sum(score * count for score, count in scores) / max(pairs, 1)
        return pairs, mean, sum((score - mean) ** 2 * count for score, count in scores)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of the score.

        The two games from an opening are not independent, so the pair is the unit. This is
        Wilson's interval, for as many coin tosses as would vary as little as the pairs do. One
        imagined pair of the widest spread keeps it from closing on a short run of equal results.
        """
        pairs, mean, squares = self.pair_statistics()
        if not pairs:
            return 0.0, 1.0
        widest = mean * (1 - mean)
        tosses = pairs * pairs * widest / (squares + widest) if widest else pairs
        shrink = _Z**2 / tosses
        middle = (mean + shrink / 2) / (1 + shrink)
        reach = math.sqrt(shrink * widest + shrink**2 / 4) / (1 + shrink)
        return middle - reach if mean > 0 else 0.0, middle + reach if mean < 1 else 1.0
