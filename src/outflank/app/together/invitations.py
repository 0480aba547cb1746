"""Inviting a friend, and taking up an invitation."""

from typing import Annotated, TypedDict

from outflank.app.arguments import Longest, Rules, Size, Word
from outflank.app.routes import Done, route
from outflank.app.together import referee
from outflank.app.together.people import GivenName, person_of, tidy_name
from outflank.app.together.view import SharedView, shared_view
from outflank.app.visit import Visit
from outflank.messages import Message
from outflank.play import shared
from outflank.play.clock import parse_time_control
from outflank.play.shared import SharedGame
from outflank.play.transitions import Setup
from outflank.play.wording import Name, name_of
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.store import shared_games
from outflank.store.rooms import read_rooms
from outflank.store.shared_games import SharedGames

GAMES_A_BROWSER = 20


class OwnGame(TypedDict):
    """One of the visitor's unfinished games. `against` is None while it is an invitation."""

    id: str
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
    games: list[OwnGame] = []
    for game in SharedGames(visit.database).unfinished_of(visit.browser):
        color = game.color_of(visit.browser) or Color.BLACK
        against = None if game.open_seat else name_of(game.seen_from(color), color.opponent)
        to_move = not game.open_seat and game.state.position.turn is color
        games.append({"id": game.id, "against": against, "to_move": to_move})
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


@route("POST", "/shared")
def invite(
    visit: Visit,
    color: Color = Color.BLACK,
    size: Size = 8,
    rules: Rules = "othello",
    balanced: bool = False,
    handicap: int = 0,
    clock: Word | None = None,
    name: GivenName = "",
) -> SharedView:
    """Begin a game with one seat open."""
    person = person_of(visit)
    control = parse_time_control(clock) if clock else None
    referee.tidy(visit)
    referee.check_capacity(visit)
    if len(SharedGames(visit.database).unfinished_of(person.browser)) >= GAMES_A_BROWSER:
        raise OutflankError(Message("together.too_many_own", most=GAMES_A_BROWSER))
    game = referee.new_game(
        visit, Setup(None, color, size, rules, balanced, None, control, handicap)
    )
    game = shared.sit(game, color, person, tidy_name(name))
    referee.store(visit, shared_games.saving(game))
    return shared_view(visit, game)


@route("POST", "/shared/{game_id}/join")
def join(visit: Visit, game_id: Word, name: GivenName = "") -> SharedView:
    """Take the open seat. For somebody who has a seat, just change their name."""
    person = person_of(visit)

    def seat(game: SharedGame) -> SharedGame:
        own = game.color_of(person.browser)
        if own and (game.room or game.state.result):
            return game
        if color := own or game.open_seat:
            return shared.sit(game, color, person, tidy_name(name))
        raise OutflankError(Message("together.seat_taken"))

    return shared_view(visit, referee.change(visit, game_id, seat))


@route("DELETE", "/shared/{game_id}")
def withdraw(visit: Visit, game_id: Word) -> Done:
    """Take back an invitation that nobody has taken up."""

    def delete(game: SharedGame) -> SharedGame:
        if not (game.open_seat and game.color_of(visit.browser)):
            raise OutflankError(Message("together.cannot_withdraw"))
        referee.store(visit, shared_games.deleting(game))
        return game

    referee.change(visit, game_id, delete)
    visit.app.events.publish(f"/shared/{game_id}")
    return {}
