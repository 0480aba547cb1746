"""Finds a player's rating on the ladder.

Each pair of games is against the opponent nearest to the estimate so far. The games come in short
series that do not depend on each other, so that they can be spread and resumed. The rating is
then worked out from all of them together.
"""

from outflank.match.elo import Estimate, fit_ratings
from outflank.match.entrant import Entrant
from outflank.match.record import summary_of, write_records
from outflank.match.referee import Pairing, referee_for
from outflank.opponents.ladder import OPPONENTS, nearest_opponent
from outflank.rules.tally import Tally

SERIES_GAMES = 26  # of which about the first eight go on finding the right opponents


class Placement:
    """A player's results against each opponent, and the rating that they imply."""

    def __init__(self) -> None:
        self.against: dict[str, Tally] = {}

    def add(self, opponent: str, points: float) -> None:
        """Count a game."""
        self.against[opponent] = self.against.get(opponent, Tally()).plus(points)

    def estimate(self) -> Estimate:
        """Return the rating and its 95% interval."""
        results = {("", name): tally for name, tally in self.against.items()}
        return fit_ratings(results, {each.name: each.rating for each in OPPONENTS})[""]


def play_series(entrants: tuple[Entrant, Entrant], timeout: float, series: list[Pairing]) -> str:
    """Play a series that starts against the second entrant, and return a line for each game."""
    placement, opponent, games = Placement(), entrants[1].kind, []
    for number, pairing in enumerate(series):
        if number and number % 2 == 0:
            opponent = nearest_opponent(placement.estimate().rating).name
        games.append(referee_for((entrants[0], Entrant(opponent, opponent)), timeout).play(pairing))
        placement.add(opponent, summary_of(games[-1]).points(pairing.colors[0]))
    return write_records(games)
