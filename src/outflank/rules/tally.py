"""Wins, draws and losses."""

from dataclasses import dataclass, replace
from typing import Self


@dataclass(frozen=True, kw_only=True)
class Tally:
    """How some games ended for one side.

    >>> tally = Tally(wins=2).plus(0.5).plus(0)
    >>> tally.points, tally.finished
    (2.5, 4)
    """

    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def finished(self) -> int:
        """The number of games with a result."""
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        """One for each win, and a half for each draw."""
        return self.wins + self.draws / 2

    def plus(self, points: float) -> Self:
        """Return the tally after one more game, which scored 1, a half or 0."""
        ending = {1: "wins", 0.5: "draws", 0: "losses"}[points]
        return replace(self, **{ending: getattr(self, ending) + 1})
