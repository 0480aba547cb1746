"""The computer's side of a game."""

import time
from random import Random
from typing import TYPE_CHECKING

from outflank.app.visit import Priority, Visit
from outflank.engine.limit import Limit, Stop
from outflank.opponents.levels import greedy_move
from outflank.play import clock
from outflank.play.state import GameState
from outflank.rules.move import Move

if TYPE_CHECKING:
    from outflank.facade import Engine

_HURRY_SECONDS = 30  # Master takes a second a move, until its clock cannot afford that.


def choose(visit: Visit, state: GameState) -> tuple[Move, float]:
    """Return the computer's move, and the seconds that it thought, not counting any wait."""
    level = state.seat(state.position.turn).opponent
    assert level is not None
    # One seed a move, so that an undo or a restart does not change the reply.
    seed = Random(f"{state.seed} {state.played}").getrandbits(31)
    if level == "easy":  # It needs no engine, so it plays while the kernels compile.
        return greedy_move(state.position, Random(seed)), 0.0

    left = clock.seconds_left(state, state.position.turn) if state.clock else _HURRY_SECONDS

    def search(engine: "Engine", stop: Stop) -> tuple[Move, float]:
        began = time.perf_counter()
        if level == "master" and 0 < left < _HURRY_SECONDS:
            move = engine.analyse(state.position, Limit(seconds=1, clock=left), stop=stop).line[0]
        else:
            move = engine.choose(state.position, level, seed=seed, stop=stop)
        return move, time.perf_counter() - began

    return visit.think(Priority.MOVE, search)
