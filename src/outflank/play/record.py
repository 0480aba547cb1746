"""Wins, losses and draws against a level."""

from dataclasses import dataclass

from outflank.rules.tally import Tally


@dataclass(frozen=True)
class LevelTally(Tally):
    """The results against one level. `helped_wins` are the wins that used some help."""

    level: str
    helped_wins: int = 0
