"""Loading and changing a game, wherever its players are. A change is stored before it is told."""

import secrets
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from outflank.app import clocks, computer, referee
from outflank.app.errors import GoneError, OutOfDateError
from outflank.app.visit import Visit
from outflank.messages import Message
from outflank.play import transitions
from outflank.play.state import GameState
from outflank.play.transitions import Setup
from outflank.rules.errors import OutflankError
from outflank.store.database import Statement
from outflank.store.games import write_in_turn
from outflank.store.rooms import why_gone

Transition = Callable[[GameState], GameState]

_REPLY_PAUSE_SECONDS = 0.8  # A player sees their own move's discs turn before the reply comes.
# Changes to one game take turns. Games seldom share a lock, so their writes can commit together.
_LOCKS = [threading.RLock() for _ in range(1024)]


def current(visit: Visit) -> GameState:
    """Return the open game, beginning one against Easy if there is none."""
    state = visit.games.open_in(visit.place)
    return attend(visit, state) if state else begin(visit, Setup())


def load(visit: Visit, game_id: str, revision: int | None = None) -> GameState:
    """Return one of the player's games or a live one, if it is at any revision that they name."""
    state = attend(visit, _stored(visit, game_id, revision))
    if revision not in (None, state.revision):
        raise OutOfDateError
    return state


def attend(visit: Visit, state: GameState) -> GameState:
    """Return a game that was just read, with its clock going and any loss on time stored."""
    clocks.begin_turn(visit, state)
    if state.is_refereed and state.computer_to_move:
        _reply_soon(visit, state)
    return _on_time(visit, state)


def keep_time(visit: Visit) -> None:
    """Store the player's losses on time in games that they have left. It starts no clock."""
    for state in visit.games.on_the_clock():
        _on_time(visit, state)


def begin(visit: Visit, setup: Setup, name: str = "") -> GameState:
    """Begin a game. One left unfinished stays among the past games."""
    if setup.origin == "live" and visit.app.network is None:
        setup = replace(setup, origin="link")
    if setup.origin != "here":
        setup = replace(setup, level=None)
    computer.check_is_here(visit, setup.level)
    state = transitions.begin(setup, secrets.randbits(32))
    if setup.origin == "live":
        store(visit, *referee.tidying(visit))
        state = referee.invitation(visit, state)
    return add(visit, state.named(setup.color, name) if state.is_shared else state)


def new_id() -> str:
    """Return an id for a game in a record."""
    return secrets.token_hex(8)


def add(visit: Visit, state: GameState) -> GameState:
    """Store a new game. Unless it is with a friend, who has a link to it, put it on the board."""
    state = replace(state, id=state.id or new_id(), updated=visit.now())
    opening = [] if state.origin in ("live", "link") else visit.games.opening(state, visit.place)
    store(visit, visit.shelf_of(state).adding(state), *opening)
    return attend(visit, state)


def change(
    visit: Visit,
    game_id: str,
    transition: Transition,
    revision: int | None = None,
    begun: Sequence[GameState] = (),
) -> GameState:
    """Store what a transition makes of a game, along with any live games that it has `begun`."""
    with _LOCKS[hash(game_id) % len(_LOCKS)]:
        before = load(visit, game_id, revision)
        return _save(visit, before, transition(before), begun)


def reply(visit: Visit, state: GameState) -> GameState:
    """Make the computer's move. One that comes after another change is dropped, as out of date."""
    move, seconds = computer.choose(visit, state)
    return change(visit, state.id, lambda s: transitions.place(s, move, seconds), state.revision)


def store(visit: Visit, *statements: Statement) -> None:
    """Write, unless another process has changed the same game or room."""
    if statements and not write_in_turn(visit.database, *statements):
        raise OutOfDateError


def _stored(visit: Visit, game_id: str, revision: int | None = None) -> GameState:
    if is_live := len(game_id) > referee.RECORD_ID_LENGTH:
        state = referee.find(visit, game_id)
    else:
        state = visit.games.get(game_id)
    if state:
        return state
    if revision is not None and not is_live:
        raise OutOfDateError
    unknown = Message("together.gone" if is_live else "game.not_here")
    raise GoneError(why_gone(visit.database, game_id) or unknown)


def _on_time(visit: Visit, state: GameState) -> GameState:
    if not clocks.is_overdue(visit, state):
        return state
    with _LOCKS[hash(state.id) % len(_LOCKS)]:
        state = _stored(visit, state.id)
        is_lost = clocks.is_overdue(visit, state)
        return _save(visit, state, transitions.time_out(state)) if is_lost else state


def _save(
    visit: Visit, before: GameState, after: GameState, begun: Sequence[GameState] = ()
) -> GameState:
    if after is before:
        return before
    if not after.id:
        return add(visit, after)
    moved_on = _progress(after) != _progress(before)
    changed_side = after.origin == "file" and after.color != before.color
    after = replace(after, revision=before.revision + (moved_on or changed_side))
    if moved_on or not before.is_closed:
        after = replace(after, updated=visit.now())
    # A room's owner may correct the result or a name afterwards.
    ended = after.result and (after.result, after.tags) != (before.result, before.tags)
    store(
        visit,
        visit.shelf_of(after).changing(after, before.revision),
        *map(visit.live_games.adding, begun),
        *(referee.filing(visit, after) if ended and after.is_refereed else ()),
    )
    after = attend(visit, after)
    visit.app.events.publish(f"/games/{after.id}", f"/rooms/{after.room}/boards")
    if ended:
        visit.app.events.publish(f"/rooms/{after.room}")
    return after


def _progress(state: GameState) -> object:
    return state.moves, state.played, state.ending


def _reply_soon(visit: Visit, state: GameState) -> None:
    """Have the referee play the computer's move, whether or not any page is open."""
    app = visit.app

    def play() -> None:
        try:
            with suppress(OutflankError):  # The next look at the game asks again.
                reply(Visit(app), state)
        finally:
            app.replies_due.discard(due)

    if (due := (state.id, state.revision)) not in app.replies_due:
        app.replies_due.add(due)
        app.later(_REPLY_PAUSE_SECONDS, play)
