"""The organiser's desk. The same use cases run an event on real boards and one in a room."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Annotated, Literal, TypedDict

from outflank.app import session
from outflank.app.arguments import Count, Longest, Size, Word
from outflank.app.people import LONGEST_NAME, GivenName, names_in, tidy_name
from outflank.app.routes import KIB, Done, route
from outflank.app.together import keeping
from outflank.app.together.event_view import EventView, event_view, with_screens
from outflank.app.together.keeping import AtDesk, changing_event
from outflank.app.visit import Visit
from outflank.formats.reading import parse_games
from outflank.messages import Message
from outflank.opponents.levels import check_level
from outflank.play import room as transitions
from outflank.play.state import GameState
from outflank.play.tournaments.event import Event
from outflank.play.tournaments.standings import COMPUTER, Meeting
from outflank.play.tournaments.tournament import System, Tournament
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.store.events import Events

MOST_EVENTS = 1000
MOST_SWISS_ROUNDS = 15

Rounds = Annotated[int, range(1, MOST_SWISS_ROUNDS + 1)]
Player = Annotated[str, Longest(2 * LONGEST_NAME)]  # A migration may have numbered a name.
Text = Annotated[str, Longest(32 * KIB)]


class ListedEvent(TypedDict):
    """A line of the list of events. It has winners once it is over."""

    id: str
    name: str
    day: str
    players: int
    round: int
    winners: list[str]


class EventsView(TypedDict):
    """The player's events, latest first."""

    events: list[ListedEvent]


class Attached(TypedDict):
    """An event, and a remark if the moves just attached do not end in their game's result."""

    event: EventView
    remark: Message | None


@route("GET", "/tournaments")
def list_events(visit: Visit) -> EventsView:
    """Return the events that the player has organised."""

    def listed(event: Event) -> ListedEvent:
        tournament = event.tournament
        final = tournament.standings if tournament.is_over else []
        return {
            "id": event.id,
            "name": event.name,
            "day": event.day,
            "players": len(tournament.players),
            "round": len(tournament.meetings),
            "winners": [row.name for row in final if row.place == 1],
        }

    return {"events": list(map(listed, visit.paced(Events(visit.database, visit.player).read())))}


@route("POST", "/tournaments", largest=128 * KIB)
def create(
    visit: Visit,
    name: GivenName,
    day: Word,
    players: Text = "",
    system: System = "swiss",
    rounds: Rounds | None = None,
    size: Size = 8,
    room_id: Word | None = None,
    on_screens: bool = True,
    stand_in: Word | None = None,
) -> EventView:
    """Begin an event for a list of players, after any room's members. Nobody is paired yet.

    In a room, the level `stand_in` plays whoever would have a bye.
    """
    events, typed = Events(visit.database, visit.player), names_in(players)
    event = Event(session.new_id(), *_heading(name, day), Tournament([], system, rounds, size=size))
    if len(events.read()) >= MOST_EVENTS:
        raise OutflankError(Message("event.too_many", most=MOST_EVENTS))
    if room_id is None:
        event.tournament, event.updated = replace(event.tournament, players=typed), visit.now()
        session.store(visit, events.saving(event))
        return event_view(event, None)
    keeping.check_owner(visit)
    with keeping.changing_room(visit, room_id) as club:
        room = club.room
        if club.event:
            raise OutflankError(Message("room.has_tournament"))
        names = [each.name for each in room.active] + [n for n in typed if not room.member_named(n)]
        event.tournament = Tournament(names, system, rounds, size=room.size, stand_in=stand_in)
        event.rules = "reversi" if room.rules == "reversi" else "othello"
        event.on_screens = on_screens
        if stand_in:
            check_level(stand_in, event.start)
        club.room, club.event = replace(room, event=event.id), event
    return event_view(event, club.room)


@route("GET", "/tournaments/{event_id}", watched=True)
def view(visit: Visit, event_id: Word) -> EventView:
    """Return an event."""
    return _view(keeping.event_of(visit, event_id))


@route("DELETE", "/tournaments/{event_id}")
def delete(visit: Visit, event_id: Word) -> Done:
    """Delete an event for good."""
    club = keeping.event_of(visit, event_id)
    Events(visit.database, visit.player).delete(club.event, visit.now())
    visit.app.events.publish(f"/tournaments/{event_id}", f"/rooms/{club.room and club.room.id}")
    return {}


@route("POST", "/tournaments/{event_id}/details")
def set_details(
    visit: Visit, event_id: Word, name: GivenName, day: Word, rounds: Rounds | None = None
) -> EventView:
    """Change an event's name and date, and the length of a Swiss that is not over."""
    with changing_event(visit, event_id) as club:
        club.event.name, club.event.day = _heading(name, day)
        if rounds and not club.event.tournament.is_over:
            club.event.tournament.rounds = rounds
    return _view(club)


@route("POST", "/tournaments/{event_id}/round")
def pair(visit: Visit, event_id: Word, number: Count) -> EventView:
    """Pair the next round. The request names it, so that asking twice pairs nobody twice."""
    with changing_event(visit, event_id) as club:
        tournament = club.event.tournament
        if number == len(tournament.meetings) + 1:
            _going_on(club).pair()
            _seat(visit, club, tournament.meetings[-1])
    return _view(club)


@route("POST", "/tournaments/{event_id}/unpair")
def unpair(visit: Visit, event_id: Word, number: Count) -> EventView:
    """Take back the last round, which the request names, if none of its games has begun."""
    with changing_event(visit, event_id) as club:
        tournament = club.event.tournament
        if 0 < number == len(tournament.meetings):
            _check_not_begun(visit, tournament.meetings[-1])
            tournament.unpair()
            club.event.unpaired = max(visit.now(), club.event.updated), number
    return _view(club)


@route("POST", "/tournaments/{event_id}/result")
def record(
    visit: Visit,
    event_id: Word,
    black: Player,
    white: Player,
    discs: int | None,
    forfeit: bool = False,
) -> EventView:
    """Enter, correct or take back Black's discs. A game still going on screens ends with that."""
    with changing_event(visit, event_id) as club:
        club.event.tournament.record(black, white, discs)
        meeting = club.event.tournament.meeting(black, white)
        meeting.forfeit = forfeit and discs in (0, club.event.tournament.size**2)
        if discs is None and meeting.game and club.room:
            meeting.moves = None  # So the result from the screens is taken again.
    return view(visit, event_id)


@route("POST", "/tournaments/{event_id}/moves", largest=128 * KIB)
def attach(visit: Visit, event_id: Word, black: Player, white: Player, text: Text) -> Attached:
    """Attach a game's moves, or with no text remove them. A whole game gives a missing result."""
    with changing_event(visit, event_id) as club:
        start, meeting = club.event.start, club.event.tournament.meeting(black, white)
        if meeting.game and club.room:
            raise OutflankError(Message("event.is_on_screens"))
        found = parse_games(text, size=start.size, rules=start.rules) if text.strip() else iter(())
        if (game := next(found, None)) and game.start != start:
            raise OutflankError(Message("event.another_start"))
        meeting.moves = game.transcript if game else None
        score = game.position.official_score if game and game.position.is_over else None
        if score and meeting.is_pending:
            meeting.discs = score[0]
    remark = None
    if score and score[0] != meeting.discs:
        remark = Message("event.moves_differ", black=score[0], white=score[1])
    return {"event": _view(club), "remark": remark}


@route("POST", "/tournaments/{event_id}/pairing")
def set_pairing(visit: Visit, event_id: Word, black: Player, white: Player | None) -> EventView:
    """Pair two players by hand, or give one the bye. No game that has begun is broken up."""
    with changing_event(visit, event_id) as club:
        tournament = club.event.tournament
        before = [each for meetings in tournament.meetings[-1:] for each in meetings]
        if (black, white) not in ((each.black, each.white) for each in before):
            tournament.set_pairing(black, white)
            _check_not_begun(
                visit, [each for each in before if each not in tournament.meetings[-1]]
            )
            new = [each for each in tournament.meetings[-1] if each not in before]
            _seat(visit, club, new, [each.game for each in before])
    return _view(club)


@route("POST", "/tournaments/{event_id}/table")
def move_game(
    visit: Visit, event_id: Word, black: Player, white: Player, on_screens: bool
) -> EventView:
    """Move a game that has no result to its players' screens, or to a real board."""
    with changing_event(visit, event_id) as club:
        meeting = club.event.tournament.meeting(black, white)
        if not meeting.is_pending:
            raise OutflankError(Message("tournament.has_result"))
        if not on_screens:
            meeting.game = None
        elif not meeting.game:
            if not with_screens(club.room).issuperset(meeting.players):
                raise OutflankError(Message("room.no_such_member"))
            _seat(visit, club, [meeting], on_screens=True)
    return _view(club)


@route("POST", "/tournaments/{event_id}/players", largest=128 * KIB)
def add_players(visit: Visit, event_id: Word, players: Text) -> EventView:
    """Enter more players. They are paired from the next round."""
    with changing_event(visit, event_id) as club:
        for name in names_in(players) or [""]:
            member = club.room.member_named(name) if club.room else None
            _going_on(club).add(member.name if member else name)
    return _view(club)


@route("POST", "/tournaments/{event_id}/player")
def set_presence(
    visit: Visit, event_id: Word, name: Player, presence: Literal["in", "sitting_out", "withdrawn"]
) -> EventView:
    """Withdraw a player, let them sit out the next round, or have them back."""
    with changing_event(visit, event_id) as club:
        tournament = _going_on(club)
        tournament.sit_out(name, presence == "sitting_out")
        if presence == "withdrawn":
            tournament.withdraw(name)
        elif name in tournament.withdrawn:
            tournament.add(name)
    return _view(club)


@route("POST", "/tournaments/{event_id}/rename")
def rename(visit: Visit, event_id: Word, name: Player, to: GivenName) -> EventView:
    """Correct a player's name, in any room too."""
    with changing_event(visit, event_id) as club:
        club.event.rename(name, to := tidy_name(to))
        club.room = club.room and transitions.rename(club.room, name, to)
    for game in visit.live_games.in_room(club.room.id) if club.room else ():
        for color in (color for color in Color if game.tags.get(color) == name):
            session.change(visit, game.id, partial(GameState.named, color=color, name=to))
    return _view(club)


def _view(club: AtDesk) -> EventView:
    return event_view(club.event, club.room)


def _heading(name: str, day: str) -> tuple[str, str]:
    if not (name := tidy_name(name)):
        raise OutflankError(Message("event.needs_name"))
    try:
        return name, date.fromisoformat(day).isoformat()
    except ValueError:
        raise OutflankError(Message("event.needs_day")) from None


def _going_on(club: AtDesk) -> Tournament:
    if club.event.tournament.is_over:
        raise OutflankError(Message("event.is_over"))
    return club.event.tournament


def _check_not_begun(visit: Visit, meetings: list[Meeting]) -> None:
    for meeting in meetings:
        game = visit.live_games.get(meeting.game) if meeting.game else None
        unasked = int(meeting.black == COMPUTER)  # It opens as soon as it is paired.
        if meeting.moves or (game and game.played > unasked):
            raise OutflankError(Message("event.has_begun"))


def _seat(
    visit: Visit,
    club: AtDesk,
    meetings: list[Meeting],
    ending: Collection[str | None] = (),
    on_screens: bool = False,
) -> None:
    """Begin the games that are to be on screens, in place of any that are `ending`.

    A game with a player who has no screen is on a board.
    """
    if not (room := club.room):
        return
    playing = keeping.games_in_play(room, visit.live_games.fixtures(room.id))
    busy = {room.member(number).name for number, game in playing.items() if game not in ending}
    for meeting in meetings:
        is_wanted = on_screens or club.event.on_screens or COMPUTER in meeting.players
        if is_wanted and meeting.white and with_screens(room).issuperset(meeting.players):
            if names := [name for name in meeting.players if name in busy]:
                raise OutflankError(Message("room.still_playing", count=len(names), names=names))
            game = keeping.new_game(visit, room, meeting.black, meeting.white, club.event)
            meeting.game, meeting.moves = game.id, None
            club.begun.append(game)
    club.room = replace(room, challenges=())
