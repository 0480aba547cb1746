"""A player's puzzle rating: Glicko-2, with each new puzzle as a game against its own rating."""

from outflank.opponents.ladder import OPPONENTS_BY_NAME
from outflank.play.rating import Rating

HIGHEST = 4000
# The floor lets the rating follow a player who improves; the ceiling places a newcomer quickly.
DEVIATIONS = 80, 350
SETTLED = 120  # Below this deviation, one rating is as sure as another.
# Left alone, the deviation would close before a strong newcomer had climbed to their level.
_LEAST_KEPT = 0.95  # of the deviation, after each puzzle


def first(game_rating: Rating | None) -> Rating:
    """Return where a player starts: at their rating in games, or else at Easy's."""
    value = game_rating.value if game_rating else OPPONENTS_BY_NAME["easy"].rating
    return _bounded(value, DEVIATIONS[1])


def after(rating: Rating, puzzle: int, solved: bool) -> Rating:
    """Return the rating after a first try at a puzzle."""
    moved = rating.after(puzzle, solved)
    return _bounded(moved.value, max(moved.deviation, _LEAST_KEPT * rating.deviation))


def _bounded(value: float, deviation: float) -> Rating:
    return Rating(min(max(value, 0), HIGHEST), min(max(deviation, DEVIATIONS[0]), DEVIATIONS[1]))
