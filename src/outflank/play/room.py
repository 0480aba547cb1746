"""A club room as a value: its members, their challenges, its event and its puzzles."""

from dataclasses import dataclass, replace

from outflank.messages import Message
from outflank.play.state import Person, TimeControl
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
class Claim:
    """A browser asks for a member's seat. Both it and the owner are shown the code."""

    number: int
    person: Person
    code: str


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
    """All its games have one board, rules and clock. A challenge is from a number to a number.

    `event` is the id of one of the owner's events.
    """

    id: str
    name: str
    size: int = 8
    rules: str = "othello"
    clock: TimeControl | None = None
    members: tuple[Member, ...] = ()
    challenges: tuple[tuple[int, int], ...] = ()
    claims: tuple[Claim, ...] = ()
    event: str | None = None
    puzzles: tuple[RoomPuzzle, ...] = ()
    revision: int = 0

    @property
    def active(self) -> list[Member]:
        """The members who have not been removed."""
        return [member for member in self.members if not member.removed]

    def member_with(self, browser: str | None) -> Member | None:
        """Return the member that a browser is, or was."""
        return next((each for each in self.members if each.person.browser == browser), None)

    def member_named(self, name: str) -> Member | None:
        """Return the active member with a name, in any case."""
        return next((each for each in self.active if each.name.casefold() == name.casefold()), None)

    def member(self, number: int) -> Member:
        """Return an active member."""
        for member in self.active:
            if member.number == number:
                return member
        raise OutflankError(Message("room.no_such_member"))

    def with_member(self, member: Member) -> "Room":
        """Return the room with a member changed."""
        members = (member if each.number == member.number else each for each in self.members)
        return replace(self, members=tuple(members))


def join(room: Room, person: Person, name: str, code: str) -> Room:
    """Add a member or, if the name is taken, a claim to its seat. Joining twice changes nothing."""
    if known := room.member_with(person.browser):
        if known.removed:
            raise OutflankError(Message("room.removed"))
        return room
    if not name:
        raise OutflankError(Message("room.needs_name"))
    claims = [claim for claim in room.claims if claim.person.browser != person.browser]
    if namesake := room.member_named(name):
        claims.append(Claim(namesake.number, person, code))
        return replace(room, claims=tuple(claims[-MOST_MEMBERS:]))
    if len(room.members) >= MOST_MEMBERS:
        raise OutflankError(Message("room.full", most=MOST_MEMBERS))
    member = Member(len(room.members) + 1, person, name)
    return replace(room, members=(*room.members, member), claims=tuple(claims))


def rename(room: Room, name: str, to: str) -> Room:
    """Change a member's name, if there is such a member."""
    member = room.member_named(name)
    if room.member_named(to) not in (None, member):
        raise OutflankError(Message("room.name_taken", name=quote(to)))
    return room.with_member(replace(member, name=to)) if member else room


def remove(room: Room, number: int) -> Room:
    """Put a member out."""
    room = room.with_member(replace(room.member(number), removed=True))
    claims = tuple(claim for claim in room.claims if claim.number != number)
    return without_challenges(replace(room, claims=claims), number)


def challenge(room: Room, by: int, to: int) -> Room:
    """Add a challenge, in place of the challenger's last."""
    others = (pair for pair in room.challenges if pair[0] != by)
    return replace(room, challenges=(*others, (by, to)))


def without_challenges(room: Room, *numbers: int) -> Room:
    """Drop every challenge from or to these members."""
    kept = (pair for pair in room.challenges if set(pair).isdisjoint(numbers))
    return replace(room, challenges=tuple(kept))
