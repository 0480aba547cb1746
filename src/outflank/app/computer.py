"""The computer's side of a game."""

import time
from random import Random
from typing import TYPE_CHECKING

from outflank.app.visit import Priority, Visit
from outflank.engine.limit import Limit, Stop
from outflank.messages import Message
from outflank.opponents.levels import greedy_move, is_bot
from outflank.play import clock
from outflank.play.state import GameState
from outflank.play.wording import level_name
from outflank.rules.errors import OutflankError
from outflank.rules.move import Move

if TYPE_CHECKING:
    from outflank.facade import Engine

_HURRY_SECONDS = 30  # Master takes a second a move, until its clock cannot afford that.


def choose(visit: Visit, state: GameState) -> tuple[Move, float]:
    """Return the computer's move, and the seconds that it thought, not counting any wait."""
    level = state.seat(state.position.turn).opponent
    assert level is not None
    if is_bot(level):
        return _ask_bot(visit, level, state)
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

    return visit.think(Priority.MOVE, search, all_threads=level == "master")


def check_is_here(visit: Visit, level: str | None) -> None:
    """Raise for a bot that the host has not been given."""
    if level and is_bot(level) and level not in visit.app.bots:
        raise OutflankError(Message("match.own.absent", name=level_name(level)))


def _ask_bot(visit: Visit, level: str, state: GameState) -> tuple[Move, float]:
    check_is_here(visit, level)
    visit.check_may_be_helped()
    began = time.perf_counter()
    try:
        return visit.app.bots[level](state.position, visit.stop), time.perf_counter() - began
    except OutflankError:
        if visit.is_owner:
            raise
        # A guest should not see the owner's code or paths.
        raise OutflankError(Message("match.own.for_guests", name=level_name(level))) from None
