"""Beginning, changing and filing shared games. A change is stored before anybody hears of it."""

import secrets
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace

from outflank.app import clocks
from outflank.app.routes import GoneError
from outflank.app.session import OutOfDateError, new_id
from outflank.app.together.people import new_secret
from outflank.app.visit import Visit
from outflank.messages import Message
from outflank.play import shared, transitions
from outflank.play.shared import SharedGame
from outflank.play.state import Kind
from outflank.play.transitions import Setup
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.position import Position
from outflank.store import shared_games
from outflank.store.database import Statement
from outflank.store.games import Games
from outflank.store.players import known_player
from outflank.store.shared_games import ANYONE, SharedGames

MOST_GAMES = 2000
INVITATION_DAYS = 1
GAME_DAYS = 30

# Changes to one game take turns. Games seldom share a lock, so their writes can commit together.
_LOCKS = [threading.RLock() for _ in range(1024)]


def new_game(visit: Visit, setup: Setup, room: str | None = None) -> SharedGame:
    """Return a game with nobody in its seats. It is not stored yet."""
    state = transitions.begin(setup, ANYONE, secrets.randbits(32))
    state = replace(state, id=new_id(), kind="friend", updated=visit.now())
    return SharedGame(new_secret(), state, room=room)


def check_capacity(visit: Visit, more: int = 1) -> None:
    """Raise if the server cannot take on more games."""
    if SharedGames(visit.database).count_unfinished() + more > MOST_GAMES:
        raise OutflankError(Message("together.too_many_games", most=MOST_GAMES))


def load(visit: Visit, game_id: str) -> SharedGame:
    """Return a game, having stored any loss on time."""
    return up_to_date(visit, _stored(visit, game_id))


def up_to_date(visit: Visit, game: SharedGame) -> SharedGame:
    """Return a game that was just read, having stored any loss on time."""
    on_time = clocks.flagged(visit, game.state) is game.state
    return game if on_time else change(visit, game.id, lambda game: game)


def change(
    visit: Visit,
    game_id: str,
    transition: Callable[[SharedGame], SharedGame],
    begun: Sequence[SharedGame] = (),
) -> SharedGame:
    """Store what a transition makes of a game, along with any games that it has `begun`."""
    with _LOCKS[hash(game_id) % len(_LOCKS)]:
        game = _stored(visit, game_id)
        flagged = shared.advance(game, clocks.flagged(visit, game.state), visit.now())
        game = _save(visit, game, flagged, ())
        return _save(visit, game, transition(game), begun)


def store(visit: Visit, *statements: Statement) -> None:
    """Write, unless another process has changed the same game or room."""
    if not shared_games.write_in_turn(visit.database, *statements):
        raise OutOfDateError


def discarding(visit: Visit, game: SharedGame) -> list[Statement]:
    """Return the statements that delete a game. If unfinished, its players keep it as it stands."""
    unfinished = game.state.played and not game.state.result
    return [shared_games.deleting(game), *(_filing(visit, game, "imported") if unfinished else ())]


def tidy(visit: Visit) -> None:
    """Delete the invitations that nobody took up, and the games that nobody has touched."""
    times = (visit.now() - days * 24 * 3600 for days in (INVITATION_DAYS, GAME_DAYS))
    if stale := SharedGames(visit.database).untouched_since(*times):
        store(visit, *(each for game in stale for each in discarding(visit, game)))


def check_not_in_play(visit: Visit, position: Position) -> None:
    """Raise if the visitor is at this position, or a move from it, against a person."""
    for game in SharedGames(visit.database).unfinished_of(visit.browser):
        now = game.state.position
        if game.state.played and position in (now, *map(now.play, now.legal_moves)):
            raise OutflankError(Message("together.no_help"))


def _stored(visit: Visit, game_id: str) -> SharedGame:
    if game := SharedGames(visit.database).get(game_id):
        return game
    raise GoneError(Message("together.gone"))


def _save(
    visit: Visit, before: SharedGame, after: SharedGame, begun: Sequence[SharedGame]
) -> SharedGame:
    if after is before:
        return before
    after = replace(after, revision=before.revision + 1)
    ended = after.state.result and not before.state.result
    filing = _filing(visit, after, "friend") if ended else []
    store(visit, *map(shared_games.saving, (after, *begun)), *filing)
    visit.app.events.publish(f"/shared/{after.id}", f"/rooms/{after.room}/boards")
    if ended:
        visit.app.events.publish(f"/rooms/{after.room}")
    return after


def _filing(visit: Visit, game: SharedGame, kind: Kind) -> list[Statement]:
    """Put a game in its players' records: once, if two browsers share a record."""
    people = {color: person for color in Color if (person := game.person(color))}
    # A guest may have become the owner since they sat down.
    seated = {c: known_player(visit.database, p.player) or p.player for c, p in people.items()}
    if len(seated) > len(players := set(seated.values())):
        return [Games(visit.database, players.pop()).adding(replace(game.state, kind=kind))]
    return [
        Games(visit.database, player).adding(replace(game.seen_from(color), kind=kind))
        for color, player in seated.items()
    ]
