"""A club room: opening and closing it, joining, challenges, and watching its boards."""

from dataclasses import replace
from typing import Literal, TypedDict

from outflank.app import referee, session
from outflank.app.arguments import Count, Rules, Size, Word
from outflank.app.game_view import BoardView, board_view
from outflank.app.people import GivenName, new_secret, person_of, tidy_name
from outflank.app.routes import Done, Download, route
from outflank.app.together import room_keeping
from outflank.app.together.room_keeping import check_owner, own_member
from outflank.app.together.room_view import RoomView, room_view
from outflank.app.visit import Visit
from outflank.formats.writing import choose_format, encode_games
from outflank.messages import Message
from outflank.play import room as transitions
from outflank.play.clock import parse_time_control
from outflank.play.exchange import for_export
from outflank.play.room import Room
from outflank.play.state import Ending, GameState
from outflank.play.transitions import end
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.store import rooms

MOST_ROOMS = 20
GAMES_A_ROOM = 5000


class BoardsView(TypedDict):
    """The games in play and those of the latest round, by their ids."""

    boards: dict[str, BoardView]


@route("POST", "/rooms")
def open_room(
    visit: Visit,
    name: GivenName,
    size: Size = 8,
    rules: Rules = "othello",
    clock: Word | None = None,
) -> RoomView:
    """Open a room."""
    person_of(visit)
    check_owner(visit)
    if not (name := tidy_name(name)):
        raise OutflankError(Message("room.needs_room_name"))
    room = Room(new_secret(), name, size, rules, parse_time_control(clock) if clock else None)
    with room_keeping.LOCK:
        if len(rooms.read_rooms(visit.database)) >= MOST_ROOMS:
            raise OutflankError(Message("room.too_many", most=MOST_ROOMS))
        session.store(visit, rooms.saving(room))
    return room_view(visit, room)


@route("GET", "/rooms/{room_id}", watched=True)
def view(visit: Visit, room_id: Word) -> RoomView:
    """Return a room. A game whose players have both gone is ended here, when its time is up."""
    room = room_keeping.load(visit, room_id)
    if room.clock or (room.tournament and room.tournament.stand_in):
        for game in visit.live_games.in_room(room_id, unfinished=True):
            if session.attend(visit, game).result:
                room = room_keeping.load(visit, room_id)
    return room_view(visit, room)


@route("DELETE", "/rooms/{room_id}")
def close(visit: Visit, room_id: Word) -> Done:
    """Close a room for good. Its games stay in their players' records."""
    check_owner(visit)
    with room_keeping.LOCK:
        room = room_keeping.load(visit, room_id)
        games = visit.live_games.in_room(room_id)
        discards = (each for game in games for each in referee.discarding(visit, game))
        session.store(visit, rooms.deleting(room), *discards)
    visit.app.events.publish(f"/rooms/{room_id}", *(f"/games/{game.id}" for game in games))
    return {}


@route("POST", "/rooms/{room_id}/join")
def join(visit: Visit, room_id: Word, name: GivenName) -> RoomView:
    """Join under a name. During a tournament, a newcomer plays from the next round."""
    person, name = person_of(visit), tidy_name(name)
    room = room_keeping.change(visit, room_id, lambda room: transitions.join(room, person, name))
    return room_view(visit, room)


@route("POST", "/rooms/{room_id}/remove")
def remove(visit: Visit, room_id: Word, member: Count) -> RoomView:
    """Put a member out. They forfeit any game that they are playing."""
    check_owner(visit)
    with room_keeping.LOCK:
        before = room_keeping.load(visit, room_id)
        # First, since the forfeit may end the tournament, after which nobody can withdraw.
        without, browser = transitions.remove(before, member), before.member(member).person.browser
        for game in visit.live_games.in_room(room_id, unfinished=True):
            if color := game.seen_by(browser).color:
                _end(visit, game.id, Ending("forfeit", color))
        room = room_keeping.change(visit, room_id, lambda _: without)
    return room_view(visit, room)


@route("POST", "/rooms/{room_id}/challenge")
def challenge(visit: Visit, room_id: Word, member: Count) -> RoomView:
    """Challenge a member. If they have challenged the visitor, the game begins."""
    begun: list[GameState] = []

    def meet(room: Room) -> Room:
        own, other = own_member(visit, room), room.member(member)
        fixtures = visit.live_games.fixtures(room_id)
        playing = room_keeping.games_in_play(room, fixtures)
        if own is other or own.number in playing:
            return room
        if other.number in playing:
            raise OutflankError(Message("room.still_playing", count=1, names=[other.name]))
        if (other.number, own.number) not in room.challenges:
            return transitions.challenge(room, own.number, other.number)
        if len(fixtures) >= GAMES_A_ROOM:
            raise OutflankError(Message("room.too_many_games", most=GAMES_A_ROOM))
        # The challenger is Black, unless they were when these two last met.
        pair = (other.person.browser, own.person.browser)
        met = [(f.black, f.white) for f in fixtures if {f.black, f.white} == set(pair)]
        black, white = (own, other) if met[-1:] == [pair] else (other, own)
        begun.append(room_keeping.new_game(visit, room, black.name, white.name))
        return transitions.without_challenges(room, own.number, other.number)

    return room_view(visit, room_keeping.change(visit, room_id, meet, begun))


@route("POST", "/rooms/{room_id}/decline")
def decline(visit: Visit, room_id: Word, member: Count) -> RoomView:
    """Decline a member's challenge, or withdraw one to them."""

    def drop(room: Room) -> Room:
        pair = {own_member(visit, room).number, member}
        return replace(room, challenges=tuple(c for c in room.challenges if set(c) != pair))

    return room_view(visit, room_keeping.change(visit, room_id, drop))


@route("POST", "/games/{game_id}/decide")
def decide(visit: Visit, game_id: Word, winner: Literal["black", "white", "draw"]) -> Done:
    """End a game in one of the owner's rooms, as when a player has had to go."""
    check_owner(visit)
    if session.load(visit, game_id).room is None:
        raise OutflankError(Message("room.not_a_room_game"))
    loser = None if winner == "draw" else Color(winner).opponent
    _end(visit, game_id, Ending("awarded", loser))
    return {}


@route("GET", "/rooms/{room_id}/boards", watched=True)
def boards(visit: Visit, room_id: Word) -> BoardsView:
    """Return all the boards at once, for a projector."""
    check_owner(visit)
    room, games = room_keeping.load(visit, room_id), visit.live_games
    latest = room.tournament.meetings[-1] if room.tournament else []
    shown = {meeting.game: games.get(meeting.game) for meeting in latest if meeting.game}
    shown |= {game.id: game for game in games.in_room(room_id, unfinished=True)}
    current = (session.attend(visit, game) for game in shown.values() if game)
    return {"boards": {game.id: board_view(visit, game.seen_by(None)) for game in current}}


@route("GET", "/rooms/{room_id}/games")
def download_games(visit: Visit, room_id: Word, format: Word = "pgn") -> Download:
    """Return all of a room's games as one file."""
    check_owner(visit)
    games = visit.live_games.in_room(room_keeping.load(visit, room_id).id)
    if not games:
        raise OutflankError(Message("room.no_games"))
    content = encode_games((for_export(game) for game in games), format)
    return Download(f"outflank-room{choose_format(format).suffix}", content)


def _end(visit: Visit, game_id: str, ending: Ending) -> None:
    session.change(visit, game_id, lambda state: state if state.result else end(state, ending))
