"""Elo ratings from results, for a league, a place on the ladder and the ladder itself."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from outflank.play.rating import SCALE
from outflank.rules.tally import Tally

Results = Mapping[tuple[str, str], Tally]  # from the first player's side

_INTERVAL_DROP = 1.959964**2 / 2  # in log-likelihood, at either end of a 95% interval
_WIDEST = 30  # units of log-odds


class Estimate(NamedTuple):
    """A rating and its 95% interval."""

    rating: int
    low: int
    high: int


def elo(score: float) -> float:
    """Return the rating difference that predicts this share of the points."""
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return SCALE * math.log(score / (1 - score))


def fit_ratings(
    results: Results, known: Mapping[str, float], prior: float = 1000
) -> dict[str, Estimate]:
    """Return the ratings under which the results are likeliest, by Newton's method.

    Args:
        results: The games of each pair.
        known: Ratings that are fixed. Without any, the ratings average 0.
        prior: The deviation of a normal prior about their mean, which keeps a clean sweep finite.
    """
    import numpy as np

    names = list(dict.fromkeys(name for pair in results for name in pair))
    points = np.zeros((len(names), len(names)))
    for pair, tally in results.items():
        first, second = map(names.index, pair)
        points[first, second] += tally.points
        points[second, first] += tally.finished - tally.points
    games, pull = points + points.T, (SCALE / prior) ** 2
    centre = sum(known.values()) / max(len(known), 1)
    strength = np.array([known.get(name, centre) - centre for name in names]) / SCALE
    free = np.flatnonzero([name not in known for name in names])

    def log_likelihood(at: Any) -> float:
        return float(-(points * np.logaddexp(0, at - at[:, None])).sum() - pull * at @ at / 2)

    def moved(step: Any) -> Any:
        return strength + np.bincount(free, step, len(names))

    for _ in range(100):
        expected = 1 / (1 + np.exp(strength - strength[:, None]))
        weights = games * expected * (1 - expected)
        covariance = np.linalg.pinv((np.diag(weights.sum(1) + pull) - weights)[np.ix_(free, free)])
        step = covariance @ ((points - games * expected).sum(1) - pull * strength)[free]
        while log_likelihood(moved(step)) < log_likelihood(strength) - 1e-9:
            step /= 2
        strength = moved(step)
        if np.abs(step).max() < 1e-6:
            break
    if not known:  # Only differences can be measured, so take out what all have in common.
        covariance -= covariance.mean(0)
    least = log_likelihood(strength) - _INTERVAL_DROP

    def reach(direction: Any) -> float:
        """Bisect for how far one rating can go, with the others following it."""
        inside, outside = 0.0, _WIDEST * 1.0
        while outside - inside > 1e-3:
            middle = (inside + outside) / 2
            is_inside = log_likelihood(moved(middle * direction)) > least
            inside, outside = (middle, outside) if is_inside else (inside, middle)
        return inside

    estimates = {}
    for column, player in enumerate(free):
        direction = covariance[:, column] / covariance[column, column]
        values = strength[player] + np.array([0, -reach(-direction), reach(direction)])
        estimates[names[player]] = Estimate(*(round(centre + SCALE * at) for at in values))
    return estimates
