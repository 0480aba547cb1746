"""An event as its organiser keeps it: a tournament with its name, date and paperwork."""

from dataclasses import dataclass, field
from typing import Literal

from outflank.play.tournaments.reports import Registration
from outflank.play.tournaments.standings import Meeting
from outflank.play.tournaments.tournament import Tournament
from outflank.rules.position import Position


@dataclass
class Event:
    """It is the same on real boards and in a room.

    Attributes:
        day: As 2026-03-14.
        on_screens: Whether, in a room, a game begins on its players' screens when it is paired.
        country: Where it is held, for the federation. `sender` is who reports it.
        former_names: What each player whose name was corrected had been entered as.
        unpaired: When a round was last taken back, and its number.
        edited: When each fact was last changed, as `joining.py` notes that.
        updated: When it last changed. It always rises.
    """

    id: str
    name: str
    day: str
    tournament: Tournament
    rules: Literal["othello", "reversi"] = "othello"
    on_screens: bool = False
    country: str = ""
    sender: str = ""
    registrations: dict[str, Registration] = field(default_factory=dict)
    former_names: dict[str, str] = field(default_factory=dict)
    unpaired: tuple[float, int] = (0.0, 0)
    edited: dict[str, float] = field(default_factory=dict)
    updated: float = 0.0

    @property
    def start(self) -> Position:
        """The position in which its games begin."""
        return Position.start(self.tournament.size, self.rules)

    @property
    def games(self) -> dict[tuple[object, ...], Meeting]:
        """Every game, by a key that it has in each copy of the event."""
        return {
            (number, *map(self.entered_as, meeting.players)): meeting
            for number, meetings in enumerate(self.tournament.meetings)
            for meeting in meetings
            if meeting.white
        }

    def rename(self, name: str, to: str) -> None:
        """Correct a player's name."""
        self.tournament.rename(name, to)
        self.former_names[to] = self.former_names.pop(name, name)
        if name in self.registrations:
            self.registrations[to] = self.registrations.pop(name)

    def entered_as(self, name: str) -> str:
        """Return what stands for a player in each copy of the event."""
        return self.former_names.get(name, name)
