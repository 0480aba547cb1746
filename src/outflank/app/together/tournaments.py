"""Running a tournament in a room."""

from copy import deepcopy
from dataclasses import replace
from typing import Annotated

from outflank.app.arguments import Count, Word
from outflank.app.routes import Download, route
from outflank.app.together import room_keeping
from outflank.app.together.room_keeping import check_owner
from outflank.app.together.room_view import RoomView, room_view
from outflank.app.visit import Visit
from outflank.messages import Message
from outflank.opponents.levels import check_level
from outflank.play.room import Room
from outflank.play.state import GameState
from outflank.play.tournaments.reports import as_csv
from outflank.play.tournaments.tournament import System, Tournament
from outflank.rules.errors import OutflankError
from outflank.rules.position import Position

MOST_SWISS_ROUNDS = 15


@route("POST", "/rooms/{room_id}/tournament")
def begin(
    visit: Visit,
    room_id: Word,
    system: System,
    rounds: Annotated[int, range(1, MOST_SWISS_ROUNDS + 1)] | None = None,
    stand_in: Word | None = None,
) -> RoomView:
    """Begin a tournament with its first round. `stand_in` plays whoever would have a bye."""
    check_owner(visit)
    begun: list[GameState] = []

    def start(room: Room) -> Room:
        if room.tournament:
            raise OutflankError(Message("room.has_tournament"))
        if len(room.active) < 2:
            raise OutflankError(Message("room.too_few"))
        if stand_in:
            check_level(stand_in, Position.start(room.size, room.rules))
        names = [member.name for member in room.active]
        tournament = Tournament(names, system, rounds, size=room.size, stand_in=stand_in)
        return _pair(visit, replace(room, tournament=tournament), begun)

    return room_view(visit, room_keeping.change(visit, room_id, start, begun))


@route("POST", "/rooms/{room_id}/round")
def begin_round(visit: Visit, room_id: Word, number: Count) -> RoomView:
    """Begin the next round. The request names it, so that asking twice pairs nobody twice."""
    check_owner(visit)
    begun: list[GameState] = []

    def start(room: Room) -> Room:
        is_next = room.tournament and number == len(room.tournament.meetings) + 1
        return _pair(visit, room, begun) if is_next else room

    return room_view(visit, room_keeping.change(visit, room_id, start, begun))


@route("DELETE", "/rooms/{room_id}/tournament")
def clear(visit: Visit, room_id: Word) -> RoomView:
    """Put a tournament's standings away. Its games stay."""
    check_owner(visit)
    room = room_keeping.change(visit, room_id, lambda room: replace(room, tournament=None))
    return room_view(visit, room)


@route("GET", "/rooms/{room_id}/standings")
def download_standings(visit: Visit, room_id: Word) -> Download:
    """Return the standings for a spreadsheet."""
    check_owner(visit)
    room = room_keeping.load(visit, room_id)
    if room.tournament is None:
        raise OutflankError(Message("room.no_tournament"))
    return Download("outflank-standings.csv", as_csv(room.tournament))


def _pair(visit: Visit, room: Room, begun: list[GameState]) -> Room:
    tournament, fixtures = deepcopy(room.tournament), visit.live_games.fixtures(room.id)
    assert tournament is not None
    if playing := room_keeping.games_in_play(room, fixtures):
        names = [room.member(number).name for number in playing]
        raise OutflankError(Message("room.still_playing", count=len(names), names=names))
    if not tournament.pair():
        raise OutflankError(Message("room.tournament_over"))
    number = len(tournament.meetings)
    for meeting in tournament.meetings[-1]:
        if meeting.white:
            begun.append(room_keeping.new_game(visit, room, meeting.black, meeting.white, number))
            meeting.game = begun[-1].id
    return replace(room, challenges=(), tournament=tournament)
