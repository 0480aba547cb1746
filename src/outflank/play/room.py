"""A club room as a value: its members, their challenges, a tournament and a puzzle."""

from copy import deepcopy
from dataclasses import dataclass, replace

from outflank.messages import Message
from outflank.play.state import Person, TimeControl
from outflank.play.tournaments.tournament import Tournament
from outflank.rules.errors import OutflankError, quote

MOST_MEMBERS = 100


@dataclass(frozen=True)
class Member:
    """Somebody who has joined. One who is removed stays, for the sake of their games."""

    number: int
    person: Person
    name: str
    removed: bool = False


@dataclass(frozen=True)
class RoomPuzzle:
    """A position for everybody, its best moves, and each try as a member's number and a move."""

    board: str
    answers: tuple[str, ...]
    tries: tuple[tuple[int, str], ...] = ()

    def tries_of(self, number: int) -> list[str]:
        """Return the moves that a member has tried."""
        return [move for who, move in self.tries if who == number]

    def solved_by(self, number: int) -> bool:
        """Return whether a member has found a best move."""
        return any(move in self.answers for move in self.tries_of(number))


@dataclass(frozen=True)
class Room:
    """All its games have one board, rules and clock. A challenge is from a number to a number."""

    id: str
    name: str
    size: int = 8
    rules: str = "othello"
    clock: TimeControl | None = None
    members: tuple[Member, ...] = ()
    challenges: tuple[tuple[int, int], ...] = ()
    tournament: Tournament | None = None
    puzzle: RoomPuzzle | None = None
    revision: int = 0

    @property
    def active(self) -> list[Member]:
        """The members who have not been removed."""
        return [member for member in self.members if not member.removed]

    def member_with(self, browser: str | None) -> Member | None:
        """Return the member that a browser is, or was."""
        return next((each for each in self.members if each.person.browser == browser), None)

    def member(self, number: int) -> Member:
        """Return an active member."""
        for member in self.active:
            if member.number == number:
                return member
        raise OutflankError(Message("room.no_such_member"))


def join(room: Room, person: Person, name: str) -> Room:
    """Add a member. Joining twice changes nothing."""
    if known := room.member_with(person.browser):
        if known.removed:
            raise OutflankError(Message("room.removed"))
        return room
    if not name:
        raise OutflankError(Message("room.needs_name"))
    tournament = deepcopy(room.tournament)
    # Whoever has left a tournament keeps their row in it, and so their name.
    names = [member.name for member in room.active] + (tournament.players if tournament else [])
    if name.casefold() in map(str.casefold, names):
        raise OutflankError(Message("room.name_taken", name=quote(name)))
    if len(room.members) >= MOST_MEMBERS:
        raise OutflankError(Message("room.full", most=MOST_MEMBERS))
    if tournament:
        tournament.add(name)
    member = Member(len(room.members) + 1, person, name)
    return replace(room, members=(*room.members, member), tournament=tournament)


def remove(room: Room, number: int) -> Room:
    """Put a member out, and withdraw them from a tournament that is still going on."""
    name, tournament = room.member(number).name, deepcopy(room.tournament)
    if tournament and name in tournament.players:
        tournament.withdraw(name)
    members = tuple(replace(m, removed=True) if m.number == number else m for m in room.members)
    return without_challenges(replace(room, members=members, tournament=tournament), number)


def challenge(room: Room, by: int, to: int) -> Room:
    """Add a challenge, in place of the challenger's last."""
    others = (pair for pair in room.challenges if pair[0] != by)
    return replace(room, challenges=(*others, (by, to)))


def without_challenges(room: Room, *numbers: int) -> Room:
    """Drop every challenge from or to these members."""
    kept = (pair for pair in room.challenges if set(pair).isdisjoint(numbers))
    return replace(room, challenges=tuple(kept))
