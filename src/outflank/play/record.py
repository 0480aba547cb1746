"""Wins, losses and draws against each level, and which level to try next."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from outflank.opponents.levels import levels_for
from outflank.rules.tally import Tally

WINS_TO_MOVE_UP = 3


@dataclass(frozen=True)
class LevelTally(Tally):
    """The results against one level. `helped_wins` are the wins that used some help."""

    level: str
    helped_wins: int = 0


@dataclass(frozen=True)
class Record:
    """The results on one size of board under one set of rules, weakest level first."""

    size: int
    rules: str
    levels: tuple[LevelTally, ...]

    @classmethod
    def of(cls, size: int, rules: str, tallies: Mapping[str, LevelTally]) -> Self:
        """Return the record with a row for each level on offer."""
        levels = levels_for(size, rules)
        return cls(size, rules, tuple(tallies.get(level, LevelTally(level)) for level in levels))

    @property
    def next_level(self) -> str | None:
        """The level above the strongest one beaten three times unaided, until it too is beaten."""
        above = None
        for tally in reversed(self.levels):
            unaided = tally.wins - tally.helped_wins
            if unaided >= WINS_TO_MOVE_UP:
                return above
            if unaided:
                return None
            above = tally.level
        return None

    def step_up_from(self, level: str) -> str | None:
        """Return the next level, if it is stronger than one that has just been beaten."""
        order = [tally.level for tally in self.levels]
        stronger = order[order.index(level) + 1 :] if level in order else []
        return self.next_level if self.next_level in stronger else None
