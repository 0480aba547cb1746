"""Inviting a friend, and taking up an invitation."""

from typing import Annotated, TypedDict

from outflank.app import referee, session
from outflank.app.arguments import Longest, Word
from outflank.app.game_view import GameView, game_view
from outflank.app.people import GivenName, person_of, tidy_name
from outflank.app.routes import Done, route
from outflank.app.visit import Visit
from outflank.messages import Message
from outflank.play import transitions
from outflank.play.state import GameState
from outflank.play.wording import Name, name_of
from outflank.rules.errors import OutflankError
from outflank.store.rooms import read_rooms


class OwnGame(TypedDict):
    """One of the visitor's unfinished games. `against` is None while it is an invitation."""

    id: str
    live: bool
    room: str | None
    against: Name | None
    to_move: bool


class OwnRoom(TypedDict):
    """A room that the visitor owns, or is in."""

    id: str
    name: str


class TogetherView(TypedDict):
    """How friends can reach this Outflank, and what the visitor has going with them.

    `network` has the addresses for other devices: none if the server is not shared, and null if
    there is no server.
    """

    network: tuple[str, ...] | None
    owner: bool
    games: list[OwnGame]
    rooms: list[OwnRoom]


class QrView(TypedDict):
    """A QR code's rows, with "1" for each dark module."""

    rows: list[str]


@route("GET", "/together")
def overview(visit: Visit) -> TogetherView:
    """Return the visitor's games with friends, and their rooms."""
    session.store(visit, *referee.tidying(visit))
    live = visit.live_games.unfinished_of(visit.browser)
    going = [session.attend(visit, state.seen_by(visit.browser)) for state in live]
    games: list[OwnGame] = [
        {
            "id": state.id,
            "live": state.is_refereed,
            "room": state.room,
            "against": None if state.open_seat else name_of(state, state.color.opponent),
            "to_move": transitions.can_move(state),
        }
        for state in (*going, *visit.games.going_by_link())
        if state.color and not state.result
    ]
    rooms: list[OwnRoom] = [
        {"id": room.id, "name": room.name}
        for room in read_rooms(visit.database)
        if visit.is_owner or room.member_with(visit.browser) in room.active
    ]
    return {"network": visit.app.network, "owner": visit.is_owner, "games": games, "rooms": rooms}


@route("GET", "/qr")
def qr_code(_: Visit, text: Annotated[str, Longest(1000)]) -> QrView:
    """Return the QR code of a link."""
    import segno

    try:
        code = segno.make_qr(text)
    except segno.DataOverflowError:
        raise OutflankError(Message("together.too_long_for_qr")) from None
    return {"rows": ["".join(map(str, row)) for row in code.matrix]}


@route("POST", "/games/{game_id}/join")
def join(visit: Visit, game_id: Word, name: GivenName = "") -> GameView:
    """Take the open seat. For somebody who has a seat, just change their name."""

    def seat(state: GameState) -> GameState:
        if state.color:
            may_rename = state.is_shared and not (state.room or state.result)
            return state.named(state.color, tidy_name(name)) if may_rename else state
        if not state.open_seat:
            raise OutflankError(Message("together.seat_taken"))
        return referee.sit(state, state.open_seat, person_of(visit), tidy_name(name))

    return game_view(visit, session.change(visit, game_id, seat))


@route("POST", "/games/{game_id}/withdraw")
def withdraw(visit: Visit, game_id: Word) -> Done:
    """Take back an invitation that nobody has taken up."""

    def delete(state: GameState) -> GameState:
        if not (state.open_seat and state.color):
            raise OutflankError(Message("together.cannot_withdraw"))
        session.store(visit, visit.live_games.deleting(state))
        return state

    session.change(visit, game_id, delete)
    visit.app.events.publish(f"/games/{game_id}")
    return {}
