"""A room, as one visitor sees it. It holds names and results, and nothing of anybody's record."""

from typing import TypedDict

from outflank.app.positions import PositionView, position_view
from outflank.app.together import room_keeping
from outflank.app.visit import Visit
from outflank.play.clock import notation
from outflank.play.room import Member, Room, RoomPuzzle
from outflank.play.tournaments.standings import COMPUTER
from outflank.play.tournaments.tournament import System, Tournament
from outflank.play.wording import Name, level_name
from outflank.rules.position import Position


class MemberView(TypedDict):
    """Somebody in the room, the game that they are playing, and a challenge to or from them."""

    number: int
    name: str
    here: bool
    game: str | None
    challenges_you: bool
    challenged: bool


class MeetingView(TypedDict):
    """A game of a round, with Black's and White's discs once it is over."""

    game: str
    black: Name
    white: Name
    discs: tuple[int, int] | None


class StandingView(TypedDict):
    """A row of the standings."""

    place: int
    number: int
    name: str
    points: float
    tie_break: float
    discs: int
    games: int


class TournamentView(TypedDict):
    """The latest round and the standings."""

    system: System
    round: int
    length: int
    meetings: list[MeetingView]
    byes: list[str]
    standings: list[StandingView]
    round_over: bool
    over: bool


class Solver(TypedDict):
    """How a member is getting on with the puzzle."""

    name: str
    tries: int
    solved: bool


class RoomPuzzleView(TypedDict):
    """The room's puzzle, and the visitor's tries. Only the owner has `solvers`."""

    position: PositionView
    tried: list[str]
    solved: bool
    solvers: list[Solver]


class RoomView(TypedDict):
    """A room. `you` is the visitor's number, and `game` the game that they should be at."""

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
    members: list[MemberView]
    tournament: TournamentView | None
    puzzle: RoomPuzzleView | None


def room_view(visit: Visit, room: Room) -> RoomView:
    """Return a room's view. Until somebody has joined, they see only its name and terms."""
    member, owner = room.member_with(visit.browser), visit.is_owner
    you = member.number if member and not member.removed else None
    inside = owner or you is not None
    fixtures = visit.live_games.fixtures(room.id)
    playing = room_keeping.games_in_play(room, fixtures)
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

    tournament, puzzle = (room.tournament, room.puzzle) if inside else (None, None)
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
        "members": list(map(member_view, room.active)) if inside else [],
        "tournament": _tournament_view(room, tournament) if tournament else None,
        "puzzle": _puzzle_view(room, puzzle, you or 0, owner) if puzzle else None,
    }


def _tournament_view(room: Room, tournament: Tournament) -> TournamentView:
    numbers, latest = {each.name: each.number for each in room.members}, tournament.meetings[-1]

    def name(player: str) -> Name:
        return level_name(tournament.stand_in or "") if player == COMPUTER else player

    def discs(black: int | None) -> tuple[int, int] | None:
        return None if black is None else (black, room.size**2 - black)

    return {
        "system": tournament.system,
        "round": len(tournament.meetings),
        "length": tournament.length,
        "meetings": [
            MeetingView(game=m.game, black=name(m.black), white=name(m.white), discs=discs(m.discs))
            for m in latest
            if m.game and m.white
        ],
        "byes": [meeting.black for meeting in latest if meeting.white is None],
        "standings": [
            {
                "place": row.place,
                "number": numbers[row.name],
                "name": row.name,
                "points": row.points,
                "tie_break": row.tiebreak,
                "discs": row.discs,
                "games": row.games,
            }
            for row in tournament.standings
        ],
        "round_over": not any(meeting.is_pending for meeting in latest),
        "over": tournament.is_over,
    }


def _puzzle_view(room: Room, puzzle: RoomPuzzle, you: int, owner: bool) -> RoomPuzzleView:
    solvers = [
        Solver(name=m.name, tries=len(puzzle.tries_of(m.number)), solved=puzzle.solved_by(m.number))
        for m in room.active
    ]
    return {
        "position": position_view(Position.parse(puzzle.board)),
        "tried": puzzle.tries_of(you),
        "solved": puzzle.solved_by(you),
        "solvers": solvers if owner else [],
    }
