"""A club room: opening and closing it, joining, challenges, and watching its boards."""

import secrets
from dataclasses import replace
from functools import partial
from typing import Literal, TypedDict

from outflank.app import referee, session
from outflank.app.arguments import Count, Rules, Size, Word
from outflank.app.game_view import BoardView, board_view
from outflank.app.people import GivenName, new_secret, person_of, tidy_name
from outflank.app.routes import Done, Download, route
from outflank.app.together import keeping
from outflank.app.together.keeping import Club, changing_room, check_owner, own_member
from outflank.app.together.room_view import RoomView, room_view
from outflank.app.visit import Visit
from outflank.formats.writing import choose_format, encode_games
from outflank.messages import Message
from outflank.play import room as transitions
from outflank.play.clock import parse_time_control
from outflank.play.exchange import for_export
from outflank.play.room import Member, Room
from outflank.play.state import Ending, GameState, Person
from outflank.play.tournaments.standings import COMPUTER
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError, quote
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
    with keeping.LOCK:
        if len(rooms.read_rooms(visit.database)) >= MOST_ROOMS:
            raise OutflankError(Message("room.too_many", most=MOST_ROOMS))
        session.store(visit, rooms.saving(room))
    return room_view(visit, Club(room, None))


@route("GET", "/rooms/{room_id}", watched=True)
def view(visit: Visit, room_id: Word, brief: bool = False) -> RoomView:
    """Return a room. `brief` is for a page that shows something else, and wants only the news."""
    return room_view(visit, keeping.room_of(visit, room_id), brief)


@route("DELETE", "/rooms/{room_id}")
def close(visit: Visit, room_id: Word) -> Done:
    """Close a room for good. Its event stays, and its games stay in their players' records."""
    check_owner(visit)
    with keeping.LOCK:
        room, games = keeping.room_of(visit, room_id).room, visit.live_games.in_room(room_id)
        discards = (each for game in games for each in referee.discarding(visit, game))
        notes = rooms.noting_gone([room_id, *(game.id for game in games)], "closed", visit.now())
        session.store(visit, rooms.deleting(room), *discards, *notes)
    parts = (f"/rooms/{room_id}{part}" for part in ("", "/boards", "/puzzles"))
    visit.app.events.publish(*parts, *(f"/games/{game.id}" for game in games))
    return {}


@route("DELETE", "/rooms/{room_id}/tournament")
def put_event_away(visit: Visit, room_id: Word) -> RoomView:
    """Take the event out of the room. It stays among the owner's events."""
    check_owner(visit)
    with changing_room(visit, room_id) as club:
        meetings = club.event.games.values() if club.event else []
        playing = (n for m in meetings if m.game and m.is_pending for n in m.players)
        if names := [name for name in playing if name != COMPUTER]:
            raise OutflankError(Message("room.still_playing", count=len(names), names=names))
        club.room = replace(club.room, event=None)
    return view(visit, room_id)


@route("POST", "/rooms/{room_id}/join")
def join(visit: Visit, room_id: Word, name: GivenName) -> RoomView:
    """Join under a name, or ask for its seat. In an event, a newcomer plays from the next round."""
    person, name = person_of(visit), tidy_name(name)
    with changing_room(visit, room_id) as club:
        before, tournament = club.room, club.event.tournament if club.event else None
        players = tournament.players if tournament else []
        # Somebody whom the organiser has typed in takes up that row.
        name = next((each for each in players if each.casefold() == name.casefold()), name)
        club.room = transitions.join(before, person, name, f"{secrets.randbelow(10_000):04}")
        if tournament and club.room.members != before.members:
            if name not in players:
                tournament.add(name)
            elif name in (member.name for member in before.members):
                raise OutflankError(Message("room.name_taken", name=quote(name)))
    return room_view(visit, club)


@route("POST", "/rooms/{room_id}/seat")
def hand_over(visit: Visit, room_id: Word, member: Count, code: Word, accept: bool) -> RoomView:
    """Give a member's seat, with its points and any game, to the browser that asks; or refuse."""
    check_owner(visit)
    with changing_room(visit, room_id) as club:
        room, old = club.room, club.room.member(member)
        claim = next((c for c in room.claims if (c.number, c.code) == (member, code)), None)
        club.room = replace(room, claims=tuple(each for each in room.claims if each is not claim))
        if claim and accept:
            club.room = club.room.with_member(replace(old, person=claim.person))
            playing = keeping.games_in_play(room, visit.live_games.fixtures(room_id))
            if member in playing:
                session.change(visit, playing[member], partial(_reseat, old=old, new=claim.person))
    return room_view(visit, club)


def _reseat(state: GameState, old: Member, new: Person) -> GameState:
    color = state.seen_by(old.person.browser).color
    return referee.sit(state, color, new, old.name) if color else state


@route("POST", "/rooms/{room_id}/remove")
def remove(visit: Visit, room_id: Word, member: Count) -> RoomView:
    """Put a member out. They forfeit any game that they are playing, and leave any event."""
    check_owner(visit)
    with changing_room(visit, room_id) as club:
        gone, club.room = club.room.member(member), transitions.remove(club.room, member)
        if club.event and gone.name in club.event.tournament.players:
            club.event.tournament.withdraw(gone.name)
    for game in visit.live_games.in_room(room_id, unfinished=True):
        if color := game.seen_by(gone.person.browser).color:
            keeping.end_game(visit, game.id, Ending("forfeit", color))
    return view(visit, room_id)


@route("POST", "/rooms/{room_id}/challenge")
def challenge(visit: Visit, room_id: Word, member: Count) -> RoomView:
    """Challenge a member. If they have challenged the visitor, the game begins."""
    with changing_room(visit, room_id) as club:
        room, fixtures = club.room, visit.live_games.fixtures(room_id)
        own, other = own_member(visit, room), room.member(member)
        playing = keeping.games_in_play(room, fixtures)
        if own is other or own.number in playing:
            return room_view(visit, club)
        if other.number in playing:
            raise OutflankError(Message("room.still_playing", count=1, names=[other.name]))
        if len(fixtures) >= GAMES_A_ROOM:
            raise OutflankError(Message("room.too_many_games", most=GAMES_A_ROOM))
        if (other.number, own.number) in room.challenges:
            # The challenger is Black, unless they were when these two last met.
            pair = (other.person.browser, own.person.browser)
            met = [(f.black, f.white) for f in fixtures if {f.black, f.white} == set(pair)]
            black, white = (own, other) if met[-1:] == [pair] else (other, own)
            club.begun.append(keeping.new_game(visit, room, black.name, white.name))
            club.room = transitions.without_challenges(room, own.number, other.number)
        else:
            club.room = transitions.challenge(room, own.number, other.number)
    return room_view(visit, club)


@route("POST", "/rooms/{room_id}/decline")
def decline(visit: Visit, room_id: Word, member: Count) -> RoomView:
    """Decline a member's challenge, or withdraw one to them."""
    with changing_room(visit, room_id) as club:
        pair = {own_member(visit, club.room).number, member}
        kept = tuple(each for each in club.room.challenges if set(each) != pair)
        club.room = replace(club.room, challenges=kept)
    return room_view(visit, club)


@route("POST", "/games/{game_id}/decide")
def decide(visit: Visit, game_id: Word, winner: Literal["black", "white", "draw"]) -> Done:
    """End a game in one of the owner's rooms, as when a player has had to go."""
    check_owner(visit)
    if session.load(visit, game_id).room is None:
        raise OutflankError(Message("room.not_a_room_game"))
    loser = None if winner == "draw" else Color(winner).opponent
    keeping.end_game(visit, game_id, Ending("awarded", loser))
    return {}


@route("GET", "/rooms/{room_id}/boards", watched=True)
def boards(visit: Visit, room_id: Word) -> BoardsView:
    """Return all the boards at once, for a projector."""
    check_owner(visit)
    event, games = keeping.room_of(visit, room_id).event, visit.live_games
    latest = event.tournament.meetings[-1] if event and event.tournament.meetings else []
    shown = {meeting.game: games.get(meeting.game) for meeting in latest if meeting.game}
    shown |= {game.id: game for game in games.in_room(room_id, unfinished=True)}
    current = (session.attend(visit, game) for game in shown.values() if game)
    return {"boards": {game.id: board_view(visit, game.seen_by(None)) for game in current}}


@route("GET", "/rooms/{room_id}/games")
def download_games(visit: Visit, room_id: Word, format: Word = "pgn") -> Download:
    """Return all of a room's games as one file."""
    check_owner(visit)
    games = visit.live_games.in_room(keeping.room_of(visit, room_id).room.id)
    if not games:
        raise OutflankError(Message("room.no_games"))
    content = encode_games((for_export(game) for game in games), format)
    return Download(f"outflank-room{choose_format(format).suffix}", content)
