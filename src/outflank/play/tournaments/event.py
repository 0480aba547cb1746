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

_DETAILS = ("name", "day", "country", "sender")


@dataclass
class Event:
    """It is the same on real boards and in a room.

    Attributes:
        day: As 2026-03-14.
        on_screens: Whether, in a room, a game begins on its players' screens when it is paired.
        country: Where it is held, for the federation. `sender` is who reports it.
        former_names: What each player whose name was corrected had been entered as.
        unpaired: When a round was last taken back, and its number.
        edited: When each detail, and each player's entry, was last changed.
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

    def note_changes(self, before: "Event") -> None:
        """Give the time `updated` to all that has changed, for joining with another copy."""
        games, old, new = before.games, before._facts(), self._facts()
        for key, meeting in self.games.items():
            was = games.get(key, meeting)
            if (was.discs, was.forfeit) != (meeting.discs, meeting.forfeit):
                meeting.entered = self.updated
        self.edited |= {key: self.updated for key, _ in old.items() ^ new.items()}

    def follow_unpairing(self, other: "Event") -> None:
        """Take back a round that another copy has since taken back, unless it was played here."""
        (time, number), rounds = other.unpaired, self.tournament.meetings
        is_played = any(each.is_played for games in rounds[number - 1 :] for each in games)
        if time > self.unpaired[0] and not is_played:
            for _ in rounds[number - 1 :]:
                self.tournament.unpair()

    def joined_with(self, other: "Event") -> "Event | None":
        """Return it with another copy's changes, or None if it played a game not paired here."""
        joined = deepcopy(self)
        for fact, time in sorted(other.edited.items(), key=lambda each: each[::-1]):
            if time > self.edited.get(fact, 0):
                joined.edited[fact] = time
                with suppress(OutflankError):  # Two players may have been given one name.
                    joined._adopt(fact, other)
        own = joined.games
        for key, theirs in other.games.items():
            if ours := own.get(key):
                ours.moves = ours.moves or theirs.moves
                stands = _standing(ours, theirs)
                ours.discs, ours.forfeit = stands.discs, stands.forfeit
                ours.entered = max(ours.entered, theirs.entered)
            elif theirs.is_played:
                return None
        joined.registrations = other.registrations | joined.registrations
        joined.unpaired = max(self.unpaired, other.unpaired)
        joined.updated = max(self.updated, other.updated)
        return joined

    def _facts(self) -> dict[str, object]:
        """Return what the organiser can change, by its key in `edited`."""
        tournament = self.tournament
        facts = {name: getattr(self, name) for name in _DETAILS} | {"rounds": tournament.rounds}
        return facts | {
            key: (name, name in tournament.withdrawn, name in tournament.sitting_out)
            for key, name in self._names().items()
        }

    def _names(self) -> dict[str, str]:
        return {f"player {self._entered_as(name)}": name for name in self.tournament.players}

    def _adopt(self, key: str, other: "Event") -> None:
        """Take one of the `_facts` from another copy."""
        ours, theirs = self.tournament, other.tournament
        own_name, name = self._names().get(key), other._names().get(key)
        if key in _DETAILS:
            setattr(self, key, getattr(other, key))
        elif key == "rounds":
            ours.rounds = theirs.rounds or ours.rounds
        elif name:
            if not own_name:
                ours.add(own_name := other._entered_as(name))
            if own_name != name:
                self.rename(own_name, name)
            if name in theirs.withdrawn:
                ours.withdraw(name)
            elif name in ours.withdrawn:
                ours.add(name)
            if len(ours.meetings) == len(theirs.meetings):  # Or it was about another round.
                ours.sit_out(name, name in theirs.sitting_out)
        elif own_name:
            ours.withdraw(own_name)

    def _entered_as(self, name: str) -> str:
        return self.former_names.get(name, name)


def _standing(*results: Meeting) -> Meeting:
    """Of two results for a game, the later is a correction, unless it is only a forfeit."""
    earlier, later = sorted(results, key=lambda each: (each.entered, not each.is_pending))
    was_played = not (earlier.is_pending or earlier.forfeit)
    return earlier if later.forfeit and was_played else later
