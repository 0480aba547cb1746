"""An event as its organiser keeps it: a tournament with its name, date and paperwork."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Literal

from outflank.play.tournaments.reports import Registration
from outflank.play.tournaments.standings import Meeting
from outflank.play.tournaments.tournament import Tournament
from outflank.rules.errors import OutflankError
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
    updated: float = 0.0

    @property
    def start(self) -> Position:
        """The position in which its games begin."""
        return Position.start(self.tournament.size, self.rules)

    @property
    def games(self) -> dict[tuple[object, ...], Meeting]:
        """Every game, by a key that it has in each copy of the event."""
        return {
            (number, *map(self._entered_as, meeting.players)): meeting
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

    def follow_unpairing(self, other: "Event") -> None:
        """Take back a round that another copy has since taken back, unless it was played here."""
        (time, number), rounds = other.unpaired, self.tournament.meetings
        is_played = any(each.is_played for games in rounds[number - 1 :] for each in games)
        if time > self.unpaired[0] and not is_played:
            for _ in rounds[number - 1 :]:
                self.tournament.unpair()

    def joined_with(self, other: "Event") -> "Event | None":
        """Return it with another copy's results, or None if one is of a game not paired here.

        Of two results for a game, the later is a correction, unless it is only a forfeit.
        """
        joined = deepcopy(self)
        own, tournament = joined.games, joined.tournament
        # Before the first round, a player who is missing here may have been struck off.
        if other.tournament.meetings:
            known = set(map(self._entered_as, tournament.players))
            for name in other.tournament.players:
                if other._entered_as(name) not in known:
                    with suppress(OutflankError):
                        tournament.add(name)
        for key, theirs in other.games.items():
            if ours := own.get(key):
                ours.moves = ours.moves or theirs.moves
                stands = max(ours, theirs, key=_weight)
                ours.discs, ours.forfeit = stands.discs, stands.forfeit
                ours.entered = stands.entered
            elif theirs.is_played:
                return None
        joined.registrations = other.registrations | self.registrations
        joined.unpaired = max(self.unpaired, other.unpaired)
        joined.updated = max(self.updated, other.updated)
        return joined

    def _entered_as(self, name: str) -> str:
        return self.former_names.get(name, name)


def _weight(meeting: Meeting) -> tuple[bool, bool, float]:
    return not meeting.is_pending, not meeting.forfeit, meeting.entered
