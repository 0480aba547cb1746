"""Something to come back to: later each time that it is solved, and soon after a miss."""

from dataclasses import dataclass, replace
from typing import Literal

MINUTE, DAY = 60, 86_400
AFTER_A_MISS = 10 * MINUTE
# The wait after the first, second, ... solution in a row. The last one repeats.
INTERVALS = tuple(days * DAY for days in (1, 3, 7, 16, 35, 80, 180))

Deck = Literal["puzzles", "drills"]


@dataclass(frozen=True)
class Card:
    """A puzzle, a mistake or a position of a repertoire, as one player stands with it.

    Attributes:
        position: A puzzle's board string; for a drill, the position's key in any orientation.
        motif: The name of the idea that it practises, if it is plainly one.
        played: The player's own move here, if it came from a game.
        streak: How many times running it has been solved.
        due: When it is to be posed again. With None, it comes back only after a miss.
    """

    position: str
    motif: str | None = None
    played: str | None = None
    streak: int = 0
    due: float | None = None

    def is_due(self, now: float) -> bool:
        """Return whether its time has come."""
        return self.due is not None and self.due <= now

    def after(self, solved: bool, now: float) -> "Card":
        """Return the card after a try."""
        if not solved:
            return replace(self, streak=0, due=now + AFTER_A_MISS)
        if self.due is None:
            return replace(self, streak=1)
        if not self.is_due(now):
            return self  # Solving it again early, or in two tabs, earns nothing.
        wait = INTERVALS[min(self.streak, len(INTERVALS) - 1)]
        return replace(self, streak=self.streak + 1, due=now + wait)
