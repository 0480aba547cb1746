"""A player's rating, on the ladder's scale.

It is Glicko-2, as in Mark Glickman's "Example of the Glicko-2 system", with each game as a rating
period. Glicko-2 moves a newcomer about 1,000 points in ten games at the very most, and the ladder
is three times as long. So the first games place the player by Bayes' rule over every rating, and
Glicko-2 carries on from that mean and deviation.
"""

import math
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from outflank.opponents.ladder import OPPONENTS, OPPONENTS_BY_NAME, Opponent, nearest_opponent
from outflank.opponents.levels import level_above

PLACEMENT_GAMES = 10

SCALE = 400 / math.log(10)  # rating points to one unit of log-odds
_TAU = 0.5  # how fast volatility may change
_LARGEST_DEVIATION = 350
_OPPONENT_DEVIATION = 30  # the ladder's ratings are measured, and its opponents do not change
_IDLE_SECONDS = 7 * 24 * 3600  # so long without a game counts as a rating period

_PLACES = range(0, OPPONENTS[-1].rating + 200, 20)
_PRIOR_MEAN, _PRIOR_DEVIATION = 800, 1100  # most newcomers are beginners, but not all
_DISCS_PER_UNIT = 13  # of log-odds, in the margins of the round robin
# Nobody is placed further than this above the strongest opponent that they have met. A rout of
# Easy fits a champion as well as a beginner, and it is the beginner who would suffer by the guess.
_LARGEST_LEAP = 600
_ROUT = 40  # discs; a larger margin says no more than this one
_RUN = 256  # games whose ratings are worked out, and remembered, together


class Rating(NamedTuple):
    """A Glicko-2 rating. The truth is within two deviations of `value`, 19 times in 20."""

    value: float = 1500
    deviation: float = _LARGEST_DEVIATION
    volatility: float = 0.06

    def after(self, opponent: float, score: float) -> "Rating":
        """Return the rating after a game on the ladder. A win scores 1, and a draw a half."""
        rating = self.after_period([(opponent, _OPPONENT_DEVIATION, score)])
        return rating if rating.value >= 0 else rating._replace(value=0)  # never shown as negative

    def after_period(self, games: Sequence[tuple[float, float, float]]) -> "Rating":
        """Return the rating after a period's games: an opponent, its deviation and the score."""
        information = surprise = 0.0
        for opponent, deviation, score in games:
            weight = _weight(deviation)
            expected = _logistic(weight * (self.value - opponent) / SCALE)
            information += weight * weight * expected * (1 - expected)
            surprise += weight * (score - expected)
        volatility = self._next_volatility(1 / information, surprise / information)
        variance = 1 / (1 / ((self.deviation / SCALE) ** 2 + volatility**2) + information)
        value = self.value + SCALE * variance * surprise
        return Rating(value, SCALE * math.sqrt(variance), volatility)

    def after_idling(self, seconds: float) -> "Rating":
        """Return the rating, less certain for a time without games."""
        value, deviation, volatility = self
        if seconds <= 0 or deviation >= _LARGEST_DEVIATION:
            return self
        grown = math.hypot(deviation, SCALE * volatility * math.sqrt(seconds / _IDLE_SECONDS))
        return Rating(value, min(grown, _LARGEST_DEVIATION), volatility)

    def _next_volatility(self, variance: float, improvement: float) -> float:
        """Solve the equation of the paper's step 5.

        Each round of substitution gains three digits, as volatility changes so little at a time.
        """
        known, square = (self.deviation / SCALE) ** 2 + variance, improvement * improvement
        guess = before = self.volatility**2
        for _ in (1, 2):
            total = known + guess
            guess = before * math.exp(_TAU * _TAU * guess * (square - total) / (2 * total * total))
        return math.sqrt(guess)


class RatedGame(NamedTuple):
    """A finished game, as the player's rating sees it."""

    opponent: str
    score: float  # 1, a half or 0
    margin: int | None  # the player's lead in discs, if the game was played out
    time: float  # in seconds


def rating_history(games: Iterable[RatedGame]) -> list[Rating]:
    """Return the rating after each game, oldest first.

    Runs of games are remembered by their contents, so after a new game only the last is redone.
    """
    played = tuple(games)
    history = list(_placement(played[:PLACEMENT_GAMES]))
    for at in range(PLACEMENT_GAMES, len(played), _RUN):
        history += _run(history[-1], played[at - 1].time, played[at : at + _RUN])
    return history


@lru_cache(64)
def _placement(games: tuple[RatedGame, ...]) -> Sequence[Rating]:
    weights = [math.exp(-(((at - _PRIOR_MEAN) / _PRIOR_DEVIATION) ** 2) / 2) for at in _PLACES]
    history: list[Rating] = []
    ceiling = 0
    for game in games:
        opponent = OPPONENTS_BY_NAME[game.opponent].rating
        chances = (_likelihood((at - opponent) / SCALE, game) for at in _PLACES)
        weights = [weight * chance for weight, chance in zip(weights, chances, strict=True)]
        placed = _placed(weights, history[-1] if history else None, game.score)
        ceiling = max(ceiling, opponent + _LARGEST_LEAP)
        history.append(placed._replace(value=min(placed.value, ceiling)))
    return history


@lru_cache(512)
def _run(rating: Rating, last_time: float, games: tuple[RatedGame, ...]) -> Sequence[Rating]:
    history = []
    for game in games:
        rested = rating.after_idling(game.time - last_time)
        rating = rested.after(OPPONENTS_BY_NAME[game.opponent].rating, game.score)
        history.append(rating)
        last_time = game.time
    return history


def suggested_opponent(rating: Rating | None) -> Opponent:
    """Return the opponent at about even odds. A first game is against Easy."""
    return nearest_opponent(rating.value) if rating else OPPONENTS_BY_NAME["easy"]


def next_opponent(rating: Rating, game: RatedGame) -> Opponent | None:
    """Return whom to offer after a game: somebody stronger after a win, and weaker after a loss."""
    last, even = OPPONENTS_BY_NAME[game.opponent], suggested_opponent(rating)
    if game.score == 1 and even.rating <= last.rating:
        return OPPONENTS_BY_NAME.get(level_above(last.name) or "")
    return None if even is last or (game.score == 0 and even.rating > last.rating) else even


def expected_score(rating: float, opponent: float) -> float:
    """Return the share of the points that a rating should take from another."""
    return _logistic((rating - opponent) / SCALE)


def _likelihood(lead: float, game: RatedGame) -> float:
    """Return the chance of a result, up to a constant, for a player `lead` units the stronger.

    The margin is taken to be logistic around the lead, which agrees with Elo's odds of winning.
    """
    margin = game.margin
    if margin is None:
        win = _logistic(lead)
        return math.pow(win, game.score) * math.pow(1 - win, 1 - game.score)
    beyond = _logistic(lead - max(-_ROUT, min(_ROUT, margin)) / _DISCS_PER_UNIT)
    if abs(margin) >= _ROUT:
        return beyond if margin > 0 else 1 - beyond
    return beyond * (1 - beyond)


def _placed(weights: list[float], before: Rating | None, score: float) -> Rating:
    total = sum(weights)
    mean = sum(at * weight for at, weight in zip(_PLACES, weights, strict=True)) / total
    spread = sum((at - mean) ** 2 * weight for at, weight in zip(_PLACES, weights, strict=True))
    # A narrow win can be bad news, but nobody should lose points by winning, or gain by losing.
    if before and score != 0.5:
        mean = max(mean, before.value) if score == 1 else min(mean, before.value)
    return Rating(mean, math.sqrt(spread / total))


@cache
def _weight(deviation: float) -> float:
    """Return the paper's g: how much a game counts against an opponent so uncertain."""
    return 1 / math.sqrt(1 + 3 * (deviation / SCALE / math.pi) ** 2)


def _logistic(x: float) -> float:
    return 1 / (1 + math.exp(-x))
