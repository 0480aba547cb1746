"""Reading and changing a room and an event. They are stored together, with their games."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Generic, TypeVar

from outflank.app import referee, session
from outflank.app.errors import ForbiddenError, GoneError, OutOfDateError
from outflank.app.visit import Visit
from outflank.messages import Message
from outflank.play.clock import notation
from outflank.play.room import Member, Room
from outflank.play.state import Ending, GameState
from outflank.play.tournaments.event import Event
from outflank.play.tournaments.joining import note_changes
from outflank.play.tournaments.standings import COMPUTER
from outflank.play.transitions import Setup, end
from outflank.rules.color import Color
from outflank.rules.result import result_of_margin
from outflank.store import rooms
from outflank.store.database import Statement
from outflank.store.deletions import next_time
from outflank.store.events import Events
from outflank.store.games import Fixture
from outflank.store.players import OWNER

LOCK = threading.RLock()  # Rooms change seldom, so one lock does for all. Take it before a game's.

R = TypeVar("R", bound=Room | None)
E = TypeVar("E", bound=Event | None)


@dataclass
class Club(Generic[R, E]):
    """A room and its event, or either alone; whose they are; and games that are to begin."""

    room: R
    event: E
    organiser: str = OWNER
    begun: list[GameState] = field(default_factory=list)


InRoom = Club[Room, Event | None]
AtDesk = Club[Room | None, Event]
C = TypeVar("C", bound=Club[Any, Any])


def room_of(visit: Visit, room_id: str) -> InRoom:
    """Return a room to anybody who has its link."""
    return _up_to_date(visit, lambda: _read_room(visit, room_id))


def event_of(visit: Visit, event_id: str) -> AtDesk:
    """Return one of the visitor's own events."""
    return _up_to_date(visit, lambda: _read_event(visit, event_id))


def changing_room(visit: Visit, room_id: str) -> AbstractContextManager[InRoom]:
    """Give a room to change, and store it at the end of the block."""
    return _changing(visit, lambda: _read_room(visit, room_id), LOCK)


def changing_event(visit: Visit, event_id: str) -> AbstractContextManager[AtDesk]:
    """Give an event to change. A guest's is in no room, so its pairing holds up none."""
    lock = LOCK if visit.is_owner else nullcontext()
    return _changing(visit, lambda: _read_event(visit, event_id), lock)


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
    visit: Visit, room: Room, black: str, white: str, event: Event | None = None
) -> GameState:
    """Return a game between two members by name, or a member and an event's computer."""
    level = event.tournament.stand_in if event and COMPUTER in (black, white) else None
    person = Color.WHITE if black == COMPUTER else Color.BLACK
    setup = Setup(level, person, room.size, room.rules, clock=room.clock and notation(room.clock))
    members = {Color.BLACK: room.member_named(black), Color.WHITE: room.member_named(white)}
    seats = {color: (each.person, each.name) for color, each in members.items() if each}
    game = referee.new_game(visit, setup, seats)
    tags = {"event": (event or room).name}
    tags |= {"round": str(len(event.tournament.meetings))} if event else {}
    return replace(game, room=room.id, tags=tags | game.tags)


def games_in_play(room: Room, fixtures: Sequence[Fixture]) -> dict[int, str]:
    """Return the unfinished game of each member who has one."""
    games = {b: f.id for f in fixtures if f.black_discs is None for b in (f.black, f.white)}
    return {m.number: games[m.person.browser] for m in room.active if m.person.browser in games}


def end_game(visit: Visit, game_id: str, ending: Ending) -> None:
    """End a game, unless it has ended."""
    session.change(visit, game_id, lambda state: state if state.result else end(state, ending))


def _read_room(visit: Visit, room_id: str) -> InRoom:
    for room in rooms.read_rooms(visit.database, room_id):
        events = Events(visit.database, OWNER).read(room.event) if room.event else []
        return Club(room, next(iter(events), None))
    raise GoneError(rooms.why_gone(visit.database, room_id) or Message("room.gone"))


def _read_event(visit: Visit, event_id: str) -> AtDesk:
    for event in Events(visit.database, visit.player).read(event_id):
        own = rooms.read_rooms(visit.database) if visit.is_owner else []
        return Club(
            next((room for room in own if room.event == event_id), None), event, visit.player
        )
    raise GoneError(Message("event.gone"))


def _up_to_date(visit: Visit, read: Callable[[], C]) -> C:
    """Read, and store any new results. A game whose players have gone is lost on time here."""
    club = read()
    if club.room and (club.room.clock or (club.event and club.event.tournament.stand_in)):
        for game in visit.live_games.in_room(club.room.id, unfinished=True):
            session.attend(visit, game)
    if _take_results(visit, club):
        with suppress(OutOfDateError), _changing(visit, read, LOCK) as club:
            pass
    return club


def _take_results(visit: Visit, club: Club[Any, Any]) -> bool:
    """Copy in the games that have ended on screens. A result that the organiser gave stands."""
    meetings = club.event.games.values() if club.room and club.event else []
    waiting = {each.game: each for each in meetings if each.game and each.moves is None}
    fixtures = visit.live_games.fixtures(club.room.id) if waiting else []
    ended = [each for each in fixtures if each.id in waiting and each.black_discs is not None]
    for fixture in ended:
        meeting, game = waiting[fixture.id], visit.live_games.get(fixture.id)
        meeting.moves = game.transcript if game else ""
        if meeting.is_pending:
            meeting.discs, meeting.forfeit = fixture.black_discs, bool(game and _is_no_show(game))
    return bool(ended)


def _is_no_show(game: GameState) -> bool:
    return _is_decided(game) and any(
        game.result == x.opponent and x not in game.movers for x in Color
    )


def _is_decided(game: GameState) -> bool:
    """Return whether the organiser ended a game, and not its players or their clocks."""
    return game.ending is not None and game.ending.cause in ("awarded", "forfeit")


@contextmanager
def _changing(
    visit: Visit, read: Callable[[], C], lock: AbstractContextManager[Any]
) -> Iterator[C]:
    with lock:
        club = read()
        before = deepcopy(club)
        _take_results(visit, club)
        yield club
        if club == before:
            return
        statements, unpaired = _storing(visit, before, club)
        session.store(visit, *statements)
    topics = [f"/games/{game_id}" for game_id in unpaired]
    topics += [f"/tournaments/{club.event.id}"] if club.event else []
    if club.room:
        topics += [f"/rooms/{club.room.id}{part}" for part in ("", "/boards", "/puzzles")]
    visit.app.events.publish(*topics)
    for game in club.begun:
        session.attend(visit, game)
    if club.room and club.event:
        _end_decided_games(visit, club.room, club.event)


def _storing(
    visit: Visit, before: Club[Any, Any], club: Club[Any, Any]
) -> tuple[list[Statement], list[str]]:
    """Return what stores a change, and the games on screens that have lost their table by it."""
    statements, unpaired, event = list(map(visit.live_games.adding, club.begun)), [], club.event
    if club.begun:
        referee.check_capacity(visit, len(club.begun))
    if club.room:
        club.room = replace(club.room, revision=club.room.revision + 1)
        statements.append(rooms.saving(club.room))
    if event and event != before.event:
        seen, old = event.updated, before.event.games if before.event else {}
        event.updated = next_time(visit.database, club.organiser, "events", visit.now())
        note_changes(event, before.event or event)
        statements.append(Events(visit.database, club.organiser).saving(event, seen))
        kept = {None, *(meeting.game for meeting in event.games.values())}
        unpaired = [each.game for each in old.values() if club.room and each.game not in kept]
    for game in filter(None, map(visit.live_games.get, unpaired)):
        statements += referee.discarding(visit, game)
        statements += rooms.noting_gone([game.id], "unpaired", visit.now())
    return statements, unpaired


def _end_decided_games(visit: Visit, room: Room, event: Event) -> None:
    """Give each game on screens the organiser's result, or their correction of it."""

    def loser(discs: int) -> Color | None:
        winner = result_of_margin(2 * discs - room.size**2).winner
        return winner and winner.opponent

    def decide(ending: Ending, game: GameState) -> GameState:
        if not game.result:
            return end(game, ending)
        return replace(game, ending=ending) if _is_decided(game) else game

    shares = {each.id: each.black_discs for each in visit.live_games.fixtures(room.id)}
    for meeting in event.games.values():
        if meeting.game and meeting.game in shares and meeting.discs is not None:
            ending = Ending("forfeit" if meeting.forfeit else "awarded", loser(meeting.discs))
            if (share := shares[meeting.game]) is None or loser(share) is not ending.loser:
                session.change(visit, meeting.game, partial(decide, ending))
