"""Reading and changing a room, and beginning games in it."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace

from outflank.app import referee, session
from outflank.app.errors import ForbiddenError, GoneError
from outflank.app.visit import Visit
from outflank.messages import Message
from outflank.play.clock import notation
from outflank.play.room import Member, Room
from outflank.play.state import GameState
from outflank.play.tournaments.standings import COMPUTER
from outflank.play.transitions import Setup
from outflank.rules.color import Color
from outflank.store import rooms
from outflank.store.games import Fixture

LOCK = threading.RLock()  # Rooms change seldom, so one lock does for all. Take it before a game's.


def load(visit: Visit, room_id: str) -> Room:
    """Return a room to anybody who has its link, with its tournament's results up to date."""
    for room in rooms.read_rooms(visit.database, room_id):
        rounds = room.tournament.meetings if room.tournament else []
        if waiting := {each.game: each for games in rounds for each in games if each.is_pending}:
            for fixture in visit.live_games.fixtures(room_id):
                if fixture.id in waiting:
                    waiting[fixture.id].discs = fixture.black_discs
        return room
    raise GoneError(Message("room.gone"))


def change(
    visit: Visit, room_id: str, transition: Callable[[Room], Room], begun: Sequence[GameState] = ()
) -> Room:
    """Store what a transition makes of a room, along with any games that it has `begun`."""
    with LOCK:
        before = load(visit, room_id)
        if (room := transition(before)) is before:
            return room
        if begun:
            referee.check_capacity(visit, len(begun))
        room = replace(room, revision=room.revision + 1)
        session.store(visit, rooms.saving(room), *map(visit.live_games.adding, begun))
    for game in begun:
        session.attend(visit, game)
    visit.app.events.publish(f"/rooms/{room_id}", f"/rooms/{room_id}/boards")
    return room


def check_owner(visit: Visit) -> None:
    """Raise unless the visitor owns this Outflank, and so its rooms."""
    if not visit.is_owner:
        raise ForbiddenError(Message("room.owner_only"))


def own_member(visit: Visit, room: Room) -> Member:
    """Return the member who is asking."""
    member = room.member_with(visit.browser)
    if member is None or member.removed:
        raise ForbiddenError(Message("room.removed" if member else "room.join_first"))
    return member


def new_game(
    visit: Visit, room: Room, black: str, white: str, round_number: int | None = None
) -> GameState:
    """Return a game between two members by name, or a member and a tournament's computer."""
    level = room.tournament.stand_in if room.tournament and COMPUTER in (black, white) else None
    person = Color.WHITE if black == COMPUTER else Color.BLACK
    setup = Setup(level, person, room.size, room.rules, clock=room.clock and notation(room.clock))
    named, sides = {m.name: m for m in room.active}, zip(Color, (black, white), strict=True)
    seats = {color: (named[name].person, name) for color, name in sides if name != COMPUTER}
    game = referee.new_game(visit, setup, seats)
    tags = {"event": room.name} | ({"round": str(round_number)} if round_number else {})
    return replace(game, room=room.id, tags=tags | game.tags)


def games_in_play(room: Room, fixtures: Sequence[Fixture]) -> dict[int, str]:
    """Return the unfinished game of each member who has one."""
    games = {b: f.id for f in fixtures if f.black_discs is None for b in (f.black, f.white)}
    return {m.number: games[m.person.browser] for m in room.active if m.person.browser in games}
