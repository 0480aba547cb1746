"""A player's games in one place, the page or the terminal. Every change is saved as it is made."""

import secrets
from contextlib import suppress
from dataclasses import replace

from outflank.app.clocks import flagged
from outflank.app.visit import Visit
from outflank.messages import Message
from outflank.play import transitions
from outflank.play.state import GameState
from outflank.play.transitions import Setup
from outflank.rules.errors import OutflankError
from outflank.store.games import DamagedGameError


class OutOfDateError(OutflankError):
    """The game has moved on, in another tab or window, since the caller last saw it."""

    def __init__(self) -> None:
        super().__init__(Message("game.out_of_date"))


def current(visit: Visit) -> GameState:
    """Return the open game, beginning one against Easy if there is none."""
    with suppress(DamagedGameError):
        if state := visit.games.open_in(visit.place):
            return _on_time(visit, state)
    return begin(visit, Setup())


def load(visit: Visit, game_id: str, revision: int | None = None) -> GameState:
    """Return a game, provided that it is still at the revision which the caller saw."""
    stored = visit.games.get(game_id)
    state = stored and _on_time(visit, stored)
    if state is None or revision not in (None, state.revision):
        raise OutOfDateError
    return state


def begin(visit: Visit, setup: Setup) -> GameState:
    """Begin a game. One left unfinished stays among the past games."""
    return add(visit, transitions.begin(setup, visit.player, secrets.randbits(32)))


def new_id() -> str:
    """Return an id for a game in a record."""
    return secrets.token_hex(8)


def add(visit: Visit, state: GameState) -> GameState:
    """Store a state as a new game, and put it on the board."""
    state = replace(state, id=new_id(), updated=visit.now())
    visit.games.add(state, visit.place)
    return state


def save(visit: Visit, before: GameState, after: GameState) -> GameState:
    """Store a transition. A result stands, and so does a file's game: play goes on in a copy."""
    if after is before:
        return before
    check_not_with_friend(before)
    fixed = before.result or before.kind == "imported"
    if (fixed or before.kind == "replay") and not before.level and _is_new_play(before, after):
        tags = {name: text for name, text in after.tags.items() if name != "result"}
        after = replace(after, kind="casual", tags=tags)
    elif fixed:
        after = replace(after, kind="replay")
    return add(visit, replace(after, clock=None)) if fixed else overwrite(visit, after)


def overwrite(visit: Visit, state: GameState) -> GameState:
    """Store a state in its own game's place, unless that has changed meanwhile."""
    stored = visit.games.update(replace(state, updated=visit.now()))
    if stored is None:
        raise OutOfDateError
    return stored


def check_not_with_friend(state: GameState) -> None:
    """Raise for a game that is being played by link: it has its own moves, and no help."""
    if state.kind == "friend" and not state.result:
        raise OutflankError(Message("game.with_a_friend"))


def _on_time(visit: Visit, state: GameState) -> GameState:
    """Store a loss on time when it is first noticed."""
    after = flagged(visit, state)
    return state if after is state else overwrite(visit, after)


def _is_new_play(before: GameState, after: GameState) -> bool:
    return (after.moves, after.ending) != (before.moves, before.ending)
