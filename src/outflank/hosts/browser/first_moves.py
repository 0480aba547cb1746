"""Takes into the record the moves that a newcomer played before Python had arrived."""

import secrets
from dataclasses import replace
from functools import partial

from outflank.app import session
from outflank.app.arguments import Moves, Word
from outflank.app.routes import LARGEST_BODY, Done, Route
from outflank.app.visit import Visit
from outflank.play import transitions
from outflank.play.state import GameState


def take_in(visit: Visit, game_id: Word, moves: Moves, seconds: list[float]) -> Done:
    """Store them as a game against Easy. Another tab may have done so with some of them."""
    if not visit.games.get(game_id):
        if not moves and visit.games.open_in(visit.place):
            return {}
        state = transitions.begin(transitions.Setup(), secrets.randbits(32))
        session.add(visit, replace(state, id=game_id))

    def place(played: int, state: GameState) -> GameState:
        if state.result or state.moves != moves[: 2 * played] or state.revision != played:
            return state
        return transitions.place(state, moves[2 * played : 2 * played + 2], seconds[played])

    for played in range(len(seconds)):
        session.change(visit, game_id, partial(place, played))
    return {}


# No other host has it, so it is not in the table.
FIRST_MOVES = Route("POST", "/first-moves", take_in, LARGEST_BODY, watched=False)
