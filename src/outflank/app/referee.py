"""Live games: their seats, their limits, how long they last, and filing them in records."""

import secrets
from dataclasses import replace

from outflank.app.errors import ForbiddenError
from outflank.app.people import new_secret, person_of
from outflank.app.visit import Visit
from outflank.messages import Message
from outflank.play import transitions
from outflank.play.state import HERE, OPEN, GameState, Person, seats_of
from outflank.play.transitions import Setup
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.store.database import Statement
from outflank.store.games import Games
from outflank.store.players import known_player

MOST_GAMES = 2000
GAMES_A_BROWSER = 20
INVITATION_SECONDS = 24 * 3600
GAME_SECONDS = 30 * 24 * 3600
RECORD_ID_LENGTH = 16  # A live game's id is twice as long, and its copies take the first half.


def find(visit: Visit, game_id: str) -> GameState | None:
    """Return a live game as the visitor sees it. An invitation is gone once it has expired."""
    state = visit.live_games.get(game_id)
    if state is None or (state.open_seat and state.updated < visit.now() - INVITATION_SECONDS):
        return None
    return state.seen_by(visit.browser)


def invitation(visit: Visit, state: GameState) -> GameState:
    """Return a new game with the visitor in their seat, and the other open."""
    assert state.color is not None
    person = person_of(visit)
    check_capacity(visit)
    if len(visit.live_games.unfinished_of(person.browser)) >= GAMES_A_BROWSER:
        raise OutflankError(Message("together.too_many_own", most=GAMES_A_BROWSER))
    seated = sit(state.with_seat(state.color.opponent, OPEN), state.color, person, "")
    return replace(seated, id=new_secret())


def new_game(visit: Visit, setup: Setup, people: dict[Color, tuple[Person, str]]) -> GameState:
    """Return a live game between people with their names. It is not stored yet."""
    state = transitions.begin(replace(setup, origin="live"), secrets.randbits(32))
    for color, (person, name) in people.items():
        state = sit(state, color, person, name)
    return replace(state, id=new_secret(), updated=visit.now())


def sit(state: GameState, color: Color, person: Person, name: str) -> GameState:
    """Put somebody in a seat."""
    return state.with_seat(color, HERE._replace(person=person)).named(color, name)


def check_seated(state: GameState) -> None:
    """Raise for a live game that the visitor only watches, or that still waits for a friend."""
    if state.is_refereed and state.color is None:
        raise ForbiddenError(Message("together.only_watching"))
    if state.open_seat:
        raise OutflankError(Message("together.nobody_yet"))


def check_capacity(visit: Visit, more: int = 1) -> None:
    """Raise if the server cannot take on more games."""
    if visit.live_games.count_unfinished() + more > MOST_GAMES:
        raise OutflankError(Message("together.too_many_games", most=MOST_GAMES))


def discarding(visit: Visit, state: GameState) -> list[Statement]:
    """Return the statements that delete a game. If unfinished, its players keep it as it stands."""
    is_abandoned = state.played > state.given and not state.result
    return [visit.live_games.deleting(state), *(filing(visit, state) if is_abandoned else ())]


def tidying(visit: Visit) -> list[Statement]:
    """Return the statements that delete expired invitations, and games that nobody has touched."""
    now = visit.now()
    stale = visit.live_games.untouched_since(now - INVITATION_SECONDS, now - GAME_SECONDS)
    return [each for state in stale for each in discarding(visit, state)]


def filing(visit: Visit, state: GameState) -> list[Statement]:
    """Put a game in its players' records: once, if two browsers share a record."""
    sides: dict[str, Color | None] = {}
    for color, person in state.people.items():
        # A guest may have become the owner since they sat down.
        player = known_player(visit.database, person.player) or person.player
        sides[player] = None if player in sides else color
    copy = replace(state, id=state.id[:RECORD_ID_LENGTH], room=None, offer=None)
    return [
        each
        for player, side in sides.items()
        for each in Games(visit.database, player).replacing(
            replace(copy, seats=seats_of(side, state.level))
        )
    ]
