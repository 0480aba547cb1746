"""A room, as one visitor sees it. It holds names and results, and nothing of anybody's record."""

from typing import TypedDict

from outflank.app.together import keeping
from outflank.app.together.event_view import EventView, event_view, shown_name
from outflank.app.visit import Visit
from outflank.messages import Message
from outflank.play.clock import notation
from outflank.play.room import Member
from outflank.play.tournaments.event import Event
from outflank.store.deletions import digest


class MemberView(TypedDict):
    """Somebody in the room, the game that they are playing, and a challenge to or from them."""

    number: int
    name: str
    here: bool
    game: str | None
    challenges_you: bool
    challenged: bool


class ClaimView(TypedDict):
    """A browser's request for a member's seat."""

    number: int
    name: str
    code: str


class PuzzleSet(TypedDict):
    """The room's puzzles at a glance. Another set has another `id`."""

    id: str
    count: int
    solved: int


class RoomView(TypedDict):
    """A room.

    Attributes:
        you: The visitor's number.
        game: The game that they should be at.
        table: Where they play in this round, if it is not on a screen.
        claims: All of them for the owner, and for anybody else their own.
    """

    id: str
    serial: int
    name: str
    size: int
    rules: str
    clock: str | None
    owner: bool
    you: int | None
    removed: bool
    game: str | None
    table: Message | None
    members: list[MemberView]
    claims: list[ClaimView]
    event: EventView | None
    puzzles: PuzzleSet | None


def room_view(visit: Visit, club: keeping.InRoom, brief: bool = False) -> RoomView:
    """Return a room's view. Until somebody has joined, they see only its name and terms.

    A `brief` one has no event, and of the members only the visitor's challengers.
    """
    room, event, owner = club.room, club.event, visit.is_owner
    member = room.member_with(visit.browser)
    you = member.number if member and not member.removed else None
    inside = owner or you is not None
    playing = keeping.games_in_play(room, visit.live_games.fixtures(room.id))
    here = visit.app.events.browsers(f"/rooms/{room.id}") | {visit.browser}

    def member_view(member: Member) -> MemberView:
        return {
            "number": member.number,
            "name": member.name,
            "here": member.person.browser in here,
            "game": playing.get(member.number),
            "challenges_you": (member.number, you) in room.challenges,
            "challenged": (you, member.number) in room.challenges,
        }

    members = map(member_view, room.active if inside else [])
    puzzles = PuzzleSet(
        id=digest(*(puzzle.board for puzzle in room.puzzles)),
        count=len(room.puzzles),
        solved=sum(puzzle.solved_by(you or 0) for puzzle in room.puzzles),
    )
    return {
        "id": room.id,
        "serial": room.revision,
        "name": room.name,
        "size": room.size,
        "rules": room.rules,
        "clock": room.clock and notation(room.clock),
        "owner": owner,
        "you": you,
        "removed": member is not None and member.removed,
        "game": playing.get(you) if you else None,
        "table": _table(event, member.name) if event and member and you else None,
        "members": [each for each in members if each["challenges_you"] or not brief],
        "claims": [
            {"number": claim.number, "name": room.member(claim.number).name, "code": claim.code}
            for claim in room.claims
            if owner or claim.person.browser == visit.browser
        ],
        "event": event_view(event, room) if event and inside and not brief else None,
        "puzzles": puzzles if inside and room.puzzles else None,
    }


def _table(event: Event, name: str) -> Message | None:
    rounds = event.tournament.meetings
    latest = rounds[-1] if rounds else []
    for number, meeting in enumerate(latest, 1):
        if name == meeting.black and not meeting.white and any(m.is_pending for m in latest):
            return Message("room.table.bye", round=len(rounds))
        if name in meeting.players and meeting.is_pending and not meeting.game:
            is_white = name == meeting.white
            side = "white" if is_white else "black"
            against = shown_name(event, meeting.players[not is_white])
            return Message(f"room.table.{side}", round=len(rounds), table=number, name=against)
    return None
